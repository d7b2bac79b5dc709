//! Luogu P1238: list the simple paths. <https://www.luogu.com.cn/problem/P1238>
//!
//! Idea: depth-first search that prunes the components from which the end is unreachable.
//! Traps: 0 is the wall, and moves go left, up, right, down. Other orders pass the sample too.

use proconio::input;
use shared::read::{Matrix, Number, OneBased};
use shared::Direction::{Down, Left, Right, Up};
use shared::{dfs, io, Cell, Grid};

fn main() {
    io::run(|mut source, output| {
        input! {
            from &mut source,
            rows: with Number("the number of rows", 1, 1000),
            columns: with Number("the number of columns", 1, 1000),
            mut maze: with Matrix { rows, columns, wall: "0" },
            start: with OneBased("the start", &maze),
            end: with OneBased("the end", &maze),
        }
        source.note_leftovers();
        maze.set_wall(start, false);

        let output = output.buffered();
        let mut line = Line::new(&maze, end);
        dfs::list_paths(&maze, start, end, [Left, Up, Right, Down], |path, prefix_length| {
            line.update(path, prefix_length);
            output.write(line.text.as_bytes());
            true
        });
        if line.text.is_empty() {
            writeln!(output, "-1");
        }
    });
}

/// The text of the latest path. Consecutive paths share most of their cells, and reusing the text
/// of that prefix doubles the speed.
struct Line {
    text: String,
    labels: Grid<String>,
    /// The length of the text before each cell of the path.
    offsets: Vec<usize>,
}

impl Line {
    fn new(maze: &Grid, end: Cell) -> Line {
        let mut labels = maze.map(|_| String::new());
        for cell in maze.find_all(true) {
            let suffix = if cell == end { "\n" } else { "->" };
            labels[cell] = format!("({},{}){}", cell.row + 1, cell.column + 1, suffix);
        }
        Line { text: String::new(), labels, offsets: vec![0] }
    }

    /// Makes this the text of `path`, whose first `prefix_length` cells are in it already.
    fn update(&mut self, path: &[Cell], prefix_length: usize) {
        self.text.truncate(self.offsets[prefix_length]);
        self.offsets.truncate(prefix_length + 1);
        for &cell in &path[prefix_length..] {
            self.text += &self.labels[cell];
            self.offsets.push(self.text.len());
        }
    }
}
