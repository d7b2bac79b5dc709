//! Classifies the symbols of a maze as walls, endpoint markers and open cells.

use super::grid_builder::Syntax;
use super::header::Header;
use super::options::{Endpoint, Options};
use super::symbol_table::{SymbolTable, parse_number};
use crate::Convention;

/// The first of these that ASCII art contains is its wall.
const DEFAULT_WALLS: &str = "#X%█";
/// The markers of the start, and those of the end.
const DEFAULT_MARKERS: [&str; 2] = ["SsAa", "GgBbEeFf"];

/// Each list has only symbols that occur in the maze.
pub struct Legend {
    pub walls: Vec<u8>,
    /// The markers of the start, and those of the end.
    pub markers: [Vec<u8>; 2],
    /// A default marker that is unused because a flag names another symbol for its endpoint.
    pub overridden_marker: Option<u8>,
    /// All other symbols.
    pub open: Vec<u8>,
    /// The open symbols that neither a flag nor a convention defines.
    pub unknown: Vec<u8>,
    pub convention: Option<Convention>,
}

impl Legend {
    /// `symbols` are the distinct symbols of the maze.
    pub fn new(
        table: &SymbolTable,
        symbols: &[u8],
        syntax: Syntax,
        header: &Header,
        options: &Options,
    ) -> Self {
        let alphabet = Alphabet { table, symbols, has_tokens: syntax != Syntax::Characters };
        let flag_markers = [&options.from, &options.to].map(|endpoint| match endpoint {
            Some(Endpoint::Symbol(token)) => Some(Vec::from_iter(alphabet.find_token(token))),
            _ => None,
        });
        let mut known = alphabet.resolve_flag(options.open.as_deref().unwrap_or_default());
        known.extend(flag_markers.iter().flatten().flatten());
        // A flag overrides the default meaning of a symbol.
        let find_defaults = |characters: &str| {
            Vec::from_iter(alphabet.find_characters(characters).filter(|it| !known.contains(it)))
        };

        let default_wall = find_defaults(DEFAULT_WALLS).first().copied();
        let (walls, open_characters, convention) = if let Some(flag) = &options.wall {
            let is_matrix = flag.contains(|character: char| character.is_ascii_digit());
            (alphabet.resolve_flag(flag), if is_matrix { ".01 " } else { ". " }, None)
        } else if header.is_moving_ai {
            (find_defaults("@OTW"), ".GS", None)
        } else if !find_defaults(".").is_empty() {
            (Vec::from_iter(default_wall), ".", None)
        } else if default_wall.is_none() && !find_defaults("01").is_empty() {
            let open_characters = if symbols.contains(&b'0') { "0" } else { " " };
            (find_defaults("1"), open_characters, Some(Convention::OneIsWall))
        } else {
            (Vec::from_iter(default_wall), " ", None)
        };
        let default_markers = DEFAULT_MARKERS.map(|letters| {
            let is_marker = |symbol: &u8| !header.is_moving_ai && !walls.contains(symbol);
            Vec::from_iter(find_defaults(letters).into_iter().filter(is_marker))
        });
        let markers = [0, 1].map(|i| flag_markers[i].clone().unwrap_or(default_markers[i].clone()));
        let overridden_marker =
            default_markers.concat().into_iter().find(|symbol| !markers.concat().contains(symbol));

        let reserved = [walls.clone(), markers.concat(), default_markers.concat()].concat();
        let open = Vec::from_iter(symbols.iter().copied().filter(|it| !reserved.contains(it)));
        known.extend(alphabet.find_characters(open_characters));
        let unknown = open.iter().copied().filter(|symbol| !known.contains(symbol)).collect();
        let convention = if header.is_moving_ai { Some(Convention::MovingAi) } else { convention };
        Self { walls, markers, overridden_marker, open, unknown, convention }
    }
}

/// Looks up symbols among those that occur in a maze.
struct Alphabet<'a> {
    table: &'a SymbolTable,
    symbols: &'a [u8],
    has_tokens: bool,
}

impl Alphabet<'_> {
    fn find_token(&self, token: &str) -> Option<u8> {
        self.table.find_symbol(token).filter(|symbol| self.symbols.contains(symbol))
    }

    fn find_characters(&self, characters: &str) -> impl Iterator<Item = u8> {
        characters.chars().filter_map(|character| self.find_token(&character.to_string()))
    }

    /// A flag lists characters, as in `+-|`, or tokens, as in `-1,10`, if the cells are tokens.
    fn resolve_flag(&self, flag: &str) -> Vec<u8> {
        let is_long = |&symbol: &u8| self.table.decode_symbols(&[symbol]).chars().count() > 1;
        let has_long_token = self.symbols.iter().any(is_long);
        let mut symbols = Vec::from_iter(self.find_token(",").filter(|_| flag.contains(',')));
        for field in flag.split(',') {
            let is_digit_list = field.bytes().all(|byte| byte.is_ascii_digit()) && !has_long_token;
            let is_token = self.find_token(field).is_some() || parse_number(field).is_some();
            if self.has_tokens && is_token && !is_digit_list {
                symbols.extend(self.find_token(field));
            } else {
                symbols.extend(self.find_characters(field));
            }
        }
        symbols
    }
}
