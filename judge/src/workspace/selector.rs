//! Resolves a command-line argument to a problem, one of its binaries, and some of its test cases.
//!
//! An argument is tried as each of these, in order:
//!
//! 1. the name of a problem, or the id of a directory of its test cases;
//! 2. a path inside a problem's package or inside its test case directory;
//! 3. for `test`, a directory that contains problems;
//! 4. the id of a test case, whose problem may be omitted in that problem's directory.
//!
//! A path is relative to the current directory, or else to the workspace root.

use super::module_tree::may_contain_file;
use super::problem::DEFAULT_SOLUTION_PATH;
use super::test_cases::parse_test_case_name;
use super::{Problem, Workspace, get_package_directory};
use crate::console::print_diagnostic;
use anyhow::{Result, bail, ensure};
use cargo_metadata::{Package, Target};
use std::path::{Path, PathBuf};

/// An editor passes a file with one of these extensions to select its problem, not as an input.
const SOURCE_EXTENSIONS: [&str; 3] = ["rs", "toml", "cpp"];

/// A problem, with the binary and the test cases that the arguments refer to.
pub struct Selection<'a> {
    pub package: &'a Package,
    alternative_binary: Option<&'a Target>,
    /// Each is the id of a test case or of a directory of them. The problem's name selects all.
    pub test_case_ids: Vec<String>,
}

impl<'a> Selection<'a> {
    fn from_package(package: &'a Package) -> Self {
        Self { package, alternative_binary: None, test_case_ids: vec![package.name.to_string()] }
    }

    fn with_test_case_id(self, id: String) -> Self {
        Self { test_case_ids: vec![id], ..self }
    }

    fn has_same_solution(&self, other: &Self) -> bool {
        self.package.id == other.package.id && self.alternative_binary == other.alternative_binary
    }

    /// Parses the problem's configuration, and reports an alternative binary on stderr.
    pub fn load_problem(&self, workspace: &Workspace) -> Result<Problem<'a>> {
        let mut problem = Problem::from_package(workspace, self.package)?;
        problem.alternative_binary = self.alternative_binary;
        if let Some(Target { name, src_path, .. }) = self.alternative_binary {
            let path = workspace.relativize_path(src_path.as_std_path()).display();
            print_diagnostic(format_args!("the solution is the binary `{name}`, from {path}"));
        }
        Ok(problem)
    }
}

/// Resolves the PROBLEM argument of `stress` and `bundle`.
pub fn resolve_problem<'a>(
    workspace: &'a Workspace,
    argument: Option<&str>,
) -> Result<Problem<'a>> {
    let selection = match argument.and_then(|name| workspace.find_problem_package(name)) {
        Some(package) => Selection::from_package(package),
        None => match (resolve_path(workspace, argument.unwrap_or("."))?, argument) {
            (Some(selection), _) => selection,
            (None, Some(name)) => resolve_name(workspace, name.trim_end_matches(['/', '\\']))?,
            (None, None) => return reject_missing_argument(workspace),
        },
    };
    selection.load_problem(workspace)
}

/// Resolves the arguments of `run` to a problem and an input file. A lone argument may be either.
pub fn resolve_problem_and_input<'a>(
    workspace: &'a Workspace,
    problem: Option<&'a str>,
    input: Option<&'a str>,
) -> Result<(Problem<'a>, Option<&'a Path>)> {
    let is_input_file = |argument: &str| {
        let path = Path::new(argument);
        let is_source = path.extension().is_some_and(|extension| {
            SOURCE_EXTENSIONS.iter().any(|source_extension| extension == *source_extension)
        });
        let is_name = workspace.find_problem_package(argument).is_some();
        path.exists() && !path.is_dir() && !is_source && !is_name
    };
    match (problem, input) {
        (Some(file), None) if is_input_file(file) => {
            // The current directory takes precedence over the directory of the file.
            let owner = find_owner(workspace, Path::new(file))
                .filter(|_| find_owner(workspace, Path::new(".")).is_none());
            let problem = resolve_problem(workspace, owner.map(|package| package.name.as_str()))?;
            Ok((problem, Some(Path::new(file))))
        }
        _ => {
            let input = input.filter(|&file| file != "-").map(Path::new);
            Ok((resolve_problem(workspace, problem)?, input))
        }
    }
}

