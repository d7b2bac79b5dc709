//! Interns symbols as bytes. An ASCII character is itself, and any other token is 128 or more.

use anyhow::{Context, Result};

const FIRST_INTERNED: usize = 128;

#[derive(Clone, Default)]
pub struct SymbolTable {
    names: Vec<String>,
}

/// Parses a token such as `7`, `-1` or `1.0e+00`. Adding zero normalizes -0.
pub fn parse_number(token: &str) -> Option<f64> {
    token.parse::<f64>().ok().filter(|value| value.is_finite()).map(|value| value + 0.0)
}

/// Numbers are compared by value, so each has one canonical form.
fn normalize_token(token: &str) -> String {
    parse_number(token).map_or(token.to_owned(), |value| value.to_string())
}

impl SymbolTable {
    pub fn find_symbol(&self, token: &str) -> Option<u8> {
        let name = normalize_token(token);
        match name.as_bytes() {
            &[ascii] => Some(ascii),
            _ => Some((FIRST_INTERNED + self.names.iter().position(|other| *other == name)?) as u8),
        }
    }

    pub fn intern_symbol(&mut self, token: &str) -> Result<u8> {
        if let Some(symbol) = self.find_symbol(token) {
            return Ok(symbol);
        }
        let symbol = u8::try_from(FIRST_INTERNED + self.names.len());
        self.names.push(normalize_token(token));
        symbol.ok().context("there are over 128 distinct symbols besides the ASCII characters")
    }

    pub fn decode_symbols(&self, symbols: &[u8]) -> String {
        let decode = |&symbol: &u8| match usize::from(symbol).checked_sub(FIRST_INTERNED) {
            Some(index) => self.names[index].clone(),
            None => char::from(symbol).to_string(),
        };
        symbols.iter().map(decode).collect()
    }

    pub fn quote_symbol(&self, symbol: u8) -> String {
        format!("'{}'", format!("{:.20}", self.decode_symbols(&[symbol])).escape_debug())
    }
}

/// Lists the distinct values of `symbols`, in order of first occurrence.
pub fn list_distinct(symbols: &[u8]) -> Vec<u8> {
    let mut distinct = Vec::from_iter(symbols.first().copied());
    let mut recent = [symbols.first().copied().unwrap_or(0); 3];
    for chunk in symbols.chunks(64) {
        // Nearly every chunk has only the recent symbols, and this test is vectorized.
        let [a, b, c] = recent;
        if chunk.iter().fold(true, |all, &byte| all & ((byte == a) | (byte == b) | (byte == c))) {
            continue;
        }
        for &symbol in chunk {
            if !recent.contains(&symbol) {
                recent = [symbol, recent[0], recent[1]];
                distinct.extend((!distinct.contains(&symbol)).then_some(symbol));
            }
        }
    }
    distinct
}
