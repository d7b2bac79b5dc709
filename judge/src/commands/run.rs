//! `cargo judge run`: runs a solution once, and shows its output and its resource usage.

use super::Outcome;
use crate::build::{BuildOutput, BuildRequest};
use crate::cli::RunArguments;
use crate::console::{print_bytes, print_diagnostic};
use crate::judging::generator::{generate_input, generate_seed};
use crate::judging::{Failure, convert_to_megabytes};
use crate::process::{Limits, Program, RunResult};
use crate::workspace::selector::{resolve_problem, resolve_problem_and_input};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use std::fs;
use std::time::Duration;
use tempfile::NamedTempFile;

/// The limits are relaxed, so that the user sees by how much a solution exceeds them.
const TIME_LIMIT_FACTOR: u32 = 10;
const MIN_TIME_LIMIT: Duration = Duration::from_secs(60);
const MEMORY_LIMIT_FACTOR: u64 = 2;

pub fn execute_run(workspace: &Workspace, arguments: &RunArguments) -> Result<Outcome> {
    let RunArguments { problem, file, size, seed } = arguments;
    let (problem, input_file) = match size {
        Some(_) => (resolve_problem(workspace, problem.as_deref())?, None),
        None => resolve_problem_and_input(workspace, problem.as_deref(), file.as_deref())?,
    };
    // Without the online judge's `cfg`, debug output stays enabled.
    let request = BuildRequest { site: None, ..BuildRequest::from_solutions(&[&problem])? };
    let build = request.run_build(workspace)?;
    let executable = build.find_executable(problem.package, problem.find_solution()?)?;
    let generated_input =
        size.map(|size| run_generator(workspace, &problem, &build, *seed, size)).transpose()?;
    let input = generated_input.as_ref().map(NamedTempFile::path).or(input_file);

    let limits = problem.get_limits();
    let program =
        Program { file_io: problem.get_file_io(), ..Program::from_executable(executable) };
    let run = RunResult { limits, ..program.run_attached(input, relax_limits(limits))? };
    let missing_output = run.describe_missing_output();
    match &missing_output {
        Some(message) => print_diagnostic(message),
        None => print_bytes(fs::read(run.get_output_path())?)?,
    }
    print_usage(&run);
    let failure = Failure::from_run(&run).inspect(|failure| print_diagnostic(failure));
    let has_failed = failure.is_some() || missing_output.is_some();
    Ok(if has_failed { Outcome::SolutionFailed } else { Outcome::Success })
}

fn relax_limits(limits: Limits) -> Limits {
    let memory_bytes = limits.memory_bytes.saturating_mul(MEMORY_LIMIT_FACTOR);
    Limits {
        cpu_time: limits.cpu_time.saturating_mul(TIME_LIMIT_FACTOR).max(MIN_TIME_LIMIT),
        memory_bytes: memory_bytes.max(Limits::AUXILIARY.memory_bytes),
        ..limits
    }
}

fn run_generator(
    workspace: &Workspace,
    problem: &Problem,
    solution_build: &BuildOutput,
    seed: Option<u64>,
    size: u64,
) -> Result<NamedTempFile> {
    let target = problem.find_generator()?;
    let build =
        BuildRequest::from_examples(problem, &[target], solution_build).run_build(workspace)?;
    let generator = Program::from_executable(build.find_executable(problem.package, target)?);
    let seed = seed.unwrap_or_else(generate_seed);
    let flags = format!("--size {size} --seed {seed}");
    let input = generate_input(&generator, seed, size, &flags)?;
    print_diagnostic(format_args!("generated the input with {flags}"));
    Ok(input)
}

fn print_usage(run: &RunResult) {
    let [time_ms, time_limit_ms] = [run.cpu_time, run.limits.cpu_time].map(|time| time.as_millis());
    let [memory_mb, memory_limit_mb] =
        [run.memory_bytes, run.limits.memory_bytes].map(convert_to_megabytes);
    let suffix = if run.exit_status.is_none() { ", when it was killed" } else { "" };
    print_diagnostic(format_args!(
        "time: {time_ms} ms of {time_limit_ms} ms, memory: {memory_mb:.1} MB of {memory_limit_mb} MB{suffix}"
    ));
}
