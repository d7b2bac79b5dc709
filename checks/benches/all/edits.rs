//! From an edit to its verdict, beside `cargo build` after the same edit.

use crate::timing::{heading, race, show};
use checks::{build, cargo, root};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// The edits are made in a copy, so that the real solution is never touched.
pub fn copy_repository() -> TempDir {
    let copy = TempDir::new().unwrap();
    let listed = Command::new("git").arg("ls-files").current_dir(root()).output().unwrap();
    for file in String::from_utf8(listed.stdout).unwrap().lines() {
        let target = copy.path().join(file);
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::copy(root().join(file), target).unwrap();
    }
    copy
}

pub fn run() {
    let copy = copy_repository();
    let solution = copy.path().join("zoj_maze/src/main.rs");
    let original = fs::read_to_string(&solution).unwrap();
    // `cargo judge` first asks Cargo whether the judge itself is fresh. An installed one does not.
    let mut installed = Command::new(build("judge", "dev"));
    installed.args(["test", "zoj_maze"]);
    let mut commands = [cargo("build --package zoj_maze"), installed, cargo("judge test zoj_maze")];
    for command in &mut commands {
        assert!(command.current_dir(&copy).output().unwrap().status.success());
    }

    heading("An edit of `zoj_maze` | `cargo build` | `judge test` | `cargo judge test`");
    let mut edits = 0;
    for (name, function, compiles) in
        [("compiles", "std::hint::black_box", true), ("does not compile", "missing", false)]
    {
        let times: [_; 3] = race(|which| {
            edits += 1;
            let edited = format!("fn main() {{ {function}({edits});");
            fs::write(&solution, original.replace("fn main() {", &edited)).unwrap();
            assert_eq!(commands[which].output().unwrap().status.success(), compiles);
        });
        let cells = times.map(|time| format!("{} ({:.2}×)", show(time), time / times[0]));
        println!("| {name} | {} |", cells.join(" | "));
    }
}
