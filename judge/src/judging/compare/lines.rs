//! Luogu's comparator: it ignores spaces and CR at the end of a line, and trailing blank lines.

use super::{END_OF_OUTPUT, escape_characters, format_mismatch};
use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::ops::Range;

/// The number of characters that are shown on each side of a mismatch.
const CONTEXT_LENGTH: usize = 30;

/// Describes the first mismatch after the current positions of the two readers, if any.
pub fn compare_lines(
    expected: impl BufRead + Seek,
    actual: impl BufRead + Seek,
) -> io::Result<Option<String>> {
    let mut expected = Scanner::new(expected)?;
    let mut actual = Scanner::new(actual)?;
    loop {
        let length =
            get_common_prefix_length(expected.reader.fill_buf()?, actual.reader.fill_buf()?);
        expected.consume_bytes(length);
        actual.consume_bytes(length);
        if length > 0 {
            continue;
        }
        let (expected_offset, actual_offset) = (expected.offset, actual.offset);
        match (expected.skip_line_end()?, actual.skip_line_end()?) {
            (Lookahead::EndOfFile, Lookahead::EndOfFile) => return Ok(None),
            (Lookahead::Text, _) | (_, Lookahead::Text) => {
                let expected = expected.read_context(expected_offset)?;
                let actual = actual.read_context(actual_offset)?;
                // A file that has ended has the smaller position.
                let (line, column) = expected.position.max(actual.position);
                let location = format!("line {line}, column {column}");
                return Ok(Some(format_mismatch(&location, &expected.excerpt, &actual.excerpt)));
            }
            _ => {}
        }
    }
}

fn get_common_prefix_length(left: &[u8], right: &[u8]) -> usize {
    let length = left.len().min(right.len());
    // The slices are nearly always equal, and `memcmp` is much faster than the loop.
    if left[..length] == right[..length] {
        return length;
    }
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}

/// What follows a run of spaces and CRs.
enum Lookahead {
    Text,
    Newline,
    EndOfFile,
}

struct MismatchContext {
    /// The one-based line and column.
    position: (u64, usize),
    excerpt: String,
}

struct Scanner<R> {
    reader: R,
    /// The byte offset at which the text begins, after any byte-order mark.
    start_offset: u64,
    offset: u64,
}

impl<R: BufRead + Seek> Scanner<R> {
    fn new(mut reader: R) -> io::Result<Self> {
        let start_offset = reader.stream_position()?;
        Ok(Self { reader, start_offset, offset: start_offset })
    }

    fn consume_bytes(&mut self, count: usize) {
        self.reader.consume(count);
        self.offset += count as u64;
    }

    /// Consumes spaces, CRs and at most one LF.
    fn skip_line_end(&mut self) -> io::Result<Lookahead> {
        loop {
            match self.reader.fill_buf()?.first() {
                Some(b' ' | b'\r') => self.consume_bytes(1),
                Some(b'\n') => {
                    self.consume_bytes(1);
                    return Ok(Lookahead::Newline);
                }
                Some(_) => return Ok(Lookahead::Text),
                None => return Ok(Lookahead::EndOfFile),
            }
        }
    }

    /// Returns the number and the start offset of the line that contains `offset`.
    fn locate_line(&mut self, offset: u64) -> io::Result<(u64, u64)> {
        let mut line_number = 1;
        let mut line_start = self.start_offset;
        self.reader.seek(SeekFrom::Start(self.start_offset))?;
        for (byte_offset, byte) in (self.start_offset..offset).zip(self.reader.by_ref().bytes()) {
            if byte? == b'\n' {
                line_number += 1;
                line_start = byte_offset + 1;
            }
        }
        Ok((line_number, line_start))
    }

    fn count_characters(&mut self, range: Range<u64>) -> io::Result<usize> {
        self.reader.seek(SeekFrom::Start(range.start))?;
        let mut bytes = self.reader.by_ref().take(range.end - range.start).bytes();
        bytes.try_fold(0, |count, byte| Ok(count + usize::from(!is_continuation_byte(byte?))))
    }

