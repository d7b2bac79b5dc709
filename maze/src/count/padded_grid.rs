//! A view of a maze with a border of walls, in which a cell is an index and a move is an addition.

use shared::{Cell, Direction, Grid};

/// One column of walls is both the right border of a row and the left border of the next.
#[derive(Clone, Copy)]
pub struct PaddedGrid<'a>(pub &'a Grid);

impl PaddedGrid<'_> {
    /// Returns the number of indices, including those of the border.
    pub fn count_indices(self) -> usize {
        (self.0.rows() + 2) * self.get_stride()
    }

    /// Returns, for each index, whether it is an open cell.
    pub fn build_open_mask(self) -> Vec<bool> {
        let mut is_open = vec![false; self.count_indices()];
        for index in self.0.cells().filter_map(|cell| self.get_index(cell)) {
            is_open[index as usize] = true;
        }
        is_open
    }

    /// Returns the index of `cell`, or `None` if it is not open.
    pub fn get_index(self, cell: Cell) -> Option<u32> {
        self.0.is_open(cell).then(|| ((cell.row + 1) * self.get_stride() + cell.column) as u32)
    }

    /// Returns the cell at `index`, which must not be on the border.
    pub fn get_cell(self, index: u32) -> Cell {
        let stride = self.get_stride() as u32;
        Cell::new((index / stride) as usize - 1, (index % stride) as usize)
    }

    pub fn get_neighbour(self, index: u32, direction: Direction) -> u32 {
        let (down, right) = direction.delta();
        index.wrapping_add((down * self.get_stride() as isize + right) as u32)
    }

    fn get_stride(self) -> usize {
        self.0.columns() + 1
    }
}
