//! Has rustc report every reference to every library item.
//!
//! Only the compiler can resolve a name or a method call. So each item is marked `#[deprecated]`,
//! with its index as the note, and one type check lists all references. The `dead_code` lint would
//! need several rounds, and keeps a type that only its own `impl` refers to.

use crate::error::Result;
use crate::rustc::{Diagnostic, DiagnosticExt, Rustc, messages};
use crate::syntax::{Edits, ItemId, ItemKind, ItemTree};

/// rustc reports this method call only if no earlier error has prevented type checking.
const SENTINEL: &str = "
const _: () = {
    struct Sentinel;
    impl Sentinel { #[deprecated = \"sentinel\"] fn call() {} }
    let _ = || Sentinel::call();
};";

/// The name or the method call at the byte `offset` resolves to the item `target`.
pub struct Reference {
    pub offset: usize,
    pub target: ItemId,
}

/// All markers have the same length.
fn format_marker(marker_index: usize) -> String {
    format!("#[deprecated = \"item {marker_index:07}\"]")
}

fn parse_marker_index(warning: &Diagnostic) -> Option<usize> {
    messages::parse_deprecation_note(warning)?.strip_prefix("item ")?.parse().ok()
}

fn accepts_marker(items: &ItemTree, id: ItemId) -> bool {
    use ItemKind::{ImportGroup, MacroGenerated, MacroInvocation, Other, TraitImpl};
    !matches!(items.get_parent_kind(id), Some(TraitImpl { .. } | ImportGroup { .. }))
        && !matches!(items[id].kind, MacroGenerated | MacroInvocation | Other)
}

/// Returns the references to the items of `library_modules`, or `None` if an error prevents that.
pub fn collect_references(
    source: &str,
    items: &ItemTree,
    library_modules: &[&str],
    rustc: &Rustc,
) -> Result<Option<Vec<Reference>>> {
    let is_in_library = |id| items.find_library(id, library_modules).is_some();
    let marked_items: Vec<_> =
        items.iter_ids().filter(|&id| is_in_library(id) && accepts_marker(items, id)).collect();
    let marker_length = format_marker(0).len();
    let mut edits = Edits::default();
    let mut marker_offsets = Vec::new();
    for (marker_index, &id) in marked_items.iter().enumerate() {
        edits.insert_text(items[id].range.start, format_marker(marker_index));
        marker_offsets.push(items[id].range.start + marker_index * marker_length);
    }
    let get_original_offset = |diagnostic: &Diagnostic| {
        let offset = diagnostic.get_offset()?;
        offset
            .checked_sub(marker_length * marker_offsets.partition_point(|&marker| marker < offset))
    };

    let diagnostics = rustc.check_source(&(edits.apply_to(source) + SENTINEL), &["deprecated"])?;
    let (errors, warnings): (Vec<_>, Vec<_>) =
        diagnostics.into_iter().partition(Diagnostic::is_error);
    // An error in a library is harmless if its item is dead, and is found again otherwise.
    let is_library_error = |error: &Diagnostic| {
        get_original_offset(error)
            .and_then(|offset| items.find_at(offset))
            .is_some_and(is_in_library)
    };
    let mut notes = warnings.iter().filter_map(messages::parse_deprecation_note);
    if !notes.any(|note| note == "sentinel") || !errors.iter().all(is_library_error) {
        return Ok(None);
    }

    let convert_warning = |warning: &Diagnostic| {
        let marked = *marked_items.get(parse_marker_index(warning)?)?;
        // An item that a macro defines has no marker, and inherits that of its module.
        let is_generated =
            items[marked].kind == ItemKind::Module && !messages::is_deprecated_module(warning);
        let target = if is_generated { items.get_macro_generated(marked) } else { marked };
        Some(Reference { offset: get_original_offset(warning)?, target })
    };
    Ok(Some(warnings.iter().filter_map(convert_warning).collect()))
}
