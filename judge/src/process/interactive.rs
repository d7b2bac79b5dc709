//! Runs a solution and its interactor with crossed pipes, and records the end of their transcript.

use super::monitor::{MonitoredProcess, monitor_processes};
use super::program::Program;
use super::result::{Limits, RunResult};
use super::tree::ProcessTable;
use anyhow::Result;
use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::Command;
use std::sync::Mutex;
use std::thread;

const MAX_TRANSCRIPT_LINES: usize = 12;
const MAX_BYTES_PER_LINE: usize = 100;

pub struct InteractiveResult {
    pub solution: RunResult,
    pub interactor: RunResult,
    /// The last lines that the two programs exchanged.
    pub transcript: String,
}

/// Connects the stdout of each program to the stdin of the other. `limits` are the solution's.
pub fn run_interactively(
    solution: &Program,
    limits: Limits,
    interactor: &Program,
    interactor_arguments: &[&OsStr],
) -> Result<InteractiveResult> {
    let transcript = &Transcript::default();
    let [solution, interactor] = thread::scope(|scope| {
        let spawn_peer =
            |sender, mut command: Command, limits, stdin: PipeReader, peer_stdin: PipeWriter| {
                let result = RunResult::new(limits)?;
                let (reader, stdout) = io::pipe()?;
                let (writer, capture) = (peer_stdin.try_clone()?, result.stdout.reopen()?);
                scope.spawn(move || transcript.relay_output(sender, reader, writer, capture));
                command.stdin(stdin).stdout(stdout).stderr(result.stderr.reopen()?);
                let mut process = MonitoredProcess::spawn(command, result)?;
                process.peer_stdin = Some(peer_stdin);
                anyhow::Ok(process)
            };
        let table = ProcessTable::new()?;
        let (solution_stdin, to_solution) = io::pipe()?;
        let (interactor_stdin, to_interactor) = io::pipe()?;
        let solution = solution.create_command(&[]);
        let interactor = interactor.create_command(interactor_arguments);
        let processes = [
            spawn_peer("solution", solution, limits, solution_stdin, to_interactor)?,
            spawn_peer("interactor", interactor, Limits::AUXILIARY, interactor_stdin, to_solution)?,
        ];
        monitor_processes(processes, table)
    })?;
    solution.check_disk_space()?;
    Ok(InteractiveResult { solution, interactor, transcript: transcript.format_lines() })
}

struct TranscriptLine {
    sender: &'static str,
    /// The first bytes of the line, and its newline once that has arrived.
    prefix: Vec<u8>,
}

#[derive(Default)]
struct Transcript(Mutex<VecDeque<TranscriptLine>>);

impl Transcript {
    /// Copies `reader` to `writer` and to `capture`. Write errors are ignored, so that the sender
    /// never gets SIGPIPE after its peer has exited.
    fn relay_output(
        &self,
        sender: &'static str,
        mut reader: impl Read,
        mut writer: impl Write,
        mut capture: impl Write,
    ) {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = reader.read(&mut buffer) {
            self.record_chunk(sender, &buffer[..length]);
            _ = writer.write_all(&buffer[..length]);
            _ = capture.write_all(&buffer[..length]);
        }
    }

    fn record_chunk(&self, sender: &'static str, chunk: &[u8]) {
        let mut lines = self.0.lock().expect("no relay thread panics");
        let segments = chunk.split_inclusive(|&byte| byte == b'\n');
        let last_segments: Vec<_> = segments.rev().take(MAX_TRANSCRIPT_LINES + 1).collect();
        for segment in last_segments.into_iter().rev() {
            let is_incomplete =
                |line: &mut TranscriptLine| line.sender == sender && !line.prefix.ends_with(b"\n");
            let mut prefix = lines.pop_back_if(is_incomplete).map_or_default(|line| line.prefix);
            prefix.extend(segment.iter().take(MAX_BYTES_PER_LINE - prefix.len()));
            prefix.extend(segment.ends_with(b"\n").then_some(b'\n'));
            lines.push_back(TranscriptLine { sender, prefix });
            if lines.len() > MAX_TRANSCRIPT_LINES {
                lines.pop_front();
            }
        }
    }

    fn format_lines(&self) -> String {
        let format_line = |TranscriptLine { sender, prefix }: &TranscriptLine| {
            format!("{sender:>10}: {}\n", String::from_utf8_lossy(prefix).trim_end())
        };
        self.0.lock().expect("no relay thread panics").iter().map(format_line).collect()
    }
}
