//! POJ 2251: the way out of a maze with floors. <http://poj.org/problem?id=2251>
//!
//! Lesson: a space that is not a plane. A state is a cell and a floor.

use proconio::input;
use proconio::marker::Bytes;
use shared::{bfs, Direction, Grid};

fn main() {
    loop {
        input! { count: usize, rows: usize, _columns: usize, floors: [[Bytes; rows]; count] }
        if count == 0 {
            return;
        }
        let floors: Vec<_> = floors.into_iter().map(Grid::from).collect();
        let start = (0..count).find_map(|floor| Some((floors[floor].find(b'S')?, floor)));

        let search = bfs::search(
            (floors[0].get_bounds(), count),
            start,
            |(cell, floor), next| {
                // The space has no walls, so the search can enter rock. It goes no further there.
                if floors[floor][cell] == b'#' {
                    return;
                }
                for &direction in &Direction::ALL {
                    next.push((cell + direction, floor));
                }
                next.push((cell, floor + 1));
                if floor > 0 {
                    next.push((cell, floor - 1));
                }
            },
            |(cell, floor)| floors[floor][cell] == b'E',
        );
        match search.goal {
            Some((_, minutes)) => println!("Escaped in {} minute(s).", minutes),
            None => println!("Trapped!"),
        }
    }
}
