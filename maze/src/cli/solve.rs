//! `maze solve`.

use super::args::SolveArgs;
use super::input::{print_no_path_hint, read_maze};
use super::write_stdout;
use anstream::{AutoStream, ColorChoice, eprintln};
use anyhow::{Context, Result, ensure};
use core::fmt::NumBuffer;
use maze::Maze;
use maze::parse::Limits;
use maze::render::{
    Canvas, SearchTrace, ensure_replaceable, save_animation, save_image, write_text,
};
use maze::solve::{Algorithm, find_path};
use shared::Cell;
use std::io::{self, Write};
use std::process::ExitCode;

/// The quadratic search takes up to a second on this many open cells.
const MAX_DFS_CELL_COUNT: usize = 10_000;
const ANIMATION_LIMITS: Limits = Limits {
    max_cell_count: 1_000_000,
    max_text_bytes: 32_000_000,
    description: "the limit of --animation: use --image",
};
const OUTPUT_BUFFER_SIZE: usize = 1 << 16;

pub fn run_command(args: &SolveArgs) -> Result<ExitCode> {
    ensure!(
        args.image.is_none() || args.image != args.animation,
        "--image and --animation must be different files"
    );
    for file in args.image.iter().chain(&args.animation) {
        ensure_replaceable(file).with_context(|| file.display().to_string())?;
    }
    let limits = if args.animation.is_some() { ANIMATION_LIMITS } else { Limits::DEFAULT };
    let maze = read_maze(&args.input, limits)?;
    ensure!(
        args.algorithm != Algorithm::Dfs
            || maze.grid.find_all(true).nth(MAX_DFS_CELL_COUNT).is_none(),
        "dfs is quadratic and takes at most {MAX_DFS_CELL_COUNT} open cells: use --algorithm bfs"
    );
    let (path, canvas) = if args.draw || args.image.is_some() || args.animation.is_some() {
        let (path, canvas) = render_search(&maze, args)?;
        (path, args.draw.then_some(canvas))
    } else {
        (find_path(&maze, args.algorithm, |_, _| {}), None)
    };
    write_stdout(|stdout| {
        if let Some(path) = &path {
            write_path(stdout, path, maze.index_base)?;
        }
        let use_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        canvas.map_or(Ok(()), |canvas| write_text(&canvas, stdout, use_colour))
    })?;
    if path.is_none() {
        eprintln!(
            "no path from {} to {}",
            maze.format_cell(maze.start),
            maze.format_cell(maze.end)
        );
        print_no_path_hint(&maze);
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

/// Saves the requested files, and prints the visit count. Returns the path and the final canvas.
fn render_search(maze: &Maze, args: &SolveArgs) -> Result<(Option<Vec<Cell>>, Canvas)> {
    let trace = SearchTrace::record(maze, args.algorithm);
    if let Some(file) = &args.animation {
        save_animation(maze, args.algorithm, &trace, file)
            .with_context(|| file.display().to_string())?;
    }
    let SearchTrace { mut canvas, path, cell_count, visit_count } = trace;
    canvas.paint_path(maze, path.as_deref().unwrap_or_default());
    if let Some(file) = &args.image {
        save_image(&canvas, file).with_context(|| file.display().to_string())?;
    }
    if visit_count == cell_count {
        eprintln!("visited {cell_count} cells");
    } else {
        eprintln!("visited {cell_count} cells in {visit_count} steps");
    }
    Ok((path, canvas))
}

/// Writes the move count and the cells. A `write!` per cell would take longer than the search.
fn write_path(writer: &mut impl Write, path: &[Cell], index_base: usize) -> io::Result<()> {
    let mut buffer = format!("{}\n", path.len() - 1).into_bytes();
    let mut digits = NumBuffer::new();
    for cell in path {
        if buffer.len() >= OUTPUT_BUFFER_SIZE {
            writer.write_all(&buffer)?;
            buffer.clear();
        }
        buffer.push(b'(');
        buffer.extend((cell.row + index_base).format_into(&mut digits).bytes());
        buffer.push(b',');
        buffer.extend((cell.column + index_base).format_into(&mut digits).bytes());
        buffer.extend(b")->");
    }
    writer.write_all(&buffer[..buffer.len() - "->".len()])?;
    writer.write_all(b"\n")
}
