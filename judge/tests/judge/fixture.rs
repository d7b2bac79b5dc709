//! A workspace in a temporary directory, and assertions on the judge's output.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// The target directory of the tests that use published crates, so that those are built once.
pub const SHARED_TARGET_DIRECTORY: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/shared");

pub const PROCONIO: &str = "proconio = { version = '0.6', features = ['derive'] }";
pub const ITERTOOLS: &str = "itertools = '0.16'";
pub const CODEFORCES_URL: &str = "url = 'https://codeforces.com/contest/1/problem/A'";
/// A solution for the tests that must not build it.
pub const INVALID_SOURCE: &str = "this is not Rust";
pub const MISBEHAVE: &str = include_str!("../programs/misbehave.rs");

/// Returns a program that prints the value of `expression`.
pub fn create_print_program(expression: &str) -> String {
    format!("fn main() {{ print!(\"{{}}\", {expression}) }}")
}

#[derive(Debug)]
pub struct CommandOutput {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl CommandOutput {
    /// Asserts the exit status, and that each of `substrings` is in stdout or stderr.
    #[track_caller]
    pub fn assert_exit(self, expected_status: i32, substrings: &[&str]) -> Self {
        let text = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, expected_status, "{text}");
        for substring in substrings {
            assert!(text.contains(substring), "{substring:?} is missing from:\n{text}");
        }
        self
    }
}

pub fn capture_output(command: &mut Command) -> CommandOutput {
    let output = command.output().unwrap();
    CommandOutput {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Polls `condition`, and panics if it is still false after a minute.
#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "the condition is still false after the timeout");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn copy_sources(source: &Path, destination: &Path) {
    if source.is_file() {
        fs::copy(source, destination).unwrap();
        return;
    }
    fs::create_dir_all(destination).unwrap();
    for entry in fs::read_dir(source).unwrap().map(Result::unwrap) {
        if entry.file_name() != "target" && entry.file_name() != ".git" {
            copy_sources(&entry.path(), &destination.join(entry.file_name()));
        }
    }
}

pub struct TestWorkspace {
    directory: TempDir,
    pub target_directory: PathBuf,
}

impl TestWorkspace {
    fn create_empty() -> Self {
        let directory = TempDir::new().unwrap();
        Self { target_directory: directory.path().join("target"), directory }
    }

    pub fn copy_repository() -> Self {
        let workspace = Self::create_empty().with_shared_target();
        copy_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), workspace.directory.path());
        workspace
    }

    /// Creates a workspace with the problem `name`, and an empty library in `shared/`.
    pub fn with_problem(name: &str, solution: &str) -> Self {
        let workspace = Self::create_empty();
        workspace.write_file("Cargo.lock", include_str!("../../../Cargo.lock"));
        let root_manifest = "[workspace]\nresolver = '2'\nmembers = ['shared']\n\
            [workspace.dependencies]\nshared = { package = 'library', path = 'shared' }\n";
        workspace.write_file("Cargo.toml", root_manifest);
        workspace
            .write_file("shared/Cargo.toml", "[package]\nname = 'library'\nedition = '2021'\n");
        workspace.write_file("shared/src/lib.rs", "");
        workspace.add_problem(name, solution);
        workspace
    }

    pub fn with_shared_target(self) -> Self {
        Self { target_directory: SHARED_TARGET_DIRECTORY.into(), ..self }
    }

    /// Adds a problem in `directory`. Its package name is that path, with `_` for `/`.
    pub fn add_problem(&self, directory: &str, solution: &str) {
        self.write_manifest(directory, &directory.replace('/', "_"));
        self.write_file(&format!("{directory}/src/main.rs"), solution);
        self.replace_text("Cargo.toml", "members = [", &format!("members = ['{directory}', "));
    }

    /// Writes a problem's manifest. Its last table is `[dependencies]`.
    pub fn write_manifest(&self, directory: &str, name: &str) {
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2021'\n\
             [package.metadata.judge]\ntime-limit-ms = 1000\nmemory-limit-mb = 100\n\
             [lints.cargo]\nunused_dependencies = 'allow'\n\
             [dependencies]\nshared.workspace = true\n"
        );
        self.write_file(&format!("{directory}/Cargo.toml"), &manifest);
    }

    /// Adds `lines` to the `[package.metadata.judge]` table of the problem in `directory`.
    pub fn add_config(&self, directory: &str, lines: &str) {
        let manifest_path = format!("{directory}/Cargo.toml");
        self.replace_text(&manifest_path, "time-limit", &format!("{lines}\ntime-limit"));
    }

    pub fn add_test_case(&self, id: &str, input: &str, expected_output: &str) {
        self.write_file(&format!("testcases/{id}.in"), input);
        self.write_file(&format!("testcases/{id}.out"), expected_output);
    }

    pub fn get_path(&self, relative_path: &str) -> PathBuf {
        self.directory.path().join(relative_path)
    }

    pub fn read_file(&self, path: &str) -> String {
        fs::read_to_string(self.get_path(path)).unwrap()
    }

    pub fn write_file(&self, path: &str, text: &str) {
        fs::create_dir_all(self.get_path(path).parent().unwrap()).unwrap();
        fs::write(self.get_path(path), text).unwrap();
    }

    pub fn append_lines(&self, path: &str, lines: &str) {
        self.write_file(path, &format!("{}{lines}\n", self.read_file(path)));
    }

    #[track_caller]
    pub fn replace_text(&self, path: &str, old: &str, new: &str) {
        let text = self.read_file(path);
        assert!(text.contains(old), "{old:?} is missing from {path}");
        self.write_file(path, &text.replace(old, new));
    }

    /// Creates the file `path`, and locks it until the result is dropped.
    pub fn acquire_lock(&self, path: &str) -> fs::File {
        self.write_file(path, "");
        let file = fs::File::open(self.get_path(path)).unwrap();
        file.lock().unwrap();
        file
    }

    /// Writes an executable shell script.
    #[cfg(unix)]
    pub fn write_script(&self, path: &str, commands: &str) {
        use std::os::unix::fs::PermissionsExt;
        self.write_file(path, &format!("#!/bin/sh\n{commands}"));
        fs::set_permissions(self.get_path(path), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn create_command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(assert_cmd::cargo::cargo_bin!("judge"));
        command.args(arguments).current_dir(self.directory.path());
        command.env("CARGO_TARGET_DIR", &self.target_directory);
        command.env_remove("CLICOLOR_FORCE").env("LOCAL_VARIABLE", "1");
        command
    }

    pub fn run_judge(&self, arguments: &[&str]) -> CommandOutput {
        self.run_judge_in("", arguments)
    }

    pub fn run_judge_in(&self, directory: &str, arguments: &[&str]) -> CommandOutput {
        capture_output(self.create_command(arguments).current_dir(self.get_path(directory)))
    }

    /// Runs `test PROBLEM --command COMMAND`.
    pub fn test_command(&self, problem: &str, command: &str) -> CommandOutput {
        self.run_judge(&["test", problem, "--command", command])
    }

    /// Type-checks `path` with the rustc 1.41 that `OLD_RUSTC` names.
    #[track_caller]
    pub fn compile_with_old_rustc(&self, path: &str, edition: &str) {
        let old_rustc = std::env::var_os("OLD_RUSTC").expect("OLD_RUSTC is rustc 1.41");
        let mut rustc = assert_cmd::Command::new(old_rustc);
        rustc.args(["--edition", edition, "--emit=metadata", path]).current_dir(self.get_path(""));
        rustc.assert().success();
    }
}
