//! A batch of text replacements, addressed by byte offsets into the original text.

use std::cmp::Reverse;
use std::ops::Range;

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace_range(&mut self, range: Range<usize>, replacement: impl Into<String>) {
        self.0.push((range, replacement.into()));
    }

    pub fn insert_text(&mut self, offset: usize, text: impl Into<String>) {
        self.replace_range(offset..offset, text);
    }

    /// Removes `range`, and its lines if they are otherwise blank.
    pub fn remove_range(&mut self, range: Range<usize>) {
        self.replace_range(range, "");
    }

    /// Returns the edited `text`. An edit that is nested in another is dropped.
    pub fn apply_to(mut self, text: &str) -> String {
        // At one offset, the insertions come first, and then the longest replacement.
        self.0.sort_by_key(|(range, _)| (range.start, !range.is_empty(), Reverse(range.end)));
        let mut result = String::new();
        let mut offset = 0;
        for (range, replacement) in self.0 {
            if range.start < offset {
                continue;
            }
            result += &text[offset..range.start];
            result += &replacement;
            offset = range.end;

            let before = result.trim_end_matches([' ', '\t']);
            let after = text[offset..].trim_start_matches([' ', '\t']);
            if replacement.is_empty() && after.starts_with('\n') {
                let is_whole_line = before.is_empty() || before.ends_with('\n');
                offset = text.len() - after.len() + usize::from(is_whole_line);
                result.truncate(before.len());
            }
        }
        result + &text[offset..]
    }
}
