//! Luogu P1379: the fewest moves that solve an 8-puzzle. <https://www.luogu.com.cn/problem/P1379>
//!
//! Lesson: hashed states, and bidirectional BFS.

use proconio::input;
use proconio::marker::Bytes;
use shared::{bidirectional, Direction, Grid, Hashed};

fn main() {
    input! { digits: Bytes }
    let start = Grid::from_values(3, 3, digits);
    let solved = Grid::from_values(3, 3, b"123804765".to_vec());

    let path = bidirectional::search(Hashed::new(), start, solved, |board, next| {
        let gap = board.find(b'0').unwrap();
        for tile in board.neighbours(gap, &Direction::ALL) {
            let mut slid = board.clone();
            slid.swap_cells(gap, tile);
            next.push(slid);
        }
    });
    println!("{}", path.expect("the statement promises a way").len() - 1);
}
