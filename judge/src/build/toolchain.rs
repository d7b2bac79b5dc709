//! The commands that start Cargo and the compilers.

use std::env;
use std::process::Command;

/// The environment variable `variable`, if set, overrides `default_program`.
fn create_command(variable: &str, default_program: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or(default_program.into()))
}

pub fn create_cargo_command() -> Command {
    create_command("CARGO", "cargo")
}

/// Returns a rustc command with the optimization level of the online judges.
pub fn create_rustc_command() -> Command {
    let mut rustc = create_command("RUSTC", "rustc");
    rustc.arg("-Copt-level=2");
    // On Windows, only the linker can set the stack size.
    let stack_flag = cfg_select! {
        all(windows, target_env = "msvc") => Some("-Clink-arg=/STACK:268435456"),
        windows => Some("-Clink-arg=-Wl,--stack,268435456"),
        _ => None::<&str>,
    };
    rustc.args(stack_flag);
    rustc
}

pub fn create_cpp_command() -> Command {
    let mut compiler = create_command("CXX", "c++");
    compiler.args(["-O2", "-std=c++17"]);
    compiler
}
