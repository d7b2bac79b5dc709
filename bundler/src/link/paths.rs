//! Rewrites the paths that start at a crate root. They also occur in macros, so this uses tokens.

use super::{LinkUnit, macros};
use crate::error::Result;
use crate::syntax::{Cursor, Edits, TokenTree};
use cargo_metadata::Edition;

/// After one of these, `::` starts a path. After any other identifier, it continues one.
const KEYWORDS_BEFORE_PATH: [&str; 17] = [
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut", "pub",
    "return", "use", "where", "while",
];
/// In edition 2015, an import that starts with any other segment is relative to the crate root.
const RESERVED_ROOTS: [&str; 5] = ["std", "core", "self", "super", "crate"];

pub fn rewrite_paths(source: &str, unit: &LinkUnit) -> Result<String> {
    let tokens = TokenTree::from_source(source)?;
    let crate_aliases = find_crate_aliases(&tokens);
    let mut edits = Edits::default();
    let mut macro_end = 0;
    let mut exported_macro_end = 0;
    for cursor in tokens.list_cursors() {
        if let Some((_, rules)) = cursor.match_macro_definition() {
            macro_end = macro_end.max(rules.get_end());
            if macros::find_export_attribute(cursor).is_some() {
                exported_macro_end = rules.get_end();
            }
        }
        let is_in_macro = cursor.start < macro_end;
        let root = if is_in_macro { "$crate" } else { "crate" };
        if let Some(module) = unit.extern_modules.get(cursor.text) {
            rewrite_extern_path(cursor, module, root, &mut edits);
        } else if let Some(module) = unit.module {
            // In an exported macro, a plain `crate` is the caller's, which `macros` handles.
            if cursor.start >= exported_macro_end || cursor.follows_token("$") {
                rewrite_crate_keyword(cursor, module, &mut edits);
            }
            if unit.edition == Edition::E2015 {
                rewrite_2015_path(cursor, module, &mut edits);
            } else if crate_aliases.contains(&cursor.text) && cursor.precedes_token("::") {
                rewrite_alias_path(cursor, module, root, &mut edits);
            }
        }
    }
    Ok(edits.apply_to(source))
}

/// Returns the `::` before `segment`, if that starts the path.
fn find_leading_colons<'t, 'a>(segment: Cursor<'t, 'a>) -> Option<Cursor<'t, 'a>> {
    let colons = segment.get_previous().filter(|previous| previous.text == "::")?;
    let continues_path = colons.get_previous().is_some_and(|before| match before.text {
        ">" => before.get_end() == colons.start,
        text => {
            before.is_identifier()
                && !before.follows_token("'")
                && !KEYWORDS_BEFORE_PATH.contains(&text)
        }
    });
    (!continues_path).then_some(colons)
}

/// Other paths to a library stay unchanged, and `imports` brings its name into scope.
fn rewrite_extern_path(name: Cursor, module: &str, root: &str, edits: &mut Edits) {
    if let Some(colons) = find_leading_colons(name) {
        edits.replace_range(colons.start..name.get_end(), format!("{root}::{module}"));
    } else if root == "$crate" && name.is_unqualified_identifier() && name.precedes_token("::") {
        // A macro may be invoked in a module that does not import the library.
        edits.replace_range(name.get_range(), format!("{root}::{module}"));
    }
}

/// Returns the ALIAS of each root-level `extern crate NAME as ALIAS;`. Only there does it enter the
/// extern prelude, and so every module.
fn find_crate_aliases<'a>(tokens: &TokenTree<'a>) -> Vec<&'a str> {
    let declarations = tokens
        .roots
        .array_windows()
        .filter(|[first, _, third, _]| first.text == "crate" && third.text == "as");
    declarations
        .map(|[.., alias]| alias.text)
        .filter(|alias| !RESERVED_ROOTS.contains(alias))
        .collect()
}

fn rewrite_alias_path(alias: Cursor, module: &str, root: &str, edits: &mut Edits) {
    if let Some(colons) = find_leading_colons(alias) {
        edits.insert_text(colons.start, format!("{root}::{module}"));
    } else if alias.is_unqualified_identifier() {
        edits.insert_text(alias.start, format!("{root}::{module}::"));
    }
}

fn rewrite_crate_keyword(cursor: Cursor, module: &str, edits: &mut Edits) {
    if cursor.text == "crate" && (cursor.precedes_token("::") || cursor.precedes_token("as")) {
        edits.insert_text(cursor.get_end(), format!("::{module}"));
    } else if cursor.text == "(crate)" && cursor.follows_token("pub") {
        // An item that became visible to the solution could change its name resolution.
        edits.replace_range(cursor.get_range(), format!("(in crate::{module})"));
    }
}

fn rewrite_2015_path(cursor: Cursor, module: &str, edits: &mut Edits) {
    if !(cursor.is_identifier() || cursor.is_group()) || RESERVED_ROOTS.contains(&cursor.text) {
        return;
    }
    if let Some(colons) = find_leading_colons(cursor) {
        edits.insert_text(colons.start, format!("crate::{module}"));
    } else if cursor.follows_token("use") {
        edits.insert_text(cursor.start, format!("crate::{module}::"));
    }
}
