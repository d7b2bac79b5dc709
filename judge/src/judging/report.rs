//! The report of one run on one test case, and how it is displayed.

use super::excerpt::read_head;
use super::verdict::{Failure, Verdict};
use crate::process::RunResult;
use crate::workspace::TestCase;
use anstyle::AnsiColor;
use anyhow::Result;
use std::fmt;

pub struct Report {
    test_case_id: String,
    pub run: RunResult,
    pub verdict: Verdict,
    /// The lines below the verdict.
    pub details: String,
}

impl Report {
    /// The verdict is AC if `failure` is `None`. A failure includes an excerpt of the input.
    pub fn new(test_case: &TestCase, run: RunResult, failure: Option<Failure>) -> Result<Self> {
        let test_case_id = test_case.id.clone();
        let Some(Failure { verdict, message }) = failure else {
            return Ok(Self {
                test_case_id,
                run,
                verdict: Verdict::Accepted,
                details: String::new(),
            });
        };
        let mut report = Self { test_case_id, run, verdict, details: message };
        report.add_section("input", &read_head(&test_case.input)?);
        Ok(report)
    }

    /// Appends `text` under `heading`, unless it is blank.
    pub fn add_section(&mut self, heading: &str, text: &str) {
        if !text.trim().is_empty() {
            self.details += &format!("\n{heading}:");
            self.details.extend(text.lines().flat_map(|line| ["\n  ", line]));
        }
    }
}

pub fn convert_to_megabytes(byte_count: u64) -> f64 {
    byte_count as f64 / f64::from(1 << 20)
}

/// The verdict has ANSI colors, which the console strips unless it writes to a terminal.
impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { test_case_id, run, verdict, details } = self;
        let color = match verdict {
            Verdict::Accepted => AnsiColor::Green,
            Verdict::Unchecked => AnsiColor::Yellow,
            _ => AnsiColor::Red,
        };
        let style = color.on_default().bold();
        let time_ms = run.cpu_time.as_millis();
        let memory_mb = convert_to_megabytes(run.memory_bytes);
        write!(formatter, "{style}{verdict:<3}{style:#} {time_ms:>5} ms")?;
        write!(formatter, " {memory_mb:>6.1} MB  {test_case_id}")?;
        details.lines().try_for_each(|line| write!(formatter, "\n    {line}"))
    }
}
