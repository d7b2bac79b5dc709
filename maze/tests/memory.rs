//! The real peak of `maze count` against `--max-memory`.
//!
//! A child's peak starts at its parent's, so this test has a process to itself.

use assert_cmd::cargo::cargo_bin;
use std::process::{Command, Stdio};
use wait4::Wait4;

#[test]
#[ignore = "slow"]
fn the_limit_holds_with_any_number_of_threads() {
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, "90 13 0  1 1 90 13").unwrap();
    for (mebibytes, thread_count) in [(40, 2), (40, 32), (70, 32), (120, 32)] {
        let mut maze = Command::new(cargo_bin!("maze"));
        maze.args(["count", "--format", "p1605", &format!("--max-memory={mebibytes}MiB")]);
        maze.arg(input.path()).env("RAYON_NUM_THREADS", thread_count.to_string());
        let result = maze.stdout(Stdio::null()).spawn().unwrap().wait4().unwrap();
        assert!(result.status.success());
        let peak = result.rusage.maxrss >> 20;
        assert!(peak < mebibytes, "{peak} MiB of {mebibytes} with {thread_count} threads");
    }
}
