//! Reruns a solution with overflow checks, because integer overflow is a common cause of WA.

use super::evaluator::Evaluator;
use super::excerpt::read_tail;
use super::solution::create_program;
use crate::build::{BuildOutput, BuildRequest};
use crate::console::print_diagnostic;
use crate::process::Limits;
use crate::workspace::{Problem, TestCase, Workspace};
use anyhow::Result;

/// The checked build is slower, so its time limit is multiplied by this.
const TIME_LIMIT_FACTOR: u32 = 3;

/// Returns the location and the source line of the overflow on `test_case`, if there is one.
/// `solution_build` is the build that got WA.
pub fn find_overflow(
    workspace: &Workspace,
    problem: &Problem,
    solution_build: &BuildOutput,
    evaluator: &Evaluator,
    test_case: &TestCase,
) -> Result<Option<String>> {
    print_diagnostic(format_args!("rerunning {} with overflow checks", test_case.id));
    let request = BuildRequest {
        checked_packages: Some(solution_build.list_local_libraries()),
        // The first build has printed the warnings.
        is_silent: true,
        ..BuildRequest::from_solutions(&[problem])?
    };
    let build = request.run_build(workspace)?;
    // Code under `cfg(debug_assertions)` need not compile.
    let Ok(executable) = build.find_executable(problem.package, problem.find_solution()?) else {
        return Ok(None);
    };
    let program = create_program(problem, executable);
    let cpu_time = problem.get_limits().cpu_time.saturating_mul(TIME_LIMIT_FACTOR);
    let limits = Limits { cpu_time, ..Limits::AUXILIARY };
    let report = evaluator.evaluate_with_limits(&program, test_case, limits)?;

    let stderr = read_tail(report.run.stderr.path())?;
    let panic = parse_last_panic(&stderr).filter(|(_, message)| message.ends_with("with overflow"));
    Ok(panic.map(|(location, message)| {
        let line = read_source_line(workspace, location).unwrap_or_default();
        format!("{} overflows at {location}: {message}\n    {line}", test_case.id)
    }))
}

/// Returns the `FILE:LINE:COLUMN` of the last panic, and the first line of its message.
fn parse_last_panic(stderr: &str) -> Option<(&str, &str)> {
    let (_, panic) = stderr.rsplit_once("panicked at ")?;
    let (location, message) = panic.split_once(":\n")?;
    Some((location, message.lines().next()?))
}

fn read_source_line(workspace: &Workspace, location: &str) -> Option<String> {
    let (file_and_line, _column) = location.rsplit_once(':')?;
    let (file, line_number) = file_and_line.rsplit_once(':')?;
    let source = std::fs::read_to_string(workspace.get_root().join(file)).ok()?;
    let line_index = line_number.parse::<usize>().ok()?.checked_sub(1)?;
    Some(source.lines().nth(line_index)?.trim().to_owned())
}
