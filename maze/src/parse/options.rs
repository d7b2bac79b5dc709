//! The parameters of the parser.

use anyhow::{Result, ensure};
use shared::Cell;

/// The length of a quoted cell with a comma and a space.
const TEXT_BYTES_PER_CELL: usize = 5;

#[derive(Clone, Copy)]
pub enum Format {
    P1605,
    P1238,
}

#[derive(Clone)]
pub enum Endpoint {
    /// The user's coordinates, which are one-based with a `Format`.
    Cell(Cell),
    Symbol(String),
}

/// Each `Option` is the value of the command-line flag of its name.
pub struct Options {
    pub format: Option<Format>,
    pub wall: Option<String>,
    pub open: Option<String>,
    pub from: Option<Endpoint>,
    pub to: Option<Endpoint>,
    pub limits: Limits,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub max_cell_count: usize,
    pub max_text_bytes: usize,
    /// Describes the limit in an error message.
    pub description: &'static str,
}

impl Limits {
    pub const DEFAULT: Self = Self::new(100_000_000, "the limit of 100,000,000 cells and 500 MB");

    const fn new(max_cell_count: usize, description: &'static str) -> Self {
        Self { max_cell_count, max_text_bytes: TEXT_BYTES_PER_CELL * max_cell_count, description }
    }

    /// Returns the limits for `max_bytes` of memory, which holds the text, the symbols and the grid.
    pub fn from_memory(max_bytes: u64) -> Self {
        let cell_count =
            usize::try_from(max_bytes).unwrap_or(usize::MAX) / (TEXT_BYTES_PER_CELL + 2);
        let is_lower = cell_count < Self::DEFAULT.max_cell_count;
        if is_lower { Self::new(cell_count, "what fits in --max-memory") } else { Self::DEFAULT }
    }

    pub(super) fn ensure_fits(&self, row_count: usize, column_count: usize) -> Result<()> {
        let Self { max_cell_count, description, .. } = *self;
        let fits = row_count.saturating_mul(column_count) <= max_cell_count;
        ensure!(fits, "the maze has more than {max_cell_count} cells, which exceeds {description}");
        Ok(())
    }
}
