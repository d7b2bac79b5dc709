//! The `pathfinding` crate as a careful user would call it: a flat grid with a border, integer
//! nodes, and no allocation for the neighbours.

use pathfinding::prelude::{astar, bfs, bfs_bidirectional};
use shared::Cell;
use std::io::{BufWriter, Write};

pub struct Maze {
    open: Vec<bool>,
    stride: u32,
}

impl Maze {
    pub fn parse(picture: &[u8]) -> Self {
        let stride = picture.iter().position(|&byte| byte == b'\n').unwrap() + 1;
        // Each line break becomes the border between two rows.
        let mut open = Vec::with_capacity(picture.len() + 2 * stride);
        open.resize(stride, false);
        open.extend(picture.iter().map(|&byte| byte == b'.'));
        open.resize(open.len() + stride, false);
        Self { open, stride: stride as u32 }
    }

    /// From the top left.
    pub fn search(&self, algorithm: &str, end: Cell) -> Option<Vec<u32>> {
        let stride = self.stride;
        let start = stride;
        let end = (end.row as u32 + 1) * stride + end.column as u32;
        let around = |&at: &u32| {
            [at - stride, at + stride, at - 1, at + 1]
                .into_iter()
                .filter(|&next| self.open[next as usize])
        };
        let end_row = end / stride;
        let end_column = end % stride;
        let distance = |&at: &u32| end_row.abs_diff(at / stride) + end_column.abs_diff(at % stride);
        match algorithm {
            "bfs" => bfs(&start, around, |&at| at == end),
            "bidirectional" => bfs_bidirectional(&start, &end, around, around),
            _ => Some(
                astar(&start, |at| around(at).map(|next| (next, 1)), distance, |&at| at == end)?.0,
            ),
        }
    }
}

/// What `maze solve` does, for a clean picture.
pub fn solve(algorithm: &str, end: &str, file: &str) {
    let (row, column) = end.split_once(',').unwrap();
    let end = Cell::new(row.parse().unwrap(), column.parse().unwrap());
    let maze = Maze::parse(&std::fs::read(file).unwrap());
    let Some(path) = maze.search(algorithm, end) else { std::process::exit(1) };
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    writeln!(out, "{}", path.len() - 1).unwrap();
    for (place, at) in path.iter().enumerate() {
        let after = if place + 1 == path.len() { "\n" } else { "->" };
        write!(out, "({},{}){after}", at / maze.stride - 1, at % maze.stride).unwrap();
    }
    out.flush().unwrap();
}
