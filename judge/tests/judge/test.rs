//! `cargo judge test`: its verdicts, its reports and its errors.

use crate::fixture::{CommandOutput, INVALID_SOURCE, MISBEHAVE, TestWorkspace, capture_output};

fn judge_mode(input: &str, expected_output: &str) -> CommandOutput {
    let workspace = TestWorkspace::with_problem("alpha", MISBEHAVE);
    workspace.add_test_case("alpha/1", input, expected_output);
    workspace.run_judge(&["test"])
}

/// Returns field `index` of each verdict line: verdict, time, `ms`, memory, `MB`, test case id.
fn parse_column(output: &CommandOutput, index: usize) -> Vec<&str> {
    let lines = output.stdout.lines().filter(|line| line.contains(" MB  "));
    lines.map(|line| line.split_whitespace().nth(index).unwrap()).collect()
}

#[test]
fn gives_re_with_exit_status_and_stderr() {
    judge_mode("panic\n", "").assert_exit(1, &["RE ", "101", "the panic message"]);
}

#[test]
fn gives_tle_for_cpu_time() {
    judge_mode("spin\n", "").assert_exit(1, &["TLE", "CPU time limit of 1000 ms exceeded"]);
}

#[test]
fn gives_tle_for_idle_wall_clock_time() {
    judge_mode("sleep_ms\n60000", "").assert_exit(1, &["TLE", "wall-clock limit of 3000 ms"]);
}

#[test]
fn does_not_count_sleep_as_cpu_time() {
    judge_mode("sleep_ms\n1500", "").assert_exit(0, &["AC "]);
}

#[test]
fn gives_mle() {
    judge_mode("leak\n", "").assert_exit(1, &["MLE", "memory limit of 100 MB"]);
}

#[test]
fn gives_ole_for_endless_or_finite_output() {
    for input in ["flood\n", "print_65_mib\n"] {
        judge_mode(input, "").assert_exit(1, &["OLE"]);
    }
}

#[test]
fn raises_output_limit_by_size_of_expected_output() {
    judge_mode("print_65_mib\n", &"7".repeat(65 << 20)).assert_exit(0, &["AC "]);
}

#[test]
fn allows_stack_up_to_memory_limit() {
    judge_mode("recurse\n60000", "60000").assert_exit(0, &["AC "]);
}

#[test]
fn measures_memory_of_each_run_separately() {
    let workspace = TestWorkspace::with_problem("alpha", MISBEHAVE);
    workspace.add_test_case("alpha/1", "print_65_mib\n", &"7".repeat(65 << 20));
    workspace.add_test_case("alpha/2", "echo\n1", "1");
    let output = workspace.run_judge(&["test"]);
    let memory_mb: Vec<f64> =
        parse_column(&output, 3).iter().flat_map(|text| text.parse()).collect();
    assert!(memory_mb[0] > 65.0 && memory_mb[1] < 10.0, "{output:?}");
}

#[test]
fn reports_wa_with_mismatch_input_and_stderr_in_plain_text() {
    let mismatch = "line 1, column 1\n    expected: 0\n    found:    9";
    let output = judge_mode("square\n3", "0").assert_exit(1, &["WA ", "] argument.parse()"]);
    assert!(output.stdout.replace("<end of output>", "").contains(mismatch), "{output:?}");
    assert!(output.stdout.contains("input:\n      square\n      3"), "{output:?}");
    assert!(output.stdout.ends_with("\n0 passed, 1 failed\n") && !output.stdout.contains('\x1b'));
}

#[test]
fn shows_overflow_after_wa() {
    let details = ["found:    0", "main.rs:", "multiply with overflow", "number * number);"];
    judge_mode("square\n65536", "4294967296").assert_exit(1, &details);
}

