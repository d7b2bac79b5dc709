//! The execution phase: applies row operations to the counts, in parallel. The last use of a row
//! frees it, or reuses it as the accumulator of a sum.

mod limbs;
pub mod operations;

use num_bigint::BigUint;
use operations::{MIN_PARALLEL_LENGTH, Matrix, RowOperations, list_source_rows, mark_last_uses};
use rayon::prelude::*;
use std::mem;
use std::sync::Arc;

/// The maximum growth of a count in one transition. A sum has fewer than 2^7 terms: 6 pairs of
/// incoming edges, times at most 19 ways to split one of the state's fragments.
const MAX_GROWTH_BITS: u32 = 7;
/// The number of columns that are transposed at a time, so that input and output stay in the cache.
const TILE_SIZE: usize = 16;
/// The chunks are small for load balancing, because rows differ a thousandfold in length.
const CHUNKS_PER_THREAD: usize = 32;

type Row = Arc<[u64]>;

/// A term with its data.
struct Operand<'a> {
    /// `None` once it has been added.
    row: Option<Row>,
    column_map: Option<&'a [u32]>,
}

pub struct CountTable {
    /// The number of complete paths so far.
    pub path_count: BigUint,
    /// The counts, by row ID.
    rows: Vec<Row>,
    /// The length of each count.
    limb_count: usize,
    /// A lower bound of the leading zero bits of every count.
    headroom_bits: u32,
    is_parallel: bool,
}

fn map_items<T: Send, U: Send>(
    is_parallel: bool,
    items: Vec<T>,
    transform: impl Fn(T) -> U + Send + Sync,
) -> Vec<U> {
    if !is_parallel {
        return items.into_iter().map(transform).collect();
    }
    let max_chunk_length = items.len() / (CHUNKS_PER_THREAD * rayon::current_num_threads()) + 1;
    items.into_par_iter().with_max_len(max_chunk_length).map(transform).collect()
}

fn allocate_zeroed(length: usize) -> Row {
    std::iter::repeat_n(0, length).collect()
}

impl CountTable {
    /// Creates the table before the first cell, in which the empty state has the count 1.
    pub fn new(is_parallel: bool) -> Self {
        let rows = vec![[1].into()];
        Self { path_count: BigUint::ZERO, rows, limb_count: 1, headroom_bits: 0, is_parallel }
    }

    /// `max_limb_count` is an upper bound of the length of a count after `operations`.
    pub fn execute_operations(&mut self, operations: &RowOperations, max_limb_count: usize) {
        let is_parallel = self.is_parallel && operations.is_large();
        operations.transposes.iter().for_each(|matrices| self.transpose_matrices(matrices));
        if max_limb_count > self.limb_count {
            self.reserve_headroom(is_parallel);
        }
        for &(row_id, column) in &operations.completed {
            let count = self.rows[row_id as usize].chunks(self.limb_count).nth(column);
            let bytes: Vec<_> =
                count.into_iter().flatten().flat_map(|limb| limb.to_le_bytes()).collect();
            self.path_count += BigUint::from_bytes_le(&bytes);
        }
        let rows = self.take_rows(&operations.list_term_rows());
        let get_column_map = |index: u32| &operations.column_maps[index as usize][..];
        let mut operands: Vec<_> = rows
            .into_iter()
            .zip(&operations.terms)
            .map(|(row, term)| Operand { row, column_map: term.column_map.map(get_column_map) })
            .collect();
        let mut remaining = &mut operands[..];
        let sums = operations
            .sums
            .iter()
            .map(|sum| (sum.length, remaining.split_off_mut(..sum.term_count).unwrap_or_default()));
        self.rows = map_items(is_parallel, sums.collect(), |(length, operands)| {
            sum_operands(operands, length, self.limb_count)
        });
    }

    /// Returns the rows of `row_ids`, and frees all others. The last use of a row moves it, because
    /// a clone would fetch its reference count from the cache of another core.
    fn take_rows(&mut self, row_ids: &[u32]) -> Vec<Option<Row>> {
        let mut rows: Vec<_> = mem::take(&mut self.rows).into_iter().map(Some).collect();
        let uses = row_ids.iter().zip(mark_last_uses(row_ids, rows.len()));
        uses.map(|(&row_id, is_last)| {
            let row = &mut rows[row_id as usize];
            if is_last { row.take() } else { row.clone() }
        })
        .collect()
    }

