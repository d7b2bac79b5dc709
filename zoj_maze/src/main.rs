//! Nowcoder 走迷宫: the fewest moves through each of many 10x10 boards.
//! <https://www.nowcoder.com/practice/6276dbbda7094978b0e9ebb183ba37b9>
//!
//! Idea: breadth-first search. A path has one move fewer than it has cells.
//! Traps: boards follow each other until the input ends, and the border need not be walled.

use proconio::input;
use proconio::source::Source;
use shared::read::Picture;
use shared::{bfs, io, Cell};

const ENTRANCE: Cell = Cell::new(0, 1);
const EXIT: Cell = Cell::new(9, 8);

fn main() {
    io::run(|mut source, output| {
        let output = output.buffered();
        while !source.is_empty() {
            input! {
                from &mut source,
                mut board: with Picture { rows: 10, columns: 10 },
            }
            board.set_wall(ENTRANCE, false);

            match bfs::shortest_path(&board, ENTRANCE, EXIT) {
                Some(path) => writeln!(output, "{}", path.len() - 1),
                None => writeln!(output, "-1"),
            }
        }
    });
}
