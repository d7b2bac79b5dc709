//! Compiles a bundle with the installed rustup toolchain that is closest to the judge's rustc.
//! No toolchain is ever installed.

use crate::error::Result;
use crate::rustc::{DiagnosticExt, Rustc};
use cargo_metadata::semver::Version;
use std::process::Command;

pub struct Toolchain {
    pub name: String,
    pub version: Version,
}

fn capture_stdout(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy_owned(output.stdout))
}

/// Parses output such as `rustc 1.88.0 (6b00bc388 2025-06-23)`.
fn query_version(mut rustc: Command) -> Option<Version> {
    capture_stdout(rustc.arg("--version"))?.split_whitespace().nth(1)?.parse().ok()
}

fn create_rustc_command(toolchain_name: &str) -> Command {
    let mut rustup = Command::new("rustup");
    rustup.args(["run", toolchain_name, "rustc"]).env("RUSTUP_AUTO_INSTALL", "0");
    rustup
}

/// Returns the oldest toolchain that is at least 1.`minimum_minor`, and older than the local rustc.
pub fn find_oldest_toolchain(minimum_minor: u64, rustc: &Rustc) -> Option<Toolchain> {
    let list = capture_stdout(Command::new("rustup").args(["toolchain", "list"]))?;
    let current_minor = query_version((rustc.config.create_rustc_command)())?.minor;
    let toolchains = list.lines().filter_map(|line| {
        let name = line.split_whitespace().next()?.to_owned();
        Some(Toolchain { version: query_version(create_rustc_command(&name))?, name })
    });
    toolchains
        .filter(|toolchain| (minimum_minor..current_minor).contains(&toolchain.version.minor))
        .min_by(|first, second| first.version.cmp(&second.version))
}

impl Toolchain {
    /// Returns the rendered errors of `bundle`, which are empty if it compiles.
    pub fn collect_errors(&self, bundle: &str, rustc: &Rustc) -> Result<Vec<String>> {
        let errors = rustc.check_with_compiler(create_rustc_command(&self.name), bundle)?;
        Ok(errors.iter().map(|error| error.get_rendered().to_owned()).collect())
    }
}
