//! `cargo judge new`.

use crate::fixture::TestWorkspace;
use std::fs;

/// The template's manifest has no published dependency, so a new problem builds quickly.
pub fn create_workspace() -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", "fn main() {}");
    workspace.write_manifest("template", "{name}");
    workspace.write_file("template/src/main.rs", "fn main() {}\n");
    workspace
}

/// Asserts that `new name` fails with `message`, and changes nothing.
#[track_caller]
fn assert_rejected(workspace: &TestWorkspace, name: &str, message: &str) {
    let take_snapshot = || {
        let entries = fs::read_dir(workspace.get_path("")).unwrap().map(Result::unwrap);
        let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
        names.retain(|name| name != "target");
        names.sort();
        (workspace.read_file("Cargo.toml"), names)
    };
    let before = take_snapshot();
    workspace.run_judge(&["new", name]).assert_exit(2, &[message]);
    assert_eq!(take_snapshot(), before, "{name}");
}

#[test]
fn adds_member_to_manifest_and_lockfile() {
    let workspace = create_workspace();
    workspace.run_judge(&["new", "beta-1"]).assert_exit(0, &["cargo judge test beta-1"]);
    assert!(workspace.read_file("Cargo.toml").contains("'shared', \"beta-1\"]"));
    assert!(workspace.read_file("Cargo.lock").contains("name = \"beta-1\""));
    assert_eq!(workspace.read_file("testcases/beta-1/sample.in"), "");
}

#[test]
fn creates_problem_in_directory_with_rebased_path_dependencies() {
    let workspace = create_workspace();
    workspace.replace_text(
        "template/Cargo.toml",
        "shared.workspace = true",
        "library.path = '../shared'",
    );
    for (path, name) in [("luogu/p1115", "p1115"), ("atcoder/abc308/a", "abc308_a")] {
        let output = workspace.run_judge_in("alpha", &["new", path]);
        output.assert_exit(0, &[&format!("{path}/src/main.rs"), &format!("testcases/{name}/")]);
        workspace.add_test_case(&format!("{name}/sample"), "1", "");
        workspace.run_judge(&["test", path]).assert_exit(0, &[&format!("{name}/sample")]);
    }
}

#[test]
fn rejects_directory_that_cannot_contain_problems() {
    let workspace = create_workspace();
    for (path, message) in [
        ("../beta", "is not a directory name"),
        ("/beta", "is not a directory name"),
        ("a*/beta", "is not a directory name"),
        ("testcases/beta", "is reserved"),
        ("alpha/src/beta", "is taken by the package `alpha`"),
        ("Cargo.lock/beta", "is a file"),
    ] {
        assert_rejected(&workspace, path, message);
    }
}

#[test]
fn keeps_existing_directory() {
    let workspace = create_workspace();
    workspace.write_file("abc308/a/notes.txt", "");
    assert_rejected(&workspace, "abc308/a", "already exists");
}

#[test]
fn keeps_problem_if_prebuild_fails() {
    let workspace = create_workspace();
    workspace.write_file("shared/src/lib.rs", crate::fixture::INVALID_SOURCE);
    workspace.run_judge(&["new", "beta"]).assert_exit(0, &["warning: beta does not build yet"]);
    assert!(workspace.read_file("Cargo.toml").contains("beta"));
}

#[test]
fn allows_unused_dependencies_of_custom_template() {
    let workspace = create_workspace();
    workspace.replace_text(
        "template/Cargo.toml",
        "[lints.cargo]\nunused_dependencies = 'allow'\n",
        "",
    );
    workspace.run_judge(&["new", "beta"]).assert_exit(0, &[]);
    let mut cargo = assert_cmd::Command::new(env!("CARGO"));
    cargo.args(["check", "--quiet", "--package", "beta"]).current_dir(workspace.get_path(""));
    cargo.assert().success().stderr("");
}

#[test]
fn overlays_custom_template_on_built_in_files() {
    let workspace = create_workspace();
    workspace.write_file("template/src/main.rs", "\u{feff}mod io;\n");
    workspace.write_file("template/src/io.rs", "// Custom.\n");
    workspace.run_judge(&["new", "beta", "https://example.com/1"]).assert_exit(0, &[]);
    assert_eq!(workspace.read_file("beta/src/main.rs"), "//! https://example.com/1\nmod io;\n");
    assert_eq!(workspace.read_file("beta/src/io.rs"), "// Custom.\n");
    assert!(workspace.read_file("beta/Cargo.toml").contains("memory-limit-mb = 100"));
    assert!(workspace.read_file("beta/examples/brute.rs").contains("todo!"));
}

#[test]
fn selects_edition_of_online_judge() {
    let workspace = create_workspace();
    workspace.run_judge(&["new", "beta", "https://pintia.cn/problem-sets/1"]).assert_exit(0, &[]);
    assert!(workspace.read_file("beta/Cargo.toml").contains("edition = \"2018\""));
}

#[test]
fn serializes_concurrent_invocations() {
    let workspace = &create_workspace();
    let names = ["new1", "new2", "new3", "new4", "new5", "new6"];
    std::thread::scope(|scope| {
        for name in names {
            scope.spawn(move || workspace.run_judge(&["new", name]).assert_exit(0, &[]));
        }
    });
    assert!(names.iter().all(|name| workspace.read_file("Cargo.toml").contains(name)));
}

#[test]
fn rejects_name_collision() {
    let workspace = create_workspace();
    workspace.add_test_case("orphan/sample", "", "");
    for name in ["alpha", "ALPHA", "shared", "library", "orphan", "proconio"] {
        assert_rejected(&workspace, name, "is taken");
    }
}

#[test]
fn rejects_malformed_name() {
    let workspace = create_workspace();
    for name in ["1a", "a b", "a\"]", ""] {
        assert_rejected(&workspace, name, "is not a package name");
    }
}

#[test]
fn rejects_reserved_name() {
    let workspace = create_workspace();
    for name in ["fn", "test", "com1"] {
        assert_rejected(&workspace, name, "is reserved");
    }
}

#[test]
fn rolls_back_package_if_samples_cannot_be_written() {
    let workspace = create_workspace();
    workspace.write_file("testcases", "a file, where a directory is required");
    assert_rejected(&workspace, "beta", "cannot add beta");
    assert_rejected(&workspace, "atcoder/abc308/a", "cannot add abc308_a");
}

#[test]
#[ignore = "slow"]
fn builds_built_in_template_without_workspace_dependencies() {
    let workspace = TestWorkspace::with_problem("alpha", "fn main() {}").with_shared_target();
    workspace.run_judge(&["new", "beta"]).assert_exit(0, &[]);
    workspace.add_test_case("beta/sample", "2 5 6", "5 6");
    let output = workspace.run_judge(&["test", "beta"]).assert_exit(0, &["1 passed"]);
    assert!(!output.stderr.contains("warning"), "{output:?}");
}

#[test]
fn built_in_template_requests_versions_of_this_workspace() {
    let parse_manifest = |text: &str| text.parse::<toml_edit::DocumentMut>().unwrap();
    let template = parse_manifest(include_str!("../../templates/manifest.toml"));
    let root = parse_manifest(include_str!("../../../Cargo.toml"));
    for (section, name) in [
        ("dependencies", "proconio"),
        ("dependencies", "itertools"),
        ("dev-dependencies", "fastrand"),
    ] {
        let entry = &template[section][name];
        let version = entry.get("version").unwrap_or(entry).as_str().unwrap();
        assert_eq!(root["workspace"]["dependencies"][name].as_str(), Some(version));
    }
}
