//! Detects the syntax of the rows, and splits them into symbols.
//!
//! An array literal begins with a bracket. In any other file a line is a row, and the first of
//! these rules that applies decides what a cell is:
//!
//! | | If | Example | A cell is |
//! |---|---|---|---|
//! | 1 | Every row has a comma, a semicolon or a tab. | `0,1,0` | a token |
//! | 2 | No row has a separator between two symbols. | `S.#` | a character |
//! | 3 | `--wall` is an alphabetic token of the file. | `wall free` | a token |
//! | 4 | A token of several characters is not a number. | `## ##`, `010 1` | a character |
//! | 5 | The open cells have a symbol. | `0 1 -1`, `. # .` | a token |
//! | 6 | The walls are digits, and are never adjacent. | `1 1 1` | a token |
//! | 7 | The open cells must be the spaces. | `# # #`, `111 1` | a character |

mod array_literal;
pub mod ascii_art;
mod declaration;
mod delimited;
pub mod luogu;

use super::grid_builder::{GridBuilder, Syntax};
use super::header::Header;
use super::legend::Legend;
use super::options::Options;
use super::source::{DELIMITERS, Source, Span};
use super::symbol_table::{list_distinct, parse_number};
use anyhow::{Result, ensure};
use delimited::SEPARATORS;

pub fn parse_rows<'a>(
    source: &'a Source,
    header: &Header,
    options: &'a Options,
) -> Result<GridBuilder<'a>> {
    let size = header.size;
    options.limits.ensure_fits(size.row_count.unwrap_or(1), size.column_count.unwrap_or(1))?;
    let mut grid = GridBuilder::new(source, options, Syntax::Characters);
    if !array_literal::try_parse_rows(header, &mut grid)? {
        parse_lines(header, &mut grid)?;
    }
    ensure!(grid.row_count > 0, "the input has no cells");
    Ok(grid)
}

fn parse_lines(header: &Header, grid: &mut GridBuilder) -> Result<()> {
    let source = grid.source;
    let mut alphabet = list_distinct(&source.bytes[header.body_offset..]);
    // Most large files have no separator, and need no second search for one.
    let has_separator = alphabet.iter().any(|symbol| SEPARATORS.contains(symbol));
    alphabet.retain(|symbol| !DELIMITERS.contains(symbol) && !b"\n\r".contains(symbol));
    // This legend assumes that each character is a cell.
    let legend = Legend::new(&source.symbols, &alphabet, Syntax::Characters, header, grid.options);

    let lines = source.iter_lines(header.body_offset);
    let mut rows =
        lines.clone().map(|line| line.trim_end(DELIMITERS)).filter(|row| !row.bytes.is_empty());
    if has_separator && is_delimited(rows.clone(), grid, &legend) {
        return delimited::parse_rows(lines, &legend, grid);
    }
    let has_inner_space =
        has_separator && rows.clone().any(|row| row.trim(DELIMITERS).bytes.contains(&b' '));
    let unquoted = lines.map(Span::strip_quotes);
    if has_inner_space || (legend.open.is_empty() && ascii_art::has_blank_cell(unquoted.clone())) {
        return ascii_art::parse_rows(unquoted, &legend.walls, header.size, grid);
    }
    rows.try_for_each(|row| {
        grid.cells.extend(row.trim(b" \"'").bytes);
        grid.finish_row(row.offset)
    })
}

/// Applies the rules of the module documentation, in order.
fn is_delimited<'a>(
    rows: impl Iterator<Item = Span<'a>> + Clone,
    grid: &GridBuilder,
    legend: &Legend,
) -> bool {
    let contains_any = |row: Span, set: &[u8]| row.bytes.iter().any(|byte| set.contains(byte));
    let is_digits = |token: &[u8]| token.iter().all(u8::is_ascii_digit);
    // A token with a leading zero, such as `010`, is a run of cells.
    let is_number = |token: &[u8]| {
        str::from_utf8(token).ok().and_then(parse_number).is_some()
            && !(is_digits(token) && token[0] == b'0')
    };
    let tokens = rows.clone().flat_map(|row| row.split_fields(DELIMITERS)).map(|token| token.bytes);
    let mut long_tokens = tokens.filter(|token| token.len() > 1);

    if rows.clone().all(|row| contains_any(row, b",;\t")) {
        true
    } else if !rows.clone().any(|row| contains_any(row.trim(DELIMITERS), SEPARATORS)) {
        false
    } else if let Some(wall) = &grid.options.wall
        && wall.chars().all(char::is_alphabetic)
        && long_tokens.clone().any(|token| grid.symbols.decode_symbols(token) == *wall)
    {
        true
    } else {
        long_tokens.clone().all(is_number)
            && (!legend.open.is_empty()
                || legend.walls.iter().any(u8::is_ascii_digit) && !long_tokens.any(is_digits))
    }
}
