//! Integration tests of the `judge` binary, in temporary workspaces.

mod fixture;

// One module per command.
mod bundle;
mod listen;
mod new;
mod run;
mod stress;
mod test;

// The rules that all commands share.
mod builds;
#[cfg(unix)]
mod checkers;
#[cfg(unix)]
mod processes;
mod selectors;
mod workflow;
