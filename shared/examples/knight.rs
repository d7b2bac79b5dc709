//! Luogu P1443: a knight's fewest moves to each square. <https://www.luogu.com.cn/problem/P1443>
//!
//! Lesson: moves of your own, and all distances from one search.

use proconio::input;
use proconio::marker::Usize1;
use shared::{bfs, Cell, Grid};

const JUMPS: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

fn main() {
    input! { rows: usize, columns: usize, row: Usize1, column: Usize1 }
    let board = Grid::new(rows, columns);
    let search = bfs::search(&board, vec![Cell::new(row, column)], bfs::by(&JUMPS), |_| false);

    let distances = search.get_distance_grid().map(|moves| moves.map_or(-1, |moves| moves as i64));
    print!("{}", distances.map(|moves| format!("{:<5}", moves)).format_rows(""));
}
