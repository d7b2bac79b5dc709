//! A program with its environment, and how it runs on an input file.

use super::monitor::{MonitoredProcess, monitor_processes};
use super::platform;
use super::result::{Limits, RunResult};
use super::signals::run_interruptibly;
use super::tree::ProcessTable;
use crate::fs::open_file;
use anyhow::{Context, Result};
use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const BACKTRACE_VARIABLE: &str = "RUST_BACKTRACE";

/// The names of the files that a program uses instead of stdin and stdout.
#[derive(Default)]
pub struct FileIo {
    pub input_name: Option<String>,
    pub output_name: Option<String>,
}

pub enum Invocation {
    Executable(PathBuf),
    ShellCommand(String),
}

pub struct Program {
    pub invocation: Invocation,
    /// With file I/O, a temporary directory is used instead.
    pub working_directory: PathBuf,
    pub environment: Vec<(&'static str, &'static str)>,
    pub file_io: FileIo,
}

impl Program {
    fn new(invocation: Invocation) -> Self {
        Self {
            invocation,
            working_directory: ".".into(),
            environment: Vec::new(),
            file_io: FileIo::default(),
        }
    }

    pub fn from_executable(path: PathBuf) -> Self {
        Self::new(Invocation::Executable(path))
    }

    pub fn from_shell_command(command_line: &str) -> Self {
        Self::new(Invocation::ShellCommand(command_line.to_owned()))
    }

    /// Runs the program until it exits or exceeds `limits`, and captures stdout and stderr.
    pub fn run_captured(
        &self,
        arguments: &[&OsStr],
        input: Option<&Path>,
        limits: Limits,
    ) -> Result<RunResult> {
        let mut result = RunResult::new(limits)?;
        let mut command = self.create_command(arguments);
        command.stdin(Stdio::null());
        command.stdout(result.stdout.reopen()?).stderr(result.stderr.reopen()?);
        self.connect_input(input, &mut command, &mut result)?;

        let table = ProcessTable::new()?;
        let [result] = monitor_processes([MonitoredProcess::spawn(command, result)?], table)?;
        result.check_disk_space()?;
        Ok(result)
    }

    /// Runs the program on the judge's stdout and stderr, and on its stdin if `input` is `None`.
    pub fn run_attached(&self, input: Option<&Path>, limits: Limits) -> Result<RunResult> {
        let mut result = RunResult::new(limits)?;
        let mut command = self.create_command(&[]);
        command.envs(env::var_os(BACKTRACE_VARIABLE).map(|value| (BACKTRACE_VARIABLE, value)));
        self.connect_input(input, &mut command, &mut result)?;

        let table = ProcessTable::new()?;
        let mut process = MonitoredProcess::spawn(command, result)?;
        // The program may block on a terminal for any length of time.
        process.has_wall_clock_limit = false;
        let [result] = monitor_processes([process], table)?;
        Ok(result)
    }

    pub(super) fn create_command(&self, arguments: &[&OsStr]) -> Command {
        let mut command = match &self.invocation {
            Invocation::ShellCommand(line) => platform::create_shell_command(line, arguments),
            Invocation::Executable(path) => {
                let mut command = Command::new(path);
                command.args(arguments);
                command
            }
        };
        // A backtrace would push the panic message out of the report's excerpt of stderr.
        command.env_remove(BACKTRACE_VARIABLE);
        command.current_dir(&self.working_directory).envs(self.environment.iter().copied());
        command
    }

    /// Redirects stdin from `input`, or prepares a working directory for file I/O.
    fn connect_input(
        &self,
        input: Option<&Path>,
        command: &mut Command,
        result: &mut RunResult,
    ) -> Result<()> {
        let FileIo { input_name, output_name } = &self.file_io;
        if let (None, Some(path)) = (input_name, input) {
            command.stdin(open_file(path)?);
        }
        if input_name.is_none() && output_name.is_none() {
            return Ok(());
        }
        let directory = TempDir::new()?;
        if let Some(name) = input_name {
            let mut reader: Box<dyn Read + Send> = match input {
                Some(path) => Box::new(open_file(path)?),
                None => Box::new(io::stdin()),
            };
            let mut file = File::create(directory.path().join(name))?;
            run_interruptibly(move || io::copy(&mut reader, &mut file))
                .with_context(|| format!("cannot write {name}"))?;
            command.stdin(Stdio::null());
        }
        command.current_dir(&directory);
        result.output_file = output_name.as_ref().map(|name| directory.path().join(name));
        result.working_directory = Some(directory);
        Ok(())
    }
}
