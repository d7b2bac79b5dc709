//! A maze with its two endpoints.

use shared::{Cell, Grid};

/// An assumption of the parser that the user may not expect.
#[derive(Clone, Copy, PartialEq)]
pub enum Convention {
    OneIsWall,
    MovingAi,
}

pub struct Maze {
    pub grid: Grid,
    pub start: Cell,
    pub end: Cell,
    /// The number of the first row and column in the user's coordinates: 0 or 1.
    pub index_base: usize,
    pub convention: Option<Convention>,
    /// The symbols that were parsed as walls, each in quotes.
    pub wall_symbols: Vec<String>,
    /// A message for each part of the input that the parser ignored.
    pub notes: Vec<String>,
}

impl Maze {
    /// Creates a maze from the top left corner to the bottom right corner.
    pub fn new(grid: Grid) -> Self {
        Self {
            start: Cell::new(0, 0),
            end: Cell::new(grid.rows() - 1, grid.columns() - 1),
            grid,
            index_base: 0,
            convention: None,
            wall_symbols: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Formats `cell` in the user's coordinates.
    pub fn format_cell(&self, cell: Cell) -> String {
        let row = cell.row.wrapping_add(self.index_base);
        let column = cell.column.wrapping_add(self.index_base);
        format!("({row},{column})")
    }
}
