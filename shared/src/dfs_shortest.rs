//! A shortest path by DFS with branch and bound: a cell is expanded only at a new minimum depth.

use crate::{Cell, Direction, Grid};

/// Returns a shortest path through `maze`. `successors` receives each visited cell, and pushes the
/// cells that are one move from it.
///
/// # Complexity
/// O(open cells²), because a cell is visited again whenever its depth improves. Up to 10,000 open
/// cells take about a second at most.
pub fn search(
    maze: &Grid,
    start: Cell,
    end: Cell,
    mut successors: impl FnMut(Cell, &mut Vec<Cell>),
) -> Option<Vec<Cell>> {
    search_with_path(maze, start, end, |path, next| successors(path[path.len() - 1], next))
}

/// This is [`search`], except that `successors` receives the whole path to the visited cell.
pub fn search_with_path(
    maze: &Grid,
    start: Cell,
    end: Cell,
    mut successors: impl FnMut(&[Cell], &mut Vec<Cell>),
) -> Option<Vec<Cell>> {
    if !maze.is_open(end) {
        return None;
    }
    let mut min_depth = maze.map(|_| !0_u32);
    let mut shortest = None;
    let mut path = Vec::new();
    let mut next_cells = Vec::new();
    // The stack is explicit, because recursion through a large maze would overflow the call stack.
    let mut stack = vec![(start, 0)];
    while let Some((cell, depth)) = stack.pop() {
        let is_better = maze.is_open(cell) && depth < min_depth[cell] && depth < min_depth[end];
        if !is_better {
            continue;
        }
        min_depth[cell] = depth;
        path.truncate(depth as usize);
        path.push(cell);
        if cell == end {
            shortest = Some(path.clone());
        }
        successors(&path, &mut next_cells);
        stack.extend(next_cells.drain(..).rev().map(|next| (next, depth + 1)));
    }
    shortest
}

/// Returns a shortest path through `maze`.
///
/// # Complexity
/// O(open cells²), as for [`search`].
pub fn shortest_path(maze: &Grid, start: Cell, end: Cell) -> Option<Vec<Cell>> {
    search(maze, start, end, |cell, next| next.extend(maze.neighbours(cell, &Direction::ALL)))
}
