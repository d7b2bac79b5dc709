//! Renders a search: first onto a `Canvas` of palette indices, and from there as text, a PNG or an animated PNG.

mod animation;
mod png;
mod text;

pub use animation::save_animation;
pub use png::{ensure_replaceable, save_image};
pub use text::write_text;

use crate::Maze;
use crate::solve::{Algorithm, find_path};
use shared::{Cell, Grid};

// The palette indices. A visited cell has `VISITED` plus its shade.
const OPEN: u8 = 0;
const WALL: u8 = 1;
const PATH: u8 = 2;
const START: u8 = 3;
const END: u8 = 4;
const VISITED: u8 = 5;
/// There are few enough shades for the bands to be visible.
const SHADE_COUNT: u8 = 8;
/// A visited cell whose shade is not known yet.
const UNSHADED: u8 = u8::MAX;

/// A palette index for each cell.
#[derive(Clone)]
pub struct Canvas(Grid<u8>);

impl Canvas {
    fn from_walls(maze: &Maze) -> Self {
        Self(maze.grid.map(|&is_open| if is_open { OPEN } else { WALL }))
    }

    /// Paints `path`, and the endpoints of `maze` over it.
    pub fn paint_path(&mut self, maze: &Maze, path: &[Cell]) {
        for &cell in path {
            self.0[cell] = PATH;
        }
        self.0[maze.end] = END;
        self.0[maze.start] = START;
    }
}

pub struct SearchTrace {
    /// The walls and the visited cells, which are darker the later their first visit was.
    pub canvas: Canvas,
    pub path: Option<Vec<Cell>>,
    /// The number of distinct visited cells.
    pub cell_count: u64,
    pub visit_count: u64,
}

impl SearchTrace {
    /// Runs the search twice, because a shade depends on `cell_count`, and storing the visit time
    /// of each cell would take four times the memory.
    pub fn record(maze: &Maze, algorithm: Algorithm) -> Self {
        let Canvas(mut colours) = Canvas::from_walls(maze);
        let mut cell_count = 0;
        let mut visit_count = 0;
        find_path(maze, algorithm, |cell, _| {
            visit_count += 1;
            cell_count += u64::from(colours[cell] == OPEN);
            colours[cell] = UNSHADED;
        });
        let mut shaded_count = 0;
        let path = find_path(maze, algorithm, |cell, _| {
            if colours[cell] == UNSHADED {
                colours[cell] =
                    VISITED + (shaded_count * u64::from(SHADE_COUNT) / cell_count) as u8;
                shaded_count += 1;
            }
        });
        Self { canvas: Canvas(colours), path, cell_count, visit_count }
    }
}
