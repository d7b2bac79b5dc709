//! The dimensions in the declaration of an array, as in `int maze[2*3][4]`.

use crate::parse::grid_builder::GridBuilder;
use crate::parse::header::{Size, parse_dimension};
use anyhow::{Result, ensure};

#[derive(Default)]
pub struct Declaration {
    /// From two dimensions, or from the one dimension of a square such as `[4*4]`.
    pub size: Size,
    /// The factors of any other single dimension, which may count the cells or the rows.
    factors: Vec<usize>,
}

fn multiply_factors(factors: &[usize]) -> Option<usize> {
    factors.iter().copied().reduce(usize::saturating_mul)
}

/// Parses the product before the `]`. It has no factors if one of them is not a number.
fn parse_factors(text: &[u8]) -> Vec<usize> {
    let product = text.split(|&byte| byte == b']').next().unwrap_or_default();
    let factors = product.split(|&byte| byte == b'*').map(<[u8]>::trim_ascii);
    factors.map(parse_dimension).collect::<Option<_>>().unwrap_or_default()
}

impl Declaration {
    /// Parses the `text` before the `=`.
    pub fn parse(text: &[u8]) -> Self {
        let dimensions: Vec<_> =
            text.split(|&byte| byte == b'[').skip(1).map(parse_factors).collect();
        let (row_count, column_count, factors) = match &dimensions[..] {
            [rows, columns] => (multiply_factors(rows), multiply_factors(columns), Vec::new()),
            [factors]
                if let [a, b] = factors[..]
                    && a == b =>
            {
                (Some(a), Some(b), Vec::new())
            }
            [factors] => (None, None, factors.clone()),
            _ => return Self::default(),
        };
        Self { size: Size { row_count, column_count }, factors }
    }

    /// Checks an array whose rows are strings.
    pub fn ensure_matches_strings(&self, grid: &GridBuilder) -> Result<()> {
        let row_count = self.size.row_count.or(multiply_factors(&self.factors));
        // A C string has a terminator, so the declared column count may be larger.
        let column_count = self.size.column_count.filter(|&count| count < grid.column_count);
        Size { row_count, column_count }.ensure_matches(grid)
    }

    /// Checks an array of single cells, which `is_nested` if each row is an array.
    pub fn ensure_matches_cells(&self, grid: &GridBuilder, is_nested: bool) -> Result<()> {
        let Some(length) = multiply_factors(&self.factors) else {
            return self.size.ensure_matches(grid);
        };
        let GridBuilder { row_count, column_count, .. } = *grid;
        let has_shape =
            self.factors.len() != 2 || row_count == 1 || self.factors.contains(&row_count);
        ensure!(
            (length == row_count * column_count && has_shape) || (is_nested && length == row_count),
            "the declared size is not that of the {row_count} lines of {column_count} cells: write it as [ROWS][COLUMNS]"
        );
        Ok(())
    }
}
