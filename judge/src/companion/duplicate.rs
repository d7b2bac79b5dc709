//! Detects that a received problem already exists in the workspace.

use super::slug::{ProblemUrl, parse_problem_index};
use crate::scaffold::{ProblemSpec, Sample};
use crate::workspace::test_cases::scan_directory;
use crate::workspace::{Problem, Workspace};
use std::fs;

/// Returns the problem that is certainly the one of `spec`. Several problems can share a URL and
/// their samples, and a title varies with the language, so an uncertain match is no duplicate.
pub fn find_duplicate<'a>(workspace: &'a Workspace, spec: &ProblemSpec) -> Option<Problem<'a>> {
    let url = ProblemUrl::parse_url(&spec.url);
    let packages = workspace.iter_problem_packages();
    packages
        .flat_map(|package| Problem::from_package(workspace, package))
        .filter(|problem| ProblemUrl::parse_url(&problem.config.url) == url)
        .find(|problem| matches_title(problem, spec, &url))
}

fn matches_title(problem: &Problem, spec: &ProblemSpec, url: &ProblemUrl) -> bool {
    let index = parse_problem_index(&spec.title);
    match &problem.package.description {
        Some(title) if *title == spec.title => true,
        Some(title) => {
            index.is_some()
                && parse_problem_index(title) == index
                && contains_samples(problem, &spec.samples)
        }
        // `new` stores no title, so the URL alone must identify the problem.
        None => !spec.url.is_empty() && url.get_missing_index(&spec.title).is_none(),
    }
}

fn contains_samples(problem: &Problem, samples: &[Sample]) -> bool {
    let Ok(listing) = scan_directory(problem) else { return false };
    let inputs: Vec<_> = listing
        .test_cases
        .iter()
        .flat_map(|test_case| fs::read_to_string(&test_case.input))
        .collect();
    let is_stored = |sample: &Sample| {
        inputs.iter().any(|input| input.split_whitespace().eq(sample.input.split_whitespace()))
    };
    !samples.is_empty() && samples.iter().all(is_stored)
}
