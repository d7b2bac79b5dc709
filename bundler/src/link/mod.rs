//! Turns the libraries into modules of the solution, so that every name resolves as before.
//!
//! - `shim_attributes` replaces proconio's attribute macros with invocations of its shim.
//! - `paths` rewrites the paths that start at a crate root.
//! - `imports` brings each library's name into scope in the modules that use it.
//! - `macros` renames the exported macros, which all end up at the root of the bundle.

mod imports;
mod macros;
mod paths;
mod shim_attributes;
#[cfg(test)]
mod tests;

use crate::error::Result;
use crate::syntax::{Cursor, Token, TokenTree, get_node_range, parse_file, trivia};
use cargo_metadata::Edition;
use macros::ExportTable;
use std::collections::{BTreeMap, HashSet};

/// Maps each name by which a crate refers to a bundled library to that library's module.
pub type ExternModules = BTreeMap<String, String>;

/// The solution or a library.
pub struct LinkUnit<'a> {
    /// A library's module in the bundle. The solution has none, because it is the crate root.
    pub module: Option<&'a str>,
    pub source: &'a str,
    pub extern_modules: &'a ExternModules,
    pub edition: Edition,
}

/// Links `units`, the first of which is the solution, into one source text. The crates named
/// `preinstalled` stay external.
pub fn link_crates(units: &[LinkUnit], preinstalled: &[&str]) -> Result<String> {
    let exports = ExportTable::from_units(units)?;
    let rewrite_unit = |unit: &LinkUnit| {
        let source = shim_attributes::rewrite_attributes(unit)?;
        let source = paths::rewrite_paths(&source, unit)?;
        let source = imports::rewrite_imports(&source, unit, preinstalled)?;
        macros::rewrite_macros(&source, unit, &exports)
    };

    let solution = rewrite_unit(&units[0])?;
    let reexported_modules = find_reexported_modules(units)?;
    let mut modules = String::new();
    for library in &units[1..] {
        let name = library.module.unwrap_or_default();
        let visibility = if reexported_modules.contains(name) { "pub " } else { "" };
        let body = trivia::wrap_in_braces(&rewrite_unit(library)?)?;
        modules += &format!("#[allow(warnings)]\n{visibility}mod {name} {body}\n\n");
    }
    // These declarations take effect only at the crate root.
    if modules.contains("extern crate alloc") && !solution.contains("extern crate alloc;") {
        modules += "#[allow(warnings)]\nextern crate alloc;\n\n";
    }
    if !preinstalled.is_empty() {
        modules += &hoist_macro_use(&units[1..], preinstalled)?;
    }

    let (before, after) = solution.split_at(find_insertion_offset(&modules, &solution)?);
    Ok(format!("{}\n\n{modules}{after}", before.trim_end()))
}

/// Returns a root-level copy of each library's `#[macro_use] extern crate` of a preinstalled crate.
fn hoist_macro_use(libraries: &[LinkUnit], preinstalled: &[&str]) -> Result<String> {
    let mut declarations = String::new();
    for library in libraries {
        let tokens = TokenTree::from_source(library.source)?;
        for name in
            macros::find_macro_use_crates(&tokens).filter(|name| preinstalled.contains(name))
        {
            declarations +=
                &format!("#[allow(warnings)]\n#[macro_use]\nextern crate {name} as _;\n\n");
        }
    }
    Ok(declarations)
}

/// Returns the modules that a crate may re-export, as in `pub use name;`, which requires `pub mod`.
/// The others stay private, because only then does rustc report their unused re-exports.
fn find_reexported_modules<'a>(units: &[LinkUnit<'a>]) -> Result<HashSet<&'a str>> {
    // `name::item` refers only to an item, but `name::{self, item}` also to the crate.
    let refers_to_crate = |identifier: &Cursor| match identifier.get_rest() {
        [_, Token { text: "::", .. }, next, ..] => {
            next.children.iter().any(|token| token.text == "self")
        }
        _ => true,
    };
    let mut modules = HashSet::new();
    for unit in units.iter().filter(|unit| !unit.extern_modules.is_empty()) {
        let tokens = TokenTree::from_source(unit.source)?;
        let names = tokens.list_cursors().into_iter().filter(refers_to_crate);
        modules.extend(
            names.filter_map(|name| unit.extern_modules.get(name.text)).map(String::as_str),
        );
    }
    Ok(modules)
}

/// The `modules` follow the solution, unless one of its macros would shadow a macro that they invoke.
fn find_insertion_offset(modules: &str, solution: &str) -> Result<usize> {
    let tokens = TokenTree::from_source(solution)?;
    let mut definitions =
        tokens.list_cursors().into_iter().filter_map(Cursor::match_macro_definition);
    if !definitions.any(|(name, _)| modules.contains(&format!("{}!", name.text))) {
        return Ok(solution.len());
    }
    Ok(parse_file(solution)?.items.first().map_or_default(|item| get_node_range(item).start))
}
