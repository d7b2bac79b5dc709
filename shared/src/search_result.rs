//! The result of a search: its goal, and the search tree for distance and path queries.

use crate::state_map::StateMap;
use crate::{Bounds, Grid, Space};
use std::cell::RefCell;

/// The parent of a start, and the visit index of a state that was not visited.
pub(crate) const NO_INDEX: u32 = !0;

/// A node of the search tree. Its index in the list of visits is its visit index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Visit {
    pub state_index: u32,
    /// The visit index of the predecessor.
    pub parent: u32,
}

/// Returns the path from a start to the state of `visits[index]`.
pub(crate) fn trace_parents<S: Space>(
    space: &S,
    visits: &[Visit],
    mut index: usize,
) -> Vec<S::State> {
    let mut path = Vec::new();
    while index != NO_INDEX as usize {
        path.push(space.state(visits[index].state_index as usize));
        index = visits[index].parent as usize;
    }
    path.reverse();
    path
}

/// The distance from a start to each visited state.
pub(crate) enum Distances {
    /// The first visit index at each distance. BFS visits the states in order of distance.
    LevelStarts(Vec<u32>),
    /// The cost of each state.
    Costs(StateMap<u64>),
}

/// The result of a search. It has no data on states beyond the goal, where the search stopped.
///
/// # Complexity
/// The first query about a state other than the goal builds an index in O(visited states) time. It
/// takes 4 bytes per state if the search filled its space.
pub struct Search<S: Space> {
    /// The first state that satisfied `is_goal`, and its distance.
    pub goal: Option<(S::State, u64)>,
    space: S,
    visits: Vec<Visit>,
    distances: Distances,
    /// The visit index of each state. It is built lazily, because that can take half as long as
    /// the search, and most callers query only the goal.
    visit_indices: RefCell<Option<StateMap<u32>>>,
}

impl<S: Space> Search<S> {
    pub(crate) fn new(
        goal: Option<(S::State, u64)>,
        space: S,
        visits: Vec<Visit>,
        distances: Distances,
    ) -> Self {
        Search { goal, space, visits, distances, visit_indices: RefCell::new(None) }
    }

    /// Iterates over the states in the order of their visits.
    pub fn visited(&self) -> impl DoubleEndedIterator<Item = S::State> + '_ {
        self.visits.iter().map(move |visit| self.space.state(visit.state_index as usize))
    }

    /// Returns the number of moves or the cost from a start to `state`, if that was visited.
    ///
    /// # Complexity
    /// O(log distance) after BFS, and O(1) after a weighted search.
    pub fn distance(&self, state: S::State) -> Option<u64> {
        Some(self.get_visit_distance(self.find_visit(&state)?))
    }

    /// Returns the path from a start to `state`, both included, if `state` was visited.
    ///
    /// # Complexity
    /// O(path length).
    pub fn path(&self, state: S::State) -> Option<Vec<S::State>> {
        Some(trace_parents(&self.space, &self.visits, self.find_visit(&state)?))
    }

    /// Returns the path from a start to the goal, both included, if a goal was found.
    ///
    /// # Complexity
    /// O(path length).
    pub fn path_to_goal(&self) -> Option<Vec<S::State>> {
        let (state, _) = self.goal.clone()?;
        self.path(state)
    }

    fn get_visit_distance(&self, visit_index: usize) -> u64 {
        match &self.distances {
            Distances::LevelStarts(starts) => match starts.binary_search(&(visit_index as u32)) {
                Ok(level) => level as u64,
                Err(next_level) => next_level as u64 - 1,
            },
            Distances::Costs(costs) => costs.get(self.visits[visit_index].state_index as usize),
        }
    }

    fn find_visit(&self, state: &S::State) -> Option<usize> {
        let state_index = self.space.number(state)?;
        if self.visits.last()?.state_index as usize == state_index {
            return Some(self.visits.len() - 1);
        }
        let mut visit_indices = self.visit_indices.borrow_mut();
        match visit_indices.get_or_insert_with(|| self.index_visits()).get(state_index) {
            NO_INDEX => None,
            visit_index => Some(visit_index as usize),
        }
    }

    fn index_visits(&self) -> StateMap<u32> {
        let mut visit_indices = StateMap::new(&self.space, NO_INDEX, NO_INDEX);
        for (visit_index, visit) in self.visits.iter().enumerate() {
            *visit_indices.get_mut(&self.space, visit.state_index as usize) = visit_index as u32;
        }
        visit_indices
    }

    /// `bounds` must index its cells as the space does.
    fn collect_distances(&self, bounds: Bounds) -> Grid<Option<u64>> {
        let mut distances = Grid::filled(bounds.row_count, bounds.column_count, None);
        for (visit_index, visit) in self.visits.iter().enumerate() {
            let distance = self.get_visit_distance(visit_index);
            distances.values[visit.state_index as usize] = Some(distance);
        }
        distances
    }
}

impl Search<&Grid> {
    /// Returns the [`distance`](Search::distance) of each cell of the maze.
    ///
    /// ```
    /// use shared::{bfs, Cell, Direction, Grid};
    /// let maze = Grid::from(vec![vec![true, true, false]]);
    /// let search = bfs::search(&maze, vec![Cell::new(0, 0)], bfs::by(&Direction::ALL), |_| false);
    /// assert_eq!(search.get_distance_grid(), Grid::from(vec![vec![Some(0), Some(1), None]]));
    /// ```
    pub fn get_distance_grid(&self) -> Grid<Option<u64>> {
        self.collect_distances(self.space.get_bounds())
    }
}

impl Search<Bounds> {
    /// Returns the [`distance`](Search::distance) of each cell within the bounds.
    pub fn get_distance_grid(&self) -> Grid<Option<u64>> {
        self.collect_distances(self.space)
    }
}
