//! Bidirectional BFS: expands a whole level from each end in turn, until the two sides meet.
//!
//! The first meeting is on a shortest path. A shorter path would have a state that both sides had
//! seen a level earlier, and they would have met there.

use crate::bfs::{self, Queue};
use crate::{Cell, Direction, Grid, Space};
use std::mem;

/// Returns a shortest path from `start` to `end`, both included.
///
/// `successors` is as for [`bfs::search`], and is called by both sides, so every move must be
/// reversible. In a directed graph, push the predecessors instead when `next.is_backward()`.
///
/// The sides alternate, beginning with `start`. So if `successors` pushes nothing once
/// `next.distance() >= 5`, the search finds exactly the paths of up to 10 moves.
///
/// ```
/// // Get from 1 to 100 by doubling and by adding one.
/// let path = shared::bidirectional::search(101, 1, 100, |number, next| {
///     if next.is_backward() {
///         next.push(number.saturating_sub(1));
///         if number % 2 == 0 {
///             next.push(number / 2);
///         }
///     } else {
///         next.push(number + 1);
///         next.push(number * 2);
///     }
/// });
/// assert_eq!(path, Some(vec![1, 2, 3, 6, 12, 24, 25, 50, 100]));
/// ```
///
/// # Panics
/// If `space` has 2³² states or more.
///
/// # Complexity
/// O(pushes) time. A search that fills `space` takes 10 to 14 bytes per state, besides the path.
pub fn search<S: Space>(
    space: S,
    start: S::State,
    end: S::State,
    mut successors: impl FnMut(S::State, &mut Queue<S>),
) -> Option<Vec<S::State>> {
    let mut forward = Queue::new(space.clone(), Some(start));
    let mut backward = Queue::new(space, Some(end));
    backward.is_backward = true;

    let mut side = &mut forward;
    let mut other_side = &mut backward;
    while side.count_pending() > 0 && other_side.count_pending() > 0 {
        let meeting_state = expand_level(side, other_side, &mut successors);
        if let Some(state) = meeting_state {
            let mut path = forward.find_path(&state)?;
            path.extend(backward.find_path(&state)?.into_iter().rev().skip(1));
            return Some(path);
        }
        mem::swap(&mut side, &mut other_side);
    }
    None
}

/// Expands the next level of `side`. Returns the first state that `other_side` has seen.
fn expand_level<S: Space>(
    side: &mut Queue<S>,
    other_side: &Queue<S>,
    successors: &mut impl FnMut(S::State, &mut Queue<S>),
) -> Option<S::State> {
    for _ in 0..side.count_pending() {
        let state = side.pop()?;
        if other_side.has_seen(state.clone()) {
            return Some(state);
        }
        successors(state, side);
    }
    None
}

/// Returns a shortest path through `maze`.
///
/// # Complexity
/// O(cells).
pub fn shortest_path(maze: &Grid, start: Cell, end: Cell) -> Option<Vec<Cell>> {
    search(maze, start, end, bfs::by(&Direction::ALL))
}
