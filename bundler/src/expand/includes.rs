//! Inlines the files of `include!`, `include_str!` and `include_bytes!`.

use super::cfg::CfgSet;
use super::expand_file;
use crate::error::Result;
use crate::syntax::{Cursor, Edits, Token};
use std::fs;
use std::path::Path;

/// An included file may contain an expression instead of items.
pub fn is_expression(source: &str) -> bool {
    syn::parse_str::<syn::Expr>(source).is_ok_and(|expression| match expression {
        syn::Expr::Macro(invocation) => {
            !matches!(invocation.mac.delimiter, syn::MacroDelimiter::Brace(_))
        }
        _ => true,
    })
}

pub fn parse_string_literal(token: &Token) -> Option<String> {
    syn::parse_str::<syn::LitStr>(token.text).ok().map(|literal| literal.value())
}

/// If `cursor` is at one of these invocations, replaces it with the file's contents. A path that
/// is not one literal stays, and is rejected when the bundle is compiled.
pub fn inline_include_at(
    cursor: Cursor,
    file_directory: &Path,
    cfg_set: &CfgSet,
    edits: &mut Edits,
) -> Result<()> {
    if matches!(cursor.text, "include" | "include_str" | "include_bytes")
        && let Some(arguments) = cursor.match_macro_invocation()
        && let Some([literal]) = arguments.iter_arguments().next()
        && let Some(path) = parse_string_literal(literal).map(|path| file_directory.join(path))
        && path.is_file()
    {
        let mut range = cursor.find_std_path_start().start..arguments.get_end();
        let replacement = match cursor.text {
            "include_str" => format!("{:?}", fs::read_to_string(&path)?),
            "include_bytes" => format!("b\"{}\"", fs::read(&path)?.escape_ascii()),
            _ => match expand_file(&path, &path.with_file_name(""), cfg_set)? {
                expression if is_expression(&expression) => format!("({expression}\n)"),
                items => {
                    if let [_, _, _, semicolon @ Token { text: ";", .. }, ..] = cursor.get_rest() {
                        range.end = semicolon.get_end();
                    }
                    items + "\n"
                }
            },
        };
        edits.replace_range(range, replacement);
    }
    Ok(())
}
