//! Asks Cargo which target and rustflags the user has configured.
//!
//! Cargo takes its rustflags from only one of four sources, so a flag that is simply added to one
//! of them would disable the others. Its configuration files can also include each other. Cargo
//! has no stable command that prints the result, but it passes the result to every build script.

use super::invocation::collect_messages;
use super::toolchain::create_cargo_command;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::fs;

const PROBE_FILES: [(&str, &str); 3] = [
    (
        "Cargo.toml",
        "[workspace]\n[package]\nname = 'probe'\nedition = '2021'\n[lib]\npath = 'lib.rs'\n",
    ),
    ("lib.rs", ""),
    (
        "build.rs",
        r#"fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    for name in ["TARGET", "CARGO_ENCODED_RUSTFLAGS"] {
        println!("cargo:rustc-env=PROBE_{name}={}", std::env::var(name).unwrap());
    }
}
"#,
    ),
];

pub struct CargoConfig {
    pub target_tuple: String,
    pub rustflags: Vec<String>,
}

impl CargoConfig {
    /// Checks an empty package from the current directory, which decides the configuration. The
    /// caller must hold the build lock.
    pub fn query_cargo(workspace: &Workspace) -> Result<Self> {
        let directory = workspace.create_cache_directory()?.join("probe");
        fs::create_dir_all(&directory)?;
        for (name, contents) in PROBE_FILES {
            // An unchanged mtime keeps the package fresh.
            if fs::read_to_string(directory.join(name)).ok().as_deref() != Some(contents) {
                fs::write(directory.join(name), contents)?;
            }
        }
        let mut cargo = create_cargo_command();
        cargo.args(["check", "--quiet", "--manifest-path"]).arg(directory.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(directory.join("target"));
        let messages = collect_messages(cargo, false, |_| {})?;

        let get_variable = |name: &str| {
            let mut variables = messages.build_scripts.iter().flat_map(|script| &script.env);
            let (_, value) = variables.find(|(key, _)| key == name).context(
                "cargo cannot run a build script with the configured target and rustflags",
            )?;
            anyhow::Ok(value)
        };
        let encoded_rustflags = get_variable("PROBE_CARGO_ENCODED_RUSTFLAGS")?;
        Ok(Self {
            target_tuple: get_variable("PROBE_TARGET")?.clone(),
            rustflags: encoded_rustflags.split_terminator('\x1f').map(String::from).collect(),
        })
    }
}