/// Resolves the arguments of `test`, with one selection per solution. Without arguments, it
/// selects the problem or the problems of the current directory, or else every problem.
pub fn resolve_selections<'a>(
    workspace: &'a Workspace,
    arguments: &[String],
) -> Result<Vec<Selection<'a>>> {
    if arguments.is_empty() {
        if let Some(current) = resolve_path(workspace, ".")? {
            let name = current.package.name.to_string();
            return Ok(vec![current.with_test_case_id(name)]);
        }
        let all_problems =
            || workspace.iter_problem_packages().map(Selection::from_package).collect();
        return Ok(resolve_directory(workspace, ".").unwrap_or_else(all_problems));
    }
    let mut selections: Vec<Selection> = Vec::new();
    for argument in arguments {
        for selection in resolve_argument(workspace, argument)? {
            match selections.iter_mut().find(|other| other.has_same_solution(&selection)) {
                Some(other) => other.test_case_ids.extend(selection.test_case_ids),
                None => selections.push(selection),
            }
        }
    }
    Ok(selections)
}

fn resolve_argument<'a>(workspace: &'a Workspace, argument: &str) -> Result<Vec<Selection<'a>>> {
    let id = argument.replace('\\', "/").trim_end_matches('/').to_owned();
    let name = id.split('/').next().unwrap_or_default().to_owned();
    let starts_with_name = workspace.find_problem_package(&name).is_some();

    let is_directory_id = id == name || workspace.get_test_case_root().join(&id).is_dir();
    if !(starts_with_name && is_directory_id) {
        if let Some(selection) = resolve_path(workspace, argument)? {
            return Ok(vec![selection]);
        }
        if let Some(selections) = resolve_directory(workspace, argument) {
            return Ok(selections);
        }
    }
    Ok(vec![match resolve_path(workspace, ".")?.filter(|_| !starts_with_name) {
        Some(current) => {
            let id = format!("{}/{id}", current.package.name);
            current.with_test_case_id(id)
        }
        None if starts_with_name => resolve_name(workspace, &name)?.with_test_case_id(id),
        None => resolve_name(workspace, &id)?,
    }])
}

fn format_problem_names(workspace: &Workspace) -> String {
    let names: Vec<_> = workspace.iter_problem_packages().map(|package| &**package.name).collect();
    names.join(", ")
}

pub fn reject_missing_argument<T>(workspace: &Workspace) -> Result<T> {
    let names = format_problem_names(workspace);
    bail!("name a problem, or change to its directory; choose from: {names}")
}

fn resolve_name<'a>(workspace: &'a Workspace, name: &str) -> Result<Selection<'a>> {
    match workspace.find_problem_package(name) {
        Some(package) => Ok(Selection::from_package(package)),
        None => bail!("unknown problem `{name}`; choose from: {}", format_problem_names(workspace)),
    }
}

fn canonicalize_argument(workspace: &Workspace, path: &str) -> Option<PathBuf> {
    // Joining an empty argument would give the root itself.
    let from_root =
        || workspace.get_root().join(path).canonicalize().ok().filter(|_| !path.is_empty());
    Path::new(path).canonicalize().ok().or_else(from_root)
}

/// Returns `None` if `path` does not exist, or is outside every problem.
fn resolve_path<'a>(workspace: &'a Workspace, path: &str) -> Result<Option<Selection<'a>>> {
    let Some(path) = canonicalize_argument(workspace, path) else { return Ok(None) };
    let Some(package) = find_owner(workspace, &path) else { return Ok(None) };
    let selection = Selection {
        alternative_binary: find_alternative_binary(workspace, package, &path)?,
        ..Selection::from_package(package)
    };
    Ok(Some(match get_test_case_id(workspace, package, &path) {
        Some(id) => selection.with_test_case_id(id),
        None => selection,
    }))
}

