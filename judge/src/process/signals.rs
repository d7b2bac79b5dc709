//! Records a termination signal such as Ctrl-C, so that the judge can kill its children and delete
//! its temporary files before it exits.

use super::platform;
use anyhow::{Error, Result, bail, ensure};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

/// A blocking operation gets at least this long, and at most this long after a signal.
const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(500);
/// The bundler recurses over deeply nested source.
const WORKER_STACK_BYTES: usize = 256 << 20;

/// The number of the signal that was received, or 0.
static RECEIVED_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn install_handlers() -> Result<()> {
    for signal in platform::TERMINATION_SIGNALS {
        signal_hook::flag::register_usize(signal, RECEIVED_SIGNAL.clone(), signal as usize)?;
    }
    Ok(())
}

/// Returns 128 + N if signal N was received, which is how a shell reports it.
pub fn get_signal_exit_status() -> Option<u8> {
    match RECEIVED_SIGNAL.load(Ordering::Relaxed) {
        0 => None,
        signal => Some(128 + signal as u8),
    }
}

/// Fails if a termination signal was received.
pub fn check_interrupted() -> Result<()> {
    ensure!(get_signal_exit_status().is_none(), "interrupted by a signal");
    Ok(())
}

/// Runs the blocking `operation` on its own thread, and abandons it after a termination signal.
/// A quick operation still completes then, so `listen` can store the problems that it has accepted.
pub fn run_interruptibly<T: Send + 'static, E: Into<Error> + Send + 'static>(
    operation: impl FnOnce() -> Result<T, E> + Send + 'static,
) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new()
        .stack_size(WORKER_STACK_BYTES)
        .spawn(move || _ = sender.send(operation()))?;
    loop {
        match receiver.recv_timeout(SIGNAL_POLL_INTERVAL) {
            Ok(result) => {
                // Its thread-local storage is freed before the judge forks again.
                _ = worker.join();
                return result.map_err(Into::into);
            }
            Err(RecvTimeoutError::Timeout) => check_interrupted()?,
            Err(RecvTimeoutError::Disconnected) => bail!("a worker thread panicked"),
        }
    }
}