#[test]
fn reruns_with_overflow_checks_after_all_verdicts() {
    let workspace = TestWorkspace::with_problem("alpha", MISBEHAVE);
    workspace.add_problem("beta", "fn main() {}");
    workspace.add_test_case("alpha/1", "square\n65536", "4294967296");
    workspace.add_test_case("beta/1", "", "");
    let output =
        workspace.run_judge(&["test"]).assert_exit(1, &["rerunning alpha/1 with overflow"]);
    assert!(
        output.stdout.contains("beta/1\n1 passed, 1 failed\nalpha/1 overflows at"),
        "{output:?}"
    );
}

#[test]
fn keeps_panic_message_visible_if_backtraces_are_enabled() {
    let workspace = TestWorkspace::with_problem("alpha", MISBEHAVE);
    workspace.add_test_case("alpha/1", "panic\n", "");
    let mut command = workspace.create_command(&["test"]);
    command.env("RUST_BACKTRACE", "full");
    capture_output(&mut command).assert_exit(1, &["the panic message"]);
}

const BUILT_IN_TEMPLATE: &str = include_str!("../../templates/main.rs");

/// The problem `beta` has `solution` and a sample, and `alpha` passes.
fn create_workspace_with_second_problem(solution: &str) -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", "fn main() {}");
    workspace.add_problem("beta", solution);
    workspace.add_test_case("alpha/1", "", "");
    workspace.add_test_case("beta/sample", "1", "1");
    workspace
}

#[test]
fn lists_unmodified_template_as_not_started() {
    let solution = format!("//! A title\n{BUILT_IN_TEMPLATE}").replace('\n', "\r\n");
    let output = create_workspace_with_second_problem(&solution).run_judge(&["test"]);
    output.assert_exit(0, &["not started: beta\n1 passed, 0 failed"]);
}

#[test]
fn judges_unmodified_template_if_it_is_the_only_problem() {
    let output =
        create_workspace_with_second_problem(BUILT_IN_TEMPLATE).run_judge(&["test", "beta"]);
    output.assert_exit(2, &["the build failed"]);
}

#[test]
fn compares_every_source_file_with_custom_template() {
    let main = "mod solve; fn main() { solve::solve() }";
    let workspace = create_workspace_with_second_problem(main);
    workspace.write_file("template/src/main.rs", main);
    for directory in ["template", "beta"] {
        workspace.write_file(&format!("{directory}/src/solve.rs"), "pub fn solve() {}");
    }
    workspace.run_judge(&["test"]).assert_exit(0, &["not started: beta"]);
    workspace.replace_text("beta/src/solve.rs", "{}", "{ print!(\"2\") }");
    workspace.run_judge(&["test"]).assert_exit(1, &["1 passed, 1 failed"]);
}

#[test]
fn judges_solution_that_custom_template_was_copied_from() {
    let solution = "fn main() { print!(\"1\") }";
    let workspace = create_workspace_with_second_problem(solution);
    workspace.write_file("template/src/main.rs", solution);
    workspace.add_test_case("beta/edge_case", "", "1");
    workspace.run_judge(&["test"]).assert_exit(0, &["3 passed"]);
}

#[test]
fn wraps_on_overflow_in_judged_build() {
    judge_mode("square\n65536", "0").assert_exit(0, &[]);
}

#[test]
fn orders_test_cases_naturally_across_extensions_and_directories() {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    for name in ["10", "2", "big/1"] {
        workspace.add_test_case(&format!("alpha/{name}"), "1", "");
    }
    workspace.write_file("testcases/alpha/3.in", "3");
    workspace.write_file("testcases/alpha/3.ans", "");
    let output = workspace.test_command("alpha", "exit 0").assert_exit(0, &["4 passed"]);
    assert_eq!(parse_column(&output, 5), ["alpha/2", "alpha/3", "alpha/10", "alpha/big/1"]);
}

#[test]
fn lists_ignored_files_and_empty_sample() {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    workspace.add_test_case("alpha/1", "", "");
    workspace.add_test_case("alpha/sample", "", "\n");
    workspace.write_file("testcases/alpha/input3.txt", "");
    let notes = ["not judged: alpha/input3.txt", "sample.in, which is still empty", "1 passed"];
    workspace.test_command("alpha", "exit 0").assert_exit(0, &notes);
}

