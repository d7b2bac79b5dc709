//! Encodes the progress of a search as a looping animated PNG (APNG).

use super::png::{create_png, get_scale, write_scanlines};
use super::{Canvas, PATH, SearchTrace};
use crate::Maze;
use crate::solve::{Algorithm, find_path};
use anyhow::Result;
use shared::Cell;
use std::io::Write;
use std::path::Path;

/// This includes the first frame, before the search, and the last, which shows the path.
const MAX_FRAME_COUNT: u64 = 100;
const FRAME_DELAY_MS: u16 = 100;
const LAST_FRAME_DELAY_MS: u16 = 2500;

/// Writes the search of `trace` to `path`, unless that is a file that another program wrote.
pub fn save_animation(
    maze: &Maze,
    algorithm: Algorithm,
    trace: &SearchTrace,
    path: &Path,
) -> Result<()> {
    let mut step_count = 0;
    replay_search(maze, algorithm, &trace.canvas, |_, _| step_count += 1);
    let search_frame_count = step_count.min(MAX_FRAME_COUNT - 2);

    create_png(&trace.canvas, path, |mut encoder| {
        encoder.set_animated(search_frame_count as u32 + 2, 0)?;
        encoder.set_frame_delay(FRAME_DELAY_MS, 1000)?;
        let mut frames = FrameWriter { writer: encoder.write_header()?, previous: None };
        let mut canvas = Canvas::from_walls(maze);
        canvas.paint_path(maze, &[]);
        let mut result = frames.write_frame(&canvas);

        let mut step_index = 0;
        replay_search(maze, algorithm, &trace.canvas, |cell, colour| {
            canvas.0[cell] = colour;
            let frame_index = step_index * search_frame_count / step_count;
            step_index += 1;
            if result.is_ok() && step_index * search_frame_count / step_count > frame_index {
                canvas.paint_path(maze, &[]);
                result = frames.write_frame(&canvas);
            }
        });
        result?;

        let mut canvas = trace.canvas.clone();
        canvas.paint_path(maze, trace.path.as_deref().unwrap_or_default());
        frames.writer.set_frame_delay(LAST_FRAME_DELAY_MS, 1000)?;
        frames.write_frame(&canvas)?;
        Ok(frames.writer.finish()?)
    })
}

/// Calls `on_step` with a cell and its new colour, for each visit and each backtracking step.
fn replay_search(
    maze: &Maze,
    algorithm: Algorithm,
    Canvas(shades): &Canvas,
    mut on_step: impl FnMut(Cell, u8),
) {
    let mut previous_path = Vec::new();
    find_path(maze, algorithm, |cell, path| {
        let Some(prefix_length) = path.len().checked_sub(1) else {
            return on_step(cell, shades[cell]);
        };
        for removed in previous_path.drain(prefix_length..).rev() {
            on_step(removed, shades[removed]);
        }
        previous_path.push(cell);
        on_step(cell, PATH);
    });
}

struct FrameWriter<W: Write> {
    writer: png::Writer<W>,
    previous: Option<Canvas>,
}

impl<W: Write> FrameWriter<W> {
    /// Encodes only the rectangle in which `canvas` differs from the previous frame.
    fn write_frame(&mut self, canvas: &Canvas) -> Result<()> {
        let [first, last] = match self.previous.replace(canvas.clone()) {
            Some(previous) => find_dirty_rectangle(&previous, canvas),
            None => [Cell::new(0, 0), Cell::new(canvas.0.rows() - 1, canvas.0.columns() - 1)],
        };
        let scale = get_scale(canvas);
        let mut pixels = Vec::new();
        for row in canvas.0.iter_rows().take(last.row + 1).skip(first.row) {
            write_scanlines(&row[first.column..=last.column], scale, &mut pixels)?;
        }
        let scale_length = |cell_count: usize| (cell_count * scale) as u32;
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(
            scale_length(last.column + 1 - first.column),
            scale_length(last.row + 1 - first.row),
        )?;
        self.writer.set_frame_position(scale_length(first.column), scale_length(first.row))?;
        Ok(self.writer.write_image_data(&pixels)?)
    }
}

/// Returns the top left and the bottom right of the changed cells. A frame cannot be empty, so the
/// result is one cell if nothing has changed.
fn find_dirty_rectangle(Canvas(old): &Canvas, Canvas(new): &Canvas) -> [Cell; 2] {
    let mut corners = None;
    for (row, (old_row, new_row)) in old.iter_rows().zip(new.iter_rows()).enumerate() {
        let is_changed = |&column: &usize| old_row[column] != new_row[column];
        let mut columns = (0..new_row.len()).filter(is_changed);
        if let Some(left) = columns.next() {
            let right = columns.next_back().unwrap_or(left);
            let [first, last] = corners.get_or_insert([Cell::new(row, left); 2]);
            first.column = first.column.min(left);
            *last = Cell::new(row, last.column.max(right));
        }
    }
    corners.unwrap_or([Cell::new(0, 0); 2])
}
