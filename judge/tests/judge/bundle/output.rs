//! The text of a bundle, and when it is written.

use super::bundle_solution;
use crate::fixture::TestWorkspace;

const SOLUTION: &str = "fn main() { println!(\"1\"); }\n";

fn create_workspace(expected_output: &str) -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", SOLUTION);
    workspace.add_test_case("alpha/sample", "x", expected_output);
    workspace
}

#[test]
fn requires_test_cases_unless_they_are_skipped() {
    let workspace = TestWorkspace::with_problem("alpha", SOLUTION);
    workspace.run_judge(&["bundle", "alpha"]).assert_exit(2, &["no test cases", "--skip-cases"]);
    bundle_solution(&workspace, SOLUTION).assert_exit(0, &["no case run"]);
}

#[test]
fn writes_nothing_if_a_test_case_fails() {
    let output = create_workspace("2\n").run_judge(&["bundle", "alpha"]);
    assert_eq!(output.assert_exit(1, &["alpha/sample"]).stdout, "");
}

#[test]
fn overwrites_unedited_bundle_of_earlier_release() {
    let workspace = create_workspace("1\n");
    workspace
        .write_file("out.rs", "// alpha\r\nfn main() {}\r\n// cargo judge bundle: 4a7c5dc2\r\n");
    let output = workspace.run_judge(&["bundle", "alpha", "-o", "out.rs"]);
    assert_eq!(output.assert_exit(0, &[]).stdout, "");
    assert!(workspace.read_file("out.rs").starts_with(&format!("// alpha\n{SOLUTION}")));
}

#[test]
fn keeps_edited_bundle_and_other_files() {
    let workspace = create_workspace("1\n");
    let bundle = workspace.run_judge(&["bundle", "alpha"]).stdout;
    workspace.write_file("edited.rs", &bundle.replace("\"1\"", "\"2\""));
    workspace.write_file("alpha/src/main.rs", &bundle);
    for path in ["edited.rs", "alpha/src/main.rs", "testcases/alpha/sample.in"] {
        let contents = workspace.read_file(path);
        workspace.run_judge(&["bundle", "alpha", "-o", path]).assert_exit(2, &["not overwritten"]);
        assert_eq!(workspace.read_file(path), contents);
    }
}

#[test]
fn rejects_bundle_over_source_limit() {
    let workspace = create_workspace("1\n");
    let size = workspace.run_judge(&["bundle", "alpha"]).stdout.len();
    workspace.add_config("alpha", "source-limit-bytes = 10");
    workspace
        .run_judge(&["bundle", "alpha"])
        .assert_exit(2, &[&format!("{size} bytes"), "10 bytes"]);
}

#[test]
fn keeps_formatting_unless_bundle_is_over_source_limit() {
    let solution = "fn main() {\n    shared::sums::add(1);\n}\n";
    let workspace = TestWorkspace::with_problem("alpha", solution);
    workspace.add_config("alpha", "url = 'https://example.com/1'");
    workspace.write_file("shared/src/lib.rs", "pub mod unused;\npub mod sums;\n");
    workspace.write_file("shared/src/unused.rs", "//! Not needed.\n\npub fn unused() {}\n");
    let sums = "// Removed.\npub fn unused() {}\n\n/// Adds one.\n///\n/// More.\n\
        pub fn add(a: u8) -> u8 {\n    // Why.\n    a + 1\n}\n\npub fn other() {}\n";
    workspace.write_file("shared/src/sums.rs", sums);
    let expected = "\
// alpha https://example.com/1
fn main() {
    shared::sums::add(1);
}

// From the library library, in my workspace.
#[allow(warnings)]
mod shared {
    pub mod sums {
        /// Adds one.
        pub fn add(a: u8) -> u8 {
            // Why.
            a + 1
        }
    }
}
// cargo judge bundle: ";
    let output = bundle_solution(&workspace, solution).assert_exit(0, &[expected]);
    assert!(!output.stderr.contains("minified"));
    workspace.add_config("alpha", &format!("source-limit-bytes = {}", output.stdout.len() - 1));
    bundle_solution(&workspace, solution)
        .assert_exit(0, &["minified", "pub fn add(a:u8)->u8{a+1}"]);
}
