//! Checked readers for `input! { name: with … }`. Each rejects an invalid token with one line on
//! stderr and exit status 2. Inside [`io::run`](crate::io::run), the message has the line number.

use crate::io::reject_token;
use crate::{Cell, Grid};
use proconio::source::{RuntimeReadable, Source};
use std::io::BufRead;

/// The maximum of a [`Number`] that has no upper bound.
pub const ANY: usize = !0;

/// `Number(name, min, max)` reads an integer in `min..=max`. `name` is for the error message.
pub struct Number<'a>(pub &'a str, pub usize, pub usize);

impl RuntimeReadable for Number<'_> {
    type Output = usize;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> usize {
        let Number(name, min, max) = self;
        let token = source.next_token();
        let digits = token.filter(|token| token.bytes().all(|byte| byte.is_ascii_digit()));
        match digits.map(str::parse) {
            Some(Ok(number)) if min <= number && number <= max => number,
            // The message shows `ANY` only for a number that overflows `usize`.
            Some(Ok(_)) | None if max == ANY => {
                reject_token(&format!("{} or more for {}", min, name), token)
            }
            _ => reject_token(&format!("{} to {} for {}", min, max, name), token),
        }
    }
}

/// `OneBased(name, grid)` reads the one-based row and column of a cell of `grid`.
pub struct OneBased<'a>(pub &'a str, pub &'a Grid);

impl RuntimeReadable for OneBased<'_> {
    type Output = Cell;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Cell {
        let OneBased(name, grid) = self;
        let row = Number(&format!("the row of {}", name), 1, grid.rows()).read(source);
        let column = Number(&format!("the column of {}", name), 1, grid.columns()).read(source);
        Cell::new(row - 1, column - 1)
    }
}

/// Reads a maze with a token for each cell, `0` or `1`.
pub struct Matrix {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// The token of a wall.
    pub wall: &'static str,
}

impl RuntimeReadable for Matrix {
    type Output = Grid;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Grid {
        let values = (0..self.rows * self.columns).map(|_| match source.next_token() {
            Some(token) if token == "0" || token == "1" => token != self.wall,
            token => reject_token("a cell (0 or 1)", token),
        });
        Grid::from_values(self.rows, self.columns, values.collect())
    }
}

/// Reads a maze with a token for each row, in which `#` is a wall and `.` is open.
pub struct Picture {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
}

impl RuntimeReadable for Picture {
    type Output = Grid;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Grid {
        // `count` has no data-dependent branch, so it is faster than `all`.
        let count_cells = |row: &str| row.bytes().filter(|byte| b"#.".contains(byte)).count();
        let is_valid = |row: &str| row.len() == self.columns && count_cells(row) == self.columns;
        let mut values = Vec::with_capacity(self.rows * self.columns);
        for _ in 0..self.rows {
            match source.next_token() {
                Some(row) if is_valid(row) => values.extend(row.bytes().map(|byte| byte == b'.')),
                token => reject_token(&format!("a row of {} cells (# or .)", self.columns), token),
            }
        }
        Grid::from_values(self.rows, self.columns, values)
    }
}
