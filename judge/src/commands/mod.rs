//! One module per subcommand.

pub mod bundle;
pub mod listen;
pub mod new;
pub mod run;
pub mod stress;
pub mod test;

/// The result of a command that ran to completion.
pub enum Outcome {
    Success,
    SolutionFailed,
}
