//! Rejects a maze in which an unknown symbol could change the answer.

use super::grid_builder::{GridBuilder, Syntax};
use super::legend::Legend;
use anyhow::{Result, bail};
use shared::Cell;
use std::cmp::Reverse;

const MAX_LISTED_SYMBOLS: usize = 12;

/// `explicit` has the endpoints from the flags and the markers, or is `None` if those are invalid.
pub fn reject_unknown_symbols(
    grid: &GridBuilder,
    legend: &Legend,
    explicit: Option<[Option<Cell>; 2]>,
) -> Result<()> {
    let count_symbol = |symbol: u8| memchr::memchr_iter(symbol, &grid.cells).count();
    let endpoints: Vec<Cell> = explicit.into_iter().flatten().flatten().collect();
    let endpoint_symbols = endpoints
        .iter()
        .filter(|cell| cell.row < grid.row_count && cell.column < grid.column_count)
        .map(|cell| grid.cells[cell.row * grid.column_count + cell.column]);
    // A symbol that occurs only at endpoints needs no definition.
    let mut unknown = legend.unknown.clone();
    unknown.retain(|&symbol| {
        endpoint_symbols.clone().filter(|&other| other == symbol).count() != count_symbol(symbol)
    });
    // A space is the least likely cause.
    unknown.sort_by_key(|&symbol| symbol == b' ');

    reject_title(grid, legend, &unknown, |distance| distance)?;
    reject_title(grid, legend, &unknown, |distance| grid.row_count - 1 - distance)?;
    if let Some(&symbol) = unknown.first().filter(|_| grid.options.wall.is_none()) {
        return reject_symbol(grid, symbol, "is unknown");
    }
    let missing_count = explicit.map_or(0, |both| both.len() - endpoints.len());
    if let Some(&symbol) = unknown.iter().find(|&&symbol| count_symbol(symbol) <= missing_count) {
        return reject_symbol(grid, symbol, "has no meaning, and may mark an endpoint");
    }
    // `A` and `B` are markers, so a spreadsheet's header for two columns would parse as cells.
    let is_matrix = grid.syntax == Syntax::Delimited && grid.cells.contains(&b'0');
    if is_matrix && grid.column_count == 2 && grid.cells.starts_with(b"AB") {
        return reject_symbol(grid, b'A', "may be the name of a column");
    }
    Ok(())
}

/// Rejects `unknown` symbols that occur only in the row at one edge, or before the first wall from
/// that edge. `get_row_index` maps a distance from the edge to a row.
fn reject_title(
    grid: &GridBuilder,
    legend: &Legend,
    unknown: &[u8],
    get_row_index: impl Fn(usize) -> usize,
) -> Result<()> {
    let GridBuilder { row_count, column_count, .. } = *grid;
    if unknown.is_empty() || grid.syntax == Syntax::ArrayLiteral || row_count == 1 {
        return Ok(());
    }
    let get_row = |distance| &grid.cells[get_row_index(distance) * column_count..][..column_count];
    let has_wall = |&distance: &usize| get_row(distance).iter().any(|it| legend.walls.contains(it));
    // A line such as Markdown's code fence occurs at both edges.
    let is_fenced = row_count > 2 && get_row(0) == get_row(row_count - 1);
    let body =
        (0..row_count).find(has_wall).unwrap_or(0).max(1)..row_count - usize::from(is_fenced);
    let mut title_symbols = unknown.to_vec();
    title_symbols.retain(|symbol| !body.clone().any(|distance| get_row(distance).contains(symbol)));

    let offsets = title_symbols.iter().map(|&symbol| grid.locate_symbol(symbol));
    let Some(range) = offsets.clone().min().zip(offsets.max()) else { return Ok(()) };
    // Without `--wall`, a title is reported only if it contains every unknown symbol.
    if grid.options.wall.is_none() && title_symbols != unknown {
        return Ok(());
    }
    let lines = grid.source.format_line_range(range.into());
    let reason = format!("has no meaning and occurs in no other row, so {lines} may be a title");
    reject_symbol(grid, title_symbols[0], &reason)
}

/// The message lists the symbols and proposes no meaning, because a wrong one gives a wrong answer.
fn reject_symbol(grid: &GridBuilder, symbol: u8, reason: &str) -> Result<()> {
    let mut counts = [0_usize; 256];
    grid.cells.iter().for_each(|&cell| counts[usize::from(cell)] += 1);
    let mut histogram: Vec<_> = (0..=u8::MAX).zip(counts).filter(|&(_, count)| count > 0).collect();
    histogram.sort_by_key(|&(_, count)| Reverse(count));
    let format_entry =
        |(symbol, count)| format!("{count} of {}", grid.symbols.quote_symbol(symbol));
    let mut entries: Vec<_> = histogram.into_iter().map(format_entry).collect();
    if entries.len() > MAX_LISTED_SYMBOLS {
        entries.splice(MAX_LISTED_SYMBOLS.., ["and more".to_owned()]);
    }
    bail!(
        "{}: the symbol {} {reason}. The file holds {}. Remove what is no part of the maze, or say what the symbols mean with --wall, --open, --from and --to",
        grid.source.format_location(grid.locate_symbol(symbol)),
        grid.symbols.quote_symbol(symbol),
        entries.join(", ")
    )
}
