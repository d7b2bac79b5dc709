//! The comparators of an actual output with the expected output.
//!
//! Both files are streamed, because the judge's own memory counts towards the next program's peak.

mod lines;
mod tokens;

use crate::fs::open_file;
use anyhow::{Result, ensure};
use std::io::{BufRead, BufReader};
use std::path::Path;

const BUFFER_BYTES: usize = 1 << 16;
const END_OF_OUTPUT: &str = "<end of output>";

/// Describes the first mismatch, if any. With a `tolerance`, tokens are compared instead of lines.
pub fn compare_files(
    expected_path: &Path,
    actual_path: &Path,
    tolerance: Option<f64>,
) -> Result<Option<String>> {
    let mut expected = BufReader::with_capacity(BUFFER_BYTES, open_file(expected_path)?);
    let actual = BufReader::with_capacity(BUFFER_BYTES, open_file(actual_path)?);
    let prefix = expected.fill_buf()?;
    let is_utf16 = prefix.starts_with(b"\xff\xfe") || prefix.starts_with(b"\xfe\xff");
    ensure!(!is_utf16, "{} is UTF-16: save it as UTF-8", expected_path.display());
    if prefix.starts_with("\u{feff}".as_bytes()) {
        expected.consume('\u{feff}'.len_utf8());
    }
    Ok(match tolerance {
        Some(tolerance) => tokens::compare_tokens(expected, actual, tolerance)?,
        None => lines::compare_lines(expected, actual)?,
    })
}

fn format_mismatch(location: &str, expected: &str, actual: &str) -> String {
    format!("{location}\nexpected: {expected}\nfound:    {actual}")
}

/// Returns one string per character of `bytes`, with invisible characters escaped.
fn escape_characters(bytes: &[u8]) -> Vec<String> {
    let mut characters = Vec::new();
    for chunk in bytes.utf8_chunks() {
        characters.extend(chunk.valid().chars().map(|character| match character {
            ' ' => "·".to_owned(),
            '"' | '\'' | '\\' => character.to_string(),
            _ => character.escape_debug().to_string(),
        }));
        characters.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    characters
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compare_bytes(
        expected: &[u8],
        actual: &[u8],
        tolerance: Option<f64>,
    ) -> Result<Option<String>> {
        let directory = tempfile::tempdir()?;
        let [expected_path, actual_path] =
            ["1.out", "stdout"].map(|name| directory.path().join(name));
        std::fs::write(&expected_path, expected)?;
        std::fs::write(&actual_path, actual)?;
        compare_files(&expected_path, &actual_path, tolerance)
    }

    #[test]
    fn skips_byte_order_mark_of_expected_output_only() {
        let with_mark = "\u{feff}1\n".as_bytes();
        for tolerance in [None, Some(0.0)] {
            assert_eq!(compare_bytes(with_mark, b"1\n", tolerance).unwrap(), None);
            assert!(compare_bytes(b"1\n", with_mark, tolerance).unwrap().is_some());
        }
    }

    #[test]
    fn rejects_utf16_expected_output() {
        for expected in [b"\xff\xfe1\0", b"\xfe\xff\x001"] {
            let error = compare_bytes(expected, b"1", None).unwrap_err();
            assert!(error.to_string().ends_with("1.out is UTF-16: save it as UTF-8"));
        }
    }
}
