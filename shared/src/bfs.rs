//! Breadth-first search (BFS): visits the states in order of their distance from the start.

pub use crate::bfs_queue::Queue;
use crate::{Cell, Direction, Grid, Search, Space};
use std::collections::VecDeque;
use std::iter;
use std::ops::Add;

/// Returns a shortest path through `maze`, including `start` and `end`. Ties are broken by the
/// move order up, down, left, right.
///
/// ```
/// use shared::{bfs, Cell, Grid};
/// let mut maze = Grid::new(2, 3);
/// maze.set_wall(Cell::new(0, 1), true);
/// assert_eq!(bfs::shortest_path(&maze, Cell::new(0, 0), Cell::new(0, 2)).unwrap().len(), 5);
/// ```
///
/// # Complexity
/// O(cells) time and 2 bytes per cell, however near `end` is. For many short searches in one large
/// maze, call [`search`].
pub fn shortest_path(maze: &Grid, start: Cell, end: Cell) -> Option<Vec<Cell>> {
    if !maze.is_open(start) {
        return None;
    }
    // A cell that has been seen becomes a wall in this copy, so it is never queued again.
    let mut unseen = maze.clone();
    let mut entered_by = maze.map(|_| None);
    let mut queue = VecDeque::with_capacity(maze.rows() + maze.columns());
    unseen[start] = false;
    queue.push_back(start);

    while let Some(cell) = queue.pop_front() {
        if cell == end {
            return Some(reconstruct_path(&entered_by, end));
        }
        for &direction in &Direction::ALL {
            let next = cell + direction;
            if unseen.is_open(next) {
                unseen[next] = false;
                entered_by[next] = Some(direction);
                queue.push_back(next);
            }
        }
    }
    None
}

/// Follows `entered_by` backwards from `end` to the start, whose entry is `None`.
fn reconstruct_path(entered_by: &Grid<Option<Direction>>, end: Cell) -> Vec<Cell> {
    let mut path = Vec::with_capacity(entered_by.rows() + entered_by.columns());
    path.extend(iter::successors(Some(end), |&cell| Some(cell + entered_by[cell]?.opposite())));
    path.reverse();
    path
}

/// Searches `space` from all of `starts`, until a state satisfies `is_goal` or the queue is empty.
///
/// `successors` receives each visited state, and pushes the states that are one move from it. Ties
/// between shortest paths are broken by the order of `starts`, then by the order of the pushes.
///
/// ```
/// // Get from 5 to 17 by doubling and by steps of one, and stay below 100.
/// let search = shared::bfs::search(
///     100,
///     vec![5],
///     |number, next| next.extend(vec![2 * number, number + 1, number.saturating_sub(1)]),
///     |number| number == 17,
/// );
/// assert_eq!(search.goal, Some((17, 4)));
/// assert_eq!(search.path(17), Some(vec![5, 10, 9, 18, 17]));
/// ```
///
/// # Panics
/// If `space` has 2³² states or more.
///
/// # Complexity
/// O(pushes) time, however large `space` is. A search that fills `space` takes 9 to 13 bytes per
/// state: each distance takes 4, so a corridor takes the most. [`Space`] has the bound for others.
pub fn search<S: Space>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    mut successors: impl FnMut(S::State, &mut Queue<S>),
    mut is_goal: impl FnMut(S::State) -> bool,
) -> Search<S> {
    let mut queue = Queue::new(space, starts);
    while let Some(state) = queue.pop() {
        if is_goal(state.clone()) {
            let goal = (state, queue.distance());
            return queue.into_search(Some(goal));
        }
        successors(state, &mut queue);
    }
    queue.into_search(None)
}

/// Returns the successor function that pushes `cell + step` for each of `steps`, in order.
///
/// ```
/// use shared::Direction::{Down, Left, Right, Up};
/// use shared::{bfs, Cell, Direction, Grid};
/// let maze = Grid::new(2, 3);
/// let successors = bfs::by(&[Down, Left, Right, Up]);
/// let search = bfs::search(&maze, vec![Cell::new(1, 0)], successors, |_| false);
/// let path = search.path(Cell::new(0, 2)).unwrap();
/// assert_eq!(Direction::along(&path).map(Direction::letter).collect::<String>(), "RRU");
/// ```
pub fn by<'a, Step: Copy, S>(steps: &'a [Step]) -> impl Fn(Cell, &mut Queue<S>) + Copy + 'a
where
    Cell: Add<Step, Output = Cell>,
    S: Space<State = Cell>,
{
    move |cell, next| {
        for &step in steps {
            next.push(cell + step);
        }
    }
}

/// Returns the number of connected components, and calls `on_visit` with each state and the index
/// of its component.
///
/// The components of a maze are indexed from 0 in row-major order. `successors` is as for
/// [`search`], but every move must be reversible, and `next.distance()` is unspecified.
///
/// ```
/// use shared::{bfs, Direction, Grid};
/// let maze = Grid::from(vec![vec![true, false, true, true]]);
/// let mut sizes = [0; 2];
/// let count = bfs::regions(&maze, bfs::by(&Direction::ALL), |_, region| sizes[region] += 1);
/// assert_eq!((count, sizes), (2, [1, 2]));
/// ```
///
/// # Panics
/// If `space` has 2³² states or more.
///
/// # Complexity
/// O(states + pushes).
pub fn regions<S: Space + Copy>(
    space: S,
    mut successors: impl FnMut(S::State, &mut Queue<S>),
    mut on_visit: impl FnMut(S::State, usize),
) -> usize {
    let mut queue = Queue::new(space, None);
    let mut component_count = 0;
    for state_index in 0..space.size() {
        if !queue.can_push(state_index) {
            continue;
        }
        queue.push(space.state(state_index));
        while let Some(state) = queue.pop() {
            on_visit(state.clone(), component_count);
            successors(state, &mut queue);
            queue.discard_visited();
        }
        component_count += 1;
    }
    component_count
}
