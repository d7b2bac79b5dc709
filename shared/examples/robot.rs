//! Luogu P1126: the fewest commands for a robot that turns. <https://www.luogu.com.cn/problem/P1126>
//!
//! Lesson: a direction as part of the state.

use proconio::input;
use shared::{bfs, Cell, Direction, Grid};

fn main() {
    input! {
        rows: usize,
        columns: usize,
        squares: [[u8; columns]; rows],
        start_row: usize,
        start_column: usize,
        end_row: usize,
        end_column: usize,
        heading: char,
    }
    // The robot stands on the points between the squares, and needs all four around it to be free.
    let free = Grid::from(squares).with_walls(&[1]);
    let mut points = Grid::new(rows, columns);
    for point in points.cells() {
        let around = [(-1, -1), (-1, 0), (0, -1), (0, 0)];
        points[point] = around.iter().all(|&step| free.is_open(point + step));
    }
    let start = (Cell::new(start_row, start_column), Direction::from_letter(heading).unwrap());

    let search = bfs::search(
        (&points, Direction::ALL),
        vec![start],
        |(mut point, heading), next| {
            next.push((point, heading.turn_left()));
            next.push((point, heading.turn_right()));
            for _ in 0..3 {
                point += heading;
                if !points.is_open(point) {
                    break;
                }
                next.push((point, heading));
            }
        },
        |(point, _)| point == Cell::new(end_row, end_column),
    );
    match search.goal {
        Some((_, commands)) => println!("{}", commands),
        None => println!("-1"),
    }
}
