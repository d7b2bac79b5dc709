//! A problem: a package with its judge configuration, its targets and its test case directory.

use super::config::ProblemConfig;
use super::{Workspace, get_package_directory};
use crate::process::{FileIo, Limits};
use crate::sites::Site;
use anyhow::{Context, Result};
use cargo_metadata::{Package, Target};
use std::path::PathBuf;
use std::time::Duration;

pub const DEFAULT_SOLUTION_PATH: &str = "src/main.rs";

pub struct Problem<'a> {
    pub package: &'a Package,
    pub config: ProblemConfig,
    /// `testcases/NAME`.
    pub test_case_directory: PathBuf,
    /// The binary that the user selected instead of `src/main.rs`, if any.
    pub alternative_binary: Option<&'a Target>,
}

impl<'a> Problem<'a> {
    /// `package` must have a `[package.metadata.judge]` table.
    pub fn from_package(workspace: &Workspace, package: &'a Package) -> Result<Self> {
        let config = ProblemConfig::parse_table(&package.metadata["judge"])
            .with_context(|| format!("[package.metadata.judge] in {}", package.manifest_path))?;
        let test_case_directory = workspace.get_test_case_root().join(package.name.as_str());
        Ok(Self { package, config, test_case_directory, alternative_binary: None })
    }

    pub fn get_name(&self) -> &'a str {
        &self.package.name
    }

    pub fn get_directory(&self) -> PathBuf {
        get_package_directory(self.package)
    }

    pub fn get_site(&self) -> &'static Site {
        Site::from_url(&self.config.url)
    }

    pub fn get_source_limit(&self) -> Option<usize> {
        self.config.source_limit_bytes.or(self.get_site().source_limit_bytes)
    }

    pub fn get_limits(&self) -> Limits {
        let memory_bytes = self.config.memory_limit_mb.saturating_mul(1 << 20);
        let cpu_time = Duration::from_millis(self.config.time_limit_ms);
        Limits { cpu_time, memory_bytes, stack_bytes: memory_bytes, ..Limits::AUXILIARY }
    }

    pub fn get_file_io(&self) -> FileIo {
        FileIo {
            input_name: self.config.input_file.clone(),
            output_name: self.config.output_file.clone(),
        }
    }

    pub fn find_solution(&self) -> Result<&'a Target> {
        self.alternative_binary.map_or_else(|| self.find_target(DEFAULT_SOLUTION_PATH), Ok)
    }

    pub fn find_generator(&self) -> Result<&'a Target> {
        self.find_target("examples/generate.rs")
    }

    pub fn find_brute_force(&self) -> Result<&'a Target> {
        self.find_target("examples/brute.rs")
    }

    /// The manifest may still declare a target whose source file was deleted.
    fn find_target(&self, source_path: &str) -> Result<&'a Target> {
        let mut targets = self.package.targets.iter();
        targets
            .find(|target| target.src_path.ends_with(source_path) && target.src_path.is_file())
            .with_context(|| format!("{} has no {source_path}", self.get_name()))
    }
}
