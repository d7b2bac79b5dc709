//! Removes the comments and the white space that the compiler does not need.

use crate::error::Result;
use crate::syntax::{Cursor, Edits, Token, TokenTree, trivia};

/// A group with more tokens than this keeps the line break after its opening delimiter.
const MAX_INLINE_GROUP_TOKENS: usize = 12;

/// Each statement keeps its own line, so that a judge's error can still be located.
pub fn minify_source(source: &str) -> Result<String> {
    let tokens = TokenTree::from_source(source)?;
    // A macro such as `assert!` can stringify its arguments, including their white space.
    let arguments = tokens.list_cursors().into_iter().filter_map(Cursor::match_macro_invocation);
    let verbatim_ranges: Vec<_> =
        arguments.filter(|group| !group.text.starts_with('{')).map(Token::get_range).collect();

    let mut edits = Edits::default();
    for trivia in trivia::list_trivia(&tokens) {
        let range = trivia.range;
        let is_verbatim =
            verbatim_ranges.iter().any(|group| group.start < range.start && range.end < group.end);
        if range.is_empty() || is_verbatim || trivia.before.is_some_and(Token::is_doc_comment) {
            continue;
        }
        let starts_statement = match trivia.before {
            Some(before) => before.text.ends_with([';', '}']),
            None => trivia.sibling_count > MAX_INLINE_GROUP_TOKENS,
        };
        let separator = match (trivia.before, trivia.after) {
            (_, Some(_)) if starts_statement && source[range.clone()].contains('\n') => "\n",
            (Some(before), Some(after)) if !can_be_adjacent(before.text, after.text) => " ",
            _ => "",
        };
        edits.replace_range(range, separator);
    }
    Ok(edits.apply_to(source))
}

/// Whether two tokens are still lexed separately without white space between them.
fn can_be_adjacent(before: &str, after: &str) -> bool {
    let is_boundary = |first: char, second: char| {
        let is_operand = second.is_alphanumeric() || "\"$_".contains(second);
        "()[]{},;".contains(first) || ("+-*=<>&|^:".contains(first) && is_operand)
    };
    let (Some(last), Some(first)) = (before.chars().last(), after.chars().next()) else {
        return true;
    };
    let starts_unary_expression = matches!(before, "=" | "=>" | ":") && "&*!|".contains(first);
    is_boundary(last, first) || is_boundary(first, last) || starts_unary_expression
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_token_boundaries_and_macro_arguments() {
        let source = "fn f() {\n    let a = b & &c; // Note.\n    assert!(a < - 1);\n}";
        assert_eq!(minify_source(source).unwrap(), "fn f(){let a=b& &c;\nassert!(a < - 1);}");
    }
}
