//! The stored test cases: `testcases/PROBLEM/NAME.in`, with `NAME.out` or `NAME.ans`, at any depth.

use super::Problem;
use crate::console::print_diagnostic;
use crate::fs::{list_files, stage_file};
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// The name of the first sample. `new` creates it empty, for the user to paste into.
pub const SAMPLE_NAME: &str = "sample";
const EXTENSIONS: [&str; 3] = ["in", "out", "ans"];
/// An editor may save an empty file with a few line terminators.
const MAX_BLANK_FILE_BYTES: u64 = 7;

pub struct TestCase {
    /// `PROBLEM/NAME` for a stored test case.
    pub id: String,
    pub input: PathBuf,
    pub expected_output: Option<PathBuf>,
}

impl TestCase {
    /// Whether the input is outside the constraints of the problem's statement.
    pub fn is_extra(&self) -> bool {
        self.id.split('/').skip(1).any(|component| component.starts_with("extra_"))
    }
}

/// The contents of a problem's test case directory, in natural sort order.
pub struct DirectoryListing {
    pub test_cases: Vec<TestCase>,
    pub ignored_files: Vec<String>,
}

/// Returns `path` without its extension, if that is the extension of a test case file.
pub fn parse_test_case_name(path: &str) -> Option<&str> {
    let (name, extension) = path.rsplit_once('.')?;
    EXTENSIONS.contains(&extension).then_some(name)
}

fn is_blank(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.len() <= MAX_BLANK_FILE_BYTES)
        && fs::read(path).is_ok_and(|bytes| bytes.trim_ascii().is_empty())
}

fn resolve_test_case(problem: &Problem, name: &str) -> Result<TestCase> {
    let [input, out, ans] =
        EXTENSIONS.map(|extension| problem.test_case_directory.join(format!("{name}.{extension}")));
    if out.is_file() && ans.is_file() && !is_blank(&out) && fs::read(&out)? != fs::read(&ans)? {
        bail!(
            "{} and {} are conflicting expected outputs: remove one",
            out.display(),
            ans.display()
        );
    }
    let expected_output = [ans, out].into_iter().find(|path| path.is_file());
    ensure!(
        input.is_file(),
        "{} has no input file {}",
        expected_output.unwrap_or_default().display(),
        input.display()
    );
    Ok(TestCase { id: format!("{}/{name}", problem.get_name()), input, expected_output })
}

pub fn scan_directory(problem: &Problem) -> Result<DirectoryListing> {
    let mut names = Vec::new();
    let mut ignored_files = Vec::new();
    for file in list_files(&problem.test_case_directory)? {
        if let Some(name) = parse_test_case_name(&file) {
            names.push(name.to_owned());
        } else if parse_test_case_name(file.to_lowercase().trim_end_matches(".txt")).is_some() {
            let path = problem.test_case_directory.join(file);
            bail!("{} is not judged: its name must end in .in, .out or .ans", path.display());
        } else {
            ignored_files.push(file);
        }
    }
    alphanumeric_sort::sort_str_slice(&mut ignored_files);
    alphanumeric_sort::sort_str_slice(&mut names);
    names.dedup();

    let mut test_cases = Vec::new();
    for name in names {
        let test_case = resolve_test_case(problem, &name)?;
        let is_placeholder = name == SAMPLE_NAME
            && is_blank(&test_case.input)
            && test_case.expected_output.as_deref().is_none_or(is_blank);
        if is_placeholder {
            ignored_files.push(format!("{SAMPLE_NAME}.in, which is still empty"));
        } else {
            test_cases.push(test_case);
        }
    }
    Ok(DirectoryListing { test_cases, ignored_files })
}

/// Returns the test cases of `problem`, and fails if it has none. Ignored files are listed on stderr.
pub fn load_test_cases(problem: &Problem) -> Result<Vec<TestCase>> {
    let DirectoryListing { test_cases, ignored_files } = scan_directory(problem)?;
    for file in ignored_files {
        print_diagnostic(format_args!("not judged: {}/{file}", problem.get_name()));
    }
    ensure!(
        !test_cases.is_empty(),
        "no test cases in {}: paste one into sample.in and sample.out",
        problem.test_case_directory.display()
    );
    Ok(test_cases)
}

/// Stores a copy of `test_case` as the first unused `PREFIX_N`. Returns the path of its input.
pub fn store_test_case(problem: &Problem, prefix: &str, test_case: &TestCase) -> Result<PathBuf> {
    let directory = &problem.test_case_directory;
    fs::create_dir_all(directory)?;
    let is_unused = |input: &PathBuf| {
        EXTENSIONS.iter().all(|extension| !input.with_extension(extension).exists())
    };
    let input = (1..)
        .map(|index| directory.join(format!("{prefix}_{index}.in")))
        .find(is_unused)
        .context("no test case name is unused")?;

    // Both files are staged before either is renamed, so that a full disk leaves no partial pair.
    let mut staged_files = vec![(stage_file(&input, &fs::read(&test_case.input)?)?, input.clone())];
    if let Some(expected_output) = &test_case.expected_output {
        let path = input.with_extension("out");
        staged_files.push((stage_file(&path, &fs::read(expected_output)?)?, path));
    }
    for (file, path) in staged_files {
        file.persist_noclobber(path)?;
    }
    Ok(input)
}
