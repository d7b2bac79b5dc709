//! Helpers for the tests and the benchmarks that span several crates.

pub mod mazes;

use cargo_metadata::Message;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const PROBLEMS: [&str; 4] = ["p1605", "p1238", "poj3984", "zoj_maze"];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in a workspace")
}

/// `cargo` with these words, at the root of the workspace.
pub fn cargo(words: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.arg("--quiet").args(words.split(' ')).current_dir(root());
    cargo
}

/// Builds a package's binary in a profile, and returns its path.
pub fn build(package: &str, profile: &str) -> PathBuf {
    build_all(&format!("--package {package} --profile {profile}"))
        .pop()
        .expect("the package builds")
}

/// Runs `cargo build` with these words, and returns the programs.
pub fn build_all(words: &str) -> Vec<PathBuf> {
    let mut cargo = cargo(&format!("build {words} --message-format=json-render-diagnostics"));
    let output = cargo.stderr(Stdio::inherit()).output().expect("cargo runs");
    let programs = Message::parse_stream(&output.stdout[..]).filter_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
        _ => None,
    });
    programs.map(Into::into).collect()
}
