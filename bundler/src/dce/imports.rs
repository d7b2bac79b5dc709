//! Removes the libraries' unused imports, unless the judge's compiler may use them.

use super::conditional::may_be_method;
use super::item_index::ItemIndex;
use super::remove::blank_dead_items;
use crate::error::{BundleError, Result};
use crate::rustc::{Diagnostic, DiagnosticExt, Rustc, messages};
use crate::syntax::{GLOB, Import, ItemId, ItemKind, ItemMap, ItemTree};

pub const UNUSED_IMPORTS_LINT: &str = "unused_imports";

/// Returns the imports that `diagnostics` report as unused.
pub fn find_unused_imports<'t>(
    items: &'t ItemTree,
    diagnostics: &[Diagnostic],
) -> Vec<(ItemId, &'t Import)> {
    let warnings =
        diagnostics.iter().filter(|diagnostic| diagnostic.get_code() == UNUSED_IMPORTS_LINT);
    let ids =
        warnings.flat_map(Diagnostic::iter_offsets).filter_map(|offset| items.find_at(offset));
    ids.filter_map(|id| Some((id, items[id].as_import()?))).collect()
}

/// Removing one import can leave another unused, so this iterates to a fixed point.
pub(super) fn remove_unused_imports(
    index: &ItemIndex,
    is_live: &mut ItemMap<bool>,
    rustc: &Rustc,
) -> Result<()> {
    loop {
        let source = blank_dead_items(index, is_live);
        let diagnostics = rustc.check_source(&source, &[UNUSED_IMPORTS_LINT, "unexpected_cfgs"])?;
        if let Some(warning) =
            diagnostics.iter().find(|warning| messages::is_unexpected_feature(warning))
        {
            return Err(BundleError::ComputedFeatureName {
                diagnostic: warning.get_rendered().to_owned(),
            });
        }
        let mut unused_imports = find_unused_imports(index.items, &diagnostics);
        unused_imports.retain(|&(id, import)| {
            is_live[id]
                && index.find_library(id).is_some()
                && !is_conservatively_live(index, is_live, id, import)
        });
        if unused_imports.is_empty() {
            return Ok(());
        }
        for (id, _) in unused_imports {
            is_live[id] = false;
        }
    }
}

/// Whether the module of `import` has conditional code, or calls a method of an imported trait.
fn is_conservatively_live(
    index: &ItemIndex,
    is_live: &ItemMap<bool>,
    id: ItemId,
    import: &Import,
) -> bool {
    let items = index.items;
    let Some(module) = items.find_enclosing_module(id) else { return false };
    let imported_name = &import.path[import.path.len() - 1];
    let is_imported_trait = |&id: &ItemId| {
        items[id].kind == ItemKind::Trait
            && (imported_name == GLOB || *imported_name == items[id].name)
    };
    let members = items.iter_ids().filter(is_imported_trait).flat_map(|id| items.iter_children(id));
    let method_names: Vec<_> =
        members.filter(|&id| is_live[id]).map(|id| &*items[id].name).collect();

    let live_items = items.iter_descendants(module).filter(|&id| is_live[id]);
    live_items.flat_map(|id| &index.identifiers[id]).any(|&identifier| {
        index.is_conditional_token(identifier)
            || (may_be_method(identifier) && method_names.contains(&identifier.text))
    })
}
