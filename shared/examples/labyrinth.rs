//! CSES 1193: a shortest way from A to B, in letters. <https://cses.fi/problemset/task/1193>
//!
//! Lesson: a picture, its markers, and the maze that it shows.

use proconio::input;
use proconio::marker::Bytes;
use shared::{bfs, Direction, Grid};

fn main() {
    input! { rows: usize, _columns: usize, picture: [Bytes; rows] }
    let picture = Grid::from(picture);
    let maze = picture.with_walls(b"#");
    let start = picture.find(b'A').unwrap();
    let end = picture.find(b'B').unwrap();

    match bfs::shortest_path(&maze, start, end) {
        Some(path) => {
            let letters: String = Direction::along(&path).map(Direction::letter).collect();
            println!("YES\n{}\n{}", letters.len(), letters);
        }
        None => println!("NO"),
    }
}
