//! An array literal from a program or from JSON: nested arrays, a flat array, or an array of strings.

use super::declaration::Declaration;
use crate::parse::grid_builder::{GridBuilder, Syntax};
use crate::parse::header::Header;
use crate::parse::source::Span;
use anyhow::{Result, bail, ensure};
use memchr::{memchr, memchr2, memchr3, memmem};

const OPENING_BRACKETS: &[u8] = b"[{(";
const CONSTRUCTORS: [&[u8]; 3] = [b"np.array(", b"numpy.array(", b"array("];

/// Returns `false`, without a change to `grid`, if the source is not an array literal.
pub fn try_parse_rows(header: &Header, grid: &mut GridBuilder) -> Result<bool> {
    let Some((offset, declaration)) = find_literal(&grid.source.bytes, header.body_offset) else {
        return Ok(false);
    };
    grid.syntax = Syntax::ArrayLiteral;
    let row_length = declaration.size.column_count;
    let mut parser = Parser { offset, grid, cell_depth: None, row_length, has_strings: false };
    if parser.skip_object_key() {
        parser.parse_only_member()?;
    } else {
        parser.parse_top_level()?;
    }

    let Parser { cell_depth, has_strings, .. } = parser;
    if has_strings {
        declaration.ensure_matches_strings(grid)?;
    } else {
        declaration.ensure_matches_cells(grid, cell_depth == Some(2))?;
        let is_one_flat_line = cell_depth == Some(1) && grid.row_count == 1;
        ensure!(
            !is_one_flat_line || row_length.or(header.size.column_count).is_some(),
            "a flat list on one line has no shape: put `maze[ROWS][COLUMNS] =` before it"
        );
    }
    Ok(true)
}

/// Returns the first offset from `offset` on that is not white space or a C or Python comment.
fn skip_trivia(bytes: &[u8], mut offset: usize) -> usize {
    loop {
        let rest = &bytes[offset..];
        offset += match rest {
            [first, ..] if first.is_ascii_whitespace() => 1,
            // This `#` is an unquoted wall.
            [b'#', tail @ ..] if let [b',' | b']' | b'}', ..] = tail.trim_ascii_start() => {
                return offset;
            }
            [b'#', ..] | [b'/', b'/', ..] => memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
            [b'/', b'*', ..] => memmem::find(rest, b"*/").map_or(rest.len(), |end| end + 2),
            _ => return offset,
        };
    }
}

/// Returns the offset of the literal's first bracket, and the declaration before it.
fn find_literal(bytes: &[u8], start: usize) -> Option<(usize, Declaration)> {
    let mut offset = skip_trivia(bytes, start);
    let mut declaration = Declaration::default();
    if let rest @ [b'A'..=b'Z' | b'a'..=b'z' | b'_', ..] = &bytes[offset..]
        && let Some(end) = memchr3(b'=', b'\n', b'\r', rest).filter(|&end| rest[end] == b'=')
    {
        declaration = Declaration::parse(&rest[..end]);
        offset = skip_trivia(bytes, offset + end + 1);
    }
    if bytes[offset..].starts_with(b"new ") {
        offset += memchr(b'{', &bytes[offset..])?;
    } else if let Some(call) = CONSTRUCTORS.iter().find(|call| bytes[offset..].starts_with(call)) {
        offset = skip_trivia(bytes, offset + call.len());
    }
    OPENING_BRACKETS.contains(bytes.get(offset)?).then_some((offset, declaration))
}

/// A recursive-descent parser.
struct Parser<'a, 'b> {
    offset: usize,
    grid: &'b mut GridBuilder<'a>,
    /// The number of arrays around a cell.
    cell_depth: Option<usize>,
    /// The declared column count, at which a flat array is split.
    row_length: Option<usize>,
    has_strings: bool,
}

