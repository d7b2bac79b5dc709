//! Parses, solves, counts and renders grid mazes. The library returns errors, and reports progress
//! through callbacks. The `maze` command in `cli/` does all printing.

pub mod count;
mod maze;
pub mod parse;
pub mod render;
pub mod solve;

pub use maze::{Convention, Maze};
