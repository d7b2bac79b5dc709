//! Chooses the directory and the package name of each received problem.

use super::payload::CompanionPayload;
use super::slug::{ProblemUrl, derive_contest_name, derive_fallback_contest_name};
use crate::scaffold::{ProblemLocation, ProblemSpec, validate_directory};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::collections::HashMap;

pub struct DirectoryPlanner {
    /// The directory below which all problems go. It is empty for the workspace root.
    base_directory: String,
    /// The directory of each contest so far, by its batch id.
    contest_directories: HashMap<String, String>,
}

impl DirectoryPlanner {
    pub fn new(workspace: &Workspace, base_directory: Option<&str>) -> Result<Self> {
        let base_directory = base_directory.unwrap_or(".").replace('\\', "/");
        let base_directory = base_directory.trim_prefix("./").trim_suffix('/');
        let base_directory = if base_directory == "." { "" } else { base_directory }.to_owned();
        if !base_directory.is_empty() {
            validate_directory(workspace, &base_directory)?;
        }
        Ok(Self { base_directory, contest_directories: HashMap::new() })
    }

    /// Returns the first unused location for the problem of `payload` and `spec`.
    pub fn choose_location(
        &mut self,
        workspace: &Workspace,
        payload: &CompanionPayload,
        spec: &ProblemSpec,
    ) -> Result<ProblemLocation> {
        let directory = self.choose_directory(workspace, payload, &spec.url);
        ProblemUrl::parse_url(&spec.url)
            .generate_package_names(&spec.title)
            .map(|name| ProblemLocation::from_package_name(&directory, &name))
            .find(|location| location.validate_location(workspace).is_ok())
            .with_context(|| format!("no candidate package name can be created in `{directory}/`"))
    }

    /// A single problem goes into its contest's directory only if that exists.
    fn choose_directory(
        &mut self,
        workspace: &Workspace,
        payload: &CompanionPayload,
        url: &str,
    ) -> String {
        let base_directory = &self.base_directory;
        let resolve_directory = |name: String| {
            if base_directory.rsplit('/').next() == Some(&name) {
                return Some(base_directory.clone());
            }
            let directory = format!("{base_directory}/{name}").trim_prefix('/').to_owned();
            // A package may have the name of the contest.
            [directory.clone(), directory + "_contest"]
                .into_iter()
                .find(|directory| validate_directory(workspace, directory).is_ok())
        };
        let contest_name = derive_contest_name(url);
        let Some(batch_id) = payload.get_contest_batch_id() else {
            let directory = contest_name.and_then(resolve_directory);
            let existing =
                directory.filter(|directory| workspace.get_root().join(directory).is_dir());
            return existing.unwrap_or(base_directory.clone());
        };
        let entry = self.contest_directories.entry(batch_id.to_owned()).or_insert_with(|| {
            let fallback_name = || derive_fallback_contest_name(url, payload.get_contest_title());
            resolve_directory(contest_name.unwrap_or_else(fallback_name))
                .unwrap_or(base_directory.clone())
        });
        entry.clone()
    }
}
