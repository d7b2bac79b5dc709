//! A two-dimensional array in row-major order.

use crate::cell::Cell;
use std::fmt::{self, Write};
use std::ops::{Add, Index, IndexMut};

/// A value for each cell. A plain `Grid` is a maze, in which `true` is open and `false` a wall.
///
/// The index is a [`Cell`] or a pair `(row, column)`. Indexing panics if it is out of bounds.
///
/// ```
/// use shared::{Cell, Direction, Grid};
/// let picture = Grid::from(vec![b"A.#".to_vec(), b"#.B".to_vec()]);
/// assert_eq!(picture.find(b'B'), Some(Cell::new(1, 2)));
/// assert_eq!(picture.neighbours(Cell::new(0, 0), &Direction::ALL).count(), 2);
/// let maze = picture.with_walls(b"#");
/// assert!(maze.is_open(Cell::new(0, 1)) && !maze[(0, 2)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T = bool> {
    row_count: usize,
    column_count: usize,
    pub(crate) values: Vec<T>,
}

impl<T> Grid<T> {
    /// Creates a grid from `values` in row-major order.
    ///
    /// # Panics
    /// If the length of `values` is not `row_count * column_count`.
    pub fn from_values(row_count: usize, column_count: usize, values: Vec<T>) -> Self {
        let cell_count = row_count.saturating_mul(column_count);
        assert_eq!(values.len(), cell_count, "`values` must have one element per cell");
        Grid { row_count, column_count, values }
    }

    /// Returns the number of rows.
    pub fn rows(&self) -> usize {
        self.row_count
    }

    /// Returns the number of columns.
    pub fn columns(&self) -> usize {
        self.column_count
    }

    /// Returns whether `cell` is in bounds.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.row_count && cell.column < self.column_count
    }

    /// Returns the value at `cell`, or `None` if `cell` is out of bounds.
    pub fn get(&self, cell: Cell) -> Option<&T> {
        if self.contains(cell) {
            Some(&self[cell])
        } else {
            None
        }
    }

    /// Iterates over all cells in row-major order. The iterator does not borrow the grid.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + 'static {
        let Grid { row_count, column_count, .. } = *self;
        (0..row_count)
            .flat_map(move |row| (0..column_count).map(move |column| Cell { row, column }))
    }

    /// Iterates over the rows as slices, from top to bottom.
    pub fn iter_rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        let column_count = self.column_count;
        (0..self.row_count).map(move |row| &self.values[row * column_count..][..column_count])
    }

    /// Iterates over `cell + step` for each of `steps`, skipping cells that are out of bounds.
    /// Walls are included. The iterator does not borrow the grid.
    pub fn neighbours<'a, Step: Copy>(
        &self,
        cell: Cell,
        steps: &'a [Step],
    ) -> impl Iterator<Item = Cell> + 'a
    where
        Cell: Add<Step, Output = Cell>,
    {
        let Grid { row_count, column_count, .. } = *self;
        let adjacent = steps.iter().map(move |&step| cell + step);
        adjacent.filter(move |next| next.row < row_count && next.column < column_count)
    }

    /// Returns a grid of the same size, with `transform` applied to each value.
    pub fn map<U>(&self, transform: impl FnMut(&T) -> U) -> Grid<U> {
        let values = self.values.iter().map(transform).collect();
        Grid::from_values(self.row_count, self.column_count, values)
    }

    /// Exchanges the values at `a` and `b`.
    ///
    /// # Panics
    /// If `a` or `b` is out of bounds.
    pub fn swap_cells(&mut self, a: Cell, b: Cell) {
        let (a, b) = (self.get_index(a), self.get_index(b));
        self.values.swap(a, b);
    }

    fn get_index(&self, cell: Cell) -> usize {
        if !self.contains(cell) {
            panic_out_of_bounds(cell.row, cell.column, self.row_count, self.column_count);
        }
        cell.row * self.column_count + cell.column
    }
}

#[cold]
fn panic_out_of_bounds(row: usize, column: usize, row_count: usize, column_count: usize) -> ! {
    let cell = (row as isize, column as isize);
    panic!("cell {:?} is out of bounds for a {}x{} grid", cell, row_count, column_count)
}

impl<T: Clone> Grid<T> {
    /// Creates a grid with `value` in every cell.
    pub fn filled(row_count: usize, column_count: usize, value: T) -> Self {
        let values = vec![value; row_count.saturating_mul(column_count)];
        Grid::from_values(row_count, column_count, values)
    }

    /// Returns the grid in which the value at `(row, column)` is at `(column, row)`.
    pub fn transpose(&self) -> Self {
        let mut values = Vec::with_capacity(self.values.len());
        for column in 0..self.column_count {
            values.extend(self.iter_rows().map(|row| row[column].clone()));
        }
        Grid::from_values(self.column_count, self.row_count, values)
    }

    /// Returns the grid rotated by 90 degrees, so that the first row is the last column.
    pub fn rotate_clockwise(&self) -> Self {
        let mut rotated = self.transpose();
        for row in rotated.values.chunks_mut(self.row_count.max(1)) {
            row.reverse();
        }
        rotated
    }

