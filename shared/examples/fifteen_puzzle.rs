//! AOJ ALDS1_13_C: the fewest moves that solve a 15-puzzle.
//! <https://onlinejudge.u-aizu.ac.jp/problems/ALDS1_13_C>
//!
//! Lesson: iterative deepening A* (IDA*). It backtracks within a cost limit, and raises the limit
//! until it finds the goal, so its memory grows only with the depth.

use proconio::input;
use shared::dfs::{self, Decision};
use shared::{Cell, Direction, Grid, Hashed};

/// The tiles in row-major order, with 0 for the blank. Copying an array does not allocate.
type Board = [u8; 16];

fn get_cell(index: usize) -> Cell {
    Cell::new(index / 4, index % 4)
}

/// The heuristic: the sum of the tiles' distances from their targets. A move changes it by 1.
fn sum_distances(board: &Board) -> usize {
    let tiles = board.iter().enumerate().filter(|&(_, &tile)| tile != 0);
    tiles.map(|(index, &tile)| get_cell(index).manhattan(get_cell(tile as usize - 1))).sum()
}

fn main() {
    input! { tiles: [u8; 16] }
    let mut start: Board = [0; 16];
    start.copy_from_slice(&tiles);
    let frame = Grid::new(4, 4);

    // A move changes g + h by 0 or 2, so the limit rises in steps of 2.
    let move_count = (sum_distances(&start)..).step_by(2).find(|&limit| {
        let solution = dfs::walk(
            Hashed::new(),
            start,
            |board, next| {
                let blank = board.iter().position(|&tile| tile == 0).unwrap();
                for cell in frame.neighbours(get_cell(blank), &Direction::ALL) {
                    let mut moved = board;
                    moved.swap(blank, 4 * cell.row + cell.column);
                    next.push(moved);
                }
            },
            |path| {
                let cost = path.len() - 1;
                match sum_distances(&path[cost]) {
                    heuristic if cost + heuristic > limit => Decision::Prune,
                    0 => Decision::Stop,
                    _ => Decision::GoOn,
                }
            },
        );
        solution.is_some()
    });
    println!("{}", move_count.unwrap());
}
