//! `cargo judge test`: judges solutions on their stored test cases.

use super::Outcome;
use crate::build::BuildOutput;
use crate::cli::TestArguments;
use crate::console::{StdoutError, print_diagnostic, print_line};
use crate::judging::overflow::find_overflow;
use crate::judging::solution::{build_solutions, select_program};
use crate::judging::suite::{TestSuite, partition_into_batches};
use crate::judging::{Evaluator, Verdict};
use crate::process::get_signal_exit_status;
use crate::scaffold::is_unmodified_template;
use crate::workspace::selector::{Selection, reject_missing_argument, resolve_selections};
use crate::workspace::{Problem, TestCase, Workspace};
use anyhow::{Error, Result, ensure};
use std::rc::Rc;

pub fn execute_test(workspace: &Workspace, arguments: &TestArguments) -> Result<Outcome> {
    let command = arguments.command.as_deref();
    let selections = resolve_selections(workspace, &arguments.problems)?;
    ensure!(!selections.is_empty(), "no package has a [package.metadata.judge] table");
    let has_several_problems = selections.len() > 1;
    if command.is_some() && has_several_problems {
        ensure!(
            arguments.problems.is_empty(),
            "--command takes one problem, got {}",
            selections.len()
        );
        return reject_missing_argument(workspace);
    }
    let mut session = Session { workspace, command, has_several_problems, tally: Tally::default() };

    let mut suites = Vec::new();
    for selection in &selections {
        match session.load_suite(selection) {
            Ok(Some(suite)) => suites.push(suite),
            Ok(None) => session.tally.unstarted_problems.push(&selection.package.name),
            Err(error) => session.skip_problem(&selection.package.name, error)?,
        }
    }
    let batches = partition_into_batches(suites);
    let mut wrong_answers = Vec::new();
    for batch in &batches {
        let problems: Vec<_> = batch.iter().map(|suite| &suite.problem).collect();
        let build = Rc::new(build_solutions(workspace, &problems, command)?);
        for suite in batch {
            match session.run_suite(suite, &build) {
                Ok(wrong_answer) => wrong_answers.extend(wrong_answer),
                Err(error) => session.skip_problem(suite.problem.get_name(), error)?,
            }
        }
    }
    session.tally.print_summary()?;

    // The reruns need another build, so they follow all verdicts.
    for WrongAnswer { problem, build, evaluator, test_case } in wrong_answers {
        if let Some(overflow) = find_overflow(workspace, problem, &build, &evaluator, test_case)? {
            print_line(overflow)?;
        }
    }
    session.tally.into_outcome()
}

/// The first WA of a solution, which is rerun with overflow checks.
struct WrongAnswer<'a> {
    problem: &'a Problem<'a>,
    build: Rc<BuildOutput>,
    evaluator: Evaluator,
    test_case: &'a TestCase,
}

struct Session<'a> {
    workspace: &'a Workspace,
    command: Option<&'a str>,
    has_several_problems: bool,
    tally: Tally<'a>,
}

impl<'a> Session<'a> {
    /// Returns `None` for a problem that is not started, if it is one of several.
    fn load_suite(&self, selection: &Selection<'a>) -> Result<Option<TestSuite<'a>>> {
        let problem = selection.load_problem(self.workspace)?;
        if self.has_several_problems && is_unmodified_template(self.workspace, &problem)? {
            return Ok(None);
        }
        if self.command.is_none() {
            // A missing solution would otherwise fail its whole batch.
            problem.find_solution()?;
        }
        TestSuite::load_suite(problem, &selection.test_case_ids, self.command.is_some()).map(Some)
    }

    /// Records that the problem `name` cannot be judged, or returns `error` if it is fatal.
    fn skip_problem(&mut self, name: &'a str, error: Error) -> Result<()> {
        let is_fatal = error.is::<StdoutError>() || get_signal_exit_status().is_some();
        if is_fatal || !self.has_several_problems {
            return Err(error);
        }
        print_diagnostic(format_args!("error: {name}: {error:#}"));
        self.tally.unjudged_problems.push(name);
        Ok(())
    }

    /// Prints the verdict of each test case of `suite`.
    fn run_suite<'s>(
        &mut self,
        suite: &'s TestSuite,
        build: &Rc<BuildOutput>,
    ) -> Result<Option<WrongAnswer<'s>>> {
        let TestSuite { problem, test_cases, skipped_count } = suite;
        if *skipped_count > 0 {
            print_line(format_args!(
                "skipped {skipped_count} extra_* case(s), which go beyond the problem's statement"
            ))?;
        }
        let program = select_program(problem, build, self.command)?;
        let evaluator = Evaluator::new(self.workspace, problem, build)?;
        let mut first_wrong_answer = None;
        for test_case in test_cases {
            let report = evaluator.evaluate_program(&program, test_case)?;
            print_line(&report)?;
            if report.verdict == Verdict::WrongAnswer && self.command.is_none() {
                first_wrong_answer.get_or_insert(test_case);
            }
            self.tally.verdicts.push(report.verdict);
        }
        let build = build.clone();
        Ok(first_wrong_answer.map(|test_case| WrongAnswer { problem, build, evaluator, test_case }))
    }
}

#[derive(Default)]
struct Tally<'a> {
    verdicts: Vec<Verdict>,
    unstarted_problems: Vec<&'a str>,
    unjudged_problems: Vec<&'a str>,
}

impl Tally<'_> {
    fn print_summary(&self) -> Result<()> {
        if !self.unstarted_problems.is_empty() {
            print_line(format_args!("not started: {}", self.unstarted_problems.join(", ")))?;
        }
        let count_verdicts =
            |expected| self.verdicts.iter().filter(|&&verdict| verdict == expected).count();
        let passed_count = count_verdicts(Verdict::Accepted);
        let unchecked_count = count_verdicts(Verdict::Unchecked);
        let failed_count = self.verdicts.len() - passed_count - unchecked_count;
        let mut summary = format!("{passed_count} passed, {failed_count} failed");
        if unchecked_count > 0 {
            summary += &format!(", {unchecked_count} unchecked");
        }
        print_line(summary)
    }

    fn into_outcome(self) -> Result<Outcome> {
        ensure!(
            self.unjudged_problems.is_empty(),
            "not judged: {}",
            self.unjudged_problems.join(", ")
        );
        let has_failure = self.verdicts.iter().any(|verdict| verdict.is_failure());
        Ok(if has_failure { Outcome::SolutionFailed } else { Outcome::Success })
    }
}
