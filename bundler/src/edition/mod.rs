//! Adapts the code to the edition and the Rust version of the judge, and checks the result.

pub mod lint;
pub mod migrate;
pub mod msrv;
mod toolchain;
