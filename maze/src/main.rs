//! `maze solve` and `maze count`: dispatch and exit codes.

mod cli;

use clap::Parser;
use cli::args::Command;
use std::process::ExitCode;

const EXIT_BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Solve(args) => cli::solve::run_command(&args),
        Command::Count(args) => cli::count::run_command(&args),
    };
    result.unwrap_or_else(|error| {
        anstream::eprintln!("error: {error:#}");
        ExitCode::from(EXIT_BAD_INPUT)
    })
}
