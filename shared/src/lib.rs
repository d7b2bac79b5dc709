//! Grids and graph searches for contest solutions. `docs/library.md` is the tutorial.
//!
//! A submission carries only the layers that it calls.
//!
//! | Layer | Items |
//! |---|---|
//! | The plain maze | [`Cell`], [`Direction`], [`Grid`], [`bfs::shortest_path`] |
//! | Any states | [`Space`], [`Hashed`], [`Search`], and the `search` of each module |
//! | Checked input and output | [`io`], [`read`] |
//!
//! Any of this may be part of a submission, so it is safe Rust 1.41 that compiles in every edition.
//! Coordinates are zero-based, row first.
//!
//! Each `shortest_path` moves up, down, left and right. It returns the cells from `start` to `end`,
//! both included, or `None` if there is no path or an endpoint is not open. The `search` in the
//! same module takes a successor function instead.
#![forbid(unsafe_code)]

pub mod astar;
pub mod bfs;
mod bfs_queue;
pub mod bidirectional;
mod cell;
pub mod dfs;
pub mod dfs_shortest;
pub mod dijkstra;
mod direction;
mod grid;
mod hashed_space;
mod hasher;
pub mod io;
mod radix_heap;
pub mod read;
mod search_result;
mod simple_paths;
mod space;
mod state_map;

pub use crate::cell::{Cell, EIGHT_MOVES};
pub use crate::direction::Direction;
pub use crate::grid::Grid;
pub use crate::hashed_space::Hashed;
pub use crate::io::Input;
pub use crate::search_result::Search;
pub use crate::space::{Bounds, Space};
