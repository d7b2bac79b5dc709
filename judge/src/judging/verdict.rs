//! The verdicts, and the failures that do not depend on a program's output.

use crate::process::RunResult;
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    /// The run was within its limits, but the test case has no expected output.
    Unchecked,
    WrongAnswer,
    RuntimeError,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Unchecked)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Accepted => "AC",
            Self::Unchecked => "??",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimitExceeded => "TLE",
            Self::MemoryLimitExceeded => "MLE",
            Self::OutputLimitExceeded => "OLE",
        })
    }
}

pub struct Failure {
    pub verdict: Verdict,
    pub message: String,
}

impl Failure {
    /// Returns the failure of a run that exceeded a limit or exited unsuccessfully.
    pub fn from_run(run: &RunResult) -> Option<Self> {
        let limits = run.limits;
        let (verdict, message) = if run.output_bytes > limits.output_bytes {
            let limit_mib = limits.output_bytes >> 20;
            (Verdict::OutputLimitExceeded, format!("output limit of {limit_mib} MiB exceeded"))
        } else if run.memory_bytes > limits.memory_bytes {
            let limit_mb = limits.memory_bytes >> 20;
            (Verdict::MemoryLimitExceeded, format!("memory limit of {limit_mb} MB exceeded"))
        } else if run.cpu_time > limits.cpu_time {
            let limit_ms = limits.cpu_time.as_millis();
            (Verdict::TimeLimitExceeded, format!("CPU time limit of {limit_ms} ms exceeded"))
        } else if run.has_idle_timeout {
            let limit_ms = limits.get_wall_clock_limit().as_millis();
            let message = format!("wall-clock limit of {limit_ms} ms exceeded while idle");
            (Verdict::TimeLimitExceeded, message)
        } else {
            (Verdict::RuntimeError, run.exit_status.filter(|status| !status.success())?.to_string())
        };
        Some(Self { verdict, message })
    }

    pub fn from_wrong_answer(message: String) -> Self {
        Self { verdict: Verdict::WrongAnswer, message }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.verdict, self.message)
    }
}
