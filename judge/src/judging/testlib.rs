//! Checkers and interactors, which follow the conventions of testlib.

use super::excerpt::read_tail;
use super::verdict::Failure;
use crate::build::{BuildOutput, ExecutableStore, build_checker};
use crate::process::{Program, RunResult};
use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Result, bail, ensure};
use std::{fmt, fs};

/// The exit statuses of `_wa`, `_pe`, `_points` and `_unexpected_eof`.
const REJECTION_STATUSES: [i32; 4] = [1, 2, 7, 8];
/// The exit status of `_fail`: the checker or the expected output is at fault.
const FAIL_STATUS: i32 = 3;
/// testlib prints this for any partial score. The exit status is then the score, which may be 0.
const PARTIAL_SCORE_MARKER: &str = "partially correct (";
/// Python, Java and Node.js exit with a rejection status after a crash or for a missing script.
const CRASH_MARKERS: [&str; 4] =
    ["File \"", ": can't open file ", "Exception in thread \"", "\nNode.js v"];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        })
    }
}

/// `command` is the manifest's value for `role`: a source file to compile, or a shell command.
pub fn prepare_program(
    workspace: &Workspace,
    problem: &Problem,
    build: &BuildOutput,
    store: &ExecutableStore,
    role: Role,
    command: &str,
) -> Result<Program> {
    let working_directory = problem.get_directory();
    let source = working_directory.join(command);
    let is_source_file = (command.ends_with(".rs") || command.ends_with(".cpp"))
        && (source.is_file() || !command.contains(' '));
    if !is_source_file {
        return Ok(Program { working_directory, ..Program::from_shell_command(command) });
    }
    ensure!(source.is_file(), "the {role} {} does not exist", source.display());
    let executable = build_checker(workspace, problem, build, &source, store)
        .with_context(|| format!("the build failed for {}", source.display()))?;
    Ok(Program { working_directory, ..Program::from_executable(executable) })
}

/// Returns a WA failure if `run` rejected the solution, and an error if the program itself failed.
pub fn interpret_exit(role: Role, run: &RunResult) -> Result<Option<Failure>> {
    let reject = |message: &str| Ok(Some(Failure::from_wrong_answer(format!("{role}: {message}"))));
    let stderr = run.stderr.path();
    if String::from_utf8_lossy(&fs::read(stderr)?).contains(PARTIAL_SCORE_MARKER) {
        return reject(&read_tail(stderr)?);
    }
    let Some(failure) = Failure::from_run(run) else { return Ok(None) };
    let mut message = read_tail(stderr)?;
    if message.is_empty() && role == Role::Checker {
        message = read_tail(run.stdout.path())?;
    }
    let has_crashed =
        run.exceeds_limits() || CRASH_MARKERS.iter().any(|marker| message.contains(marker));
    match run.exit_status.and_then(|status| status.code()) {
        Some(status) if REJECTION_STATUSES.contains(&status) && !has_crashed => {
            reject(if message.is_empty() { &failure.message } else { &message })
        }
        Some(FAIL_STATUS) => bail!("the {role} exited with status 3 (testlib `_fail`)\n{message}"),
        _ => bail!("the {role} failed: {}\n{message}", failure.message),
    }
}
