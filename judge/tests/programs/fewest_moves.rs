//! A program as the first release's docs show it, which must keep working.

use proconio::input;
use shared::read::{Number, Picture};
use shared::{astar, io, Cell};

fn main() {
    io::run(|mut source, output| {
        input! {
            from &mut source,
            rows: with Number("the number of rows", 1, 1000),
            columns: with Number("the number of columns", 1, 1000),
            mut grid: with Picture { rows, columns },
        }
        match astar::shortest_path(&mut grid, Cell::new(0, 0), Cell::new(rows - 1, columns - 1)) {
            Some(path) => writeln!(output, "{}", path.len() - 1),
            None => writeln!(output, "-1"),
        }
    });
}
