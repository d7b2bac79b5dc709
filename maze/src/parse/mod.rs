//! Parses a maze file by the rules of `docs/maze.md`.
//!
//! `header` finds the size above the rows, and `formats` splits the rows into symbols. `legend`
//! interprets those, `validate` rejects ambiguous ones, and `endpoints` finds the start and the end.

mod endpoints;
mod formats;
mod grid_builder;
mod header;
mod legend;
mod options;
mod source;
mod symbol_table;
mod validate;

pub use options::{Endpoint, Format, Limits, Options};

use crate::Maze;
use anyhow::{Result, anyhow};
use formats::{luogu, parse_rows};
use grid_builder::GridBuilder;
use header::Header;
use legend::Legend;
use shared::Grid;
use source::Source;
use std::io::Read;

/// Reads `reader` to its end. An error is one line that names the cause.
pub fn parse_maze(reader: impl Read, options: &Options) -> Result<Maze> {
    let source = Source::read(reader, options.limits)?;
    if let Some(format) = options.format {
        return luogu::parse_input(&source, format, options);
    }
    try_each_header(&source, options).map_err(|error| match luogu::detect_format(&source) {
        Some(name) => anyhow!("{error:#}. If this is an input for {name}, add --format {name}"),
        None => error,
    })
}

/// Leading numbers are a header if the maze below has that size, and otherwise they are a row.
fn try_each_header(source: &Source, options: &Options) -> Result<Maze> {
    let mut first_error = None;
    for header in header::list_candidates(source)? {
        let error = match parse_rows(source, &header, options) {
            Ok(grid) => match header.size.ensure_matches(&grid) {
                Ok(()) => return build_maze(grid, &header),
                // A line that is not a row causes a size mismatch, so it is reported first.
                Err(mismatch) => interpret_symbols(&grid, &header).err().unwrap_or(mismatch),
            },
            Err(error) => error,
        };
        if header.is_moving_ai {
            return Err(error);
        } else if !header.is_binary_row {
            first_error.get_or_insert(error);
        }
    }
    let header = Header::default();
    let maze = parse_rows(source, &header, options).and_then(|grid| build_maze(grid, &header));
    maze.map_err(|error| first_error.unwrap_or(error))
}

/// Returns the legend of `grid`, unless it has a symbol of unknown meaning.
fn interpret_symbols(grid: &GridBuilder, header: &Header) -> Result<Legend> {
    let alphabet = symbol_table::list_distinct(&grid.cells);
    let legend = Legend::new(&grid.symbols, &alphabet, grid.syntax, header, grid.options);
    // A duplicate marker may be a letter of a title, so its error is not reported here.
    validate::reject_unknown_symbols(grid, &legend, endpoints::find_explicit(grid, &legend).ok())?;
    Ok(legend)
}

fn build_maze(grid: GridBuilder, header: &Header) -> Result<Maze> {
    let legend = interpret_symbols(&grid, header)?;
    let explicit = endpoints::find_explicit(&grid, &legend)?;
    let wall_symbols = legend.walls.iter().map(|&wall| grid.symbols.quote_symbol(wall)).collect();
    let symbols = Grid::from_values(grid.row_count, grid.column_count, grid.cells);
    let corner_maze = Maze::new(symbols.with_walls(&legend.walls));
    let maze = Maze { convention: legend.convention, wall_symbols, ..corner_maze };
    endpoints::apply_defaults(maze, explicit)
}
