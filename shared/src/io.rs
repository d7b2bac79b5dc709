//! Checked standard input and output for a solution. `docs/solutions.md` has the rules.

use proconio::source::Source;
use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::{fmt, process};

const MAX_LINE_LENGTH: u64 = 16 << 20;

// These are global because proconio passes a reader nothing but a generic `Source`.
thread_local! {
    /// The one-based number of the current input line, or 0 outside `run`.
    static LINE_NUMBER: Cell<usize> = Cell::new(0);
    static STDOUT_BUFFER: RefCell<BufWriter<io::Stdout>> =
        RefCell::new(BufWriter::with_capacity(1 << 16, io::stdout()));
}

/// Calls `solve` with stdin and stdout. Bad input, including a line over 16 MiB, ends the program
/// with one line on stderr and exit status 2.
pub fn run(solve: impl FnOnce(&mut Input, &Output)) {
    add_to_line_number(1);
    let mut input = Input { stdin: BufReader::new(io::stdin()), line: String::new(), offset: 0 };
    solve(&mut input, &Output { is_buffered: false });
    with_stdout(Write::flush);
}

/// Writes `message` as a line on stderr, ignoring errors.
pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{}", message);
}

/// Flushes stdout, writes `message` on stderr, and exits with status 2.
pub fn refuse(message: &str) -> ! {
    with_stdout(Write::flush);
    note(&format!("error: {}", message));
    process::exit(2)
}

/// Rejects `token`, which was read instead of `expected`. `None` is the end of the input.
pub(crate) fn reject_token(expected: &str, token: Option<&str>) -> ! {
    let actual = match token {
        Some(token) if token.chars().count() > 30 => format!("{:?}...", format!("{:.30}", token)),
        Some(token) => format!("{:?}", token),
        None => "the end of the input".to_string(),
    };
    refuse(&prefix_line_number(&format!("expected {}, found {}", expected, actual)))
}

fn add_to_line_number(line_count: usize) {
    LINE_NUMBER.with(|number| number.set(number.get() + line_count));
}

fn prefix_line_number(message: &str) -> String {
    match LINE_NUMBER.with(Cell::get) {
        0 => message.to_string(),
        number => format!("line {}: {}", number, message),
    }
}

/// A token source for `input! { from source, … }`. It reads no more lines than it needs.
pub struct Input {
    stdin: BufReader<io::Stdin>,
    line: String,
    /// The byte offset of the unread part of `line`.
    offset: usize,
}

impl Input {
    /// Ends the input, and rejects a token that is already buffered. `expected` is for the message.
    pub fn expect_end(&mut self, expected: &str) {
        if self.has_buffered_token() {
            reject_token(expected, self.next_token());
        }
    }

    /// Ends the input, and writes a note on stderr if a token is already buffered.
    pub fn note_leftovers(&mut self) {
        if self.has_buffered_token() {
            note(&format!("note: {}", prefix_line_number("leftover input ignored")));
        }
    }

    /// Advances to the next token without blocking. Returns whether there is one.
    fn has_buffered_token(&mut self) -> bool {
        self.line += &String::from_utf8_lossy(self.stdin.buffer());
        let previous_offset = self.offset;
        let has_token = self.skip_separators();
        add_to_line_number(self.line[previous_offset..self.offset].matches('\n').count());
        has_token
    }

    /// Advances to the next token of `line`. Returns whether there is one.
    fn skip_separators(&mut self) -> bool {
        let unread = self.line[self.offset..].trim_start_matches(is_separator);
        self.offset = self.line.len() - unread.len();
        !unread.is_empty()
    }

    /// Replaces `line` with the next line. Returns whether there is one.
    fn read_line(&mut self) -> bool {
        // An interactive user must see the output before the read blocks.
        if !self.stdin.buffer().contains(&b'\n') {
            with_stdout(Write::flush);
        }
        add_to_line_number(self.line.ends_with('\n') as usize);
        self.line.clear();
        self.offset = 0;
        let mut reader = self.stdin.by_ref().take(MAX_LINE_LENGTH + 1);
        let message = match reader.read_line(&mut self.line) {
            _ if reader.limit() == 0 && !self.line.ends_with('\n') => "longer than 16 MiB".into(),
            Ok(length) => return length > 0,
            Err(error) if error.kind() == ErrorKind::InvalidData => "the text is not UTF-8".into(),
            Err(error) => format!("cannot read the input: {}", error),
        };
        refuse(&prefix_line_number(&message))
    }
}

/// Returns whether `symbol` is white space, a byte-order mark or Ctrl-Z.
fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '\u{feff}' || symbol == '\u{1a}'
}

impl Source<io::Empty> for Input {
    fn next_token(&mut self) -> Option<&str> {
        if self.is_empty() {
            return None;
        }
        let token = self.line[self.offset..].split(is_separator).next()?;
        self.offset += token.len();
        Some(token)
    }

    fn is_empty(&mut self) -> bool {
        while !self.skip_separators() {
            if !self.read_line() {
                return true;
            }
        }
        false
    }
}

/// Standard output for `write!` and `writeln!`, which need no `unwrap`. A closed pipe ends the
/// program with status 0, and any other error with a message and status 1.
///
/// It is line-buffered, as `println!` is, and the two keep their order.
pub struct Output {
    is_buffered: bool,
}

impl Output {
    /// Returns an output that is flushed when 64 KiB are pending, before a read blocks, and when
    /// [`run`] ends. A `println!` can overtake it. Use it on the thread that called [`run`].
    pub fn buffered(&self) -> Output {
        Output { is_buffered: true }
    }

    /// Writes `bytes` unchanged.
    #[inline]
    pub fn write(&self, bytes: &[u8]) {
        with_stdout(|stdout| {
            if self.is_buffered {
                return stdout.write_all(bytes);
            }
            if !stdout.buffer().is_empty() {
                stdout.flush()?;
            }
            stdout.get_mut().write_all(bytes)
        });
    }

    /// Writes formatted text. `write!` and `writeln!` call this.
    pub fn write_fmt(&self, arguments: fmt::Arguments) {
        self.write(arguments.to_string().as_bytes());
    }
}

/// Applies `operation` to the stdout buffer, and exits if it fails.
fn with_stdout(operation: impl FnOnce(&mut BufWriter<io::Stdout>) -> io::Result<()>) {
    if let Err(error) = STDOUT_BUFFER.with(|stdout| operation(&mut stdout.borrow_mut())) {
        if error.kind() == ErrorKind::BrokenPipe {
            process::exit(0);
        }
        note(&format!("error: cannot write the output: {}", error));
        process::exit(1);
    }
}