    fn transpose_matrices(&mut self, matrices: &[Matrix]) {
        let limb_count = self.limb_count;
        let mut old_rows = self.take_rows(&list_source_rows(matrices)).into_iter().flatten();
        // The matrices are processed sequentially, so that only one is in memory twice.
        for &Matrix { ref sources, output_count, output_length } in matrices {
            let rows: Vec<_> = old_rows.by_ref().take(sources.len()).collect();
            let inputs: Vec<_> =
                sources.iter().zip(&rows).map(|(source, row)| (source.column, &row[..])).collect();
            let is_parallel =
                self.is_parallel && output_count * output_length > MIN_PARALLEL_LENGTH;
            let tile_starts = (0..output_count).step_by(TILE_SIZE).collect();
            let tiles = map_items(is_parallel, tile_starts, |first| {
                let mut tile: Vec<_> = (first..output_count.min(first + TILE_SIZE))
                    .map(|_| allocate_zeroed(output_length * limb_count))
                    .collect();
                let mut outputs: Vec<_> = tile.iter_mut().map(Arc::make_mut).collect();
                limbs::transpose_tile(&inputs, first, &mut outputs, limb_count);
                tile
            });
            self.rows.extend(tiles.into_iter().flatten());
        }
    }

    /// Adds a limb if a count could overflow in the next transition. Counts are usually a fifth
    /// shorter than their upper bound, so this measures them.
    fn reserve_headroom(&mut self, is_parallel: bool) {
        let limb_count = self.limb_count;
        if self.headroom_bits < MAX_GROWTH_BITS {
            let merge_top_limbs = |row: &Row| {
                row.chunks_exact(limb_count).fold(0, |bits, count| bits | count[limb_count - 1])
            };
            let top_limbs = map_items(is_parallel, self.rows.iter().collect(), merge_top_limbs);
            self.headroom_bits = top_limbs.into_iter().max().unwrap_or(0).leading_zeros();
        }
        if self.headroom_bits < MAX_GROWTH_BITS {
            let rows = mem::take(&mut self.rows);
            self.rows = map_items(is_parallel, rows, |row| widen_row(&row, limb_count));
            self.limb_count += 1;
        }
        self.headroom_bits = self.headroom_bits.saturating_sub(MAX_GROWTH_BITS);
    }
}

/// Extends each count of `row` from `limb_count` limbs to one more.
fn widen_row(row: &[u64], limb_count: usize) -> Row {
    let mut widened = allocate_zeroed(row.len() / limb_count * (limb_count + 1));
    let new_counts = Arc::make_mut(&mut widened).chunks_mut(limb_count + 1);
    for (new_count, old_count) in new_counts.zip(row.chunks(limb_count)) {
        new_count[..limb_count].copy_from_slice(old_count);
    }
    widened
}

/// Returns the sum of `operands`, as a row of `length` counts.
fn sum_operands(operands: &mut [Operand], length: usize, limb_count: usize) -> Row {
    if let [Operand { row, column_map: None }] = operands {
        return row.take().unwrap_or_default();
    }
    let mut accumulator = take_accumulator(operands, length * limb_count);
    let sum = Arc::make_mut(&mut accumulator);
    for operand in operands {
        match (operand.row.take(), operand.column_map) {
            (Some(row), Some(column_map)) => limbs::scatter_add(sum, &row, column_map, limb_count),
            (Some(row), None) => limbs::add_row(sum, &row),
            (None, _) => {}
        }
    }
    accumulator
}

/// Removes one operand, and returns it as a row of `total_limb_count` limbs. It prefers one that
/// needs no copy, because it has that length and is not shared.
fn take_accumulator(operands: &mut [Operand], total_limb_count: usize) -> Row {
    let unmapped = operands.iter_mut().filter(|operand| operand.column_map.is_none());
    let best = unmapped
        .map(|operand| &mut operand.row)
        .max_by_key(|row| row.as_ref().map(|row| (row.len(), Arc::strong_count(row) == 1)));
    match best.and_then(Option::take) {
        Some(row) if row.len() == total_limb_count => row,
        shorter => {
            let shorter = shorter.as_deref().unwrap_or_default();
            let mut padded = allocate_zeroed(total_limb_count);
            Arc::make_mut(&mut padded)[..shorter.len()].copy_from_slice(shorter);
            padded
        }
    }
}
