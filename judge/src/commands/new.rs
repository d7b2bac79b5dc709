//! `cargo judge new`: adds a problem to the workspace.

use super::Outcome;
use crate::build::prebuild_dependencies;
use crate::cli::NewArguments;
use crate::console::{print_diagnostic, print_line, sanitize_line};
use crate::process::get_signal_exit_status;
use crate::scaffold::{ProblemLocation, ProblemSpec, create_problem};
use crate::workspace::selector::resolve_problem;
use crate::workspace::{Lock, Workspace};
use anyhow::Result;

pub fn execute_new(workspace: &Workspace, arguments: &NewArguments) -> Result<Outcome> {
    let url = arguments.url.as_deref();
    let spec = ProblemSpec { url: url.map_or_default(sanitize_line), ..ProblemSpec::default() };
    let location = ProblemLocation::parse_path(&arguments.name);
    let lock = workspace.acquire_lock(Lock::Scaffold)?;
    // Another command may have added a problem before the lock was free.
    create_problem(&Workspace::load()?, &location, &spec)?;
    drop(lock);

    let ProblemLocation { path, package_name: name } = &location;
    let missing_keys = if url.is_some() { "the limits" } else { "the URL and the limits" };
    print_line(format_args!(
        "Added {name}. Next:\n  \
         1. paste the sample into testcases/{name}/sample.in and sample.out\n  \
         2. copy {missing_keys} into {path}/Cargo.toml, and solve it in {path}/src/main.rs\n  \
         3. cargo judge test {name}"
    ))?;
    print_diagnostic("building its dependencies, which Ctrl-C skips");
    prebuild_problem(name);
    Ok(Outcome::Success)
}

/// Builds the dependencies of the new problem `name`. A failure is only a warning.
pub fn prebuild_problem(name: &str) {
    let result = Workspace::load().and_then(|workspace| {
        prebuild_dependencies(&workspace, &resolve_problem(&workspace, Some(name))?)
    });
    if result.is_err() && get_signal_exit_status().is_none() {
        print_diagnostic(format_args!(
            "warning: {name} does not build yet: `cargo judge run {name}` shows the cause"
        ));
    }
}