#[test]
fn rejects_malformed_test_case_directory() {
    for (files, message) in [
        (&[][..], "no test cases in"),
        (&["a.out"], "has no input file"),
        (&["a.in.txt"], "must end in"),
        (&["a.in", "a.out", "a.ans"], "conflicting expected outputs"),
    ] {
        let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
        for file in files {
            workspace.write_file(&format!("testcases/alpha/{file}"), file);
        }
        workspace.run_judge(&["test"]).assert_exit(2, &[message]);
    }
}

#[test]
fn names_manifest_of_invalid_configuration() {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    workspace.add_config("alpha", "tolerance = -1");
    workspace.run_judge(&["test"]).assert_exit(2, &["Cargo.toml", "`tolerance` must be"]);
}

#[test]
fn continues_after_problem_that_cannot_be_judged() {
    let workspace = TestWorkspace::with_problem("valid", "fn main() {}");
    workspace.add_problem("no_cases", "fn main() {}");
    workspace.add_problem("broken", INVALID_SOURCE);
    workspace.add_test_case("valid/1", "", "");
    workspace.add_test_case("broken/1", "", "");
    let messages = ["the build failed", "1 passed, 0 failed", "not judged: no_cases, broken"];
    workspace.run_judge(&["test"]).assert_exit(2, &messages);
}

#[cfg(target_os = "linux")]
#[test]
fn fails_if_stdout_is_not_writable() {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    workspace.add_test_case("alpha/1", "", "");
    let mut command = workspace.create_command(&["test", "alpha", "--command", "true"]);
    command.stdout(std::fs::File::options().write(true).open("/dev/full").unwrap());
    capture_output(&mut command).assert_exit(2, &["error: cannot write to stdout"]);
}

#[cfg(unix)]
#[test]
fn applies_tolerance_of_manifest() {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    workspace.add_config("alpha", "tolerance = 1e-6");
    workspace.add_test_case("alpha/1", "0.5000009", "0.5");
    workspace.add_test_case("alpha/2", "0.5000011", "0.5");
    assert_eq!(parse_column(&workspace.test_command("alpha", "cat"), 0), ["AC", "WA"]);
}

#[cfg(unix)]
#[test]
fn never_passes_input_without_expected_output() {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    workspace.write_file("testcases/alpha/large.in", "2");
    let report = ["??", "output:\n      2", "0 passed, 0 failed, 1 unchecked"];
    workspace.test_command("alpha", "cat").assert_exit(0, &report);
    let report = ["RE ", "output:\n      partial", "0 passed, 1 failed"];
    workspace.test_command("alpha", "echo partial; exit 3").assert_exit(1, &report);
}

#[cfg(unix)]
#[test]
fn runs_command_in_current_directory() {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    workspace.add_test_case("alpha/1", "b\n", "a\nb\n");
    workspace.write_file("alpha/first line", "a\n");
    let arguments = ["test", "alpha", "--command", "cat 'first line' -"];
    workspace.run_judge_in("alpha", &arguments).assert_exit(0, &["1 passed"]);
}

#[test]
fn skips_extra_test_cases_for_command() {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    workspace.add_test_case("alpha/extra_large", "", "never printed");
    workspace.test_command("alpha", "exit 0").assert_exit(2, &["there are no others"]);
    workspace.add_test_case("alpha/1", "", "");
    workspace.test_command("alpha", "exit 0").assert_exit(0, &["skipped 1 extra_*", "1 passed"]);
}

#[test]
fn gives_wa_for_missing_output_file() {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    workspace.add_config("alpha", "output-file = 'a.out'");
    workspace.add_test_case("alpha/1", "", "");
    workspace.test_command("alpha", "exit 0").assert_exit(1, &["WA ", "a.out was not created"]);
}
