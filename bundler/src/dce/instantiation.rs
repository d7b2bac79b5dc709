//! Finds the trait impls of which rustc has instantiated no function.

use super::item_index::ItemIndex;
use super::liveness::{DceLevel, compute_liveness};
use crate::syntax::{ItemId, ItemKind, ItemMap};
use std::collections::BTreeSet;

/// Returns `is_live` without the trait impls that have methods, none of which begins on one of the
/// one-based `function_lines`, and without the items that only they refer to. It returns `None` if
/// that changes nothing, or if live code under a `cfg` may use any impl without naming it.
pub fn remove_uninstantiated_impls(
    index: &ItemIndex,
    is_live: &ItemMap<bool>,
    function_lines: &BTreeSet<usize>,
) -> Option<ItemMap<bool>> {
    let items = index.items;
    let mut identifiers =
        items.iter_ids().filter(|&id| is_live[id]).flat_map(|id| &index.identifiers[id]);
    if identifiers.any(|&identifier| index.is_conditional_token(identifier)) {
        return None;
    }
    let newline_offsets: Vec<_> =
        index.tokens.source.match_indices('\n').map(|(offset, _)| offset).collect();
    let get_line = |offset: usize| newline_offsets.partition_point(|&newline| newline < offset) + 1;
    let is_uninstantiated = |block: ItemId| {
        let lines = get_line(items[block].range.start)..=get_line(items[block].range.end);
        items.iter_children(block).any(|member| items[member].kind == ItemKind::Function)
            && function_lines.range(lines).next().is_none()
    };
    Some(compute_liveness(index, DceLevel::Unreferenced, &is_uninstantiated))
        .filter(|pruned| pruned != is_live)
}
