//! Enumerates the simple paths between two cells of a maze: those that visit no cell twice.
//!
//! Plain backtracking unmarks each cell that it leaves, and so can spend hours in a component that
//! the path has disconnected from the end. Here a cell from which no path was found stays blocked.
//! It is unblocked with its nearest ancestor from which one was found, as only that can reconnect
//! it. This is the blocking rule of Johnson's cycle algorithm (1975). It preserves the path order.

use crate::{Cell, Direction, Grid};

/// Returns the number of simple paths from `start` to `end`, or `None` if it exceeds `limit`.
/// It is 0 if an endpoint is not open.
///
/// # Complexity
/// O(cells) time per path.
pub fn count_paths(maze: &Grid, start: Cell, end: Cell, limit: u64) -> Option<u64> {
    let mut count = 0;
    list_paths(maze, start, end, Direction::ALL, |_, _| {
        count += 1;
        count <= limit
    });
    if count <= limit {
        Some(count)
    } else {
        None
    }
}

/// Calls `on_path` with each simple path from `start` to `end`, until it returns `false`. The moves
/// are tried in `order`.
///
/// `on_path` also receives the length of the prefix that the path shares with the previous one, so
/// that it can reuse its work on those cells.
///
/// ```
/// use shared::{dfs, Cell, Direction, Grid};
/// let maze = Grid::new(2, 3);
/// let mut words = Vec::new();
/// dfs::list_paths(&maze, Cell::new(0, 0), Cell::new(1, 1), Direction::ALL, |path, _| {
///     words.push(Direction::along(path).map(Direction::letter).collect::<String>());
///     true
/// });
/// assert_eq!(words, ["DR", "RD", "RRDL"]);
/// ```
///
/// # Complexity
/// O(cells) time per path, and O(cells) memory. It is not recursive.
pub fn list_paths(
    maze: &Grid,
    start: Cell,
    end: Cell,
    order: [Direction; 4],
    mut on_path: impl FnMut(&[Cell], usize) -> bool,
) {
    if !maze.is_open(start) || !maze.is_open(end) {
        return;
    }
    let layout = PaddedLayout::new(maze);
    let end_index = layout.get_index(end);
    let get_offset = |direction| layout.get_index(end + direction).wrapping_sub(end_index);
    let reversed_offsets =
        [get_offset(order[3]), get_offset(order[2]), get_offset(order[1]), get_offset(order[0])];

    let mut is_free = layout.pad_maze(maze);
    // The cells of the path and the dead ends, in the order in which they were blocked.
    let mut blocked = Vec::new();
    // The length of the prefix of `blocked` that is unchanged since the last path was found.
    let mut successful_count = 0;
    let mut path = Vec::new();
    let mut prefix_length = 0;
    // The stack is explicit, because recursion through a million cells would overflow the call
    // stack. Each entry is a deferred move, and the lengths of `path` and `blocked` before it.
    let mut stack = vec![(layout.get_index(start), 0, 0)];

    while let Some((mut index, path_length, blocked_count)) = stack.pop() {
        // The blocking rule: backtracking unblocks cells only if one of them led to `end`.
        if blocked_count < successful_count {
            for index in blocked.drain(blocked_count..) {
                is_free[index] = true;
            }
            successful_count = blocked_count;
        }
        path.truncate(path_length);
        prefix_length = prefix_length.min(path_length);

        // Take the first possible move each time. If there is none, `index` stays blocked.
        while is_free[index] {
            let current = index;
            path.push(layout.get_cell(current));
            if current == end_index {
                if !on_path(&path, prefix_length) {
                    return;
                }
                prefix_length = path.len();
                successful_count = blocked.len();
                break;
            }
            is_free[current] = false;
            blocked.push(current);
            for &offset in &reversed_offsets {
                if is_free[current.wrapping_add(offset)] {
                    if index != current {
                        stack.push((index, path.len(), blocked.len()));
                    }
                    index = current.wrapping_add(offset);
                }
            }
        }
    }
}

/// A row-major layout with walls around the maze, so that a move is one addition to an index. The
/// row length is a power of two, so that converting an index to a cell needs no division.
struct PaddedLayout {
    column_bits: u32,
}

impl PaddedLayout {
    fn new(maze: &Grid) -> Self {
        PaddedLayout { column_bits: (maze.columns() + 1).next_power_of_two().trailing_zeros() }
    }

    fn get_index(&self, cell: Cell) -> usize {
        (cell.row.wrapping_add(1) << self.column_bits).wrapping_add(cell.column)
    }

    #[inline]
    fn get_cell(&self, index: usize) -> Cell {
        Cell::new((index >> self.column_bits) - 1, index & ((1 << self.column_bits) - 1))
    }

    fn pad_maze(&self, maze: &Grid) -> Vec<bool> {
        let mut is_open = vec![false; (maze.rows() + 2) << self.column_bits];
        for (row, values) in maze.iter_rows().enumerate() {
            is_open[self.get_index(Cell::new(row, 0))..][..values.len()].copy_from_slice(values);
        }
        is_open
    }
}
