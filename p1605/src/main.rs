//! Luogu P1605: count the simple paths. <https://www.luogu.com.cn/problem/P1605>
//!
//! Idea: backtracking with a pruning of dead ends. `docs/searches.md` has the plain template.
//! Trap: an obstacle may lie on the target, and then there is no path.

use proconio::input;
use shared::read::{Number, OneBased, ANY};
use shared::{io, Cell, Direction, Grid, Input};

const MAX_PATH_COUNT: u64 = 10_000_000;

fn main() {
    io::run(|mut source, output| {
        input! {
            from &mut source,
            rows: with Number("the height (`maze count` takes more)", 1, 20),
            columns: with Number("the width (`maze count` takes more)", 1, 20),
            obstacles: with Number("the number of obstacles", 0, ANY),
        }
        let mut maze = Grid::new(rows, columns);
        input! {
            from &mut source,
            start: with OneBased("the start", &maze),
            target: with OneBased("the target", &maze),
        }
        let outside = read_obstacles(source, obstacles, &mut maze);
        maze.set_wall(start, false);

        let mut counter = Counter { free: maze, marked: Vec::new(), target, path_count: 0 };
        counter.count_paths_from(start);
        writeln!(output, "{}", counter.path_count);

        if outside > 0 {
            io::note(&format!("note: {} obstacle(s) outside the grid", outside));
        }
        source.note_leftovers();
    });
}

struct Counter {
    /// The cells that are neither obstacles nor marked.
    free: Grid,
    /// The marked cells, the oldest first.
    marked: Vec<Cell>,
    target: Cell,
    path_count: u64,
}

impl Counter {
    /// Counts the paths that continue from the free `cell` to the target.
    fn count_paths_from(&mut self, cell: Cell) {
        if cell == self.target {
            self.path_count += 1;
            if self.path_count > MAX_PATH_COUNT {
                io::refuse("over 10,000,000 paths: use `maze count --format p1605`");
            }
            return;
        }
        let previous_path_count = self.path_count;
        let previous_marked_count = self.marked.len();
        self.free[cell] = false;
        self.marked.push(cell);

        for &direction in &Direction::ALL {
            if self.free.is_open(cell + direction) {
                self.count_paths_from(cell + direction);
            }
        }

        // Plain backtracking always unmarks `cell` here. This pruning keeps it marked if no path was
        // found, until an earlier cell is unmarked: the marked cells disconnect it from the target.
        // That is valid only if every simple path to the target counts. With a length limit, a
        // cost or cells to collect, a failure depends on the path so far, so always unmark.
        if self.path_count > previous_path_count {
            for later in self.marked.drain(previous_marked_count..) {
                self.free[later] = true;
            }
        }
    }
}

/// Reads `count` obstacles and makes them walls. Returns how many lie outside the maze.
fn read_obstacles(mut source: &mut Input, count: usize, maze: &mut Grid) -> usize {
    let mut outside = 0;
    for _ in 0..count {
        input! {
            from &mut source,
            row: with Number("the row of an obstacle", 0, ANY),
            column: with Number("the column of an obstacle", 0, ANY),
        }
        // The input counts from 1.
        let cell = Cell::new(row, column) + (-1, -1);
        if maze.contains(cell) {
            maze.set_wall(cell, true);
        } else {
            outside += 1;
        }
    }
    outside
}
