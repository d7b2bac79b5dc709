//! Produces a random test case: the generator prints its input, and the brute force its output.

use super::excerpt::{has_content, read_tail};
use super::verdict::Failure;
use crate::process::{Limits, Program, RunResult};
use anyhow::{Result, bail, ensure};
use std::ffi::OsStr;
use std::path::Path;
use tempfile::NamedTempFile;

/// Returns a seed that is short enough to retype.
pub fn generate_seed() -> u64 {
    fastrand::u64(..1_000_000)
}

/// Runs `generator` with the arguments `seed` and `size`. An error names `test_case_id`.
pub fn generate_input(
    generator: &Program,
    seed: u64,
    size: u64,
    test_case_id: &str,
) -> Result<NamedTempFile> {
    let arguments = [seed.to_string(), size.to_string()];
    let arguments = arguments.each_ref().map(OsStr::new);
    let run = generator.run_captured(&arguments, None, Limits::AUXILIARY)?;
    let input = take_stdout(run, "generator", test_case_id)?;
    ensure!(
        has_content(input.path())?,
        "the generator failed in {test_case_id}: its output is empty"
    );
    Ok(input)
}

/// Runs `brute_force` on `input`. An error names `test_case_id`.
pub fn generate_expected_output(
    brute_force: &Program,
    input: &Path,
    test_case_id: &str,
) -> Result<NamedTempFile> {
    let run = brute_force.run_captured(&[], Some(input), Limits::AUXILIARY)?;
    take_stdout(run, "brute force", test_case_id)
}

fn take_stdout(run: RunResult, program_name: &str, test_case_id: &str) -> Result<NamedTempFile> {
    if let Some(failure) = Failure::from_run(&run) {
        let stderr = read_tail(run.stderr.path())?;
        bail!(
            "the {program_name} failed in {test_case_id}, so nothing was saved\n{failure}\n{stderr}"
        );
    }
    Ok(run.stdout)
}
