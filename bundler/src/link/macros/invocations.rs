//! Redirects each unqualified invocation, such as `max!(1, 2)`, to the macro's mangled name.
//!
//! Without an import, a crate can invoke two kinds of exported macro in that way: its own, and
//! those of a `#[macro_use] extern crate`.

use super::exports::{ExportTable, ExportedMacro};
use crate::error::{BundleError, Result};
use crate::link::LinkUnit;
use crate::syntax::{Cursor, Edits, TokenTree};

pub fn redirect_invocations(
    source: &str,
    unit: &LinkUnit,
    exports: &ExportTable,
) -> Result<String> {
    let mut macros = list_macro_use_imports(unit, exports)?;
    let own_macros = exports.0.iter().filter(|export| Some(&*export.module) == unit.module);
    macros.extend(own_macros.filter(|export| !export.needs_private_copy()));

    let tokens = TokenTree::from_source(source)?;
    let mut edits = Edits::default();
    for cursor in tokens.list_cursors() {
        let Some(export) = macros.iter().find(|export| export.name == cursor.text) else {
            continue;
        };
        let path = format!("crate::{}", export.get_mangled_name());
        let is_imported = cursor.follows_token("use");
        if is_imported && cursor.precedes_token(";") {
            edits.replace_range(cursor.get_range(), format!("{path} as {}", export.name));
        } else if is_unqualified_invocation(cursor) || (is_imported && cursor.precedes_token("as"))
        {
            edits.replace_range(cursor.get_range(), path);
        }
    }
    Ok(edits.apply_to(source))
}

pub fn is_unqualified_invocation(cursor: Cursor) -> bool {
    cursor.is_unqualified_identifier() && cursor.match_macro_invocation().is_some()
}

/// Returns the NAME of each `#[macro_use] extern crate NAME`.
pub fn find_macro_use_crates<'a>(tokens: &TokenTree<'a>) -> impl Iterator<Item = &'a str> {
    tokens.list_cursors().into_iter().filter_map(|cursor| {
        cursor
            .match_attribute()
            .filter(|attribute| attribute.get_attribute_name() == "macro_use")?;
        let mut declaration =
            cursor.get_rest().iter().take_while(|token| !token.text.starts_with([';', '{']));
        declaration.find(|token| token.text == "crate")?;
        declaration.next().map(|name| name.text)
    })
}

/// Returns the macros that `unit` imports with `#[macro_use]`, unless its own macros shadow them.
fn list_macro_use_imports<'e>(
    unit: &LinkUnit,
    exports: &'e ExportTable,
) -> Result<Vec<&'e ExportedMacro>> {
    let tokens = TokenTree::from_source(unit.source)?;
    let cursors = tokens.list_cursors();
    let modules: Vec<_> =
        find_macro_use_crates(&tokens).filter_map(|name| unit.extern_modules.get(name)).collect();
    let definitions = cursors.iter().filter_map(|cursor| cursor.match_macro_definition());
    let local_names: Vec<_> = definitions.map(|(name, _)| name.text).collect();

    let mut imports = Vec::new();
    for export in exports.0.iter().filter(|export| modules.contains(&&export.module)) {
        let is_shadowed = local_names.contains(&&*export.name);
        let is_ambiguous = if is_shadowed {
            // An invocation above the local definition would silently resolve to std's macro.
            export.has_std_name()
        } else {
            exports.0.iter().any(|other| other.name == export.name && other.module != export.module)
        };
        if is_ambiguous
            && cursors
                .iter()
                .any(|&cursor| cursor.text == export.name && is_unqualified_invocation(cursor))
        {
            return Err(BundleError::AmbiguousMacro { name: export.name.clone() });
        }
        if !is_shadowed {
            imports.push(export);
        }
    }
    Ok(imports)
}
