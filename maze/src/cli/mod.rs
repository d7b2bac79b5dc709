//! The command-line interface. Only this module prints.

#[cfg(target_os = "linux")]
mod allocator;
pub mod args;
pub mod count;
mod input;
mod progress;
pub mod solve;

use anstream::AutoStream;
use anyhow::{Context, Result};
use std::io::{self, StdoutLock, Write};

/// Calls `write` with stdout, and flushes it. A closed pipe is not an error.
fn write_stdout(
    write: impl FnOnce(&mut AutoStream<StdoutLock<'static>>) -> io::Result<()>,
) -> Result<()> {
    let mut stdout = AutoStream::always(io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}
