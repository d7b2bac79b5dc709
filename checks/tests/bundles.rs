//! The four bundles are readable, and compile without a warning wherever a judge may put them.

use checks::{PROBLEMS, cargo, root};
use std::ffi::OsString;
use std::process::Command;

fn assert_compile(rustc: OsString, editions: &[&str]) {
    let directory = tempfile::tempdir().unwrap();
    for problem in PROBLEMS {
        let output = cargo(&format!("judge bundle {problem}")).output().unwrap();
        let bundle = String::from_utf8(output.stdout).unwrap();
        let solution = std::fs::read_to_string(root().join(problem).join("src/main.rs")).unwrap();
        let (first_line, rest) = bundle.split_once('\n').unwrap_or_default();
        assert!(rest.starts_with(&solution), "{}", String::from_utf8_lossy(&output.stderr));
        assert!(first_line.starts_with(&format!("// {problem} http")));
        assert!(rest.contains("\n    mod grid {\n") && !rest.contains("\n\n\n"));
        let max_bytes = if problem == "p1238" { 27_000 } else { 22_000 };
        assert!(bundle.len() <= max_bytes, "{problem} has {} bytes", bundle.len());
        let line_count = bundle.lines().count();
        assert!(problem != "zoj_maze" || line_count <= 520, "{problem} has {line_count} lines");
        assert!(!bundle.contains("unsafe") && !bundle.contains("Space"));

        let source = directory.path().join("bundle.rs");
        std::fs::write(&source, bundle).unwrap();
        for edition in editions {
            let mut rustc = Command::new(&rustc);
            rustc
                .args(["--edition", edition, "--emit=metadata", "--out-dir"])
                .args([directory.path(), &source]);
            assert_cmd::Command::from_std(rustc).assert().success().stderr("");
        }
    }
}

#[test]
#[ignore = "slow"]
fn compile_in_every_edition() {
    assert_compile("rustc".into(), &["2015", "2018", "2021", "2024"]);
}

#[test]
#[ignore = "slow, and needs the path of rustc 1.41 in OLD_RUSTC"]
fn compile_with_rustc_1_41() {
    assert_compile(std::env::var_os("OLD_RUSTC").expect("OLD_RUSTC is set"), &["2015", "2018"]);
}
