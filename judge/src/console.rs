//! Writes to stdout and stderr without panicking.

use anyhow::{Context, Result};
use std::fmt::{self, Display};
use std::io::Write;

const MAX_LINE_LENGTH: usize = 500;

/// A write to stdout has failed, so no further result can be reported.
#[derive(Debug)]
pub struct StdoutError;

impl Display for StdoutError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("cannot write to stdout")
    }
}

/// Prints a line on stdout. ANSI escape codes are stripped unless stdout is a terminal.
pub fn print_line(line: impl Display) -> Result<()> {
    writeln!(anstream::stdout(), "{line}").context(StdoutError)
}

/// Prints `bytes` on stdout verbatim.
pub fn print_bytes(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = std::io::stdout();
    stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()).context(StdoutError)
}

/// Prints a line on stderr, and ignores a write error.
pub fn print_diagnostic(line: impl Display) {
    _ = writeln!(anstream::stderr(), "{line}");
}

/// Returns `text` as one bounded line, without control characters or bidirectional overrides.
pub fn sanitize_line(text: &str) -> String {
    let is_unsafe = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let truncated: String = text.chars().take(MAX_LINE_LENGTH).collect();
    truncated.replace(is_unsafe, " ").trim().to_owned()
}
