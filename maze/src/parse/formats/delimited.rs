//! Rows whose cells are tokens between separators, as in CSV.

use crate::parse::grid_builder::{GridBuilder, Syntax};
use crate::parse::legend::Legend;
use crate::parse::source::{DELIMITERS, Span};
use anyhow::{Result, bail, ensure};

/// The separator of a row is the first of these that it contains.
pub const SEPARATORS: &[u8] = b",;\t ";

pub fn parse_rows<'a>(
    lines: impl Iterator<Item = Span<'a>>,
    legend: &Legend,
    grid: &mut GridBuilder<'a>,
) -> Result<()> {
    grid.syntax = Syntax::Delimited;
    for line in lines {
        // Without a symbol for open cells, a trailing tab may be a spreadsheet's empty cell.
        let keeps_tabs = legend.open.is_empty()
            && (grid.row_count > 0 || !line.trim(DELIMITERS).bytes.is_empty());
        parse_row(line.trim_end(if keeps_tabs { b" \"',;" } else { DELIMITERS }), grid)?;
    }
    Ok(())
}

fn parse_row<'a>(line: Span<'a>, grid: &mut GridBuilder<'a>) -> Result<()> {
    let locate = |offset| grid.source.format_location(offset);
    let separator = *SEPARATORS.iter().find(|byte| line.bytes.contains(byte)).unwrap_or(&b' ');
    for field in line.split_fields(&[separator]) {
        let field = field.trim(b" \t\"'");
        ensure!(
            !field.bytes.is_empty() || separator == b' ',
            "{}: a cell is empty: fill each with a symbol, such as 0",
            locate(field.offset)
        );
        // Spaces may be mixed with another separator.
        for token in field.split_tokens(b" ") {
            if let Some(index) = token.bytes.iter().position(|byte| SEPARATORS.contains(byte)) {
                bail!("{}: a row has one kind of separator", locate(token.offset + index));
            }
            grid.push_token(token)?;
        }
    }
    grid.finish_row(line.offset)
}
