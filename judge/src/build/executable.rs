//! A private copy of an executable, which a concurrent build cannot replace.

use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// The directory is deleted when this is dropped.
pub struct ExecutableStore(TempDir);

impl ExecutableStore {
    pub fn new(workspace: &Workspace) -> Result<Self> {
        Ok(Self(TempDir::new_in(workspace.create_cache_directory()?)?))
    }

    /// Copies `executable` under its own file name. The caller must hold the build lock.
    pub fn add_copy(&self, executable: &Path) -> Result<PathBuf> {
        let copy = self.0.path().join(executable.file_name().unwrap_or_default());
        fs::copy(executable, &copy)
            .with_context(|| format!("cannot copy {}", executable.display()))?;
        Ok(copy)
    }
}
