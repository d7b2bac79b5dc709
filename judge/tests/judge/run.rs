//! `cargo judge run`.

use crate::fixture::{CODEFORCES_URL, TestWorkspace, create_print_program};

const UPPERCASE: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    eprint!(\"\\x1b[1m\");
    print!(\"{}\", text.to_uppercase());
}";
const SAMPLE_INPUT: &str = "testcases/alpha/sample.in";

fn create_workspace() -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", UPPERCASE);
    workspace.add_test_case("alpha/sample", "ab", "AB");
    workspace
}

#[test]
fn reads_input_file_with_or_without_problem_argument() {
    let workspace = create_workspace();
    for problem in [&["run"][..], &["run", "alpha"], &["run", "alpha/src/main.rs"]] {
        let output = workspace.run_judge(&[problem, &[SAMPLE_INPUT]].concat());
        assert_eq!(output.assert_exit(0, &[]).stdout, "AB");
    }
}

#[test]
fn reads_stdin_without_input_file() {
    let workspace = create_workspace();
    let mut command = assert_cmd::Command::from_std(workspace.create_command(&["run"]));
    command.current_dir(workspace.get_path("alpha/src")).write_stdin("c").assert().stdout("C");
}

#[test]
fn passes_stderr_through_and_reports_usage() {
    let output = create_workspace().run_judge(&["run", SAMPLE_INPUT]);
    output.assert_exit(0, &["\x1b[1m", " ms of 1000 ms", " MB of 100 MB"]);
}

#[test]
fn passes_size_to_generator() {
    let workspace = create_workspace();
    let generator = create_print_program("\"n\".to_owned() + &std::env::args().nth(2).unwrap()");
    workspace.write_file("alpha/examples/generate.rs", &generator);
    let output = workspace.run_judge(&["run", "alpha", "--size", "500"]);
    assert_eq!(output.assert_exit(0, &["--size 500 --seed"]).stdout, "N500");
}

#[test]
fn shows_output_of_run_that_exceeds_limit() {
    let workspace = create_workspace();
    workspace.replace_text("alpha/Cargo.toml", "mb = 100", "mb = 1");
    workspace.run_judge(&["run", SAMPLE_INPUT]).assert_exit(1, &["AB", "MLE"]);
}

#[test]
fn builds_without_cfg_of_online_judge() {
    let workspace =
        TestWorkspace::with_problem("alpha", &create_print_program("cfg!(ONLINE_JUDGE)"));
    workspace.add_config("alpha", CODEFORCES_URL);
    assert_eq!(workspace.run_judge(&["run", "alpha"]).stdout, "false");
}