/// Selects the problems below `path` in the order of their directories, if there are any.
fn resolve_directory<'a>(workspace: &'a Workspace, path: &str) -> Option<Vec<Selection<'a>>> {
    let path = canonicalize_argument(workspace, path)?;
    let is_below = |directory: PathBuf| {
        directory.canonicalize().is_ok_and(|directory| directory.starts_with(&path))
    };
    let mut packages: Vec<_> = workspace.iter_problem_packages().collect();
    packages.retain(|package| list_directories(workspace, package).into_iter().any(is_below));
    packages.sort_by(|first, second| {
        alphanumeric_sort::compare_str(&first.manifest_path, &second.manifest_path)
    });
    (!packages.is_empty()).then(|| packages.into_iter().map(Selection::from_package).collect())
}

/// Returns the package directory and the test case directory of a problem.
fn list_directories(workspace: &Workspace, package: &Package) -> [PathBuf; 2] {
    [get_package_directory(package), workspace.get_test_case_root().join(&*package.name)]
}

/// Returns the innermost problem whose package directory or test case directory contains `path`.
fn find_owner<'a>(workspace: &'a Workspace, path: &Path) -> Option<&'a Package> {
    let path = path.canonicalize().ok()?;
    let directories = workspace.iter_problem_packages().flat_map(|package| {
        list_directories(workspace, package)
            .into_iter()
            .flat_map(|directory| directory.canonicalize())
            .map(move |directory| (directory, package))
    });
    let ancestors = directories.filter(|(directory, _)| path.starts_with(directory));
    ancestors.max_by_key(|(directory, _)| directory.clone()).map(|(_, package)| package)
}

/// Returns the id of the test case, or of the directory of test cases, at the canonical `path`.
fn get_test_case_id(workspace: &Workspace, package: &Package, path: &Path) -> Option<String> {
    let directory = workspace.get_test_case_root().join(&*package.name).canonicalize().ok()?;
    let relative_path = path.strip_prefix(directory).ok()?.to_str()?.replace('\\', "/");
    let name = if path.is_dir() { &relative_path } else { parse_test_case_name(&relative_path)? };
    Some(format!("{}/{name}", package.name).trim_suffix('/').to_owned())
}

/// Returns the binary that the canonical `path` belongs to, unless that is `src/main.rs`. It fails
/// for a Rust file that belongs to no crate, because the user expects a verdict for that file.
fn find_alternative_binary<'a>(
    workspace: &Workspace,
    package: &'a Package,
    path: &Path,
) -> Result<Option<&'a Target>> {
    let package_directory = get_package_directory(package);
    let default_solution = package_directory.join(DEFAULT_SOLUTION_PATH);
    let binaries = package.targets.iter().filter(|target| target.is_bin());
    let mut alternatives = binaries.filter(|binary| binary.src_path != default_solution);
    // A binary such as `src/bin/slow/main.rs` owns its whole directory.
    let is_in_directory = |binary: &&Target| {
        let directory = binary.src_path.with_file_name("");
        binary.src_path.ends_with("main.rs")
            && directory != package_directory
            && directory.canonicalize().is_ok_and(|directory| path.starts_with(directory))
    };
    if path.extension().is_none_or(|extension| extension != "rs") {
        return Ok(alternatives.find(is_in_directory));
    }

    let is_root = |binary: &&Target| binary.src_path.canonicalize().is_ok_and(|root| root == path);
    if let Some(binary) = alternatives.clone().find(is_root) {
        return Ok(Some(binary));
    }
    if may_contain_file(&default_solution, path) {
        return Ok(alternatives.find(is_in_directory));
    }
    if let Some(binary) =
        alternatives.find(|binary| may_contain_file(binary.src_path.as_ref(), path))
    {
        return Ok(Some(binary));
    }
    let config = Problem::from_package(workspace, package)?.config;
    let checkers = config.checker.iter().chain(&config.interactor);
    let mut crate_roots = (package.targets.iter().map(|target| target.src_path.clone().into()))
        .chain(
            checkers
                .filter(|command| command.ends_with(".rs"))
                .map(|path| package_directory.join(path)),
        );
    ensure!(
        crate_roots.any(|root: PathBuf| may_contain_file(&root, path)),
        "{} belongs to no target of {}: move a second solution to src/bin/, or declare a module with `mod`",
        workspace.relativize_path(path).display(),
        package.name
    );
    Ok(None)
}