    /// Returns the grid with a border of `value`, one cell wide. Each cell moves by `(1, 1)`.
    pub fn add_border(&self, value: T) -> Self {
        let mut padded = Grid::filled(self.row_count + 2, self.column_count + 2, value);
        for cell in self.cells() {
            padded[cell + (1, 1)] = self[cell].clone();
        }
        padded
    }
}

impl<T: PartialEq> Grid<T> {
    /// Returns the maze in which the symbols in `walls` are walls and all others are open.
    pub fn with_walls(&self, walls: &[T]) -> Grid {
        let mut maze = Grid::new(self.row_count, self.column_count);
        for wall in walls {
            for (is_open, symbol) in maze.values.iter_mut().zip(&self.values) {
                *is_open &= symbol != wall;
            }
        }
        maze
    }

    /// Returns the first cell, in row-major order, whose value equals `value`.
    ///
    /// # Complexity
    /// O(cells).
    pub fn find(&self, value: T) -> Option<Cell> {
        self.find_all(value).next()
    }

    /// Iterates in row-major order over the cells whose value equals `value`.
    ///
    /// # Complexity
    /// O(cells) for the whole iteration.
    pub fn find_all(&self, value: T) -> impl Iterator<Item = Cell> + '_ {
        let matches = self.values.iter().enumerate().filter(move |(_, actual)| **actual == value);
        let column_count = self.column_count;
        matches.map(move |(index, _)| Cell::new(index / column_count, index % column_count))
    }
}

impl<T: fmt::Display> Grid<T> {
    /// Returns a line for each row, with its values joined by `separator`. Every line ends in `\n`.
    ///
    /// ```
    /// use shared::Grid;
    /// assert_eq!(Grid::from(vec![vec![1, -20], vec![3, 4]]).format_rows(" "), "1 -20\n3 4\n");
    /// // Bytes are displayed as numbers, so convert them first.
    /// let picture = Grid::from(vec![b"#.".to_vec()]);
    /// assert_eq!(picture.map(|&byte| byte as char).format_rows(""), "#.\n");
    /// ```
    pub fn format_rows(&self, separator: &str) -> String {
        let mut text = String::new();
        for row in self.iter_rows() {
            for (column, value) in row.iter().enumerate() {
                let prefix = if column == 0 { "" } else { separator };
                write!(text, "{}{}", prefix, value).expect("`Display` returned an error");
            }
            text.push('\n');
        }
        text
    }
}

impl Grid {
    /// Creates a maze without walls.
    pub fn new(row_count: usize, column_count: usize) -> Grid {
        Grid::filled(row_count, column_count, true)
    }

    /// Returns whether `cell` is in bounds and is not a wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.contains(cell) && self[cell]
    }

    /// Makes `cell` a wall, or opens it.
    ///
    /// # Panics
    /// If `cell` is out of bounds.
    pub fn set_wall(&mut self, cell: Cell, is_wall: bool) {
        self[cell] = !is_wall;
    }

    /// Renders the maze for debugging, with `#` for a wall and `*` for a cell of `path`.
    ///
    /// ```
    /// use shared::{Cell, Grid};
    /// let maze = Grid::from(vec![b"..#".to_vec(), b"...".to_vec()]).with_walls(b"#");
    /// let path = [Cell::new(0, 0), Cell::new(1, 0)];
    /// assert_eq!(maze.draw(&path).to_string(), "*.#\n*..\n");
    /// ```
    ///
    /// # Panics
    /// If a cell of `path` is out of bounds.
    pub fn draw(&self, path: &[Cell]) -> Grid<char> {
        let mut picture = self.map(|&is_open| if is_open { '.' } else { '#' });
        for &cell in path {
            picture[cell] = '*';
        }
        picture
    }
}

/// Writes a line for each row. Values of more than one character are right-aligned in columns.
///
/// ```
/// let grid = shared::Grid::from(vec![vec![1, -20], vec![3, 4]]);
/// assert_eq!(grid.to_string(), "   1 -20\n   3   4\n");
/// ```
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let texts = self.map(T::to_string);
        let max_width = texts.values.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        let width = if max_width > 1 { max_width + 1 } else { 1 };
        formatter.write_str(&texts.map(|text| format!("{:>1$}", text, width)).format_rows(""))
    }
}

/// Converts proconio's `[Bytes; n]`, `[Chars; n]` or `[[T; m]; n]`.
///
/// # Panics
/// If the rows differ in length.
impl<T: Clone> From<Vec<Vec<T>>> for Grid<T> {
    fn from(rows: Vec<Vec<T>>) -> Self {
        let column_count = rows.first().map_or(0, Vec::len);
        for row in &rows {
            assert_eq!(row.len(), column_count, "the rows differ in length");
        }
        Grid::from_values(rows.len(), column_count, rows.concat())
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.get_index(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let index = self.get_index(cell);
        &mut self.values[index]
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    fn index(&self, (row, column): (usize, usize)) -> &T {
        &self[Cell::new(row, column)]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut T {
        &mut self[Cell::new(row, column)]
    }
}
