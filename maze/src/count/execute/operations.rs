//! The row operations of one transition: the interface between the symbolic table and the counts.

/// For fewer counts than this, parallel execution costs more than it saves.
pub const MIN_PARALLEL_LENGTH: usize = 10_000;

/// Each transpose replaces all rows, and so do the sums.
#[derive(Default)]
pub struct RowOperations {
    /// Up to two transposes of the table, which come first.
    pub transposes: Vec<Vec<Matrix>>,
    /// The row ID and the column of each count of complete paths.
    pub completed: Vec<(u32, usize)>,
    /// The output rows.
    pub sums: Vec<Sum>,
    /// The terms of all sums, in order.
    pub terms: Vec<Term>,
    /// Each maps the columns of a term to those of its sum.
    pub column_maps: Vec<Vec<u32>>,
}

/// Rows that are transposed into `output_count` rows of `output_length` counts.
pub struct Matrix {
    pub sources: Vec<SourceRow>,
    pub output_count: usize,
    pub output_length: usize,
}

/// An input row of a transpose, and the column that it becomes.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceRow {
    pub column: u32,
    pub row_id: u32,
}

/// An output row of `length` counts, which is the sum of the next `term_count` terms.
pub struct Sum {
    pub term_count: usize,
    pub length: usize,
}

/// An input row of a sum, and the index of its column map unless that is the identity.
#[derive(Clone, Copy)]
pub struct Term {
    pub row_id: u32,
    pub column_map: Option<u32>,
}

impl RowOperations {
    /// Lists the row IDs that the sums read, in order.
    pub fn list_term_rows(&self) -> Vec<u32> {
        self.terms.iter().map(|term| term.row_id).collect()
    }

    pub fn is_large(&self) -> bool {
        self.sums.iter().map(|sum| sum.length).sum::<usize>() > MIN_PARALLEL_LENGTH
    }
}

/// Lists the row IDs that the `matrices` of one transpose read, in order.
pub fn list_source_rows(matrices: &[Matrix]) -> Vec<u32> {
    matrices.iter().flat_map(|matrix| &matrix.sources).map(|source| source.row_id).collect()
}

/// Returns whether each of `row_ids` is the last use of its row, after which the row is freed.
pub fn mark_last_uses(row_ids: &[u32], row_count: usize) -> Vec<bool> {
    let mut is_used_later = vec![false; row_count];
    let mark_use = |&row_id: &u32| !std::mem::replace(&mut is_used_later[row_id as usize], true);
    let mut is_last: Vec<_> = row_ids.iter().rev().map(mark_use).collect();
    is_last.reverse();
    is_last
}
