//! Grid coordinates.

use std::ops::{Add, AddAssign, Sub};

/// The zero-based coordinates of a cell.
///
/// Adding a [`Direction`](crate::Direction) or an offset `(rows, columns)` gives another cell, and
/// subtracting a cell gives an offset. A negative coordinate wraps around to a huge number, which
/// no grid contains.
///
/// ```
/// use shared::{Cell, Direction, Grid};
/// let mut cell = Cell::new(2, 3);
/// cell += Direction::Up;
/// assert_eq!(cell, Cell::new(1, 3));
/// assert_eq!(cell + (1, -2), Cell::new(2, 1));
/// assert_eq!(Cell::new(2, 1) - cell, (1, -2));
/// assert!(!Grid::new(9, 9).contains(Cell::new(0, 0) + Direction::Left));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The row index, which increases downwards.
    pub row: usize,
    /// The column index, which increases to the right.
    pub column: usize,
}

/// The offsets of the eight adjacent cells, in row-major order.
pub const EIGHT_MOVES: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

impl Cell {
    /// Creates the cell at `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Cell {
        Cell { row, column }
    }

    /// Returns the Manhattan distance to `other`: the number of moves if there were no walls.
    /// Wrapped coordinates count as negative.
    #[inline]
    pub fn manhattan(self, other: Cell) -> usize {
        let (row_offset, column_offset) = self - other;
        row_offset.abs() as usize + column_offset.abs() as usize
    }
}

impl Add<(isize, isize)> for Cell {
    type Output = Cell;

    #[inline]
    fn add(self, (down, right): (isize, isize)) -> Cell {
        Cell::new(self.row.wrapping_add(down as usize), self.column.wrapping_add(right as usize))
    }
}

impl<Step> AddAssign<Step> for Cell
where
    Cell: Add<Step, Output = Cell>,
{
    fn add_assign(&mut self, step: Step) {
        *self = *self + step;
    }
}

impl Sub for Cell {
    type Output = (isize, isize);

    #[inline]
    fn sub(self, other: Cell) -> (isize, isize) {
        (self.row.wrapping_sub(other.row) as isize, self.column.wrapping_sub(other.column) as isize)
    }
}
