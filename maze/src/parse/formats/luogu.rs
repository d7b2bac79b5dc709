//! The inputs of Luogu P1605 and P1238, at any size. The readers of `shared` exit on bad input, so
//! a library cannot call them.

use crate::Maze;
use crate::parse::endpoints::apply_one_based_flags;
use crate::parse::options::{Format, Options};
use crate::parse::source::{Source, Span};
use anyhow::{Result, bail};
use shared::{Cell, Grid};
use std::ops::RangeInclusive;

fn split_tokens(source: &Source) -> impl Iterator<Item = Span<'_>> {
    Span { offset: 0, bytes: &source.bytes }.split_tokens(b" \n\r\t\x0b\x0c\x1a")
}

fn parse_integer(token: Span) -> Option<usize> {
    let append_digit = |value: usize, &byte: &u8| {
        value.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)? as usize)
    };
    token.bytes.iter().try_fold(0, append_digit)
}

/// Returns the name of the format that has as many integers as `source`.
pub fn detect_format(source: &Source) -> Option<&'static str> {
    let mut numbers = split_tokens(source).map(parse_integer);
    let cell_count = numbers.next()??.saturating_mul(numbers.next()??);
    let obstacle_count = numbers.next()??;
    let number_count = numbers.try_fold(3_usize, |count, number| number.map(|_| count + 1))?;
    // Both formats have a size and two endpoints, which are six numbers.
    match number_count.checked_sub(6).filter(|_| cell_count > 0)? {
        count if count == cell_count => Some("p1238"),
        count if count == obstacle_count.saturating_mul(2).saturating_add(1) => Some("p1605"),
        _ => None,
    }
}

pub fn parse_input(source: &Source, format: Format, options: &Options) -> Result<Maze> {
    let mut tokens = split_tokens(source);
    let mut read_integer = |name: &str, range: RangeInclusive<usize>| match tokens.next() {
        Some(token)
            if let Some(value) = parse_integer(token)
                && range.contains(&value) =>
        {
            Ok(value)
        }
        token => report_mismatch(source, name, range, token),
    };
    let row_count = read_integer("the number of rows", 1..=usize::MAX)?;
    let column_count = read_integer("the number of columns", 1..=usize::MAX)?;
    options.limits.ensure_fits(row_count, column_count)?;
    let mut maze = Maze { index_base: 1, ..Maze::new(Grid::new(row_count, column_count)) };
    let mut obstacle_count = 0;
    match format {
        Format::P1605 => obstacle_count = read_integer("the number of obstacles", 0..=usize::MAX)?,
        Format::P1238 => {
            for cell in maze.grid.cells() {
                maze.grid[cell] = read_integer("a cell", 0..=1)? == 1;
            }
        }
    }
    for (endpoint, name) in [(&mut maze.start, "start"), (&mut maze.end, "end")] {
        endpoint.row = read_integer(&format!("the row of the {name}"), 1..=row_count)? - 1;
        endpoint.column = read_integer(&format!("the column of the {name}"), 1..=column_count)? - 1;
    }
    let mut outside_count = 0;
    for _ in 0..obstacle_count {
        let row = read_integer("the row of an obstacle", 0..=usize::MAX)?;
        let column = read_integer("the column of an obstacle", 0..=usize::MAX)?;
        match Cell::new(row, column) + (-1, -1) {
            cell if maze.grid.contains(cell) => maze.grid.set_wall(cell, true),
            _ => outside_count += 1,
        }
    }
    if outside_count > 0 {
        maze.notes.push(format!("{outside_count} obstacle(s) outside the grid"));
    }
    let leftover_line = tokens.next().map(|token| source.get_line_number(token.offset));
    maze.notes.extend(leftover_line.map(|line| format!("line {line}: leftover input ignored")));
    apply_one_based_flags(maze, options)
}

fn report_mismatch(
    source: &Source,
    name: &str,
    range: RangeInclusive<usize>,
    token: Option<Span>,
) -> Result<usize> {
    let expected = match range.into_inner() {
        (min, usize::MAX) => format!("{min} or more for {name}"),
        (min, max) => format!("{min} to {max} for {name}"),
    };
    let Some(token) = token else { bail!("expected {expected}, found the end of the input") };
    let actual = source.symbols.decode_symbols(&token.bytes[..token.bytes.len().min(30)]);
    bail!("line {}: expected {expected}, found {actual:?}", source.get_line_number(token.offset))
}
