//! Compiles solutions, generators, brute forces and checkers.

mod artifacts;
mod cargo;
mod cargo_config;
mod checker;
mod crate_graph;
mod dep_info;
mod executable;
mod fingerprint;
mod invocation;
pub mod toolchain;

pub use artifacts::BuildOutput;
pub use cargo::{BuildRequest, prebuild_dependencies};
pub use checker::build_checker;
pub use crate_graph::load_crate_graph;
pub use executable::ExecutableStore;
