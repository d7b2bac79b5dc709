//! State spaces: the mapping between the states of a search and array indices.

use crate::{Cell, Direction, Grid};

/// The states of a search. Each has an index, so that the search can store its data in arrays.
///
/// | Space | Its states |
/// |---|---|
/// | `&maze` | the open cells |
/// | `grid.get_bounds()` | all cells of a grid of any type |
/// | `n` | the integers below `n` |
/// | `Direction::ALL` | the four directions |
/// | `(a, b)` | a state of `a` with one of `b`: `(&maze, 1024)` is a cell with a set of ten keys |
/// | `Hashed::new()` | all values of one type that is `Hash + Eq + Clone` |
///
/// A search ignores a start or a successor that is not in its space.
///
/// # Panics
/// A search panics if its space has 2³² states or more.
///
/// # Complexity
/// However large the space is, a search takes at most 32 MB plus 100 bytes per state that it sees.
/// If the space is one grid, it may instead take up to 12 bytes per cell for its arrays.
pub trait Space: Clone {
    /// A node of the graph that is searched.
    type State: Clone;

    /// Returns the exclusive upper bound of the state indices.
    fn size(&self) -> usize;

    /// Returns the index of `state`, or `None` outside the space. A wall has an index too.
    fn number(&self, state: &Self::State) -> Option<usize>;

    /// Returns the state at `state_index`.
    fn state(&self, state_index: usize) -> Self::State;

    /// Returns whether the state at `state_index` is not a wall.
    fn is_open(&self, _state_index: usize) -> bool {
        true
    }

    /// Returns a value for each index: `open` if [`is_open`](Space::is_open), and otherwise `wall`.
    /// Override it only for speed.
    fn fill<T: Copy>(&self, open: T, wall: T) -> Vec<T> {
        (0..self.size()).map(|index| if self.is_open(index) { open } else { wall }).collect()
    }

    /// Returns whether the caller stores a value for each state, as for a grid. An array of that
    /// size is then proportional to the input, so a search allocates it as soon as that is faster.
    fn is_materialized(&self) -> bool {
        false
    }

    /// Returns the index of a state that a search has reached. A growing space assigns one here.
    fn admit(&mut self, state: Self::State) -> Option<usize> {
        self.number(&state)
    }

    /// Permits a growing space to remove the states whose index is `size` or more, and to assign
    /// those indices again. [`dfs::walk`](crate::dfs::walk) calls it when it backtracks.
    fn discard_states(&mut self, _size: usize) {}
}

/// The space of all cells of a grid, without walls. [`Grid::get_bounds`] creates it.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub(crate) row_count: usize,
    pub(crate) column_count: usize,
}

impl<T> Grid<T> {
    /// Returns the space of all cells, without walls. It does not borrow the grid.
    #[inline]
    pub fn get_bounds(&self) -> Bounds {
        Bounds { row_count: self.rows(), column_count: self.columns() }
    }
}

impl Space for Bounds {
    type State = Cell;

    #[inline]
    fn size(&self) -> usize {
        self.row_count * self.column_count
    }

    #[inline]
    fn number(&self, cell: &Cell) -> Option<usize> {
        if cell.row < self.row_count && cell.column < self.column_count {
            Some(cell.row * self.column_count + cell.column)
        } else {
            None
        }
    }

    #[inline]
    fn state(&self, state_index: usize) -> Cell {
        Cell::new(state_index / self.column_count, state_index % self.column_count)
    }

    fn is_materialized(&self) -> bool {
        true
    }
}

impl Space for &Grid {
    type State = Cell;

    #[inline]
    fn size(&self) -> usize {
        self.values.len()
    }

    #[inline]
    fn number(&self, cell: &Cell) -> Option<usize> {
        self.get_bounds().number(cell)
    }

    #[inline]
    fn state(&self, state_index: usize) -> Cell {
        self.get_bounds().state(state_index)
    }

    #[inline]
    fn is_open(&self, state_index: usize) -> bool {
        self.values[state_index]
    }

    fn fill<T: Copy>(&self, open: T, wall: T) -> Vec<T> {
        self.map(|&is_open| if is_open { open } else { wall }).values
    }

    fn is_materialized(&self) -> bool {
        true
    }
}

impl Space for usize {
    type State = usize;

    fn size(&self) -> usize {
        *self
    }

    fn number(&self, &state: &usize) -> Option<usize> {
        if state < *self {
            Some(state)
        } else {
            None
        }
    }

    fn state(&self, state_index: usize) -> usize {
        state_index
    }
}

impl Space for [Direction; 4] {
    type State = Direction;

    fn size(&self) -> usize {
        4
    }

    fn number(&self, &direction: &Direction) -> Option<usize> {
        Some(direction as usize)
    }

    fn state(&self, state_index: usize) -> Direction {
        Direction::ALL[state_index]
    }
}

// The `Copy` bound excludes `Hashed`, whose growth would change the indices of the pair.
impl<A: Space + Copy, B: Space + Copy> Space for (A, B) {
    type State = (A::State, B::State);

    fn size(&self) -> usize {
        self.0.size().saturating_mul(self.1.size())
    }

    fn number(&self, (a, b): &Self::State) -> Option<usize> {
        Some(self.0.number(a)? + self.0.size() * self.1.number(b)?)
    }

    fn state(&self, state_index: usize) -> Self::State {
        (self.0.state(state_index % self.0.size()), self.1.state(state_index / self.0.size()))
    }

    fn is_open(&self, state_index: usize) -> bool {
        self.0.is_open(state_index % self.0.size()) && self.1.is_open(state_index / self.0.size())
    }

    fn fill<T: Copy>(&self, open: T, wall: T) -> Vec<T> {
        let layer = self.0.fill(open, wall);
        let mut values = Vec::with_capacity(self.size());
        for layer_index in 0..self.1.size() {
            if self.1.is_open(layer_index) {
                values.extend_from_slice(&layer);
            } else {
                values.resize(values.len() + layer.len(), wall);
            }
        }
        values
    }
}
