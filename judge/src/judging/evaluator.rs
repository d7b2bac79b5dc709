//! Runs a program on a test case, and decides its verdict. `test`, `stress` and `bundle` use it.

use super::compare::compare_files;
use super::excerpt::{has_content, read_head, read_tail};
use super::report::Report;
use super::testlib::{self, Role};
use super::verdict::{Failure, Verdict};
use crate::build::{BuildOutput, ExecutableStore};
use crate::process::{Limits, Program, run_interactively};
use crate::workspace::{Problem, TestCase, Workspace};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use tempfile::{NamedTempFile, TempPath};

pub struct Evaluator {
    limits: Limits,
    tolerance: Option<f64>,
    checker: Option<Program>,
    interactor: Option<Program>,
    /// The ANSWER argument of a checker or an interactor, if the test case has no expected output.
    empty_file: TempPath,
    /// Owns the executables of the checker and the interactor.
    _store: ExecutableStore,
}

impl Evaluator {
    /// `build` must contain the dependencies of a checker or an interactor in Rust.
    pub fn new(workspace: &Workspace, problem: &Problem, build: &BuildOutput) -> Result<Self> {
        let store = ExecutableStore::new(workspace)?;
        let prepare_program = |role, command: &Option<String>| {
            let prepare = |command| {
                testlib::prepare_program(workspace, problem, build, &store, role, command)
            };
            command.as_deref().map(prepare).transpose()
        };
        Ok(Self {
            limits: problem.get_limits(),
            tolerance: problem.config.tolerance,
            checker: prepare_program(Role::Checker, &problem.config.checker)?,
            interactor: prepare_program(Role::Interactor, &problem.config.interactor)?,
            empty_file: NamedTempFile::new()?.into_temp_path(),
            _store: store,
        })
    }

    /// Evaluates `program` under the limits of the problem.
    pub fn evaluate_program(&self, program: &Program, test_case: &TestCase) -> Result<Report> {
        self.evaluate_with_limits(program, test_case, self.limits)
    }

    pub fn evaluate_with_limits(
        &self,
        program: &Program,
        test_case: &TestCase,
        mut limits: Limits,
    ) -> Result<Report> {
        limits.output_bytes += 2 * self.get_expected_output(test_case).metadata()?.len();
        let report = match &self.interactor {
            Some(interactor) => self.evaluate_interactive(program, interactor, test_case, limits),
            None => self.evaluate_batch(program, test_case, limits),
        };
        let mut report = report.with_context(|| format!("no verdict for {}", test_case.id))?;
        if report.verdict.is_failure() {
            report.add_section("stderr", &read_tail(report.run.stderr.path())?);
        }
        Ok(report)
    }

    fn get_expected_output<'a>(&'a self, test_case: &'a TestCase) -> &'a Path {
        test_case.expected_output.as_deref().unwrap_or(&self.empty_file)
    }

    fn evaluate_batch(
        &self,
        program: &Program,
        test_case: &TestCase,
        limits: Limits,
    ) -> Result<Report> {
        let run = program.run_captured(&[], Some(&test_case.input), limits)?;
        let can_check_output = test_case.expected_output.is_some() || self.checker.is_some();
        let mut failure = Failure::from_run(&run)
            .or_else(|| run.describe_missing_output().map(Failure::from_wrong_answer));
        if failure.is_none() && can_check_output {
            failure = self.check_output(test_case, run.get_output_path())?;
        }
        let mut report = Report::new(test_case, run, failure)?;
        if report.verdict == Verdict::Accepted && !can_check_output {
            report.verdict = Verdict::Unchecked;
            report.details = "unchecked: the test case has no .out file".to_owned();
        }
        let shows_mismatch = report.verdict == Verdict::WrongAnswer && self.checker.is_none();
        if report.verdict != Verdict::Accepted && !shows_mismatch {
            report.add_section("output", &read_head(report.run.get_output_path())?);
        }
        Ok(report)
    }

    fn evaluate_interactive(
        &self,
        program: &Program,
        interactor: &Program,
        test_case: &TestCase,
        limits: Limits,
    ) -> Result<Report> {
        // TOUT is testlib's name for the file that an interactor writes for the checker.
        let tout = NamedTempFile::new()?;
        let expected_output = self.get_expected_output(test_case);
        let arguments = [&test_case.input, tout.path(), expected_output].map(Path::as_os_str);
        let result = run_interactively(program, limits, interactor, &arguments)?;
        // Neither peer observes the other's failure, so the interactor's rejection is independent.
        let mut failure = testlib::interpret_exit(Role::Interactor, &result.interactor)?
            .or(Failure::from_run(&result.solution));

        if failure.is_none() && self.checker.is_some() {
            failure = self.check_output(test_case, tout.path())?;
        } else if failure.is_none() && has_content(tout.path())? && has_content(expected_output)? {
            ensure!(
                self.check_output(test_case, tout.path())?.is_none(),
                "the interactor's TOUT differs from the expected output: add a `checker` that validates it"
            );
        }
        let mut report = Report::new(test_case, result.solution, failure)?;
        if report.verdict.is_failure() {
            report.add_section("end of the transcript", &result.transcript);
        }
        Ok(report)
    }

    /// Returns a WA failure if the checker or the comparator rejects `actual_output`.
    fn check_output(&self, test_case: &TestCase, actual_output: &Path) -> Result<Option<Failure>> {
        let expected_output = self.get_expected_output(test_case);
        let Some(checker) = &self.checker else {
            let mismatch = compare_files(expected_output, actual_output, self.tolerance)?;
            return Ok(mismatch.map(Failure::from_wrong_answer));
        };
        let arguments = [&test_case.input, actual_output, expected_output].map(Path::as_os_str);
        let run = checker.run_captured(&arguments, None, Limits::AUXILIARY)?;
        testlib::interpret_exit(Role::Checker, &run)
    }
}
