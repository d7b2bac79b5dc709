//! `cargo judge stress`.

use crate::fixture::{TestWorkspace, create_print_program};

const STRESS: [&str; 4] = ["stress", "alpha", "--rounds", "3"];
const SUM: &str = "numbers[0] + numbers[1]";
const PRODUCT: &str = "numbers.iter().product::<i32>()";

/// Returns a program that reads `numbers`, and prints `expression`.
pub fn create_numbers_program(expression: &str) -> String {
    create_print_program(&format!(
        "{{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let numbers: Vec<i32> = text.split_whitespace().flat_map(str::parse).collect();
        {expression} }}"
    ))
}

fn create_workspace(solution: &str, brute_force: &str, generated_input: &str) -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", &create_numbers_program(solution));
    workspace.write_file("alpha/examples/brute.rs", &create_numbers_program(brute_force));
    let generator = create_print_program(&format!("{generated_input:?}"));
    workspace.write_file("alpha/examples/generate.rs", &generator);
    workspace
}

#[track_caller]
fn assert_error_saves_nothing(workspace: &TestWorkspace, message: &str) {
    workspace.run_judge(&STRESS).assert_exit(2, &[message]);
    assert!(!workspace.get_path("testcases/alpha/stress_1.in").exists());
}

#[test]
fn passes_if_solution_matches_brute_force() {
    create_workspace(SUM, SUM, "1 5").run_judge(&STRESS).assert_exit(0, &["3 rounds passed"]);
}

#[test]
fn saves_failing_input_under_unused_name() {
    let workspace = create_workspace(PRODUCT, SUM, "1 5");
    workspace.add_test_case("alpha/stress_1", "3 4", "7");
    workspace.run_judge(&STRESS).assert_exit(1, &["WA ", "saved as", "stress_2.in"]);
    let contents = ["1.in", "2.in", "2.out"]
        .map(|suffix| workspace.read_file(&format!("testcases/alpha/stress_{suffix}")));
    assert_eq!(contents, ["3 4", "1 5", "6"]);
}

#[test]
fn does_not_save_duplicate_input() {
    let workspace = create_workspace(PRODUCT, SUM, "1 5");
    workspace.add_test_case("alpha/known", "1 5", "6");
    workspace.run_judge(&STRESS).assert_exit(1, &["already stored", "known.in"]);
    assert!(!workspace.get_path("testcases/alpha/stress_1.in").exists());
}

#[test]
fn rejects_brute_force_that_fails_stored_test_case() {
    let workspace = create_workspace(SUM, PRODUCT, "1 5");
    workspace.add_test_case("alpha/sample", "1 2", "3");
    assert_error_saves_nothing(&workspace, "the brute force fails a stored test case");
}

#[test]
fn rejects_brute_force_that_overflows() {
    let workspace = create_workspace(SUM, SUM, "2000000000 2000000000");
    assert_error_saves_nothing(&workspace, "add with overflow");
}

#[test]
fn rejects_empty_generated_input() {
    assert_error_saves_nothing(&create_workspace(SUM, SUM, ""), "its output is empty");
}

#[test]
fn requires_brute_force() {
    let workspace = create_workspace(SUM, SUM, "1");
    std::fs::remove_file(workspace.get_path("alpha/examples/brute.rs")).unwrap();
    assert_error_saves_nothing(&workspace, "alpha has no examples/brute.rs");
}

#[cfg(unix)]
#[test]
fn ignores_brute_force_of_interactive_problem() {
    let workspace = create_workspace(SUM, "this is not Rust", "4");
    workspace.add_config("alpha", "interactor = 'sh interact.sh'");
    workspace.write_file("alpha/interact.sh", crate::checkers::GUESSING_INTERACTOR);
    let stress_command =
        |command| workspace.run_judge(&[&STRESS[..], &["--command", command]].concat());
    stress_command("echo 4").assert_exit(0, &[]);
    stress_command("echo 5").assert_exit(1, &["saved as"]);
}
