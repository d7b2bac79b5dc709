//! Runs a solution on a test case, and produces a verdict with its report.

mod compare;
mod evaluator;
mod excerpt;
pub mod generator;
pub mod overflow;
mod report;
pub mod solution;
pub mod suite;
mod testlib;
mod verdict;

pub use evaluator::Evaluator;
pub use report::convert_to_megabytes;
pub use verdict::{Failure, Verdict};
