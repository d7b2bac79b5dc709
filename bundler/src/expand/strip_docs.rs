//! Strips the doc comments and the attributes that a submission does not need from a library.

use crate::error::Result;
use crate::syntax::{Cursor, Edits, Token, TokenTree};

/// These only address the library's author, or are only valid at a crate root.
const STRIPPED_ATTRIBUTES: [&str; 10] = [
    "crate_name",
    "crate_type",
    "deny",
    "deprecated",
    "doc",
    "forbid",
    "must_use",
    "no_std",
    "recursion_limit",
    "warn",
];

#[derive(Clone, Copy, PartialEq)]
pub enum DocRetention {
    FirstParagraph,
    Nothing,
}

pub fn strip_docs(source: &str, retention: DocRetention) -> Result<String> {
    let tokens = TokenTree::from_source(source)?;
    let mut edits = Edits::default();
    let mut invocation_end = 0;
    for cursor in tokens.list_cursors() {
        // A macro's pattern may require the attributes and doc comments in its arguments.
        if let Some(arguments) = cursor.match_macro_invocation() {
            invocation_end = invocation_end.max(arguments.get_end());
        }
        if cursor.start < invocation_end {
            continue;
        }
        if let Some(attribute) =
            cursor.match_attribute().filter(|attribute| is_strippable(attribute))
        {
            edits.remove_range(cursor.start..attribute.get_end());
        } else if cursor.is_doc_comment()
            && (retention == DocRetention::Nothing || !is_in_first_paragraph(cursor))
        {
            edits.remove_range(cursor.get_range());
        }
    }
    Ok(edits.apply_to(source))
}

fn is_strippable(attribute: &Token) -> bool {
    let is_for_clippy = attribute.text.starts_with("[allow(clippy");
    let has_metavariable = attribute.text.contains('$');
    (STRIPPED_ATTRIBUTES.contains(&attribute.get_attribute_name()) || is_for_clippy)
        && !has_metavariable
}

fn is_in_first_paragraph(doc_line: Cursor) -> bool {
    // The prefix distinguishes a module's `//!` from the `///` of its first item.
    let prefix = doc_line.text.get(..3).unwrap_or_default();
    let mut lines = doc_line.iter_backwards().map_while(|line| line.text.strip_prefix(prefix));
    !lines.any(|line| line.trim().is_empty() || line.trim().starts_with("```"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const DOCS: &str =
        "//! Top.\n//!\n//! More.\n#![deny(warnings)]\n/// One,\n/// two.\n///\n/// More.\n";
    const FUNCTION: &str = "#[inline]\nfn f() {\n    // Why.\n    call! { /// Argument.\n }\n}\n";

    #[test]
    fn keeps_ordinary_comments_and_macro_arguments() {
        assert_eq!(
            strip_docs(&format!("{DOCS}{FUNCTION}"), DocRetention::Nothing).unwrap(),
            FUNCTION
        );
    }

    #[test]
    fn keeps_first_paragraph_on_request() {
        let actual =
            strip_docs(&format!("{DOCS}{FUNCTION}"), DocRetention::FirstParagraph).unwrap();
        assert_eq!(actual, format!("//! Top.\n/// One,\n/// two.\n{FUNCTION}"));
    }
}
