//! A problem with its selected test cases, and which suites Cargo can build together.

use crate::workspace::test_cases::load_test_cases;
use crate::workspace::{Problem, TestCase};
use anyhow::{Result, ensure};
use cargo_metadata::DependencyKind;

const MAX_LISTED_IDS: usize = 30;
/// Keeps Cargo's command line below the 32 KiB that Windows allows.
const MAX_BATCH_SIZE: usize = 100;

pub struct TestSuite<'a> {
    pub problem: Problem<'a>,
    pub test_cases: Vec<TestCase>,
    /// The number of `extra_*` test cases that were left out.
    pub skipped_count: usize,
}

impl<'a> TestSuite<'a> {
    /// Selects each test case that has one of `ids`, or is in a directory that has one. If
    /// `skips_extras`, a directory does not select its `extra_*` test cases.
    pub fn load_suite(problem: Problem<'a>, ids: &[String], skips_extras: bool) -> Result<Self> {
        let mut test_cases = load_test_cases(&problem)?;
        let is_below = |test_case: &TestCase, id: &str| {
            test_case.id.strip_prefix(id).is_some_and(|rest| rest.starts_with('/'))
        };
        let mut directory_ids = Vec::new();
        for id in ids.iter().filter(|&id| test_cases.iter().all(|test_case| test_case.id != *id)) {
            let choices = test_cases.iter().take(MAX_LISTED_IDS).map(|test_case| &*test_case.id);
            ensure!(
                test_cases.iter().any(|test_case| is_below(test_case, id)),
                "unknown test case `{id}`; choose from: {}",
                choices.collect::<Vec<_>>().join(", ")
            );
            directory_ids.push(id);
        }
        test_cases.retain(|test_case| {
            ids.contains(&test_case.id) || directory_ids.iter().any(|id| is_below(test_case, id))
        });
        let is_skipped = |test_case: &mut TestCase| {
            skips_extras && test_case.is_extra() && !ids.contains(&test_case.id)
        };
        let skipped_count = test_cases.extract_if(.., is_skipped).count();
        ensure!(
            !test_cases.is_empty(),
            "--command skips extra_* test cases, and there are no others"
        );
        Ok(Self { problem, test_cases, skipped_count })
    }
}

/// Partitions `suites` into batches, each of which one Cargo invocation can build.
pub fn partition_into_batches(suites: Vec<TestSuite<'_>>) -> Vec<Vec<TestSuite<'_>>> {
    let mut batches: Vec<Vec<TestSuite>> = Vec::new();
    for suite in suites {
        let accepts_suite = |batch: &&mut Vec<TestSuite>| {
            batch.len() < MAX_BATCH_SIZE
                && have_same_build_inputs(&batch[0].problem, &suite.problem)
                && !batch.iter().any(|other| have_name_collision(&other.problem, &suite.problem))
        };
        match batches.iter_mut().find(accepts_suite) {
            Some(batch) => batch.push(suite),
            None => batches.push(vec![suite]),
        }
    }
    batches
}

/// The problems of one Cargo invocation share their features, their `cfg` and their environment.
fn have_same_build_inputs(first: &Problem, second: &Problem) -> bool {
    let [first_dependencies, second_dependencies] = [first, second].map(|problem| {
        let dependencies = problem.package.dependencies.iter();
        dependencies.filter(|dependency| dependency.kind == DependencyKind::Normal)
    });
    let [first_site, second_site] = [first, second].map(Problem::get_site);
    first_dependencies.eq(second_dependencies)
        && first.package.features == second.package.features
        && (first_site.cfg, first_site.environment) == (second_site.cfg, second_site.environment)
}

/// Cargo builds a requested binary in every package that has one of that name, all to one path.
fn have_name_collision(first: &Problem, second: &Problem) -> bool {
    let has_solution_name_of = |problem: &Problem, other: &Problem| {
        let mut binaries = problem.package.targets.iter().filter(|target| target.is_bin());
        other.find_solution().is_ok_and(|solution| {
            // Some file systems ignore case.
            binaries.any(|binary| binary.name.eq_ignore_ascii_case(&solution.name))
        })
    };
    has_solution_name_of(first, second) || has_solution_name_of(second, first)
}
