//! `maze count`.

use super::args::CountArgs;
use super::input::{print_no_path_hint, read_maze};
use super::progress::DelayedProgressBar;
use super::write_stdout;
use anyhow::Result;
use maze::count::count_paths;
use maze::parse::Limits;
use std::io::Write;
use std::process::ExitCode;

pub fn run_command(args: &CountArgs) -> Result<ExitCode> {
    let max_bytes = args.max_memory.as_u64();
    let maze = read_maze(&args.input, Limits::from_memory(max_bytes))?;
    let mut progress_bar = DelayedProgressBar::new()?;
    let path_count = count_paths(&maze, max_bytes, move |done| progress_bar.set_fraction(done))?;
    write_stdout(|stdout| writeln!(stdout, "{path_count}"))?;
    if path_count.bits() == 0 {
        print_no_path_hint(&maze);
    }
    Ok(ExitCode::SUCCESS)
}
