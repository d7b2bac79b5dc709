//! Finds the endpoints: from the flags, else the markers, else the border's openings or the corners.

use super::formats::ascii_art::iter_border;
use super::grid_builder::GridBuilder;
use super::legend::Legend;
use super::options::{Endpoint, Options};
use crate::{Convention, Maze};
use anyhow::{Result, bail, ensure};
use shared::Cell;

/// The name and the flag of an endpoint, for error messages.
struct Role {
    name: &'static str,
    flag: &'static str,
}

const START: Role = Role { name: "start", flag: "--from" };
const END: Role = Role { name: "end", flag: "--to" };

/// Returns the start and the end, each if a flag or a marker specifies it.
pub fn find_explicit(grid: &GridBuilder, legend: &Legend) -> Result<[Option<Cell>; 2]> {
    let start = START.find_cell(&grid.options.from, &legend.markers[0], grid)?;
    let end = END.find_cell(&grid.options.to, &legend.markers[1], grid)?;
    if let Some(marker) = legend.overridden_marker
        && (start.is_none() || end.is_none())
    {
        let Role { name, flag } = if start.is_none() { START } else { END };
        let marker = grid.symbols.quote_symbol(marker);
        bail!("the marker {marker} is unused, and the {name} is missing: choose it with {flag}");
    }
    Ok([start, end])
}

/// Replaces the endpoints of `maze`, which are its corners, with `explicit` or with the openings.
pub fn apply_defaults(mut maze: Maze, explicit: [Option<Cell>; 2]) -> Result<Maze> {
    let grid = &maze.grid;
    // In a grid without an interior, an open border cell is not an opening.
    let uses_openings =
        grid.rows().min(grid.columns()) > 2 && !(grid[maze.start] && grid[maze.end]);
    let openings = iter_border(grid.rows(), grid.columns()).filter(|&cell| grid[cell]);
    [maze.start, maze.end] = match (explicit, &openings.take(3).collect::<Vec<_>>()[..]) {
        ([None, None], &[first, second]) if uses_openings => [first, second],
        ([start, end], _) => [start.unwrap_or(maze.start), end.unwrap_or(maze.end)],
    };
    START.ensure_open(&maze, maze.start)?;
    END.ensure_open(&maze, maze.end)?;
    Ok(maze)
}

/// Applies `--from` and `--to` to a judge's input. As on the judges, the input's own start is open,
/// and the end may be a wall.
pub fn apply_one_based_flags(mut maze: Maze, options: &Options) -> Result<Maze> {
    let resolve_flag = |flag: &Option<Endpoint>, default: Cell| match flag {
        Some(Endpoint::Cell(cell)) => Ok(*cell + (-1, -1)),
        Some(Endpoint::Symbol(_)) => {
            bail!("with --format, --from and --to take a row and a column")
        }
        None => Ok(default),
    };
    let start = resolve_flag(&options.from, maze.start)?;
    if start == maze.start {
        maze.grid.set_wall(start, false);
    }
    (maze.start, maze.end) = (start, resolve_flag(&options.to, maze.end)?);
    START.ensure_open(&maze, maze.start)?;
    END.ensure_in_bounds(&maze, maze.end)?;
    Ok(maze)
}

impl Role {
    fn find_cell(
        &self,
        value: &Option<Endpoint>,
        markers: &[u8],
        grid: &GridBuilder,
    ) -> Result<Option<Cell>> {
        let Self { name, flag } = self;
        let indices =
            markers.iter().flat_map(|&marker| memchr::memchr_iter(marker, &grid.cells).take(2));
        let get_cell = |index| Cell::new(index / grid.column_count, index % grid.column_count);
        let mut marked: Vec<_> = indices.map(get_cell).collect();
        marked.sort();
        match (value, &marked[..]) {
            (Some(Endpoint::Cell(cell)), _) => Ok(Some(*cell)),
            (Some(Endpoint::Symbol(symbol)), []) => {
                bail!("the maze has no '{}' for {flag}", symbol.escape_debug())
            }
            (_, &[first, second, ..]) => {
                let [first, second] =
                    [first, second].map(|it| format!("({},{})", it.row, it.column));
                bail!(
                    "a second {name} at {second}: the first is at {first}. Choose with {flag} R,C"
                )
            }
            _ => Ok(marked.pop()),
        }
    }

    fn ensure_in_bounds(&self, maze: &Maze, cell: Cell) -> Result<()> {
        ensure!(
            maze.grid.contains(cell),
            "the {} {} is outside the maze, which has {} rows and {} columns counted from {}",
            self.name,
            maze.format_cell(cell),
            maze.grid.rows(),
            maze.grid.columns(),
            maze.index_base
        );
        Ok(())
    }

    fn ensure_open(&self, maze: &Maze, cell: Cell) -> Result<()> {
        self.ensure_in_bounds(maze, cell)?;
        let Self { name, flag } = self;
        let hint = match maze.convention {
            Some(Convention::OneIsWall) => ". 1 was taken as the wall, and --wall changes that",
            Some(Convention::MovingAi) => ", row first, unlike in Moving AI's scenarios",
            None => "",
        };
        let location = maze.format_cell(cell);
        ensure!(
            maze.grid[cell],
            "the {name} {location} is a wall: choose another with {flag}{hint}"
        );
        Ok(())
    }
}
