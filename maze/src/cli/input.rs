//! Reads the maze of a command, and reports the parser's assumptions on stderr.

use super::args::InputArgs;
use anstream::eprintln;
use anyhow::{Context, Result};
use maze::parse::{Limits, Options, parse_maze};
use maze::{Convention, Maze};
use std::fs::File;
use std::io;

pub fn read_maze(args: &InputArgs, limits: Limits) -> Result<Maze> {
    let options = Options {
        format: args.format,
        wall: args.wall.clone(),
        open: args.open.clone(),
        from: args.from.clone(),
        to: args.to.clone(),
        limits,
    };
    let maze = match args.file.as_ref().filter(|&path| path != "-") {
        Some(path) => {
            let parse_file = || parse_maze(File::open(path)?, &options);
            parse_file().with_context(|| path.display().to_string())?
        }
        None => parse_maze(io::stdin(), &options).context("stdin")?,
    };
    // With `--wall` any symbol is a valid cell, so the user must be able to check the result.
    if args.wall.is_some() {
        eprintln!("{}", summarize_maze(&maze));
    }
    for note in &maze.notes {
        eprintln!("note: {note}");
    }
    if maze.convention == Some(Convention::MovingAi) {
        eprintln!(
            "note: moves are four-way and cells are row first, unlike in Moving AI's benchmarks"
        );
    }
    Ok(maze)
}

fn summarize_maze(maze: &Maze) -> String {
    let walls = match maze.grid.find_all(false).count() {
        0 => "no walls".to_owned(),
        count => format!("{count} wall(s) ({})", maze.wall_symbols.join(", ")),
    };
    format!(
        "read {} rows and {} columns with {walls}, from {} to {}",
        maze.grid.rows(),
        maze.grid.columns(),
        maze.format_cell(maze.start),
        maze.format_cell(maze.end)
    )
}

/// A matrix without a path often uses 0 for its walls.
pub fn print_no_path_hint(maze: &Maze) {
    if maze.convention == Some(Convention::OneIsWall) {
        eprintln!("note: 1 was taken as the wall, and --wall changes that");
    }
}
