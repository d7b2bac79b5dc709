//! ASCII art in which a space is an open cell, and whose lines an editor may have trimmed.

use crate::parse::grid_builder::GridBuilder;
use crate::parse::header::Size;
use crate::parse::source::Span;
use anyhow::{Result, ensure};
use shared::Cell;
use std::ops::Range;

/// Iterates over the border cells of a grid, in row-major order.
pub fn iter_border(row_count: usize, column_count: usize) -> impl Iterator<Item = Cell> {
    (0..row_count).flat_map(move |row| {
        let step = if row == 0 || row == row_count - 1 { 1 } else { column_count.max(2) - 1 };
        (0..column_count).step_by(step).map(move |column| Cell::new(row, column))
    })
}

fn get_trimmed_length(line: &Span) -> usize {
    line.bytes.trim_ascii_end().len()
}

/// Returns whether a line has a space before the right edge, or ends before that edge.
pub fn has_blank_cell<'a>(mut lines: impl Iterator<Item = Span<'a>> + Clone) -> bool {
    let right_edge = lines.clone().map(|line| get_trimmed_length(&line)).max().unwrap_or(0);
    lines.any(|line| {
        (1..right_edge).contains(&get_trimmed_length(&line))
            || line.bytes.get(..right_edge).is_some_and(|cells| cells.contains(&b' '))
    })
}

pub fn parse_rows<'a>(
    lines: impl Iterator<Item = Span<'a>>,
    walls: &[u8],
    size: Size,
    grid: &mut GridBuilder,
) -> Result<()> {
    let mut lines: Vec<_> = lines.skip_while(|line| line.bytes.is_empty()).collect();
    let is_double_spaced =
        lines.len() > 3 && lines.iter().skip(1).step_by(2).all(|line| line.bytes.is_empty());
    lines.retain(|line| !(is_double_spaced && line.bytes.is_empty()));

    let content = BoundingBox::new(&lines, walls);
    grid.options.limits.ensure_fits(content.rows.len(), content.columns.len())?;
    content.ensure_unambiguous()?;
    let max_length = lines.iter().map(|line| line.bytes.len()).max().unwrap_or(0);
    // Trailing spaces and blank lines can be cells only if they complete a rectangle.
    let is_padded = lines.iter().all(|line| line.bytes.len() == max_length)
        && (content.columns.end < max_length || content.rows.len() < lines.len());
    let has_margin = content.columns.start > 0 || is_padded;
    ensure!(
        !has_margin || size.column_count.is_some() || content.is_walled(),
        "the blank margin may be open cells or only padding: remove it, or put the size `ROWS COLUMNS` above the maze"
    );
    // A header makes margins part of the maze, as far as the lines contain them.
    let declared = size.column_count.filter(|it| (content.columns.end..=max_length).contains(it));
    let columns = declared.map_or(content.columns, |count| 0..count);
    let rows = if size.row_count == Some(lines.len()) { &lines[..] } else { content.rows };
    grid.options.limits.ensure_fits(rows.len(), columns.len())?;
    for row in rows {
        grid.cells.extend(row.bytes.trim_ascii_end().get(columns.start..).unwrap_or_default());
        grid.cells.resize((grid.row_count + 1) * columns.len(), b' ');
        grid.finish_row(row.offset)?;
    }
    Ok(())
}

/// The smallest rectangle that contains every symbol other than a space.
struct BoundingBox<'a> {
    rows: &'a [Span<'a>],
    columns: Range<usize>,
    walls: &'a [u8],
}

impl<'a> BoundingBox<'a> {
    fn new(lines: &'a [Span<'a>], walls: &'a [u8]) -> Self {
        let has_symbol = |line: &Span| get_trimmed_length(line) > 0;
        let top = lines.iter().position(has_symbol).unwrap_or(0);
        let bottom = lines.iter().rposition(has_symbol).unwrap_or(0);
        let get_indent = |line: &Span| line.trim(b" ").offset - line.offset;
        let left = lines.iter().filter(|line| has_symbol(line)).map(get_indent).min().unwrap_or(0);
        let right = lines.iter().map(get_trimmed_length).max().unwrap_or(0);
        Self { rows: &lines[top..=bottom], columns: left..right, walls }
    }

    fn is_wall(&self, row: &Span, column: usize) -> bool {
        row.bytes.get(column).is_some_and(|symbol| self.walls.contains(symbol))
    }

    /// Returns whether the box has an interior, and at least half of its border is walls.
    fn is_walled(&self) -> bool {
        let is_wall =
            |cell: &Cell| self.is_wall(&self.rows[cell.row], self.columns.start + cell.column);
        let (height, width) = (self.rows.len(), self.columns.len());
        let wall_count = iter_border(height, width).filter(is_wall).count();
        height.min(width) > 2 && wall_count >= height + width - 2
    }

    fn ensure_unambiguous(&self) -> Result<()> {
        let is_blank = |column| {
            self.rows.iter().all(|row| row.bytes.get(column).is_none_or(|&symbol| symbol == b' '))
        };
        let mut odd_columns = self.columns.clone().skip(1).step_by(2);
        ensure!(
            self.walls.is_empty() || odd_columns.len() < 2 || !odd_columns.all(is_blank),
            "every second column is blank: remove the spaces between the cells, or write an open cell as ."
        );
        let is_solid = |row: &Span| self.columns.clone().all(|column| self.is_wall(row, column));
        ensure!(
            !self.rows.windows(2).any(|pair| pair[1].bytes.is_empty() && is_solid(&pair[0])),
            "the maze ends at a blank line, and more follows: keep only the rows of one maze"
        );
        Ok(())
    }
}
