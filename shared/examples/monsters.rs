//! CSES 1194: reach the border ahead of every monster. <https://cses.fi/problemset/task/1194>
//!
//! Lesson: many starts, a move that depends on the time, and a goal that is a condition.

use proconio::input;
use proconio::marker::Bytes;
use shared::{bfs, Direction, Grid};

fn main() {
    input! { rows: usize, _columns: usize, picture: [Bytes; rows] }
    let picture = Grid::from(picture);
    let maze = picture.with_walls(b"#");
    let monsters = bfs::search(&maze, picture.find_all(b'M'), bfs::by(&Direction::ALL), |_| false);

    let escape = bfs::search(
        &maze,
        picture.find(b'A'),
        |cell, next| {
            let arrival = next.distance() + 1;
            for to in maze.neighbours(cell, &Direction::ALL) {
                if monsters.distance(to).map_or(true, |theirs| arrival < theirs) {
                    next.push(to);
                }
            }
        },
        // Only a cell on the border has fewer than four neighbours.
        |cell| maze.neighbours(cell, &Direction::ALL).count() < 4,
    );
    match escape.path_to_goal() {
        Some(path) => {
            let letters: String = Direction::along(&path).map(Direction::letter).collect();
            println!("YES\n{}\n{}", letters.len(), letters);
        }
        None => println!("NO"),
    }
}
