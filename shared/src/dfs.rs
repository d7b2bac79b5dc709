//! Backtracking: depth-first search (DFS) over simple paths, which visit no state twice.

pub use crate::simple_paths::{count_paths, list_paths};
use crate::state_map::StateMap;
use crate::Space;

/// What [`walk`] does with the path that it has just extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// Continue with each successor of the last state.
    GoOn,
    /// Backtrack without expanding the last state.
    Prune,
    /// End the search, and return this path.
    Stop,
}

/// Enumerates the simple paths from `start`, and returns the one at which `decide` stopped it.
///
/// `successors` receives the last state of a path, and pushes the states to try next. Those that
/// are walls, outside the space or on the path are ignored. `decide` receives each path, beginning
/// with `[start]`.
///
/// ```
/// use shared::dfs::{self, Decision};
/// use shared::{Cell, Direction, Grid};
/// // Find a Hamiltonian path of a 3×3 board.
/// let board = Grid::new(3, 3);
/// let tour = dfs::walk(
///     &board,
///     Cell::new(0, 0),
///     |cell, next| next.extend(board.neighbours(cell, &Direction::ALL)),
///     |path| if path.len() == 9 { Decision::Stop } else { Decision::GoOn },
/// );
/// let letters: String = Direction::along(&tour.unwrap()).map(Direction::letter).collect();
/// assert_eq!(letters, "DDRUURDD");
/// ```
///
/// # Panics
/// If `space` has 2³² states or more.
///
/// # Complexity
/// The number of paths grows exponentially, so prune early. On [`Hashed`](crate::Hashed) the memory
/// is O(depth). The recursion takes about 150 bytes of stack per state of the path.
pub fn walk<S: Space>(
    space: S,
    start: S::State,
    successors: impl FnMut(S::State, &mut Vec<S::State>),
    decide: impl FnMut(&[S::State]) -> Decision,
) -> Option<Vec<S::State>> {
    let mut backtracker = Backtracker {
        is_free: StateMap::new(&space, true, false),
        space,
        successors,
        decide,
        path: Vec::new(),
        buffer_pool: Vec::new(),
    };
    if backtracker.visit_state(start) {
        Some(backtracker.path)
    } else {
        None
    }
}

struct Backtracker<S: Space, Successors, Decide> {
    space: S,
    successors: Successors,
    decide: Decide,
    path: Vec<S::State>,
    /// `false` for the walls and for the states of `path`.
    is_free: StateMap<bool>,
    /// Empty successor lists for reuse, because an allocation takes longer than a visit.
    buffer_pool: Vec<Vec<S::State>>,
}

impl<S: Space, Successors, Decide> Backtracker<S, Successors, Decide>
where
    Successors: FnMut(S::State, &mut Vec<S::State>),
    Decide: FnMut(&[S::State]) -> Decision,
{
    /// Enumerates the paths that continue with `state`. Returns whether `decide` stopped the search.
    #[inline(always)]
    fn visit_state(&mut self, state: S::State) -> bool {
        let previous_size = self.space.size();
        let state_index = match self.space.admit(state.clone()) {
            Some(state_index) => state_index,
            None => return false,
        };
        let is_free = self.is_free.get_mut(&self.space, state_index);
        if !*is_free {
            return false;
        }
        *is_free = false;
        self.path.push(state.clone());

        let is_stopped = match (self.decide)(&self.path) {
            Decision::GoOn => self.visit_successors(state),
            Decision::Prune => false,
            Decision::Stop => true,
        };
        if !is_stopped {
            self.path.pop();
            *self.is_free.get_mut(&self.space, state_index) = true;
            self.space.discard_states(previous_size);
        }
        is_stopped
    }

    /// Visits each successor of `state`. Returns whether `decide` stopped the search.
    fn visit_successors(&mut self, state: S::State) -> bool {
        let mut next_states = self.buffer_pool.pop().unwrap_or_default();
        (self.successors)(state, &mut next_states);
        for next in next_states.drain(..) {
            if self.visit_state(next) {
                return true;
            }
        }
        self.buffer_pool.push(next_states);
        false
    }
}
