//! `cargo judge bundle`: a bundle is the same program as the workspace's build.

mod compatibility;
mod crates;
mod linking;
mod output;
#[cfg(unix)]
mod progress;
mod shims;

use crate::fixture::{CommandOutput, TestWorkspace};
use assert_cmd::Command;

const LUOGU_URL: &str = "url = 'https://www.luogu.com.cn/problem/P1'";
const CSES_URL: &str = "url = 'https://cses.fi/problemset/task/1'";
const PROC_MACRO_MANIFEST: &str = "edition = '2021'\n[lib]\nproc-macro = true";
const IDENTITY_MACROS: &str = "use proc_macro::TokenStream as T;
    #[proc_macro] pub fn identity(input: T) -> T { input }
    #[proc_macro_attribute] pub fn keep(_: T, item: T) -> T { item }";

/// Returns a workspace whose problem `alpha` has the published `dependencies`.
fn create_workspace_with_dependencies(dependencies: &str) -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", "").with_shared_target();
    workspace.append_lines("alpha/Cargo.toml", dependencies);
    workspace
}

fn add_crate(workspace: &TestWorkspace, name: &str, manifest_lines: &str, source: &str) {
    let manifest = format!("[package]\nname = '{name}'\n{manifest_lines}\n");
    workspace.write_file(&format!("{name}/Cargo.toml"), &manifest);
    workspace.write_file(&format!("{name}/src/lib.rs"), source);
}

/// Makes each of the crates `names` a path dependency of `shared`.
fn add_library_dependencies(workspace: &TestWorkspace, names: &[&str]) {
    workspace.append_lines("shared/Cargo.toml", "[dependencies]");
    for name in names {
        workspace.append_lines("shared/Cargo.toml", &format!("{name}.path = '../{name}'"));
    }
}

fn bundle_solution(workspace: &TestWorkspace, solution: &str) -> CommandOutput {
    workspace.write_file("alpha/src/main.rs", solution);
    workspace.run_judge(&["bundle", "alpha", "--skip-cases"])
}

struct Comparison {
    bundle: String,
    stderr: String,
    /// The program's output for the first input.
    output: String,
}

/// Bundles `solution` into `bundle.rs`, and asserts that it prints the same as Cargo's build for
/// each of `inputs`.
#[track_caller]
fn compare_with_cargo(workspace: &TestWorkspace, solution: &str, inputs: &[&str]) -> Comparison {
    let CommandOutput { stdout: bundle, stderr, .. } =
        bundle_solution(workspace, solution).assert_exit(0, &[]);
    workspace.write_file("bundle.rs", &bundle);
    let edition = &stderr.rsplit_once("bytes, edition ").unwrap().1[..4];
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", edition, "-O", "bundle.rs"]).current_dir(workspace.get_path(""));
    rustc.assert().success();
    let mut outputs = inputs.iter().map(|&input| {
        let cargo_build = Command::from_std(workspace.create_command(&["run", "alpha"]));
        let [expected, actual] =
            [cargo_build, Command::new(workspace.get_path("bundle"))].map(|mut program| {
                String::from_utf8(program.write_stdin(input).unwrap().stdout).unwrap()
            });
        assert_eq!(actual, expected, "{solution}");
        actual
    });
    let output = outputs.next().unwrap();
    outputs.for_each(drop);
    Comparison { bundle, stderr, output }
}
