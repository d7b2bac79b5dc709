//! Checkers and interactors.

use crate::fixture::{CommandOutput, INVALID_SOURCE, TestWorkspace};
use crate::stress::create_numbers_program;

/// Replies `<`, `>` or `=` to at most four guesses, and writes their count to TOUT.
pub const GUESSING_INTERACTOR: &str = r#"secret=$(cat "$1"); echo 10
    for count in 1 2 3 4; do
        read guess || { echo 'no guess' >&2; exit 2; }
        if [ "$guess" = "$secret" ]; then echo =; echo $count > "$2"; exit 0; fi
        if [ "$guess" -gt "$secret" ]; then echo '<'; else echo '>'; fi
    done
    echo 'too many guesses' >&2; exit 1"#;

/// The name of the test case contains shell syntax, which must stay text.
fn run_checker(script: &str, solution: &str) -> CommandOutput {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    workspace.add_config("alpha", "checker = 'sh check.sh'");
    workspace.write_file("alpha/check.sh", script);
    workspace.add_test_case("alpha/a b; $(exit 9)'", "in", "answer");
    workspace.test_command("alpha", solution)
}

/// The secret number is 4.
fn create_interactive_workspace() -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    workspace.add_config("alpha", "interactor = 'sh interact.sh'");
    workspace.replace_text("alpha/Cargo.toml", "= 1000", "= 300");
    workspace.write_file("alpha/interact.sh", GUESSING_INTERACTOR);
    workspace.write_file("testcases/alpha/1.in", "4");
    workspace
}

fn guess_upwards_from(workspace: &TestWorkspace, first_guess: u8) -> CommandOutput {
    let script = format!(
        "read n; for guess in $(seq {first_guess} $n); do echo $guess; read reply || exit 9; [ $reply = = ] && exit; done"
    );
    workspace.test_command("alpha", &script)
}

#[test]
fn passes_input_output_and_answer_to_checker() {
    let script = "[ \"$(cat \"$1\" \"$2\" \"$3\")\" = inoutanswer ]";
    run_checker(script, "printf out").assert_exit(0, &["AC "]);
}

#[test]
fn gives_wa_for_rejection_statuses_of_testlib() {
    let report = "checker: too long\n    input:\n      in\n    output:\n      out";
    for status in [1, 2, 7, 8] {
        let script = format!("echo too long >&2; exit {status}");
        run_checker(&script, "printf out").assert_exit(1, &["WA ", report]);
    }
}

#[test]
fn gives_wa_for_any_partial_score() {
    for score in [0, 3, 40] {
        let script = format!("echo 'partially correct ({score})' >&2; seq 999 >&2; exit {score}");
        run_checker(&script, "true").assert_exit(1, &["WA "]);
    }
}

#[test]
fn gives_no_verdict_if_checker_fails() {
    for (script, message) in [
        ("echo bad jury >&2; exit 3", "(testlib `_fail`)\nbad jury"),
        ("kill -SEGV $$", "the checker failed"),
        ("echo '  File \"check.py\", line 1' >&2; exit 1", "the checker failed"),
    ] {
        run_checker(script, "true").assert_exit(2, &["no verdict", message]);
    }
}

#[test]
#[ignore = "slow"]
fn gives_no_verdict_if_checker_hangs() {
    run_checker("sleep 100", "true").assert_exit(2, &["the checker failed", "while idle"]);
}

#[test]
fn gives_re_without_running_checker() {
    run_checker("exit 3", "exit 4").assert_exit(1, &["RE "]);
}

#[test]
#[ignore = "slow"]
fn applies_rust_checker_in_test_stress_and_bundle() {
    // Any number of the input is accepted.
    let workspace = TestWorkspace::with_problem("alpha", &create_numbers_program("numbers[0]"));
    workspace.add_config("alpha", "checker = 'check.rs'");
    workspace.write_file(
        "shared/src/lib.rs",
        "pub fn read(index: usize) -> String { std::fs::read_to_string(std::env::args().nth(index).unwrap()).unwrap() }",
    );
    workspace.write_file(
        "alpha/check.rs",
        "fn main() { std::process::exit(i32::from(!shared::read(1).contains(&shared::read(2)))) }",
    );
    workspace.write_file("alpha/examples/generate.rs", "fn main() { println!(\"5 6\") }");
    workspace.write_file("testcases/alpha/1.in", "1 2");
    let assert_all_exit = |status, substrings: &[&str]| {
        for arguments in [&["test"][..], &["bundle"], &["stress", "--rounds", "3"]] {
            workspace.run_judge_in("alpha", arguments).assert_exit(status, substrings);
        }
    };
    assert_all_exit(0, &[]);
    workspace.write_file("alpha/src/main.rs", &create_numbers_program("numbers[0] + 2"));
    assert_all_exit(1, &["WA "]);
    assert_eq!(workspace.read_file("testcases/alpha/stress_1.in"), "5 6\n");
    assert!(!workspace.get_path("testcases/alpha/stress_1.out").exists());
    workspace.write_file("alpha/check.rs", "fn main() { panic!(\"checker bug\") }");
    assert_all_exit(2, &["checker bug"]);
}

#[test]
fn accepts_solution_that_interactor_accepts() {
    guess_upwards_from(&create_interactive_workspace(), 1).assert_exit(0, &["AC "]);
}

#[test]
fn reports_rejection_of_interactor_with_transcript() {
    let report = ["WA ", "interactor: too many guesses", "solution: 3\n", "interactor: >"];
    guess_upwards_from(&create_interactive_workspace(), 0).assert_exit(1, &report);
}

#[test]
fn decides_interactive_verdict_by_first_failure() {
    let workspace = create_interactive_workspace();
    for (solution, report) in [
        ("yes 1", &["WA ", "too many guesses"][..]),
        ("read n", &["WA ", "no guess"]),
        ("read n; exit 5", &["RE "]),
        ("echo 4; read n; read reply; exit 5", &["RE "]),
        ("read n; printf 4; read reply", &["TLE", "while idle", "interactor: 10"]),
        ("while :; do :; done", &["TLE", "CPU time limit of 300 ms"]),
    ] {
        workspace.test_command("alpha", solution).assert_exit(1, report);
    }
}

#[test]
fn requires_tout_to_equal_expected_output_without_checker() {
    let workspace = create_interactive_workspace();
    workspace.write_file("testcases/alpha/1.out", "2");
    guess_upwards_from(&workspace, 3).assert_exit(0, &["AC "]);
    guess_upwards_from(&workspace, 2).assert_exit(2, &["no verdict", "add a `checker`"]);
}

#[test]
fn passes_tout_to_checker() {
    let workspace = create_interactive_workspace();
    workspace.add_config("alpha", "checker = 'f() { [ $(cat \"$2\") -lt 3 ]; }; f'");
    guess_upwards_from(&workspace, 3).assert_exit(0, &["AC "]);
    guess_upwards_from(&workspace, 2).assert_exit(1, &["WA "]);
}

#[test]
fn gives_no_verdict_if_interactor_fails() {
    let workspace = create_interactive_workspace();
    workspace.write_file("alpha/interact.sh", "exit 3");
    guess_upwards_from(&workspace, 3).assert_exit(2, &["the interactor exited with status 3"]);
}
