//! Process control on Windows, where a job object contains all descendants of a program.

use super::result::Limits;
use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};
use signal_hook::consts::{SIGBREAK, SIGINT};
use std::ffi::OsStr;
use std::io;
use std::os::windows::process::CommandExt;
use std::process::Command;
use wait4::{ResUse, Wait4};

pub const TERMINATION_SIGNALS: [i32; 2] = [SIGINT, SIGBREAK];

/// The `arguments` are passed in quoted environment variables, where `cmd` does not interpret them.
pub fn create_shell_command(command_line: &str, arguments: &[&OsStr]) -> Command {
    let mut shell = Command::new("cmd");
    let mut script = command_line.to_owned();
    for (index, argument) in arguments.iter().enumerate() {
        shell.env(format!("JUDGE_ARGUMENT_{index}"), argument);
        script += &format!(" \"%JUDGE_ARGUMENT_{index}%\"");
    }
    shell.args(["/S", "/C"]).raw_arg(format!("\"{script}\""));
    shell
}

/// Dropping this terminates its job object.
pub struct ChildProcess(Box<dyn ChildWrapper>);

impl ChildProcess {
    /// `_limits` is unused, because the linker has set the stack size.
    pub fn spawn(command: Command, _limits: Limits) -> io::Result<Self> {
        CommandWrap::from(command).wrap(JobObject).spawn().map(Self)
    }

    pub fn get_pid(&self) -> u32 {
        self.0.id()
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ResUse>> {
        // SAFETY: waiting does not close the handle that the wrapper holds.
        let child = unsafe { self.0.try_inner_child_mut() };
        child.ok_or(io::ErrorKind::Unsupported)?.try_wait4()
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        _ = self.0.start_kill();
    }
}

pub fn set_subreaper(_is_enabled: bool) {}

pub fn has_live_children() -> bool {
    false
}

pub fn configure_allocator() {}
