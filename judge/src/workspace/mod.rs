//! The workspace and its problems, as `cargo metadata` reports them.

mod config;
mod lock;
mod module_tree;
mod problem;
pub mod selector;
pub mod test_cases;

pub use config::is_bare_file_name;
pub use lock::Lock;
pub use problem::Problem;
pub use test_cases::TestCase;

use crate::process::run_interruptibly;
use anyhow::{Context, Result};
use cargo_metadata::{Metadata, MetadataCommand, Package};
use std::fs;
use std::path::{Path, PathBuf};

/// Cargo writes this file when it creates a target directory, and `cargo clean` requires it.
const CACHEDIR_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55
# This file marks a cache directory: https://bford.info/cachedir/
";

pub struct Workspace {
    pub metadata: Metadata,
}

impl Workspace {
    /// Loads the workspace that contains the current directory.
    pub fn load() -> Result<Self> {
        Ok(Self { metadata: run_interruptibly(|| MetadataCommand::new().no_deps().exec())? })
    }

    pub fn get_root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// Returns `path` relative to the workspace root, or unchanged if it is outside.
    pub fn relativize_path<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.get_root()).unwrap_or(path)
    }

    /// Returns `testcases/`, which has one subdirectory per problem.
    pub fn get_test_case_root(&self) -> PathBuf {
        self.get_root().join("testcases")
    }

    /// Returns the directory for the judge's own files, which `cargo clean` deletes.
    pub fn create_cache_directory(&self) -> Result<PathBuf> {
        let target_directory = &self.metadata.target_directory;
        let is_new = !target_directory.exists();
        let directory = target_directory.join("judge-files");
        fs::create_dir_all(&directory).with_context(|| directory.to_string())?;
        if is_new {
            fs::write(target_directory.join("CACHEDIR.TAG"), CACHEDIR_TAG)?;
        }
        Ok(directory.into())
    }

    /// Returns the packages that have a `[package.metadata.judge]` table.
    pub fn iter_problem_packages(&self) -> impl Iterator<Item = &Package> {
        self.metadata.packages.iter().filter(|package| package.metadata.get("judge").is_some())
    }

    pub fn find_problem_package(&self, name: &str) -> Option<&Package> {
        self.iter_problem_packages().find(|package| package.name == name)
    }

    /// Returns the member package whose manifest is in `directory`.
    pub fn find_package_in(&self, directory: &Path) -> Option<&Package> {
        let manifest_path = directory.join("Cargo.toml");
        self.metadata.packages.iter().find(|package| package.manifest_path == manifest_path)
    }
}

pub fn get_package_directory(package: &Package) -> PathBuf {
    package.manifest_path.with_file_name("").into()
}
