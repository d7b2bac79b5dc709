//! Verifies an elimination by comparing the LLVM IR of the program before and after it.
//!
//! That the result compiles is not enough. Without its import, the constant in
//! `match d { INF => … }` becomes a binding that matches everything, and still compiles.

use super::imports::remove_unused_imports;
use super::item_index::ItemIndex;
use super::llvm_ir::NormalizedIr;
use super::remove::{blank_dead_items, remove_dead_items, remove_empty_modules};
use crate::error::Result;
use crate::rustc::{CompileResult, Diagnostic, DiagnosticExt, Rustc};
use crate::syntax::{ItemId, ItemKind, ItemMap, ItemTree};

pub fn emit_normalized_ir(source: &str, rustc: &Rustc) -> Result<CompileResult<NormalizedIr>> {
    Ok(rustc.emit_llvm_ir(source)?.map(|llvm_ir| NormalizedIr::from_llvm_ir(&llvm_ir)))
}

/// Removes the dead items, the unused imports and the empty modules. Returns the resulting source,
/// or `None` if it is not the same program as `baseline`.
pub fn verify_elimination(
    index: &ItemIndex,
    mut is_live: ItemMap<bool>,
    baseline: &CompileResult<NormalizedIr>,
    rustc: &Rustc,
) -> Result<CompileResult<Option<String>>> {
    remove_unused_imports(index, &mut is_live, rustc)?;
    remove_empty_modules(index, &mut is_live);
    Ok(emit_normalized_ir(&blank_dead_items(index, &is_live), rustc)?.and_then(|actual| {
        let is_same_program = actual.is_same_program(baseline.as_ref().map_err(Vec::clone)?);
        Ok(is_same_program.then(|| remove_dead_items(index.tokens, index.items, &is_live)))
    }))
}

/// `result` is the IR of the whole source. A dead item may not compile, for example if it calls a
/// method that a shim lacks. Such items are omitted, and then the dead items that need them.
pub fn repair_baseline(
    mut result: CompileResult<NormalizedIr>,
    index: &ItemIndex,
    is_live: &ItemMap<bool>,
    rustc: &Rustc,
) -> Result<CompileResult<NormalizedIr>> {
    let items = index.items;
    let mut is_included = items.create_map(|_| true);
    loop {
        let Err(errors) = &result else { return Ok(result) };
        let offsets = errors.iter().flat_map(Diagnostic::iter_offsets);
        let broken_items: Vec<_> = offsets
            .filter_map(|offset| items.find_at(offset))
            .flat_map(|id| list_coupled_items(items, id))
            .filter(|&id| is_included[id] && !is_live[id])
            .collect();
        if broken_items.is_empty() {
            return Ok(result);
        }
        for id in broken_items {
            is_included[id] = false;
        }
        result = emit_normalized_ir(&blank_dead_items(index, &is_included), rustc)?;
    }
}

/// A trait's member can only be removed together with its definitions in all impls.
fn list_coupled_items(items: &ItemTree, id: ItemId) -> Vec<ItemId> {
    let is_trait_member = |id| {
        matches!(items.get_parent_kind(id), Some(ItemKind::Trait | ItemKind::TraitImpl { .. }))
    };
    if !is_trait_member(id) {
        return vec![id];
    }
    items
        .iter_ids()
        .filter(|&other| is_trait_member(other) && items[other].name == items[id].name)
        .collect()
}
