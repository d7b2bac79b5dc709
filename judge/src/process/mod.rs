//! Runs a program, or a solution with its interactor, under resource limits.

mod interactive;
mod monitor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod program;
mod result;
mod signals;
mod tree;

pub use interactive::run_interactively;
pub use program::{FileIo, Program};
pub use result::{Limits, RunResult};
pub use signals::{get_signal_exit_status, run_interruptibly};

/// Installs the signal handlers. Call this before the judge starts any process.
pub fn initialize_supervision() -> anyhow::Result<()> {
    platform::configure_allocator();
    tree::record_inherited_children()?;
    signals::install_handlers()
}
