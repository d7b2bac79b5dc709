//! Accessors for rustc's JSON diagnostics.

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::ops::Range;

pub trait DiagnosticExt {
    /// Returns the error code, such as `E0599`, or the name of the lint.
    fn get_code(&self) -> &str;

    /// Returns the whole diagnostic as a user reads it.
    fn get_rendered(&self) -> &str;

    fn is_error(&self) -> bool;

    /// Returns the name of the lint that has caused this diagnostic, if any.
    fn get_lint(&self) -> Option<&str> {
        Some(self.get_code()).filter(|code| code.starts_with(char::is_lowercase))
    }

    /// Returns the start of each primary span. In a macro, that is the outermost invocation.
    fn iter_offsets(&self) -> impl Iterator<Item = usize>;

    fn get_offset(&self) -> Option<usize> {
        self.iter_offsets().next()
    }

    /// Returns the first line of the code in the primary span.
    fn get_highlighted_text(&self) -> String;

    /// Whether `name` is one of the identifiers of the highlighted text.
    fn highlights_identifier(&self, name: &str) -> bool {
        let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
        self.get_highlighted_text().split(is_separator).any(|identifier| identifier == name)
    }

    /// Returns the replacements of the first suggestion.
    fn list_suggested_edits(&self) -> Vec<(Range<usize>, &str)>;
}

impl DiagnosticExt for Diagnostic {
    fn get_code(&self) -> &str {
        self.code.as_ref().map_or_default(|code| code.code.as_str())
    }

    fn get_rendered(&self) -> &str {
        self.rendered.as_deref().unwrap_or(&self.message).trim_end()
    }

    fn is_error(&self) -> bool {
        self.level == DiagnosticLevel::Error
    }

    fn iter_offsets(&self) -> impl Iterator<Item = usize> {
        self.spans.iter().filter(|span| span.is_primary).filter_map(|span| {
            let call_sites =
                std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span));
            Some(call_sites.last()?.byte_start as usize)
        })
    }

    fn get_highlighted_text(&self) -> String {
        let primary_span = self.spans.iter().find(|span| span.is_primary);
        // The two columns count characters from 1.
        primary_span.and_then(|span| span.text.first()).map_or_default(|line| {
            line.text.chars().take(line.highlight_end - 1).skip(line.highlight_start - 1).collect()
        })
    }

    fn list_suggested_edits(&self) -> Vec<(Range<usize>, &str)> {
        fn convert_span(span: &DiagnosticSpan) -> Option<(Range<usize>, &str)> {
            let range = span.byte_start as usize..span.byte_end as usize;
            Some((range, span.suggested_replacement.as_deref()?))
        }
        let mut suggestions = (self.children.iter())
            .map(|child| child.spans.iter().filter_map(convert_span).collect::<Vec<_>>());
        suggestions.find(|edits| !edits.is_empty()).unwrap_or_default()
    }
}
