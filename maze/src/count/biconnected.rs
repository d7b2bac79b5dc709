//! The biconnected components between the endpoints, by the Hopcroft-Tarjan algorithm.
//!
//! A simple path cannot re-enter a component that it has left. So all paths cross the same chain of
//! components, enter and leave each at the same articulation points, and enter no other.

use super::padded_grid::PaddedGrid;
use crate::Maze;
use anyhow::Result;
use shared::Direction;

/// `cells` and `endpoints` are indices of the `PaddedGrid`.
pub struct Component<'a> {
    pub cells: &'a [u32],
    pub endpoints: [u32; 2],
}

// Discovery times count from 1. These are the sentinel values.
const UNDISCOVERED: u32 = 0;
const WALL: u32 = u32::MAX;

/// A stack frame of the depth-first search.
struct Frame {
    cell: u32,
    /// The minimum discovery time of a cell that is adjacent to the subtree of `cell`.
    low_link: u32,
    next_direction: u8,
}

/// Calls `visit` with each component of the chain that is more than one edge. Returns whether the
/// endpoints are connected.
pub fn visit_components(
    maze: &Maze,
    mut visit: impl FnMut(Component) -> Result<()>,
) -> Result<bool> {
    let grid = PaddedGrid(&maze.grid);
    let Some((start, end)) = grid.get_index(maze.start).zip(grid.get_index(maze.end)) else {
        return Ok(false);
    };
    let mut discovery_time: Vec<_> = grid
        .build_open_mask()
        .into_iter()
        .map(|is_open| if is_open { UNDISCOVERED } else { WALL })
        .collect();
    let mut time = 1;
    discovery_time[start as usize] = time;
    let mut stack = vec![Frame { cell: start, low_link: time, next_direction: 0 }];
    // The discovered cells that belong to no component yet.
    let mut unassigned = Vec::new();
    // The chain is found from `end` backwards. A path leaves the next component through this cell.
    let mut exit = end;

    while let Some(frame) = stack.last_mut() {
        if let Some(&direction) = Direction::ALL.get(usize::from(frame.next_direction)) {
            frame.next_direction += 1;
            let next = grid.get_neighbour(frame.cell, direction);
            if discovery_time[next as usize] == UNDISCOVERED {
                time += 1;
                discovery_time[next as usize] = time;
                unassigned.push(next);
                stack.push(Frame { cell: next, low_link: time, next_direction: 0 });
            } else {
                frame.low_link = frame.low_link.min(discovery_time[next as usize]);
            }
            continue;
        }
        let Frame { cell, low_link, .. } = *frame;
        stack.pop();
        let Some(parent) = stack.last_mut() else { break };
        parent.low_link = parent.low_link.min(low_link);
        // Without a back edge above `parent`, the subtree's unassigned cells form a component with it.
        if low_link >= discovery_time[parent.cell as usize] {
            let first = unassigned.iter().rposition(|&other| other == cell).unwrap_or(0);
            let subtree_times = discovery_time[cell as usize]..=time;
            if subtree_times.contains(&discovery_time[end as usize]) {
                unassigned.push(parent.cell);
                let cells = &unassigned[first..];
                if cells.len() > 2 {
                    visit(Component { cells, endpoints: [parent.cell, exit] })?;
                }
                exit = parent.cell;
            }
            unassigned.truncate(first);
        }
    }
    Ok(discovery_time[end as usize] != UNDISCOVERED)
}
