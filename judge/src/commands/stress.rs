//! `cargo judge stress`: compares a solution with a brute force on random inputs.

use super::Outcome;
use crate::build::BuildRequest;
use crate::cli::StressArguments;
use crate::console::print_line;
use crate::judging::generator::{generate_expected_output, generate_input, generate_seed};
use crate::judging::overflow::find_overflow;
use crate::judging::solution::{build_solutions, select_program};
use crate::judging::{Evaluator, Verdict};
use crate::process::{Limits, Program};
use crate::workspace::selector::resolve_problem;
use crate::workspace::test_cases::{scan_directory, store_test_case};
use crate::workspace::{Problem, TestCase, Workspace};
use anyhow::{Result, ensure};
use cargo_metadata::Target;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

/// The size of a round does not depend on `--rounds`, so the seed alone reproduces a failure.
const ROUNDS_PER_SIZE: u64 = 10;
const MAX_SIZE: u64 = 100;
/// The time limit of the brute force on a stored test case.
const VALIDATION_TIME_LIMIT: Duration = Duration::from_millis(300);
/// After this many test cases exceed a limit, the larger ones are skipped.
const MAX_VALIDATION_TIMEOUTS: usize = 3;

pub fn execute_stress(workspace: &Workspace, arguments: &StressArguments) -> Result<Outcome> {
    let problem = &resolve_problem(workspace, arguments.problem.as_deref())?;
    let command = arguments.command.as_deref();
    let (generator, brute_force) = find_generator_and_brute_force(problem)?;
    let build = build_solutions(workspace, &[problem], command)?;
    let solution = select_program(problem, &build, command)?;
    let examples: Vec<_> = brute_force.into_iter().chain([generator]).collect();
    let examples_build =
        BuildRequest::from_examples(problem, &examples, &build).run_build(workspace)?;
    let find_program = |target| {
        examples_build.find_executable(problem.package, target).map(Program::from_executable)
    };
    let (generator, brute_force) =
        (find_program(generator)?, brute_force.map(find_program).transpose()?);
    let evaluator = Evaluator::new(workspace, problem, &build)?;
    let stored_cases = scan_directory(problem)?.test_cases;
    if let Some(brute_force) = &brute_force {
        validate_brute_force(brute_force, &evaluator, &stored_cases)?;
    }

    let round_count = arguments.rounds;
    let seed = arguments.seed.unwrap_or_else(generate_seed);
    let mut random = fastrand::Rng::with_seed(seed);
    for round in 1..=round_count {
        let round_seed = random.u32(..).into();
        let size = round.div_ceil(ROUNDS_PER_SIZE).min(MAX_SIZE);
        let id = format!("round {round} of --seed {seed} (generate {round_seed} {size})");
        let input = generate_input(&generator, round_seed, size, &id)?;
        let expected_output = brute_force
            .as_ref()
            .map(|brute_force| generate_expected_output(brute_force, input.path(), &id))
            .transpose()?;
        let test_case = TestCase {
            id,
            input: input.path().into(),
            expected_output: expected_output.as_ref().map(|file| file.path().into()),
        };

        let report = evaluator.evaluate_program(&solution, &test_case)?;
        if report.verdict.is_failure() {
            let message = save_failing_case(workspace, problem, &test_case, &stored_cases)?;
            print_line(&report)?;
            print_line(message)?;
            if report.verdict == Verdict::WrongAnswer
                && command.is_none()
                && let Some(overflow) =
                    find_overflow(workspace, problem, &build, &evaluator, &test_case)?
            {
                print_line(overflow)?;
            }
            return Ok(Outcome::SolutionFailed);
        }
        if io::stderr().is_terminal() {
            // The next line of output is longer, and overwrites this.
            _ = write!(io::stderr(), "{round}/{round_count}\r");
        }
    }
    print_line(format_args!("{round_count} rounds passed with --seed {seed}"))?;
    Ok(Outcome::Success)
}

/// An interactive problem needs no brute force, and with a checker it is optional.
fn find_generator_and_brute_force<'a>(
    problem: &Problem<'a>,
) -> Result<(&'a Target, Option<&'a Target>)> {
    let generator = problem.find_generator()?;
    let brute_force = match problem.find_brute_force() {
        _ if problem.config.interactor.is_some() => None,
        Err(_) if problem.config.checker.is_some() => None,
        result => Some(result?),
    };
    Ok((generator, brute_force))
}

/// Fails if `brute_force` gets WA on a stored test case. It may exceed its limits on large ones.
fn validate_brute_force(
    brute_force: &Program,
    evaluator: &Evaluator,
    stored_cases: &[TestCase],
) -> Result<()> {
    let mut test_cases: Vec<_> = stored_cases.iter().filter(|stored| !stored.is_extra()).collect();
    test_cases
        .sort_by_cached_key(|stored| stored.input.metadata().map_or_default(|file| file.len()));
    let limits = Limits { cpu_time: VALIDATION_TIME_LIMIT, ..Limits::AUXILIARY };
    let mut timeout_count = 0;
    for test_case in test_cases {
        let report = evaluator.evaluate_with_limits(brute_force, test_case, limits)?;
        ensure!(
            report.verdict != Verdict::WrongAnswer,
            "the brute force fails a stored test case, so no round was run\n{report}"
        );
        timeout_count += usize::from(report.run.exceeds_limits());
        if timeout_count == MAX_VALIDATION_TIMEOUTS {
            break;
        }
    }
    Ok(())
}

/// Stores `test_case` unless it duplicates one of `stored_cases`. Returns the message for the user.
fn save_failing_case(
    workspace: &Workspace,
    problem: &Problem,
    test_case: &TestCase,
    stored_cases: &[TestCase],
) -> Result<String> {
    let input = fs::read(&test_case.input)?;
    let is_duplicate = |stored: &&TestCase| {
        let lacks_output = test_case.expected_output.is_some() && stored.expected_output.is_none();
        !lacks_output && fs::read(&stored.input).is_ok_and(|stored_input| stored_input == input)
    };
    let (action, path) = match stored_cases.iter().find(is_duplicate) {
        Some(duplicate) => ("already stored", duplicate.input.clone()),
        None => ("saved", store_test_case(problem, "stress", test_case)?),
    };
    Ok(format!("{action} as {}", workspace.relativize_path(&path).display()))
}
