//! `cargo judge`: a local judge. It knows a problem only by its manifest, its directory in
//! `testcases/` and its executables.
//!
//! Each module imports only from those below it in this list. Only `commands` prints results.
//!
//! | Module | Responsibility |
//! |---|---|
//! | `commands` | One module per subcommand |
//! | `cli` | The command-line arguments |
//! | `companion` | The protocol of the Competitive Companion browser extension |
//! | `scaffold` | Creating a problem from a template |
//! | `judging` | Verdicts, comparators, checkers and reports |
//! | `build` | Compiling solutions, generators and checkers |
//! | `workspace` | Problems, their configuration and their test cases |
//! | `process` | Running programs under resource limits |
//! | `sites` | The table of online judges |
//! | `console`, `fs` | Terminal output and file system utilities |

mod build;
mod cli;
mod commands;
mod companion;
mod console;
mod fs;
mod judging;
mod process;
mod scaffold;
mod sites;
mod workspace;

use anyhow::Result;
use clap::Parser;
use cli::Command;
use commands::Outcome;
use std::process::ExitCode;
use workspace::Workspace;

/// The exit status if the judge could not produce a verdict or a bundle.
const ERROR_STATUS: u8 = 2;

fn dispatch_command(command: &Command) -> Result<Outcome> {
    process::initialize_supervision()?;
    let workspace = &Workspace::load()?;
    match command {
        Command::Test(arguments) => commands::test::execute_test(workspace, arguments),
        Command::Run(arguments) => commands::run::execute_run(workspace, arguments),
        Command::Bundle(arguments) => commands::bundle::execute_bundle(workspace, arguments),
        Command::Stress(arguments) => commands::stress::execute_stress(workspace, arguments),
        Command::New(arguments) => commands::new::execute_new(workspace, arguments),
        Command::Listen(arguments) => commands::listen::execute_listen(workspace, arguments),
    }
}

fn main() -> ExitCode {
    let result = dispatch_command(&Command::parse());
    if let Some(status) = process::get_signal_exit_status() {
        return ExitCode::from(status);
    }
    match result {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::SolutionFailed) => ExitCode::FAILURE,
        Err(error) => {
            console::print_diagnostic(format_args!("error: {error:#}"));
            ExitCode::from(ERROR_STATUS)
        }
    }
}
