//! The command-line arguments, with one struct per subcommand.

use clap::{Args, Parser, value_parser};
use std::path::PathBuf;

/// A local judge for the problems of this workspace.
///
/// PROBLEM is a problem's name or any path inside it, and defaults to the problem of the current
/// directory. The path of another binary, such as src/bin/slow.rs, selects that binary.
///
/// Exit status: 0, or 1 if the solution failed, or 2 if it could not be judged.
#[derive(Parser)]
#[command(version)]
pub enum Command {
    /// Judge solutions on their stored test cases
    Test(TestArguments),
    /// Run a solution once, and show its output, its time and its memory
    Run(RunArguments),
    /// Print a solution as one verified source file that its online judge can compile
    Bundle(BundleArguments),
    /// Compare a solution with the brute force on random inputs, and save the first that fails
    Stress(StressArguments),
    /// Add a problem to the workspace
    New(NewArguments),
    /// Add the problems that the Competitive Companion browser extension sends, until Ctrl-C
    Listen(ListenArguments),
}

#[derive(Args)]
pub struct TestArguments {
    /// Problems, directories of problems or test cases, such as p1238, abc308 or p1238/sample
    /// [default: the problems of the current directory]
    pub problems: Vec<String>,
    /// Judge this shell command instead of the problem's solution
    #[arg(long, value_name = "CMD")]
    pub command: Option<String>,
}

#[derive(Args)]
pub struct RunArguments {
    /// A problem, or any path inside it [default: the problem of the current directory]
    pub problem: Option<String>,
    /// The input file [default: stdin]
    #[arg(conflicts_with = "size")]
    pub file: Option<String>,
    /// Take the input from the problem's generator, with this size
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub size: Option<u64>,
    /// Give the generator this seed [default: random]
    #[arg(long, value_name = "S", requires = "size")]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct BundleArguments {
    /// A problem, or any path inside it [default: the problem of the current directory]
    pub problem: Option<String>,
    /// Write to this file, which must be new or an unedited bundle
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Do not run the stored test cases. The bundle must still compile
    #[arg(long)]
    pub skip_cases: bool,
}

#[derive(Args)]
pub struct StressArguments {
    /// A problem, or any path inside it [default: the problem of the current directory]
    pub problem: Option<String>,
    /// The number of inputs to try
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    pub rounds: u64,
    /// Repeat the run that had this seed [default: random]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Judge this shell command instead of the problem's solution
    #[arg(long, value_name = "CMD")]
    pub command: Option<String>,
}

#[derive(Args)]
pub struct NewArguments {
    /// NAME, or DIRECTORY/NAME below the workspace root. abc308/a is the package abc308_a
    pub name: String,
    /// The URL of the problem. It selects the online judge, and so the edition
    pub url: Option<String>,
}

#[derive(Args)]
pub struct ListenArguments {
    /// Put all problems below this directory of the workspace
    pub directory: Option<String>,
    /// The extension sends to this port by default, and to any that you add in its settings
    #[arg(long, value_name = "N", default_value_t = 10043)]
    pub port: u16,
}
