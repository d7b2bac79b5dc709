//! The comparator for floating-point output: it compares tokens, and numbers within a tolerance.

use super::{END_OF_OUTPUT, escape_characters, format_mismatch};
use std::io::{self, BufRead};

const MAX_EXCERPT_BYTES: usize = 60;

/// Describes the first mismatch, if any. `tolerance` bounds the absolute or the relative error.
pub fn compare_tokens(
    expected: impl BufRead,
    actual: impl BufRead,
    tolerance: f64,
) -> io::Result<Option<String>> {
    let mut expected_tokens = Tokenizer::new(expected);
    let mut actual_tokens = Tokenizer::new(actual);
    loop {
        match (expected_tokens.read_token()?, actual_tokens.read_token()?) {
            ([], []) => return Ok(None),
            (expected, actual) if matches_token(expected, actual, tolerance) => {}
            (expected, actual) => {
                let [expected, actual] = [expected, actual].map(format_token);
                let line_number = actual_tokens.line_number;
                let location = format!("line {line_number}, with a tolerance of {tolerance:e}");
                return Ok(Some(format_mismatch(&location, &expected, &actual)));
            }
        }
    }
}

fn format_token(token: &[u8]) -> String {
    match token {
        [] => END_OF_OUTPUT.to_owned(),
        _ => escape_characters(&token[..token.len().min(MAX_EXCERPT_BYTES)]).concat(),
    }
}

fn matches_token(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    if expected == actual {
        return true;
    }
    // Two large integers can differ and still round to the same `f64`.
    let is_integer = |token: &[u8]| token.iter().all(|byte| byte.is_ascii_digit() || *byte == b'-');
    if tolerance == 0.0 && is_integer(expected) && is_integer(actual) {
        return false;
    }
    let parse_finite =
        |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|number| number.is_finite());
    parse_finite(expected).zip(parse_finite(actual)).is_some_and(|(expected, actual)| {
        // Parsing rounds, which must not reject an error of exactly `tolerance`.
        (expected - actual).abs() <= (tolerance + 4.0 * f64::EPSILON) * expected.abs().max(1.0)
    })
}

struct Tokenizer<R> {
    reader: R,
    line_number: usize,
    line: Vec<u8>,
    /// The offset in `line` of the first unread byte.
    offset: usize,
}

impl<R: BufRead> Tokenizer<R> {
    fn new(reader: R) -> Self {
        Self { reader, line_number: 0, line: Vec::new(), offset: 0 }
    }

    /// Returns the next token, which is empty at the end of the file.
    fn read_token(&mut self) -> io::Result<&[u8]> {
        while self.line[self.offset..].trim_ascii_start().is_empty() {
            self.line.clear();
            self.offset = 0;
            self.line_number += 1;
            if self.reader.read_until(b'\n', &mut self.line)? == 0 {
                break;
            }
        }
        let rest = self.line[self.offset..].trim_ascii_start();
        let length = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
        self.offset = self.line.len() - rest.len() + length;
        Ok(&rest[..length])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_accepted(expected: &str, actual: &str, tolerance: f64) -> bool {
        compare_tokens(expected.as_bytes(), actual.as_bytes(), tolerance).unwrap().is_none()
    }

    #[test]
    fn accepts_absolute_or_relative_error_up_to_tolerance() {
        assert!(is_accepted("0.5 2000000 -0", "0.500001 2000001 1e-7", 1e-6));
        assert!(!is_accepted("0.5", "0.5000011", 1e-6));
        assert!(!is_accepted("2000000", "2000003", 1e-6));
        assert!(!is_accepted("inf", "1e300", 1e-6));
    }

    #[test]
    fn ignores_amount_of_white_space() {
        assert!(is_accepted("1 2 Yes\r\n", "1  2.0\n\nYes", 0.0));
    }

    #[test]
    fn compares_text_case_sensitively() {
        assert!(!is_accepted("0.5 Yes", "0.5 yes", 1e-6));
    }

    #[test]
    fn compares_non_finite_numbers_as_text() {
        assert!(is_accepted("nan inf NaN", "nan inf NaN", 1e-6));
        assert!(!is_accepted("nan", "NaN", 1e-6));
        assert!(!is_accepted("1", "nan", 1e-6));
    }

    #[test]
    fn rejects_different_token_count() {
        assert!(!is_accepted("1 2", "1", 1e-6));
        assert!(!is_accepted("1", "1 2", 1e-6));
    }

    #[test]
    fn compares_integers_exactly_at_zero_tolerance() {
        assert!(!is_accepted("999999999999999998", "999999999999999999", 0.0));
    }
}
