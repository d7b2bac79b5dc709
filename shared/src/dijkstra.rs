//! Dijkstra's algorithm: visits the states in order of their cost from the start.

pub use crate::astar::Queue;
use crate::{astar, Search, Space};

/// Searches for the cheapest path. This is [`astar::search`] with a heuristic of 0.
///
/// ```
/// use shared::{dijkstra, Cell, Direction, Grid};
/// let toll = Grid::from(vec![vec![0, 9, 1], vec![1, 0, 1]]);
/// let search = dijkstra::search(
///     toll.get_bounds(),
///     vec![Cell::new(0, 0)],
///     |cell, next| {
///         for to in toll.neighbours(cell, &Direction::ALL) {
///             next.push(to, toll[to]);
///         }
///     },
///     |_| false,
/// );
/// assert_eq!(search.distance(Cell::new(0, 2)), Some(3));
/// ```
///
/// # Panics
/// If `space` has 2³² states or more.
///
/// # Complexity
/// O(pushes) time, and the memory of [`astar::search`].
pub fn search<S: Space>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    successors: impl FnMut(S::State, &mut Queue<S>),
    is_goal: impl FnMut(S::State) -> bool,
) -> Search<S> {
    astar::search(space, starts, successors, |_| 0, is_goal)
}
