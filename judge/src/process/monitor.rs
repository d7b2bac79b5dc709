//! Polls running programs, and kills them when they exceed their limits.
//!
//! `RLIMIT_AS` is no substitute: it turns MLE into a crash, and prevents the JVM from starting.

use super::result::RunResult;
use super::signals::check_interrupted;
use super::tree::{ProcessTable, ProcessTree};
use anyhow::Result;
use std::io::PipeWriter;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

/// Listing the system's processes takes longer than most solutions run, so it is rate-limited.
const SAMPLING_INTERVAL: Duration = Duration::from_millis(20);
/// After one interactive peer fails, the other has this long to fail independently. It gets no
/// EOF, so that the first failure cannot cause a second.
const GRACE_PERIOD: Duration = Duration::from_millis(100);
/// The poll interval is the elapsed time divided by this, so that an early exit is seen at once.
const POLL_INTERVAL_DIVISOR: u32 = 16;
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(2);
/// A longer time between two polls means that the judge was suspended, and is clamped to this.
const MAX_CLOCK_STEP: Duration = Duration::from_millis(100);

pub struct MonitoredProcess {
    tree: ProcessTree,
    result: RunResult,
    pub has_wall_clock_limit: bool,
    /// The stdin of an interactive peer. It stays open until this process has exited successfully.
    pub peer_stdin: Option<PipeWriter>,
}

impl MonitoredProcess {
    /// Starts `command` under the limits of `result`, in which its usage is recorded.
    pub fn spawn(command: Command, result: RunResult) -> Result<Self> {
        let tree = ProcessTree::spawn(command, result.limits)?;
        Ok(Self { tree, result, has_wall_clock_limit: true, peer_stdin: None })
    }

    /// Records the exit status and the final resource usage, if the process has exited.
    fn poll_exit(&mut self) -> Result<()> {
        if let Some(wait4::ResUse { status, rusage }) = self.tree.try_wait()? {
            self.result.exit_status = Some(status);
            self.result.cpu_time = self.result.cpu_time.max(rusage.utime + rusage.stime);
            self.result.memory_bytes = self.result.memory_bytes.max(rusage.maxrss);
        }
        Ok(())
    }

    /// Records the resource usage of the process tree. Returns whether it is using the CPU.
    fn sample_usage(&mut self, table: &ProcessTable) -> bool {
        let usage = self.tree.measure_usage(table);
        let is_busy = usage.cpu_time > self.result.cpu_time || usage.is_runnable;
        self.result.cpu_time = usage.cpu_time;
        self.result.memory_bytes = self.result.memory_bytes.max(usage.memory_bytes);
        is_busy
    }

    /// On a loaded machine, a busy program may take any wall-clock time. So that limit applies
    /// only once `idle_time` is half of the CPU time limit.
    fn update_idle_timeout(&mut self, elapsed: Duration, idle_time: Duration) {
        let limits = self.result.limits;
        self.result.has_idle_timeout = self.has_wall_clock_limit
            && elapsed > limits.get_wall_clock_limit()
            && idle_time > limits.cpu_time / 2;
    }

    fn has_failed(&self) -> bool {
        self.result.exceeds_limits()
            || self.result.exit_status.is_some_and(|status| !status.success())
    }
}

/// Wall-clock time, excluding the time during which the judge was suspended.
struct Clock {
    elapsed: Duration,
    last_poll: Instant,
}

impl Clock {
    /// Sleeps for one poll interval, and returns the elapsed time.
    fn wait_for_next_poll(&mut self) -> Duration {
        thread::sleep((self.elapsed / POLL_INTERVAL_DIVISOR).min(MAX_POLL_INTERVAL));
        self.elapsed += self.last_poll.elapsed().min(MAX_CLOCK_STEP);
        self.last_poll = Instant::now();
        self.elapsed
    }
}

/// Waits until all `processes` have exited or were killed. `table` must predate them.
pub fn monitor_processes<const N: usize>(
    mut processes: [MonitoredProcess; N],
    mut table: ProcessTable,
) -> Result<[RunResult; N]> {
    let mut clock = Clock { elapsed: Duration::ZERO, last_poll: Instant::now() };
    let mut last_sample_time = Duration::ZERO;
    let mut last_busy_time = Duration::ZERO;
    let mut first_failure_time = None;
    while processes.iter().any(|process| process.tree.is_running()) {
        check_interrupted()?;
        let now = clock.wait_for_next_poll();
        let is_sample_due = now > last_sample_time + SAMPLING_INTERVAL;
        if is_sample_due {
            table.refresh_processes();
            last_sample_time = now;
        }
        for process in processes.iter_mut().filter(|process| process.tree.is_running()) {
            process.poll_exit()?;
            if is_sample_due && process.result.exit_status.is_none() {
                if process.sample_usage(&table) {
                    last_busy_time = now;
                }
                process.update_idle_timeout(now, now - last_busy_time);
            }
            process.result.measure_output()?;

            let is_grace_period_over =
                first_failure_time.is_some_and(|time| now > time + GRACE_PERIOD);
            if process.has_failed() {
                first_failure_time.get_or_insert(now);
                process.tree.kill_processes();
            } else if process.result.exit_status.is_some() || is_grace_period_over {
                process.tree.kill_processes();
                process.peer_stdin = None;
            }
        }
    }
    Ok(processes.map(|process| process.result))
}
