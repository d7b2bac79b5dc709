//! CSES 1192: count the rooms. <https://cses.fi/problemset/task/1192>
//!
//! Lesson: connected components.

use proconio::input;
use proconio::marker::Bytes;
use shared::{bfs, Direction, Grid};

fn main() {
    input! { rows: usize, _columns: usize, picture: [Bytes; rows] }
    let maze = Grid::from(picture).with_walls(b"#");
    println!("{}", bfs::regions(&maze, bfs::by(&Direction::ALL), |_cell, _room| {}));
}
