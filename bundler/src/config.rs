//! The online judge for which a bundle is made, and the local tools that make it.

use crate::error::{BundleError, Result};
use cargo_metadata::Edition;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The compiler and the limits that a bundle must satisfy.
pub struct TargetConfig {
    /// One line of text for the comment at the top of the bundle.
    pub title: String,
    /// The judge's name and editions.
    pub edition_policy: EditionPolicy,
    /// The N of the judge's rustc 1.N, if that is known.
    pub rustc_minor: Option<u64>,
    /// The name that the judge passes to rustc with `--cfg`.
    pub cfg: Option<&'static str>,
    /// The environment variables that the judge sets for rustc.
    pub environment: &'static [(&'static str, &'static str)],
    /// The maximum size of the source file.
    pub source_limit_bytes: Option<usize>,
    /// One line per crate that the judge has, with its name, its version and its features.
    pub preinstalled_crates: &'static str,
    /// Returns the local rustc, with the judge's optimization flags.
    pub create_rustc_command: fn() -> Command,
    /// An existing directory for intermediate files and the executable. The caller deletes it.
    pub temporary_directory: PathBuf,
}

/// The editions of an online judge.
#[derive(Clone, Copy)]
pub struct EditionPolicy {
    /// The judge's name, for messages.
    pub judge_name: &'static str,
    /// The edition in which the bundle is compiled.
    pub bundle_edition: Edition,
    /// The latest edition that the judge supports.
    pub latest_edition: Edition,
}

impl EditionPolicy {
    /// Rejects a package in edition 2024 if the bundle is in an older edition. No lint finds every
    /// difference in that direction.
    pub fn check_package(&self, name: &str, edition: Edition, manifest_path: &Path) -> Result<()> {
        let Self { judge_name, bundle_edition, latest_edition } = *self;
        if edition < Edition::E2024 || bundle_edition >= Edition::E2024 {
            return Ok(());
        }
        let hint = match latest_edition {
            Edition::E2024 => "set `edition = \"2024\"` in the problem's Cargo.toml".to_owned(),
            _ => format!("set `edition = \"{bundle_edition}\"` in {}", manifest_path.display()),
        };
        let (package, judge) = (name.to_owned(), judge_name.to_owned());
        Err(BundleError::EditionTooNew { package, edition, judge, bundle_edition, hint })
    }
}

impl TargetConfig {
    /// Returns the end of a sentence such as "the bundle does not compile".
    pub(crate) fn describe_compiler(&self) -> String {
        let EditionPolicy { judge_name, bundle_edition, .. } = self.edition_policy;
        let cfg = self.cfg.map_or_default(|name| format!(" with `--cfg {name}`"));
        format!("in edition {bundle_edition}{cfg}, as on {judge_name}")
    }

    /// Runs `test` with the configuration of a judge in edition 2024.
    #[cfg(test)]
    pub(crate) fn run_in_test<T>(test: impl FnOnce(&Self) -> T) -> T {
        let directory = tempfile::tempdir().unwrap();
        let edition = Edition::E2024;
        test(&Self {
            title: String::new(),
            edition_policy: EditionPolicy {
                judge_name: "",
                bundle_edition: edition,
                latest_edition: edition,
            },
            rustc_minor: None,
            cfg: None,
            environment: &[],
            source_limit_bytes: None,
            preinstalled_crates: "",
            create_rustc_command: || Command::new("rustc"),
            temporary_directory: directory.path().to_owned(),
        })
    }
}
