//! Process control on Unix, where each program leads its own session and process group.

use super::result::Limits;
use std::ffi::OsStr;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use wait4::{ResUse, Wait4};

pub const TERMINATION_SIGNALS: [i32; 4] =
    [libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGHUP];

/// `RLIMIT_CPU` is this far above the time limit. It ends a program whose judge was killed.
const CPU_RLIMIT_MARGIN_SECONDS: u64 = 2;

/// The `arguments` are appended to `command_line` as positional parameters, so they stay text.
pub fn create_shell_command(command_line: &str, arguments: &[&OsStr]) -> Command {
    let script = match arguments {
        [] => command_line.to_owned(),
        _ => format!("{} \"$@\"", command_line.trim_end_matches([' ', '\n', ';'])),
    };
    let mut shell = Command::new("sh");
    shell.args(["-c", "--", &script, "sh"]).args(arguments);
    shell
}

/// Dropping this kills its process group.
pub struct ChildProcess {
    child: Child,
    is_reaped: bool,
}

impl ChildProcess {
    pub fn spawn(mut command: Command, limits: Limits) -> io::Result<Self> {
        // A child's peak RSS starts at the judge's current RSS, so free pages are released first.
        // SAFETY: the call takes no pointer.
        #[cfg(target_env = "gnu")]
        unsafe {
            libc::malloc_trim(0)
        };
        // `pre_exec` forces `fork` instead of `vfork`, so the judge's peak RSS is not inherited.
        // SAFETY: these calls are async-signal-safe, and their pointers refer to a live value.
        unsafe {
            command.pre_exec(move || {
                let mut rlimit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                let seconds = limits.cpu_time.as_secs().saturating_add(CPU_RLIMIT_MARGIN_SECONDS);
                for (resource, requested) in
                    [(libc::RLIMIT_STACK, limits.stack_bytes), (libc::RLIMIT_CPU, seconds)]
                {
                    libc::getrlimit(resource, &mut rlimit);
                    rlimit.rlim_cur = rlimit.rlim_max.min(requested as libc::rlim_t);
                    if resource == libc::RLIMIT_CPU {
                        // The hard limit sends SIGKILL, whereas SIGXCPU can be ignored.
                        rlimit.rlim_max = rlimit.rlim_cur;
                    }
                    libc::setrlimit(resource, &rlimit);
                }
                libc::setsid();
                Ok(())
            });
        }
        Ok(Self { child: command.spawn()?, is_reaped: false })
    }

    pub fn get_pid(&self) -> u32 {
        self.child.id()
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ResUse>> {
        self.child.try_wait4().inspect(|usage| self.is_reaped = usage.is_some())
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        // SAFETY: the call takes no pointer.
        unsafe { libc::killpg(self.get_pid().cast_signed(), libc::SIGKILL) };
        if !self.is_reaped {
            _ = self.child.wait();
        }
    }
}

/// On Linux, sets whether orphaned descendants are reparented to the judge.
pub fn set_subreaper(_is_enabled: bool) {
    // SAFETY: the call takes no pointer.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, libc::c_ulong::from(_is_enabled))
    };
}

/// Reaps the children that have exited, and returns whether any child remains.
pub fn has_live_children() -> bool {
    // SAFETY: the status pointer may be null.
    let reap_child = || unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) };
    std::iter::repeat_with(reap_child).find(|&pid| pid <= 0) == Some(0)
}

/// `malloc_trim` fully releases only glibc's main arena, so all threads are made to use that one.
pub fn configure_allocator() {
    // SAFETY: the call takes no pointer.
    #[cfg(target_env = "gnu")]
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1)
    };
}
