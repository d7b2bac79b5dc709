//! The symbolic DP table: the row and the column in which the count of each state is stored.
//!
//! A state is split in two. Its *prefix*, which contains the edges of the transition, is the key of
//! a row, and its *suffix* is the key of a column. They are compatible if they have equally many
//! unmatched brackets and the `*` add up, so there is one matrix for each such *class*:
//!
//! ```text
//!                     suffix:  ) . .   . ) .   ) ( )   ( ) )
//!     prefix:  * ( . .           5       2       1       0
//!              * . ( .           7       4       1       1
//! ```
//!
//! A transition does the same to every state of a row. So it is evaluated once per row, and the
//! rest is adding rows, or sharing them. Only reachable prefixes and suffixes get a row or a column,
//! so walls shrink the table. When a transition lies in the suffix, `transpose` exchanges the roles.
//!
//! The table holds no counts. It emits [`RowOperations`] for each transition, so it can process the
//! next transition while those are executed.

mod row_builder;
mod transpose;

use super::execute::operations::{RowOperations, Sum, Term};
use super::state::{
    Class, FrontierState, Outcome, Transition, classify_suffix, relabel_unmatched, repeat_close,
    split_state,
};
use indexmap::IndexSet;
use row_builder::{OutputRow, RowBuilder};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::mem;

/// The suffixes of each class, in column order.
type Columns = FxHashMap<Class, IndexSet<FrontierState, FxBuildHasher>>;

#[derive(Clone, Copy)]
struct Row {
    prefix: FrontierState,
    class: Class,
    /// The index of its counts in the `CountTable`. Several rows may share them.
    row_id: u32,
}

pub struct SymbolicTable {
    rows: Vec<Row>,
    columns: Columns,
    /// The number of counts for each row ID. The counts of columns that were added later are 0.
    row_lengths: Vec<usize>,
    prefix_length: u8,
    suffix_length: u8,
    /// Whether edge 0 of a state is the last edge of the frontier.
    is_reversed: bool,
    /// The first edge of the previous transition.
    previous_edge: u8,
}

impl SymbolicTable {
    /// Creates the table before the first cell, which has only the empty state.
    pub fn new() -> Self {
        let class = classify_suffix(0);
        Self {
            rows: vec![Row { prefix: 0, class, row_id: 0 }],
            columns: Columns::from_iter([(class, IndexSet::from_iter([0]))]),
            row_lengths: vec![1],
            prefix_length: 0,
            suffix_length: 0,
            is_reversed: false,
            previous_edge: 0,
        }
    }

    /// Applies `transition` to the states, and returns the corresponding operations on the counts.
    pub fn apply_transition(&mut self, transition: Transition) -> RowOperations {
        let mut operations = RowOperations::default();
        let transition = self.move_into_prefix(transition, &mut operations.transposes);
        let builder = self.build_rows(transition, &mut operations);
        self.replace_rows(transition, &builder, &mut operations);
        self.prefix_length = self.prefix_length - transition.in_degree + transition.out_degree;
        self.previous_edge = transition.first_edge;
        operations
    }

    /// Evaluates `transition` on each row. Adds completed paths and column maps to `operations`.
    fn build_rows(&mut self, transition: Transition, operations: &mut RowOperations) -> RowBuilder {
        let new_length = self.prefix_length - transition.in_degree + transition.out_degree;
        let mut builder = RowBuilder::with_capacity(self.rows.len());
        let mut column_map_cache = FxHashMap::default();
        for Row { prefix, class, row_id } in mem::take(&mut self.rows) {
            // The unmatched brackets are all of the suffix that a transition can read or change.
            let unmatched = repeat_close(class.unmatched_count);
            let unmapped = Term { row_id, column_map: None };
            let state = match transition.apply_to(prefix | unmatched << (2 * self.prefix_length)) {
                Outcome::Invalid => continue,
                Outcome::Complete => {
                    let empty_suffix = self.columns[&class].get_index_of(&0);
                    operations.completed.extend(empty_suffix.map(|column| (row_id, column)));
                    continue;
                }
                Outcome::NoPlug { state, can_start_fragment: true } => {
                    let (started, _) = split_state(transition.start_fragment(state), new_length);
                    builder.add_term(started, class, unmapped);
                    state
                }
                Outcome::NoPlug { state, .. } | Outcome::OnePlug(state) => state,
            };
            let (new_prefix, plugs) = split_state(state, new_length);
            if plugs == unmatched {
                builder.add_term(new_prefix, class, unmapped);
            } else {
                let (new_class, index) = *column_map_cache
                    .entry((class, plugs))
                    .or_insert_with(|| self.add_column_map(class, plugs, operations));
                builder.add_term(new_prefix, new_class, Term { row_id, column_map: Some(index) });
            }
        }
        builder
    }

    /// Makes the rows of `builder` those of the table, and adds their sums to `operations`.
    fn replace_rows(
        &mut self,
        transition: Transition,
        builder: &RowBuilder,
        operations: &mut RowOperations,
    ) {
        let old_lengths = mem::take(&mut self.row_lengths);
        // The new ID of each old row whose counts are unchanged, so that sharing is preserved.
        let mut new_row_ids = vec![None; old_lengths.len()];
        operations.terms.reserve(builder.count_terms());
        operations.sums.reserve(builder.count_rows());
        self.rows.reserve(2 * builder.count_rows());
        for output in builder.iter_rows() {
            let mut add_sum = || self.add_sum(&output, &old_lengths, operations);
            let row_id = match output.get_single_term() {
                Some(Term { row_id, column_map: None }) => {
                    *new_row_ids[row_id as usize].get_or_insert_with(add_sum)
                }
                _ => add_sum(),
            };
            let row = Row { prefix: output.prefix, class: output.class, row_id };
            transition
                .visit_alternatives(row.prefix, |prefix| self.rows.push(Row { prefix, ..row }));
            self.rows.push(row);
        }
    }

    /// Adds the sum for `output` to `operations`, and returns the row ID of the result.
    fn add_sum(
        &mut self,
        output: &OutputRow,
        old_lengths: &[usize],
        operations: &mut RowOperations,
    ) -> u32 {
        let mut sum = Sum { term_count: 0, length: 0 };
        for term in output.iter_terms() {
            let length = match term.column_map {
                Some(_) => self.columns[&output.class].len(),
                None => old_lengths[term.row_id as usize],
            };
            sum.term_count += 1;
            sum.length = sum.length.max(length);
            operations.terms.push(term);
        }
        self.row_lengths.push(sum.length);
        operations.sums.push(sum);
        self.row_lengths.len() as u32 - 1
    }

    /// Adds the column map that replaces the unmatched brackets of `class` with `plugs`. Returns the
    /// class of the resulting suffixes, and the index of the map.
    fn add_column_map(
        &mut self,
        class: Class,
        plugs: FrontierState,
        operations: &mut RowOperations,
    ) -> (Class, u32) {
        let suffixes: Vec<_> =
            self.columns[&class].iter().map(|&suffix| relabel_unmatched(suffix, plugs)).collect();
        let new_class = classify_suffix(suffixes[0]);
        let columns = self.columns.entry(new_class).or_default();
        let column_map = suffixes.into_iter().map(|suffix| columns.insert_full(suffix).0 as u32);
        operations.column_maps.push(column_map.collect());
        (new_class, operations.column_maps.len() as u32 - 1)
    }
}
