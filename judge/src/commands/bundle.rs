//! `cargo judge bundle`: writes a solution and the library code that it needs as one source file.

use super::Outcome;
use crate::build::toolchain::create_rustc_command;
use crate::build::{BuildRequest, load_crate_graph};
use crate::cli::BundleArguments;
use crate::console::{print_bytes, print_diagnostic, sanitize_line};
use crate::fs::write_atomically;
use crate::judging::solution::create_program;
use crate::judging::{Evaluator, Verdict};
use crate::process::{Program, run_interruptibly};
use crate::workspace::selector::resolve_problem;
use crate::workspace::test_cases::load_test_cases;
use crate::workspace::{Problem, TestCase, Workspace};
use anyhow::{Context, Result, ensure};
use bundler::{Bundle, CrateGraph, FallbackReason, Stage, TargetConfig};
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};
use tempfile::TempDir;

/// A bundle that takes longer than this reports its stages on a terminal.
const PROGRESS_DELAY: Duration = Duration::from_secs(2);

pub fn execute_bundle(workspace: &Workspace, arguments: &BundleArguments) -> Result<Outcome> {
    let problem = &resolve_problem(workspace, arguments.problem.as_deref())?;
    let output_path = arguments.output.as_deref();
    let test_cases = (!arguments.skip_cases)
        .then(|| load_test_cases(problem).context("to bundle without test cases, add --skip-cases"))
        .transpose()?;
    let check_output_path =
        || output_path.map_or(Ok(()), |path| check_overwritable(workspace, path));
    check_output_path()?;

    let build = BuildRequest::from_solutions(&[problem])?.run_build(workspace)?;
    let temporary_directory = TempDir::new()?;
    let config = create_target_config(problem, temporary_directory.path());
    let edition = config.edition_policy.bundle_edition;
    let bundle = run_bundler(load_crate_graph(problem, &build)?, config)?;

    let mut test_summary = "no case run".to_owned();
    if let Some(test_cases) = test_cases {
        let evaluator = Evaluator::new(workspace, problem, &build)?;
        let program = create_program(problem, bundle.executable.clone());
        match count_passed_cases(&evaluator, &program, &test_cases)? {
            Some(passed_count) => test_summary = format!("{passed_count} case(s) passed"),
            None => return Ok(Outcome::SolutionFailed),
        }
    }
    check_output_path()?;
    match output_path {
        Some(path) => write_atomically(path, bundle.source.as_bytes())?,
        None => print_bytes(&bundle.source)?,
    }

    print_notes(problem, &bundle);
    let (name, size, url) = (problem.get_name(), bundle.source.len(), &problem.config.url);
    let summary = format!("{name}: {size} bytes, edition {edition}, {test_summary}. {url}");
    print_diagnostic(summary.trim_end());
    bundle.msrv_report.summary.inspect(|summary| print_diagnostic(summary));
    Ok(Outcome::Success)
}

/// Fails if `path` is a file that is neither empty nor an unedited bundle, or is a target's source.
fn check_overwritable(workspace: &Workspace, path: &Path) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let canonical_path = path.canonicalize()?;
    let targets = workspace.metadata.packages.iter().flat_map(|package| &package.targets);
    let mut sources = targets.flat_map(|target| target.src_path.canonicalize());
    let text = String::from_utf8_lossy_owned(fs::read(path)?);
    ensure!(
        !sources.any(|source| source == canonical_path)
            && (text.is_empty() || bundler::is_unedited_bundle(&text)),
        "{} is not an unedited bundle, so it is not overwritten: delete it or choose another name",
        path.display()
    );
    Ok(())
}

fn create_target_config(problem: &Problem, temporary_directory: &Path) -> TargetConfig {
    let site = problem.get_site();
    TargetConfig {
        title: sanitize_line(&format!("{} {}", problem.get_name(), problem.config.url)),
        edition_policy: site.get_edition_policy(problem.package.edition),
        rustc_minor: site.rustc_minor,
        cfg: site.cfg,
        environment: site.environment,
        source_limit_bytes: problem.get_source_limit(),
        preinstalled_crates: site.preinstalled_crates,
        create_rustc_command,
        temporary_directory: temporary_directory.to_owned(),
    }
}

/// The lexer retains every source in thread-local storage. That is freed with the worker thread,
/// and so does not count towards the peak memory of the solution.
fn run_bundler(graph: CrateGraph, config: TargetConfig) -> Result<Bundle> {
    let (stage_sender, stages) = mpsc::channel();
    if io::stderr().is_terminal() {
        thread::spawn(|| print_progress(stages));
    }
    run_interruptibly(move || {
        bundler::bundle_solution(&graph, &config, &|stage| _ = stage_sender.send(stage))
    })
}

/// After `PROGRESS_DELAY`, prints the current stage and each later one.
fn print_progress(stages: Receiver<Stage>) {
    thread::sleep(PROGRESS_DELAY);
    let mut current_stage = None;
    loop {
        match stages.try_recv() {
            Ok(stage) => current_stage = Some(stage),
            Err(mpsc::TryRecvError::Empty) => break,
            Err(mpsc::TryRecvError::Disconnected) => return,
        }
    }
    for stage in current_stage.into_iter().chain(stages) {
        print_diagnostic(match stage {
            Stage::Expanding => "reading the solution...",
            Stage::Linking => "linking the libraries...",
            Stage::Analyzing => "finding the live code...",
            Stage::Verifying => "verifying the dead-code elimination...",
            Stage::Compiling => "compiling the bundle...",
        });
    }
}

fn print_notes(problem: &Problem, bundle: &Bundle) {
    if let Some(reason) = bundle.fallback_reason {
        let effect = match reason {
            FallbackReason::ChangedProgram => "changed the program",
            FallbackReason::CompileError => "did not compile",
        };
        print_diagnostic(format_args!(
            "note: more library code was kept, because the usual dead-code elimination {effect}"
        ));
    }
    if bundle.is_minified {
        print_diagnostic("note: the libraries were minified to fit the judge's source limit");
    }
    let site = problem.get_site();
    if !site.supports_rust {
        print_diagnostic(format_args!(
            "warning: {} has no Rust, so this cannot be submitted there",
            site.name
        ));
    }
    for warning in &bundle.msrv_report.warnings {
        print_diagnostic(format_args!("warning: {warning}"));
    }
}

/// Returns the number of AC verdicts, or reports the first failure and returns `None`.
fn count_passed_cases(
    evaluator: &Evaluator,
    program: &Program,
    test_cases: &[TestCase],
) -> Result<Option<usize>> {
    let mut passed_count = 0;
    for test_case in test_cases {
        let report = evaluator.evaluate_program(program, test_case)?;
        if report.verdict.is_failure() {
            print_diagnostic(&report);
            print_diagnostic("error: the bundle fails a test case: --skip-cases writes it anyway");
            return Ok(None);
        }
        passed_count += usize::from(report.verdict == Verdict::Accepted);
    }
    Ok(Some(passed_count))
}
