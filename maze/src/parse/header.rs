//! The header above the rows: a size, or the four lines of a Moving AI map.

use super::grid_builder::GridBuilder;
use super::source::{DELIMITERS, Source};
use anyhow::{Context, Result, bail, ensure};

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub row_count: Option<usize>,
    pub column_count: Option<usize>,
}

impl Size {
    pub fn ensure_matches(&self, grid: &GridBuilder) -> Result<()> {
        let declared = [self.row_count, self.column_count];
        let is_swapped = declared == [Some(grid.column_count), Some(grid.row_count)];
        let hint = if is_swapped { ": rows come first, or leave the size out" } else { "" };
        let actual = [("rows", grid.row_count), ("columns", grid.column_count)];
        for (declared, (unit, actual)) in declared.into_iter().zip(actual) {
            let declared = declared.unwrap_or(actual);
            ensure!(
                declared == actual,
                "the size above the maze says {declared} {unit}, but it has {actual}{hint}"
            );
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
pub struct Header {
    pub size: Size,
    /// The offset of the first line after the header.
    pub body_offset: usize,
    pub is_moving_ai: bool,
    /// Whether the first line is also a row of zeros and ones, such as `110` or `1 1`.
    pub is_binary_row: bool,
}

/// Parses a positive integer without a leading 0. It saturates at `usize::MAX`.
pub fn parse_dimension(token: &[u8]) -> Option<usize> {
    let is_integer = matches!(token, [b'1'..=b'9', ..]) && token.iter().all(u8::is_ascii_digit);
    is_integer.then(|| String::from_utf8_lossy(token).parse().unwrap_or(usize::MAX))
}

/// Lists the ways to parse the first lines as a header, the longest first.
pub fn list_candidates(source: &Source) -> Result<Vec<Header>> {
    let lines = source.iter_lines(0).filter(|line| !line.trim(DELIMITERS).bytes.is_empty());
    let lines: Vec<_> = lines.take(4).collect();
    // A header line has at most three tokens, so four suffice to match it.
    let tokens: Vec<Vec<_>> = lines
        .iter()
        .map(|line| line.split_tokens(DELIMITERS).map(|token| token.bytes).take(4).collect())
        .collect();
    let is_binary_row = tokens.first().is_some_and(|first| {
        let cells = first.concat();
        cells.iter().all(|cell| b"01".contains(cell)) && [1, cells.len()].contains(&first.len())
    });
    let parse_header = |line_count: usize, rows, columns| {
        let (row_count, column_count) = (parse_dimension(rows)?, parse_dimension(columns)?);
        let size = Size { row_count: Some(row_count), column_count: Some(column_count) };
        let next_line = source.iter_lines(lines[line_count - 1].offset).nth(1);
        let body_offset = next_line.map_or(source.bytes.len(), |line| line.offset);
        Some(Header { size, body_offset, is_moving_ai: false, is_binary_row })
    };
    // `30x20` is often the width and then the height, so both orders are candidates.
    let parse_product = |a, b| vec![parse_header(1, a, b), parse_header(1, b, a)];
    let times_sign = source.symbols.find_symbol("×");
    let is_times = |&symbol: &u8| b"xX".contains(&symbol) || Some(symbol) == times_sign;

    let candidates = match tokens.iter().map(Vec::as_slice).collect::<Vec<_>>()[..] {
        [[b"type", _], [b"height", rows], [b"width", columns], [b"map"]]
        | [[b"type", _], [b"width", columns], [b"height", rows], [b"map"]] => {
            let header = parse_header(4, rows, columns);
            let header = header.context("the map's height and width must be numbers")?;
            vec![Some(Header { is_moving_ai: true, ..header })]
        }
        [[b"type", ..], ..] => {
            bail!("a Moving AI map starts with the lines `type …`, `height N`, `width N` and `map`")
        }
        [[a, [times], b], ..] if is_times(times) => parse_product(a, b),
        [[token], ..] if let Some(index) = token.iter().position(is_times) => {
            parse_product(&token[..index], &token[index + 1..])
        }
        [[rows], [columns], _, ..] => {
            vec![parse_header(2, rows, columns), parse_header(1, rows, rows)]
        }
        [[side], ..] => vec![parse_header(1, side, side)],
        [[rows, columns], ..] => vec![parse_header(1, rows, columns)],
        _ => Vec::new(),
    };
    Ok(candidates.into_iter().flatten().collect())
}