    fn read_context(mut self, offset: u64) -> io::Result<MismatchContext> {
        let (line_number, line_start) = self.locate_line(offset)?;
        let mut column = self.count_characters(line_start..offset)? + 1;
        let context_bytes = (char::MAX_LEN_UTF8 * (CONTEXT_LENGTH + 2)) as u64;
        let window_start = line_start.max(offset.saturating_sub(context_bytes));
        self.reader.seek(SeekFrom::Start(window_start))?;
        let mut window = Vec::new();
        self.reader.take(2 * context_bytes).read_until(b'\n', &mut window)?;

        let mut split_index = (offset - window_start) as usize;
        if split_index > 0 && window.get(split_index).copied().is_some_and(is_continuation_byte) {
            let character_start =
                window[..split_index].iter().rposition(|&byte| !is_continuation_byte(byte));
            split_index = character_start.unwrap_or(0);
            column -= 1;
        }
        let before = escape_characters(&window[..split_index]);
        let after = escape_characters(&window[split_index..]);
        let prefix = if before.len() > CONTEXT_LENGTH { "…" } else { "" };
        let suffix = match after.len() {
            0 => END_OF_OUTPUT,
            1..=CONTEXT_LENGTH => "",
            _ => "…",
        };
        let before = before[before.len().saturating_sub(CONTEXT_LENGTH)..].concat();
        let after = after[..after.len().min(CONTEXT_LENGTH)].concat();
        let excerpt = format!("{prefix}{before}{after}{suffix}");
        Ok(MismatchContext { position: (line_number, column), excerpt })
    }
}

fn is_continuation_byte(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The small buffers put a buffer boundary inside nearly every line.
    fn compare_text(expected: &str, actual: &str) -> Option<String> {
        let open = |text, capacity| io::BufReader::with_capacity(capacity, io::Cursor::new(text));
        compare_lines(open(expected, 3), open(actual, 5)).unwrap()
    }

    #[test]
    fn ignores_trailing_spaces_and_blank_lines() {
        for (expected, actual) in
            [("1 2\n3\n", "1 2  \r\n3\r\n"), ("1 \r\n\n\n", "1"), ("1", "1\n \n\n"), ("\n", "")]
        {
            assert_eq!(compare_text(expected, actual), None, "{actual:?}");
        }
    }

    #[test]
    fn reports_position_of_first_mismatch() {
        for (expected, actual, location) in [
            ("1\n", " 1\n", "line 1, column 1\n"),
            ("1 2\n", "1  2\n", "line 1, column 3\n"),
            ("1\n2\n", "1\n\n2\n", "line 2, column 1\n"),
            ("1\n2\n", "2\n1\n", "line 1, column 1\n"),
            ("1", "1\n2\n", "line 2, column 1\n"),
            ("迷官\n", "迷宫\n", "line 1, column 2\nexpected: 迷官"),
        ] {
            assert!(compare_text(expected, actual).unwrap().starts_with(location), "{actual:?}");
        }
    }

    #[test]
    fn escapes_invisible_characters() {
        for (actual, excerpt) in
            [(" 1\n", "·1\\n"), ("1\t\n", "1\\t\\n"), ("1\u{a0}", "1\\u{a0}"), ("", END_OF_OUTPUT)]
        {
            let mismatch = compare_text("1\n", actual).unwrap();
            assert!(
                mismatch.ends_with(&format!("expected: 1\\n\nfound:    {excerpt}")),
                "{mismatch}"
            );
        }
    }

    #[test]
    fn truncates_context_of_long_line() {
        let (padding, context) = ("x".repeat(100_000), "x".repeat(CONTEXT_LENGTH));
        let mismatch =
            compare_text(&format!("{padding}b{padding}"), &format!("{padding}a{padding}")).unwrap();
        let expected = format!("line 1, column 100001\nexpected: …{context}b{}…\n", &context[1..]);
        assert!(mismatch.starts_with(&expected), "{mismatch}");
    }
}
