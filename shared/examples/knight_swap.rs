//! Luogu P2324: the fewest jumps that put the knights in order. <https://www.luogu.com.cn/problem/P2324>
//!
//! Lesson: A*, with an admissible heuristic, and a limit on the cost.

use proconio::input;
use proconio::marker::Bytes;
use shared::{astar, Cell, Grid, Hashed};

const JUMPS: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
const MAX_JUMP_COUNT: u64 = 15;
const GAP: u8 = b'*';

fn main() {
    input! { boards: usize }
    let solved = Grid::from_values(5, 5, b"111110111100*110000100000".to_vec());
    // A jump moves one knight, so each knight that is misplaced needs a jump of its own.
    let misplaced = |board: &Grid<u8>| {
        let is_misplaced = |&cell: &Cell| board[cell] != GAP && board[cell] != solved[cell];
        board.cells().filter(is_misplaced).count() as u64
    };

    for _ in 0..boards {
        input! { rows: [Bytes; 5] }
        let search = astar::search(
            Hashed::new(),
            vec![Grid::from(rows)],
            |board, next| {
                let gap = board.find(GAP).unwrap();
                for knight in board.neighbours(gap, &JUMPS) {
                    let mut jumped = board.clone();
                    jumped.swap_cells(gap, knight);
                    // A board that cannot be solved in time is left out.
                    if next.distance() + 1 + misplaced(&jumped) <= MAX_JUMP_COUNT {
                        next.push(jumped, 1);
                    }
                }
            },
            |board| misplaced(&board),
            |board| board == solved,
        );
        match search.goal {
            Some((_, jumps)) => println!("{}", jumps),
            None => println!("-1"),
        }
    }
}
