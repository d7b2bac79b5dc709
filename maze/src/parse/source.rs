//! The decoded input, with one byte per character, so that a column is a difference of offsets.

use super::options::Limits;
use super::symbol_table::SymbolTable;
use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::Read;

/// The separators and quotes that can surround a cell.
pub const DELIMITERS: &[u8] = b" ,;\t\"'";
/// The allowance for comments, in addition to `Limits::max_text_bytes`.
const COMMENT_BYTES: usize = 1 << 16;
const CTRL_Z: u8 = 0x1a;

pub struct Source {
    pub bytes: Vec<u8>,
    pub symbols: SymbolTable,
}

/// A slice of the source, and its byte offset.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub offset: usize,
    pub bytes: &'a [u8],
}

impl Span<'_> {
    pub fn trim_end(self, set: &[u8]) -> Self {
        let last = self.bytes.iter().rposition(|byte| !set.contains(byte));
        Self { bytes: &self.bytes[..last.map_or(0, |last| last + 1)], ..self }
    }

    pub fn trim(self, set: &[u8]) -> Self {
        let indent = self.bytes.iter().take_while(|byte| set.contains(byte)).count();
        Self { offset: self.offset + indent, bytes: &self.bytes[indent..] }.trim_end(set)
    }

    pub fn strip_quotes(self) -> Self {
        match self.trim_end(b" ").bytes {
            [b'"', bytes @ .., b'"'] => Self { offset: self.offset + 1, bytes },
            _ => self,
        }
    }

    pub fn split_fields(self, separators: &[u8]) -> impl Iterator<Item = Self> + Clone {
        let mut next_offset = self.offset;
        self.bytes.split(|byte| separators.contains(byte)).map(move |bytes| {
            let offset = next_offset;
            next_offset += bytes.len() + 1;
            Self { offset, bytes }
        })
    }

    pub fn split_tokens(self, separators: &[u8]) -> impl Iterator<Item = Self> + Clone {
        self.split_fields(separators).filter(|field| !field.bytes.is_empty())
    }
}

impl Source {
    pub fn read(reader: impl Read, limits: Limits) -> Result<Self> {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        let max_bytes = limits.max_text_bytes + COMMENT_BYTES;
        let mut bytes = Vec::new();
        decoder.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(!bytes.starts_with(b"\x89PNG"), "this is a PNG image, and a maze must be text");
        let limit = limits.description;
        ensure!(
            bytes.len() <= max_bytes,
            "the text has over {max_bytes} bytes, which exceeds {limit}"
        );
        while bytes.pop_if(|last| matches!(*last, CTRL_Z | b'\n' | b'\r')).is_some() {}
        if bytes.is_ascii() {
            return Ok(Self { bytes, symbols: SymbolTable::default() });
        }

        let mut source = Self { bytes: Vec::new(), symbols: SymbolTable::default() };
        let locate_end = |source: &Self| source.format_location(source.bytes.len());
        // A one-entry cache: ASCII art has long runs of one character, and interning is slow.
        let (mut cached_character, mut cached_symbol) = (' ', b' ');
        for chunk in bytes.utf8_chunks() {
            for character in chunk.valid().chars().filter(|&character| character != '\u{feff}') {
                if !character.is_ascii() && character != cached_character {
                    let name = if character.is_whitespace() { ' ' } else { character }.to_string();
                    let symbol = source.symbols.intern_symbol(&name);
                    cached_symbol = symbol.with_context(|| locate_end(&source))?;
                    cached_character = character;
                }
                source.bytes.push(if character.is_ascii() {
                    character as u8
                } else {
                    cached_symbol
                });
            }
            ensure!(chunk.invalid().is_empty(), "{}: the text is not UTF-8", locate_end(&source));
        }
        Ok(source)
    }

    /// Iterates over the lines from `offset` on. They may end in LF, CRLF or CR.
    pub fn iter_lines(&self, offset: usize) -> impl Iterator<Item = Span<'_>> + Clone {
        let mut next_offset = Some(offset);
        std::iter::from_fn(move || {
            let offset = next_offset?;
            let rest = self.bytes.get(offset..)?;
            let end = memchr::memchr2(b'\n', b'\r', rest);
            next_offset =
                end.map(|end| offset + end + if rest[end..].starts_with(b"\r\n") { 2 } else { 1 });
            Some(Span { offset, bytes: &rest[..end.unwrap_or(rest.len())] })
        })
    }

    pub fn get_line_number(&self, offset: usize) -> usize {
        self.iter_lines(0).take_while(|line| line.offset <= offset).count()
    }

    pub fn format_line_range(&self, offsets: [usize; 2]) -> String {
        match offsets.map(|offset| self.get_line_number(offset)) {
            [first, last] if first == last => format!("line {first}"),
            [first, last] => format!("lines {first} to {last}"),
        }
    }

    pub fn format_location(&self, offset: usize) -> String {
        let line_break = memchr::memrchr2(b'\n', b'\r', &self.bytes[..offset]);
        let column = line_break.map_or(offset + 1, |line_break| offset - line_break);
        format!("line {}, column {column}", self.get_line_number(offset))
    }
}