impl<'a> Parser<'a, '_> {
    fn get_rest(&self) -> &'a [u8] {
        &self.grid.source.bytes[self.offset..]
    }

    /// Skips `length` bytes, and the trivia after them. Returns the rest of the source.
    #[inline(always)]
    fn skip_bytes(&mut self, length: usize) -> &'a [u8] {
        self.offset = skip_trivia(&self.grid.source.bytes, self.offset + length);
        self.get_rest()
    }

    /// Unless `condition` holds, returns `message` as an error at the current location.
    #[inline(always)]
    fn require(&self, condition: bool, message: &str) -> Result<()> {
        ensure!(condition, "{}: {message}", self.grid.source.format_location(self.offset));
        Ok(())
    }

    /// If a JSON object begins here, skips to the value of its first member and returns `true`.
    fn skip_object_key(&mut self) -> bool {
        let start = self.offset;
        if let [b'{', ..] = self.get_rest()
            && let [quote @ (b'"' | b'\''), tail @ ..] = self.skip_bytes(1)
            && let Some(length) = memchr(*quote, tail)
            && let [b':', ..] = self.skip_bytes(length + 2)
        {
            self.skip_bytes(1);
        } else {
            self.offset = start;
        }
        self.offset != start
    }

    fn parse_only_member(&mut self) -> Result<()> {
        let message = "an object must have the matrix as its only member: pass the matrix alone, and give endpoints as --from and --to";
        self.require(self.get_rest().starts_with(b"["), message)?;
        self.parse_array(1)?;
        let is_last = self.skip_bytes(0).starts_with(b"}") && self.skip_bytes(1).is_empty();
        self.require(is_last, message)
    }

    /// Parses one array, or one for each row, and the rest of the statement.
    fn parse_top_level(&mut self) -> Result<()> {
        loop {
            self.parse_array(1)?;
            // A constructor call may end in arguments, such as `, dtype=int)`.
            let arguments = self.get_rest().split(|byte| b"[{(\n\r".contains(byte)).next();
            self.skip_bytes(memchr(b')', arguments.unwrap_or_default()).map_or(0, |end| end + 1));
            while matches!(self.get_rest(), [b',' | b';' | b')', ..]) {
                self.skip_bytes(1);
            }
            let Some(&next) = self.get_rest().first() else { return Ok(()) };
            if !OPENING_BRACKETS.contains(&next) || self.cell_depth != Some(1) {
                let symbol = self.grid.symbols.quote_symbol(next);
                return self.require(false, &format!("unexpected {symbol} after the maze"));
            }
        }
    }

    fn parse_array(&mut self, depth: usize) -> Result<()> {
        let closing_bracket = match self.get_rest()[0] {
            b'[' => ']',
            b'{' => '}',
            _ => ')',
        };
        let previous_cell_count = self.grid.cells.len();
        let mut follows_element = false;
        self.offset += 1;
        loop {
            let trivia_offset = self.offset;
            self.skip_bytes(0);
            let trivia = &self.grid.source.bytes[trivia_offset..self.offset];
            if depth == 1
                && self.row_length.is_none()
                && trivia.iter().any(|byte| b"\n\r".contains(byte))
            {
                self.grid.finish_row(trivia_offset)?;
            }
            let Some(&next) = self.get_rest().first() else {
                bail!("expected {closing_bracket:?}, found the end of the input");
            };
            match char::from(next) {
                symbol if symbol == closing_bracket => break,
                ',' | ';' => {
                    self.require(follows_element, "this cell is empty")?;
                    self.offset += 1;
                }
                '[' | '{' | '(' if depth == 1 && self.cell_depth != Some(1) => {
                    self.parse_array(2)?
                }
                symbol if "[]{}()".contains(symbol) => {
                    self.require(false, &format!("unexpected {symbol:?}"))?
                }
                _ => self.parse_element(depth)?,
            }
            follows_element = !b",;".contains(&next);
        }
        let has_cells = self.grid.cells.len() > previous_cell_count;
        self.require(depth == 1 || has_cells, "this row has no cells")?;
        self.offset += 1;
        self.grid.finish_row(self.offset - 1)
    }

    /// Parses a cell, or a string that is a row.
    fn parse_element(&mut self, depth: usize) -> Result<()> {
        let cell_depth = *self.cell_depth.get_or_insert(depth);
        self.require(depth == cell_depth, "this cell is not in a list like the others")?;
        let (offset, rest) = (self.offset, self.get_rest());
        let mut is_row = false;
        if let [quote @ (b'"' | b'\''), tail @ ..] = rest {
            let length = memchr3(*quote, b'\n', b'\r', tail).unwrap_or(tail.len());
            self.require(tail.get(length) == Some(quote), "this string is not terminated")?;
            self.require(length > 0, "this cell is empty")?;
            is_row = length > 1;
            let is_first = self.grid.get_current_row_length() == 0;
            self.require(!is_row || is_first, "a string in a row must be one symbol")?;
            for (index, bytes) in tail[..length].chunks(1).enumerate() {
                self.grid.push_token(Span { offset: offset + 1 + index, bytes })?;
            }
            self.offset += length + 2;
        } else {
            let is_in_token =
                |byte: &&u8| !byte.is_ascii_whitespace() && !b",;[]{}()/#".contains(byte);
            let length = 1 + rest[1..].iter().take_while(is_in_token).count();
            self.grid.push_token(Span { offset, bytes: &rest[..length] })?;
            self.offset += length;
        }
        self.has_strings |= is_row;
        if is_row || (depth == 1 && Some(self.grid.get_current_row_length()) == self.row_length) {
            self.grid.finish_row(offset)?;
        }
        Ok(())
    }
}
