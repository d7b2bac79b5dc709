//! A* search: visits the states in order of g + h, where g is the cost from the start to a state,
//! and the heuristic h estimates the cost from there to the goal.

use crate::radix_heap::{Entry, RadixHeap};
use crate::search_result::{Distances, Visit, NO_INDEX};
use crate::state_map::StateMap;
use crate::{Cell, Direction, Grid, Search, Space};

/// The cost of a state that has not been reached.
const INFINITY: u64 = !0;

/// Searches `space` from all of `starts` for the cheapest path to a state that satisfies `is_goal`.
///
/// `successors` receives each visited state, and pushes the states that are one move from it, each
/// with a weight, which may be 0. Of several cheapest moves into a state, the first is kept.
///
/// **`heuristic` must be admissible: never above the true cost from a state to the nearest goal.**
/// The path to the goal is then a cheapest one. If it is also consistent, so that no move lowers it
/// by more than the move's weight, each state is visited at most once, at its minimum `distance`.
/// A `heuristic` of `u64::MAX` means that no goal is reachable, and the state is not visited.
///
/// ```
/// use shared::{astar, Cell, Grid, EIGHT_MOVES};
/// // A straight step costs 2 and a diagonal one 3, so each row or column costs more than 1.
/// let field = Grid::new(5, 9);
/// let end = Cell::new(4, 8);
/// let search = astar::search(
///     &field,
///     vec![Cell::new(0, 0)],
///     |cell, next| {
///         for to in field.neighbours(cell, &EIGHT_MOVES) {
///             next.push(to, 1 + cell.manhattan(to) as u64);
///         }
///     },
///     |cell| cell.manhattan(end) as u64,
///     |cell| cell == end,
/// );
/// assert_eq!(search.goal, Some((end, 20)));
/// ```
///
/// # Panics
/// If `space` has 2³² states or more.
///
/// # Complexity
/// O(pushes) time with a consistent `heuristic`. A search that fills `space` takes 17 to about 45
/// bytes per state: a pending move takes 24, and few are pending in a grid, many in a random graph.
pub fn search<S: Space>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    mut successors: impl FnMut(S::State, &mut Queue<S>),
    mut heuristic: impl FnMut(S::State) -> u64,
    mut is_goal: impl FnMut(S::State) -> bool,
) -> Search<S> {
    let mut queue = Queue::new(space, starts, &mut heuristic);
    while let Some(state) = queue.pop() {
        if is_goal(state.clone()) {
            let goal = (state, queue.distance());
            return queue.into_search(Some(goal));
        }
        successors(state, &mut queue);
    }
    queue.into_search(None)
}

/// Returns a shortest path through `maze`, with the Manhattan distance as the heuristic.
///
/// # Complexity
/// O(cells), and often far less.
pub fn shortest_path(maze: &Grid, start: Cell, end: Cell) -> Option<Vec<Cell>> {
    if !maze.is_open(end) {
        return None;
    }
    let search = search(
        maze,
        Some(start),
        |cell, next| {
            for &direction in &Direction::ALL {
                next.push(cell + direction, 1);
            }
        },
        |cell| cell.manhattan(end) as u64,
        |cell| cell == end,
    );
    search.path_to_goal()
}

/// The states that have been seen but not visited. A successor function receives it as `next`.
pub struct Queue<'a, S: Space> {
    space: S,
    heuristic: &'a mut dyn FnMut(S::State) -> u64,
    /// The minimum known cost of each state. That of a wall is 0, which no move improves.
    costs: StateMap<u64>,
    heap: RadixHeap,
    visits: Vec<Visit>,
    /// The visit index of the state that is being expanded.
    current: u32,
    current_cost: u64,
}

impl<'a, S: Space> Queue<'a, S> {
    /// Relaxes the move of that `weight` to `state`. It is ignored if `state` is a wall, is outside
    /// the space or has a path that is as cheap, or if the cost would be `u64::MAX` or more.
    #[inline(always)]
    pub fn push(&mut self, state: S::State, weight: u64) {
        if let Some(state_index) = self.space.admit(state.clone()) {
            let cost = self.current_cost.saturating_add(weight);
            let min_cost = self.costs.get_mut(&self.space, state_index);
            if cost < *min_cost {
                *min_cost = cost;
                let priority = cost.saturating_add((self.heuristic)(state));
                if priority < INFINITY {
                    let visit = Visit { state_index: state_index as u32, parent: self.current };
                    self.heap.push(Entry { priority, cost, visit });
                }
            }
        }
    }

    /// Returns the cost from a start to the state that is being expanded.
    pub fn distance(&self) -> u64 {
        self.current_cost
    }

    fn new(
        space: S,
        starts: impl IntoIterator<Item = S::State>,
        heuristic: &'a mut dyn FnMut(S::State) -> u64,
    ) -> Self {
        let mut queue = Queue {
            costs: StateMap::new(&space, INFINITY, 0),
            space,
            heuristic,
            heap: RadixHeap::new(),
            visits: Vec::new(),
            current: NO_INDEX,
            current_cost: 0,
        };
        for start in starts {
            queue.push(start, 0);
        }
        queue.heap.reverse_ties();
        queue
    }

    /// Removes and returns the state with the minimum g + h.
    #[inline(always)]
    fn pop(&mut self) -> Option<S::State> {
        let costs = &self.costs;
        // An entry is stale if a cheaper path to its state was found after it was pushed.
        let is_stale = |entry: &Entry| entry.cost > costs.get(entry.visit.state_index as usize);
        let entry = self.heap.pop(is_stale)?;
        self.current = self.visits.len() as u32;
        self.current_cost = entry.cost;
        self.visits.push(entry.visit);
        Some(self.space.state(entry.visit.state_index as usize))
    }

    fn into_search(self, goal: Option<(S::State, u64)>) -> Search<S> {
        Search::new(goal, self.space, self.visits, Distances::Costs(self.costs))
    }
}
