//! AtCoder ABC176 D: the fewest spells, where walking is free. <https://atcoder.jp/contests/abc176/tasks/abc176_d>
//!
//! Lesson: weights, 0 among them.

use proconio::input;
use proconio::marker::{Bytes, Usize1};
use shared::{dijkstra, Cell, Grid};

fn main() {
    input! {
        rows: usize,
        _columns: usize,
        start_row: Usize1,
        start_column: Usize1,
        end_row: Usize1,
        end_column: Usize1,
        picture: [Bytes; rows],
    }
    let maze = Grid::from(picture).with_walls(b"#");

    let search = dijkstra::search(
        &maze,
        vec![Cell::new(start_row, start_column)],
        |cell, next| {
            for down in -2..3_isize {
                for right in -2..3_isize {
                    let is_spell = down.abs() + right.abs() > 1;
                    next.push(cell + (down, right), is_spell as u64);
                }
            }
        },
        |cell| cell == Cell::new(end_row, end_column),
    );
    match search.goal {
        Some((_, spells)) => println!("{}", spells),
        None => println!("-1"),
    }
}
