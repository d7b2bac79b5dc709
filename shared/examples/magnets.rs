//! AtCoder ABC351 D: the most cells within reach, where magnets hold on to their neighbours.
//! <https://atcoder.jp/contests/abc351/tasks/abc351_d>
//!
//! Lesson: very many small searches on one grid. Each costs only as much as it sees.

use proconio::input;
use proconio::marker::Bytes;
use shared::{bfs, Direction, Grid};

fn main() {
    input! { rows: usize, columns: usize, picture: [Bytes; rows] }
    let maze = Grid::from(picture).with_walls(b"#");
    let is_held = |cell| maze.neighbours(cell, &Direction::ALL).any(|beside| !maze[beside]);

    // A start that an earlier search has reached cannot reach more than that search did.
    let mut was_reached = Grid::filled(rows, columns, false);
    let mut most = 0;
    for start in maze.find_all(true) {
        if was_reached[start] {
            continue;
        }
        let search = bfs::search(
            &maze,
            vec![start],
            |cell, next| {
                was_reached[cell] = true;
                if !is_held(cell) {
                    next.extend(maze.neighbours(cell, &Direction::ALL));
                }
            },
            |_| false,
        );
        most = most.max(search.visited().count());
    }
    println!("{}", most);
}
