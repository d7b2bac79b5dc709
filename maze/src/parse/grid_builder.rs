//! Collects the symbols of a maze row by row, and checks that they form a rectangle.

use super::options::Options;
use super::source::{Source, Span};
use super::symbol_table::SymbolTable;
use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;

/// How the cells are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Characters,
    Delimited,
    ArrayLiteral,
}

pub struct GridBuilder<'a> {
    pub source: &'a Source,
    pub options: &'a Options,
    pub syntax: Syntax,
    /// The symbols of the source, and the multi-character tokens that have been pushed.
    pub symbols: SymbolTable,
    pub cells: Vec<u8>,
    pub row_count: usize,
    pub column_count: usize,
    token_cache: FxHashMap<&'a [u8], u8>,
    /// The offset of the first token of each symbol.
    first_offsets: [Option<usize>; 256],
    /// The offsets of the first row and of the last.
    row_offsets: [usize; 2],
}

impl<'a> GridBuilder<'a> {
    pub fn new(source: &'a Source, options: &'a Options, syntax: Syntax) -> Self {
        Self {
            source,
            options,
            syntax,
            symbols: source.symbols.clone(),
            cells: Vec::with_capacity(source.bytes.len()),
            row_count: 0,
            column_count: 0,
            token_cache: FxHashMap::default(),
            first_offsets: [None; 256],
            row_offsets: [0; 2],
        }
    }

    #[inline]
    pub fn push_token(&mut self, token: Span<'a>) -> Result<()> {
        let symbol = match token.bytes {
            &[symbol] => symbol,
            bytes if let Some(&symbol) = self.token_cache.get(bytes) => symbol,
            _ => self.intern_token(token)?,
        };
        self.first_offsets[usize::from(symbol)].get_or_insert(token.offset);
        self.cells.push(symbol);
        Ok(())
    }

    fn intern_token(&mut self, token: Span<'a>) -> Result<u8> {
        let symbol = self.symbols.intern_symbol(&self.symbols.decode_symbols(token.bytes));
        let symbol = symbol.with_context(|| self.source.format_location(token.offset))?;
        self.token_cache.insert(token.bytes, symbol);
        Ok(symbol)
    }

    pub fn get_current_row_length(&self) -> usize {
        self.cells.len() - self.row_count * self.column_count
    }

    /// Ends the current row, which is at `offset`, unless it has no cells.
    pub fn finish_row(&mut self, offset: usize) -> Result<()> {
        let length = self.get_current_row_length();
        if length == 0 {
            return Ok(());
        } else if self.row_count == 0 {
            self.column_count = length;
            self.row_offsets[0] = offset;
        } else if length != self.column_count {
            bail!(
                "the row in line {} has {length} cells, but the rows before it have {} ({}). Keep only the rows of the maze, and give endpoints as --from and --to",
                self.source.get_line_number(offset),
                self.column_count,
                self.source.format_line_range(self.row_offsets)
            );
        }
        self.row_count += 1;
        self.row_offsets[1] = offset;
        self.options.limits.ensure_fits(self.row_count, self.column_count)
    }

    /// Returns the offset of the first occurrence of `symbol`.
    pub fn locate_symbol(&self, symbol: u8) -> usize {
        let start = self.row_offsets[0];
        let search = || Some(start + memchr::memchr(symbol, &self.source.bytes[start..])?);
        self.first_offsets[usize::from(symbol)].or_else(search).unwrap_or(start)
    }
}
