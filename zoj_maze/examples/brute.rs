//! No search: lowers each cell's distance to one more than a neighbour's, a hundred times over.

use proconio::marker::Bytes;

const FAR: i32 = 1000;

fn main() {
    while !proconio::is_stdin_empty() {
        proconio::input! { board: [Bytes; 10] }
        // moves[r + 1][c + 1] belongs to board[r][c].
        let mut moves = [[FAR; 12]; 12];
        moves[1][2] = 0;
        for at in (0..100).cycle().take(100 * 100) {
            let r = at / 10 + 1;
            let c = at % 10 + 1;
            if board[r - 1][c - 1] == b'.' {
                let vertical = moves[r - 1][c].min(moves[r + 1][c]);
                let horizontal = moves[r][c - 1].min(moves[r][c + 1]);
                moves[r][c] = moves[r][c].min(vertical.min(horizontal) + 1);
            }
        }
        println!("{}", if moves[10][9] < FAR { moves[10][9] } else { -1 });
    }
}
