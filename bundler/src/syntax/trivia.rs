//! Trivia: the white space and the ordinary comments between tokens. No literal is ever changed.

use super::{Edits, Token, TokenTree};
use crate::error::Result;
use std::ops::Range;

/// The trivia between two adjacent tokens. At the edge of a group, one of them is `None`.
pub struct Trivia<'t, 'a> {
    pub range: Range<usize>,
    pub before: Option<&'t Token<'a>>,
    pub after: Option<&'t Token<'a>>,
    /// The number of tokens in the enclosing group.
    pub sibling_count: usize,
}

/// Returns all trivia in source order, including empty ranges.
pub fn list_trivia<'t, 'a>(tokens: &'t TokenTree<'a>) -> Vec<Trivia<'t, 'a>> {
    fn visit_group<'t, 'a>(
        siblings: &'t [Token<'a>],
        interior: Range<usize>,
        list: &mut Vec<Trivia<'t, 'a>>,
    ) {
        let mut before: Option<&Token> = None;
        for after in siblings.iter().map(Some).chain([None]) {
            let start = before.map_or(interior.start, Token::get_end);
            let end = after.map_or(interior.end, |token| token.start);
            list.push(Trivia { range: start..end, before, after, sibling_count: siblings.len() });
            if let Some(group) = after.filter(|token| token.is_group()) {
                visit_group(&group.children, group.start + 1..group.get_end() - 1, list);
            }
            before = after;
        }
    }
    let mut list = Vec::new();
    visit_group(&tokens.roots, 0..tokens.source.len(), &mut list);
    list
}

/// Extends the range of an item over the line comments directly above it, and the one after it.
pub fn extend_over_comments(source: &str, trivia: &[Trivia], item: Range<usize>) -> Range<usize> {
    let is_comment = |line: &&str| line.trim_start().starts_with("//") && !line.contains("*/");
    let leading = &trivia[trivia.partition_point(|trivia| trivia.range.end < item.start)].range;
    let trailing = &trivia[trivia.partition_point(|trivia| trivia.range.start < item.end)].range;

    let mut start = item.start;
    // The first line of the leading trivia belongs to the previous token.
    let lines: Vec<_> = source[leading.clone()].split('\n').skip(1).collect();
    if let Some((indentation, earlier_lines)) = lines.split_last() {
        let comments = earlier_lines.iter().rev().copied().take_while(is_comment);
        start -= indentation.len() + comments.map(|line| line.len() + 1).sum::<usize>();
    }
    let trailing_comment = source[trailing.clone()].lines().next().filter(is_comment);
    start..item.end + trailing_comment.map_or_default(str::len)
}

/// Indents the module body `body` by one level, and encloses it in braces.
pub fn wrap_in_braces(body: &str) -> Result<String> {
    let source = format!("\n{}", body.trim());
    let mut edits = Edits::default();
    for trivia in list_trivia(&TokenTree::from_source(&source)?) {
        for (offset, _) in source[trivia.range.clone()].match_indices('\n') {
            let line_start = trivia.range.start + offset + 1;
            if !source[line_start..].starts_with('\n') {
                edits.insert_text(line_start, "    ");
            }
        }
    }
    Ok(format!("{{{}\n}}", edits.apply_to(&source)))
}

/// Leaves no blank line at the edge of a group, one after each module, and at most one elsewhere.
pub fn normalize_blank_lines(source: &str) -> Result<String> {
    let tokens = TokenTree::from_source(source)?;
    let module_names = tokens.list_cursors().into_iter().filter(|name| name.follows_token("mod"));
    let module_ends: Vec<_> =
        module_names.filter_map(|name| Some(name.get_next()?.get_end())).collect();

    let mut edits = Edits::default();
    for trivia in list_trivia(&tokens) {
        let all_lines: Vec<_> = source[trivia.range.clone()].split('\n').collect();
        let [first, inner_lines @ .., last] = &all_lines[..] else { continue };
        let mut lines: Vec<_> = inner_lines.iter().map(|line| line.trim_end()).collect();
        if module_ends.contains(&trivia.range.start) {
            lines.insert(0, "");
        }
        lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());
        if trivia.before.is_none() && lines.first() == Some(&"") {
            lines.remove(0);
        }
        if trivia.after.is_none() {
            lines.pop_if(|line| line.is_empty());
        }
        edits.replace_range(trivia.range, [&[*first], &lines[..], &[*last]].concat().join("\n"));
    }
    Ok(edits.apply_to(source))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indents_everything_but_string_literals() {
        let body = "// Note.\nconst A: &str = \"a\nb\";\n\nfn f() {}\n";
        let expected = "{\n    // Note.\n    const A: &str = \"a\nb\";\n\n    fn f() {}\n}";
        assert_eq!(wrap_in_braces(body).unwrap(), expected);
    }

    #[test]
    fn normalizes_blank_lines_outside_string_literals() {
        let source = "mod a {\n\n    fn f() {}\n\n\n    // Note.\n    fn g() {}\n\n}\nconst A: &str = \"\n\n\n\";";
        let expected = "mod a {\n    fn f() {}\n\n    // Note.\n    fn g() {}\n}\n\nconst A: &str = \"\n\n\n\";";
        assert_eq!(normalize_blank_lines(source).unwrap(), expected);
    }
}
