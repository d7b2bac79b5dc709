//! The program under test: a problem's solution, or a shell command that replaces it.

use crate::build::{BuildOutput, BuildRequest};
use crate::console::print_diagnostic;
use crate::process::Program;
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use cargo_metadata::Package;
use std::path::PathBuf;

/// Builds the solutions of `problems`, unless `command` replaces them and no checker needs their
/// dependencies.
pub fn build_solutions(
    workspace: &Workspace,
    problems: &[&Problem],
    command: Option<&str>,
) -> Result<BuildOutput> {
    if command.is_some() && !problems.iter().any(|problem| problem.config.has_rust_checker()) {
        return Ok(BuildOutput::default());
    }
    BuildRequest::from_solutions(problems)?.run_build(workspace)
}

/// Returns `command` as a program, or else the solution in `build`.
pub fn select_program(
    problem: &Problem,
    build: &BuildOutput,
    command: Option<&str>,
) -> Result<Program> {
    if let Some(command) = command {
        return Ok(Program {
            file_io: problem.get_file_io(),
            ..Program::from_shell_command(command)
        });
    }
    let Package { name, edition, manifest_path, .. } = problem.package;
    let policy = problem.get_site().get_edition_policy(*edition);
    if let Err(error) = policy.check_package(name, *edition, manifest_path.as_ref()) {
        print_diagnostic(format_args!("warning: the solution cannot be bundled: {error}"));
    }
    Ok(create_program(problem, build.find_executable(problem.package, problem.find_solution()?)?))
}

/// Returns `executable` with the environment variables and the file I/O of the online judge.
pub fn create_program(problem: &Problem, executable: PathBuf) -> Program {
    Program {
        environment: problem.get_site().environment.to_vec(),
        file_io: problem.get_file_io(),
        ..Program::from_executable(executable)
    }
}
