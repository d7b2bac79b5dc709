//! Removes the solution's unused imports of other crates. Many templates have some, and each would
//! pull in a whole crate, or require one that cannot be bundled.

use super::expand_crate;
use crate::config::TargetConfig;
use crate::crate_graph::{Crate, CrateGraph};
use crate::dce::conditional::find_conditional_ranges;
use crate::dce::imports::{UNUSED_IMPORTS_LINT, find_unused_imports};
use crate::dce::remove::remove_dead_items;
use crate::error::Result;
use crate::rustc::{Diagnostic, DiagnosticExt, Rustc};
use crate::syntax::{ItemKind, ItemTree, TokenTree};
use std::collections::HashSet;

/// The assumed version of a judge whose rustc is unknown.
const OLDEST_RUSTC_MINOR: u64 = 41;

/// `source` is the expanded solution of `graph`.
pub fn remove_unused_extern_imports(
    source: &str,
    graph: &CrateGraph,
    config: &TargetConfig,
) -> Result<String> {
    let solution = &graph[graph.solution];
    let rustc = Rustc::from_crate(config, graph, solution);
    let diagnostics = rustc.check_source(source, &[UNUSED_IMPORTS_LINT])?;
    if diagnostics.is_empty() {
        return Ok(source.to_owned());
    }
    let tokens = TokenTree::from_source(source)?;
    let items = ItemTree::from_source(source)?;
    let unresolved_names = collect_unresolved_names(&tokens, &items, &rustc);
    let unused_imports = find_unused_imports(&items, &diagnostics);

    let mut is_live = items.create_map(|_| true);
    for dependency in &solution.dependencies {
        let mut imports = unused_imports.clone();
        imports.retain(|(_, import)| import.path[0] == dependency.name);
        // If the judge's compiler may need an item of this crate, any import may provide it.
        if !imports.is_empty()
            && !may_export_any(graph, &graph[dependency.crate_id], &unresolved_names)?
        {
            for (id, _) in imports {
                is_live[id] = unresolved_names.contains(&items[id].name);
            }
        }
    }
    Ok(remove_dead_items(&tokens, &items, &is_live))
}

/// Returns the identifiers of conditional code, and the called methods that the judge's std lacks.
fn collect_unresolved_names(
    tokens: &TokenTree,
    items: &ItemTree,
    rustc: &Rustc,
) -> HashSet<String> {
    let conditional_ranges = find_conditional_ranges(tokens, items);
    let mut identifiers = tokens.list_cursors();
    identifiers.retain(|token| {
        token.is_identifier() && conditional_ranges.iter().any(|range| range.contains(&token.start))
    });
    let conditional_names = identifiers.iter().map(|identifier| identifier.text.to_owned());

    // If clippy is missing, the MSRV check warns about that later.
    let minor = rustc.config.rustc_minor.unwrap_or(OLDEST_RUSTC_MINOR);
    let msrv_warnings = rustc.lint_msrv(tokens.source, minor).unwrap_or_default();
    // clippy highlights a call such as `div_ceil(2)` or `u64::div_ceil`.
    let parse_method_name = |warning: &Diagnostic| {
        Some(warning.get_highlighted_text().split('(').next()?.rsplit("::").next()?.to_owned())
    };
    conditional_names.chain(msrv_warnings.iter().filter_map(parse_method_name)).collect()
}

/// Whether `krate`, or a crate that it re-exports from, has an item or a trait method in `names`.
fn may_export_any(graph: &CrateGraph, krate: &Crate, names: &HashSet<String>) -> Result<bool> {
    if names.is_empty() {
        return Ok(false);
    }
    let items = ItemTree::from_source(&expand_crate(krate)?)?;
    let mut reexported_roots = HashSet::new();
    for id in items.iter_ids() {
        let item = &items[id];
        let is_in_impl = matches!(
            items.get_parent_kind(id),
            Some(ItemKind::TraitImpl { .. } | ItemKind::InherentImpl { .. })
        );
        let is_importable = !is_in_impl && (item.is_reexport || item.as_import().is_none());
        if is_importable && names.contains(&item.name) {
            return Ok(true);
        }
        reexported_roots
            .extend(item.as_import().filter(|_| item.is_reexport).map(|import| &import.path[0]));
    }
    for dependency in &krate.dependencies {
        if reexported_roots.contains(&dependency.name)
            && may_export_any(graph, &graph[dependency.crate_id], names)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}
