//! The resource limits of one run of a program, and its result.

use anyhow::{Context, Result};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;
use tempfile::{NamedTempFile, TempDir};

/// The wall-clock limit of an idle program is this multiple of its CPU time limit.
const WALL_CLOCK_FACTOR: u32 = 3;
/// The disk counts as full if a write of this size fails.
const DISK_PROBE_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu_time: Duration,
    pub memory_bytes: u64,
    #[cfg_attr(windows, expect(dead_code, reason = "On Windows, the linker sets the stack size."))]
    pub stack_bytes: u64,
    /// The limit for stdout, stderr and the output file together.
    pub output_bytes: u64,
}

impl Limits {
    /// The limits of a generator, a brute force, a checker or an interactor.
    pub const AUXILIARY: Self = Self {
        cpu_time: Duration::from_secs(10),
        memory_bytes: 2 << 30,
        stack_bytes: 2 << 30,
        output_bytes: 64 << 20,
    };

    pub fn get_wall_clock_limit(&self) -> Duration {
        self.cpu_time.saturating_mul(WALL_CLOCK_FACTOR)
    }
}

pub struct RunResult {
    pub limits: Limits,
    /// `None` if the judge killed the program.
    pub exit_status: Option<ExitStatus>,
    /// Whether the program was idle when it exceeded its wall-clock limit.
    pub has_idle_timeout: bool,
    pub cpu_time: Duration,
    /// The peak resident set size.
    pub memory_bytes: u64,
    pub output_bytes: u64,
    pub stdout: NamedTempFile,
    pub stderr: NamedTempFile,
    /// With file I/O, the temporary directory in which the program runs.
    pub working_directory: Option<TempDir>,
    /// With file I/O, the file that the program must write.
    pub output_file: Option<PathBuf>,
}

impl RunResult {
    pub(super) fn new(limits: Limits) -> Result<Self> {
        Ok(Self {
            limits,
            exit_status: None,
            has_idle_timeout: false,
            cpu_time: Duration::ZERO,
            memory_bytes: 0,
            output_bytes: 0,
            stdout: NamedTempFile::new()?,
            stderr: NamedTempFile::new()?,
            working_directory: None,
            output_file: None,
        })
    }

    pub fn exceeds_limits(&self) -> bool {
        self.has_idle_timeout
            || self.cpu_time > self.limits.cpu_time
            || self.memory_bytes > self.limits.memory_bytes
            || self.output_bytes > self.limits.output_bytes
    }

    /// Returns the output file if the program wrote one, and otherwise its captured stdout.
    pub fn get_output_path(&self) -> &Path {
        self.output_file.as_deref().filter(|file| file.is_file()).unwrap_or(self.stdout.path())
    }

    /// Returns an error message if the program had to write an output file and did not.
    pub fn describe_missing_output(&self) -> Option<String> {
        let file = self.output_file.as_ref().filter(|file| !file.is_file())?;
        Some(format!("the output file {} was not created", file.file_name()?.display()))
    }

    pub(super) fn measure_output(&mut self) -> Result<()> {
        let file_metadata = self.output_file.as_ref().and_then(|file| file.metadata().ok());
        self.output_bytes = self.stdout.as_file().metadata()?.len()
            + self.stderr.as_file().metadata()?.len()
            + file_metadata.map_or_default(|metadata| metadata.len());
        Ok(())
    }

    /// Fails if the disk is full, because the output may then be truncated.
    pub(super) fn check_disk_space(&self) -> Result<()> {
        let directory = self.stdout.path().with_file_name("");
        tempfile::tempfile_in(&directory)
            .and_then(|mut file| file.write_all(&[1; DISK_PROBE_BYTES]))
            .with_context(|| format!("{} has no space for the output", directory.display()))
    }
}
