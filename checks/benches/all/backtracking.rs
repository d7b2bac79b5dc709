//! IDA* on the 15-puzzle with `dfs::walk`, beside a plain recursion with the same moves.

use crate::timing::{heading, race, show};
use shared::dfs::{self, Decision};
use shared::{Cell, Direction, Grid, Hashed};

type Board = [u8; 16];

const START: Board = [1, 9, 14, 3, 0, 5, 4, 2, 8, 7, 6, 12, 13, 10, 15, 11];

fn get_cell(index: usize) -> Cell {
    Cell::new(index / 4, index % 4)
}

fn sum_distances(board: &Board) -> usize {
    let tiles = board.iter().enumerate().filter(|&(_, &tile)| tile != 0);
    tiles.map(|(index, &tile)| get_cell(index).manhattan(get_cell(usize::from(tile) - 1))).sum()
}

fn list_successors(frame: &Grid, board: Board) -> impl Iterator<Item = Board> {
    let blank = board.iter().position(|&tile| tile == 0).unwrap();
    frame.neighbours(get_cell(blank), &Direction::ALL).map(move |cell| {
        let mut moved = board;
        moved.swap(blank, 4 * cell.row + cell.column);
        moved
    })
}

/// Its only cycle check is against the `previous` board.
fn search_recursively(frame: &Grid, board: Board, previous: Board, budget: usize) -> bool {
    match sum_distances(&board) {
        0 => true,
        heuristic if heuristic > budget => false,
        _ => list_successors(frame, board)
            .any(|next| next != previous && search_recursively(frame, next, board, budget - 1)),
    }
}

fn search_with_walk(frame: &Grid, limit: usize) -> bool {
    let decide = |path: &[Board]| match sum_distances(&path[path.len() - 1]) {
        heuristic if path.len() - 1 + heuristic > limit => Decision::Prune,
        0 => Decision::Stop,
        _ => Decision::GoOn,
    };
    dfs::walk(
        Hashed::new(),
        START,
        |board, next| next.extend(list_successors(frame, board)),
        decide,
    )
    .is_some()
}

pub fn run_benchmark() {
    let frame = Grid::new(4, 4);
    let [walk_time, recursion_time] = race(|index| {
        let move_count = (sum_distances(&START)..).step_by(2).find(|&limit| match index {
            0 => search_with_walk(&frame, limit),
            _ => search_recursively(&frame, START, START, limit),
        });
        assert_eq!(move_count, Some(41));
    });
    heading("Search | Time | Our speed");
    println!("| 15-puzzle, 41 moves | {} | {:.2}× |", show(walk_time), recursion_time / walk_time);
}
