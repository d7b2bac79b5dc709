//! How an argument selects a problem, a binary and test cases.

use crate::fixture::{INVALID_SOURCE, TestWorkspace, create_print_program};

fn create_workspace_with_test_cases() -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    workspace.add_problem("beta", INVALID_SOURCE);
    workspace.add_test_case("alpha/a", "", "");
    workspace.add_test_case("alpha/more/b", "", "");
    workspace
}

/// `src/main.rs` prints `main`, and each other binary prints its name.
fn create_workspace_with_binaries() -> TestWorkspace {
    let print_text = |text: &str| create_print_program(&format!("{text:?}"));
    let workspace = TestWorkspace::with_problem("alpha", &print_text("main"));
    workspace.write_file("alpha/src/bin/slow.rs", &print_text("slow"));
    workspace.write_file("alpha/src/bin/large/main.rs", &(print_text("large") + "mod part;"));
    workspace.write_file("alpha/src/bin/large/part.rs", "");
    workspace.write_file("alpha/examples/generate.rs", &print_text("1"));
    workspace.write_file("alpha/examples/brute.rs", &print_text("main"));
    workspace.add_test_case("alpha/1", "1", "main");
    workspace
}

#[test]
fn selects_test_cases_by_id_path_or_current_directory() {
    let workspace = create_workspace_with_test_cases();
    let absolute_path = workspace.get_path("alpha/src/main.rs");
    for (directory, argument, summary) in [
        ("", Some("alpha/more/b"), "1 passed"),
        ("", Some("alpha/more/"), "1 passed"),
        ("", Some("alpha/src/main.rs"), "2 passed"),
        ("shared", absolute_path.to_str(), "2 passed"),
        ("", Some("testcases/alpha/a.in"), "1 passed"),
        ("", Some("testcases/alpha/more"), "1 passed"),
        ("alpha/src", None, "2 passed"),
        ("alpha", Some("a"), "1 passed"),
        ("testcases/alpha/more", None, "2 passed"),
    ] {
        let arguments = [&["test", "--command", "exit 0"], argument.as_slice()].concat();
        workspace.run_judge_in(directory, &arguments).assert_exit(0, &[summary]);
    }
}

#[test]
fn lists_choices_for_unknown_problem() {
    let workspace = create_workspace_with_test_cases();
    for command in ["test", "run", "stress", "bundle"] {
        workspace
            .run_judge(&[command, "other"])
            .assert_exit(2, &["unknown problem `other`", "beta"]);
    }
}

#[test]
fn lists_choices_for_unknown_test_case() {
    let output = create_workspace_with_test_cases().run_judge(&["test", "alpha/b"]);
    output.assert_exit(2, &["unknown test case `alpha/b`", "alpha/more/b"]);
}

#[test]
fn requires_problem_outside_its_directory() {
    let workspace = create_workspace_with_test_cases();
    for arguments in [&["run"][..], &["stress"], &["bundle"], &["test", "--command", "exit 0"]] {
        workspace.run_judge(arguments).assert_exit(2, &["name a problem"]);
    }
}

#[test]
fn selects_alternative_binary_by_its_path_in_every_command() {
    let workspace = create_workspace_with_binaries();
    let (path, note) = ("alpha/src/bin/slow.rs", "the binary `slow`");
    workspace.run_judge(&["test", path]).assert_exit(1, &[note, "found:    slow"]);
    workspace.run_judge(&["stress", path]).assert_exit(1, &[note, "found:    slow"]);
    workspace.run_judge(&["bundle", path, "--skip-cases"]).assert_exit(0, &[note, "\"slow\""]);
    assert_eq!(workspace.run_judge(&["run", path]).assert_exit(0, &[note]).stdout, "slow");
}

#[test]
fn selects_alternative_binary_by_its_module_or_directory() {
    let workspace = create_workspace_with_binaries();
    workspace
        .run_judge(&["test", "alpha/src/bin/large/part.rs"])
        .assert_exit(1, &["found:    large"]);
    let input = workspace.get_path("testcases/alpha/1.in");
    for arguments in [&["test"][..], &["test", "1"], &["run", input.to_str().unwrap()]] {
        let output = workspace.run_judge_in("alpha/src/bin/large", arguments);
        assert!(output.stdout.contains("large"), "{output:?}");
    }
}

#[test]
fn selects_main_by_any_other_path() {
    let workspace = create_workspace_with_binaries();
    workspace.append_lines("alpha/src/main.rs", "#[cfg(test)] mod tests;");
    workspace.write_file("alpha/src/tests.rs", "");
    workspace.add_config("alpha", "checker = 'check.rs'");
    workspace.write_file("alpha/check.rs", "fn main() {}");
    for path in [
        "alpha",
        "alpha/src/bin",
        "alpha/src/tests.rs",
        "alpha/examples/brute.rs",
        "alpha/check.rs",
    ] {
        assert!(
            !workspace.run_judge(&["test", path]).assert_exit(0, &[]).stderr.contains("binary")
        );
    }
}

#[test]
fn rejects_rust_file_of_no_target() {
    let workspace = create_workspace_with_binaries();
    for path in ["alpha/src/second.rs", "alpha/second.rs", "alpha/src/bin/large/second.rs"] {
        workspace.write_file(path, "fn main() {}");
        for command in ["test", "run", "stress", "bundle"] {
            workspace.run_judge(&[command, path]).assert_exit(2, &["no target", "src/bin/"]);
        }
    }
}

/// Each problem has the test cases `1` and `2`.
fn create_workspace_with_contest() -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", "fn main() {}");
    workspace.add_problem("abc308/a", "fn main() {}");
    workspace.add_problem("abc308/b", "fn main() {}");
    for problem in ["alpha", "abc308_a", "abc308_b"] {
        workspace.add_test_case(&format!("{problem}/1"), "", "");
        workspace.add_test_case(&format!("{problem}/2"), "", "");
    }
    workspace
}

#[test]
fn selects_several_problems_and_directories_once_each() {
    let workspace = create_workspace_with_contest();
    for (directory, arguments, summary) in [
        ("", &["test", "abc308"][..], "4 passed"),
        ("", &["test", "alpha", "abc308/b"], "4 passed"),
        ("", &["test", "abc308", "abc308_a", "abc308_a/1"], "4 passed"),
        ("", &["test", "alpha/1", "alpha/2", "abc308_a/1"], "3 passed"),
        ("abc308", &["test"], "4 passed"),
        ("abc308", &["test", "a"], "2 passed"),
        ("abc308/a", &["test", "abc308/b"], "2 passed"),
        ("shared", &["test"], "6 passed"),
    ] {
        workspace.run_judge_in(directory, arguments).assert_exit(0, &[summary]);
    }
}

#[test]
fn rejects_command_for_several_problems() {
    let output = create_workspace_with_contest().test_command("abc308", "exit 0");
    output.assert_exit(2, &["--command takes one problem, got 2"]);
}
