//! Transposes the table, so that the edges of each transition are in the prefix.
//!
//! Take a state with the edges `a b c | d e f`, whose prefix is `a b c`, and a transition at `d`.
//! A transpose with a `split_index` of 2 makes `a b` the suffix, and reverses the state:
//! `f e d c | b a`. The *infix* `c` is in both the old prefix and the new one.
//!
//! The rows with the same infix form a matrix, which is transposed. Here `c` is a `(`. Each count
//! stays with its state, as the 1 does with `* . ( ) ( )`, whose reverse is `( ) ( ) . *`:
//!
//! ```text
//!           d e f:  ) . .   . ) .   ) ( )                      b a:  . *   * .
//!     a b c                                             f e d c
//!     * . (           5       2       1       becomes   . . ( )       5     7
//!     . * (           7       4       3                 . ( . )       2     4
//!                                                       ( ) ( )       1     3
//! ```

use super::{Row, SymbolicTable};
use crate::count::execute::operations::{Matrix, SourceRow};
use crate::count::state::{
    Class, FrontierState, Transition, classify_suffix, reverse_state, split_state,
};
use rustc_hash::FxHashMap;
use std::mem;

// These thresholds trade transposes against rows. A transpose copies every count. But each edge of
// the prefix nearly triples the rows, and every transition is evaluated on every row.

/// If the prefix is longer than the suffix by more than this, the table is transposed early. That
/// applies to a transition past the middle, which is still in the prefix afterwards.
const MAX_IMBALANCE_FOR_ONE_TRANSPOSE: u8 = 1;
/// A transition before the middle needs a second transpose, which pays only past this imbalance.
const MAX_IMBALANCE_FOR_TWO_TRANSPOSES: u8 = 4;

/// The properties that the rows of one matrix have in common.
#[derive(PartialEq, Eq, Hash)]
struct GroupKey {
    old_class: Class,
    new_class: Class,
    infix: FrontierState,
}

/// The counts of one matrix. Groups that share all their row IDs have the same key.
#[derive(PartialEq, Eq, Hash)]
struct MatrixKey {
    old_class: Class,
    new_class: Class,
    sources: Vec<SourceRow>,
}

impl SymbolicTable {
    /// Transposes until `transition` is in the prefix and the split is balanced, and appends each
    /// pass to `transposes`. Returns `transition` in the resulting edge order.
    pub(super) fn move_into_prefix(
        &mut self,
        transition: Transition,
        transposes: &mut Vec<Vec<Matrix>>,
    ) -> Transition {
        let middle = self.get_width() / 2;
        let start = self.locate_transition(transition);
        let end = start + transition.in_degree;
        let imbalance = self.prefix_length.saturating_sub(self.suffix_length);

        if end > self.prefix_length
            || (imbalance > MAX_IMBALANCE_FOR_ONE_TRANSPOSE && start > middle)
        {
            // The new suffix ends before the transition, and is about half of the state.
            let mut split_index = start.min(self.prefix_length).min(middle + 1);
            // The rows of the previous transition stay shared if its edges are not split.
            if split_index == self.previous_edge + 1 {
                split_index = self.previous_edge;
            }
            transposes.push(self.transpose_at(split_index));
        } else if imbalance > MAX_IMBALANCE_FOR_TWO_TRANSPOSES {
            let new_prefix_length = middle.max(end);
            transposes.push(self.transpose_at(new_prefix_length));
            transposes.push(self.transpose_at(self.get_width() - new_prefix_length));
        }
        Transition { first_edge: self.locate_transition(transition), ..transition }
    }

    fn get_width(&self) -> u8 {
        self.prefix_length + self.suffix_length
    }

    /// Returns the first edge of `transition` in the table's current edge order.
    fn locate_transition(&self, Transition { first_edge, in_degree, .. }: Transition) -> u8 {
        if self.is_reversed { self.get_width() - first_edge - in_degree } else { first_edge }
    }

    /// Makes the first `split_index` edges the suffix, and reverses the states.
    fn transpose_at(&mut self, split_index: u8) -> Vec<Matrix> {
        let new_prefix_length = self.get_width() - split_index;
        let infix_length = self.prefix_length - split_index;
        let old_columns = mem::take(&mut self.columns);
        let old_lengths = mem::take(&mut self.row_lengths);

        let mut matrices = Vec::new();
        for (key, infixes) in deduplicate_groups(self.group_rows(split_index)) {
            let MatrixKey { old_class, new_class, sources } = key;
            let source_lengths = sources.iter().map(|source| old_lengths[source.row_id as usize]);
            let output_count = source_lengths.max().unwrap_or(0);
            let output_length = self.columns[&new_class].len();
            // Each old column gets one row ID, which all infixes share.
            for old_suffix in old_columns[&old_class].iter().take(output_count) {
                let row_id = self.row_lengths.len() as u32;
                self.row_lengths.push(output_length);
                for infix in &infixes {
                    let plugs = infix | old_suffix << (2 * infix_length);
                    let prefix = reverse_state(plugs, new_prefix_length);
                    self.rows.push(Row { prefix, class: new_class, row_id });
                }
            }
            matrices.push(Matrix { sources, output_count, output_length });
        }
        self.prefix_length = new_prefix_length;
        self.suffix_length = split_index;
        self.is_reversed = !self.is_reversed;
        matrices
    }

    /// Removes all rows, and assigns each the column of its first `split_index` plugs.
    fn group_rows(&mut self, split_index: u8) -> FxHashMap<GroupKey, Vec<SourceRow>> {
        let mut groups = FxHashMap::<_, Vec<_>>::default();
        for Row { prefix, class, row_id } in mem::take(&mut self.rows) {
            let (plugs, infix) = split_state(prefix, split_index);
            let suffix = reverse_state(plugs, split_index);
            let new_class = classify_suffix(suffix);
            let (column, _) = self.columns.entry(new_class).or_default().insert_full(suffix);
            let key = GroupKey { old_class: class, new_class, infix };
            groups.entry(key).or_default().push(SourceRow { column: column as u32, row_id });
        }
        groups
    }
}

/// Returns each distinct matrix, with the infixes of the groups that share it.
fn deduplicate_groups(
    groups: FxHashMap<GroupKey, Vec<SourceRow>>,
) -> FxHashMap<MatrixKey, Vec<FrontierState>> {
    let mut distinct = FxHashMap::<_, Vec<_>>::default();
    for (GroupKey { old_class, new_class, infix }, mut sources) in groups {
        sources.sort_unstable();
        distinct.entry(MatrixKey { old_class, new_class, sources }).or_default().push(infix);
    }
    distinct
}
