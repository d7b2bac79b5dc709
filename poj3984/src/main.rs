//! POJ 3984: print the shortest path through a 5x5 maze. <http://poj.org/problem?id=3984>
//!
//! Idea: breadth-first search, which remembers from where it first entered each cell.
//! Traps: 1 is the wall, the path may have to go up or left, and a space follows the comma.

use itertools::Itertools;
use proconio::input;
use shared::read::Matrix;
use shared::{bfs, io, Cell};

const START: Cell = Cell::new(0, 0);
const END: Cell = Cell::new(4, 4);

fn main() {
    io::run(|mut source, output| {
        input! {
            from &mut source,
            mut maze: with Matrix { rows: 5, columns: 5, wall: "1" },
        }
        source.expect_end("the end of the input after 5 rows of 5 cells");
        maze.set_wall(START, false);

        match bfs::shortest_path(&maze, START, END) {
            Some(path) => {
                let label = |cell: Cell| format!("({}, {})", cell.row, cell.column);
                writeln!(output, "{}", path.into_iter().map(label).join("\n"));
            }
            None => writeln!(output, "-1"),
        }
    });
}
