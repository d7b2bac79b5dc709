//! Decides whether a build output is fresh, by a hash of the contents of its inputs.
//!
//! Cargo compares mtimes, which is not enough: a source may be replaced by an older file, and two
//! clones may share a target directory.

use crate::workspace::Workspace;
use anyhow::Result;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub fn compute_hash(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

pub fn get_mtime(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

pub struct Fingerprint {
    cache_file: PathBuf,
    /// `None` if the output or one of the inputs is unreadable.
    hash: Option<String>,
}

impl Fingerprint {
    /// Computes the fingerprint of the file `output`, as built from `inputs`. `variant`
    /// distinguishes the builds that share one output path.
    pub fn new(
        workspace: &Workspace,
        output: &Path,
        variant: impl Hash,
        inputs: Option<impl Hash>,
    ) -> Result<Self> {
        let file_name = format!("{}.fingerprint", compute_hash((output, variant)));
        // The mtime reveals that another command, such as `cargo build`, has replaced the output.
        let hash = get_mtime(output).zip(inputs).map(compute_hash);
        Ok(Self { cache_file: workspace.create_cache_directory()?.join(file_name), hash })
    }

    /// Whether this equals the stored fingerprint. An unreadable file is never fresh.
    pub fn is_fresh(&self) -> bool {
        self.hash.is_some() && self.hash == fs::read_to_string(&self.cache_file).ok()
    }

    pub fn store_hash(&self) -> Result<()> {
        Ok(fs::write(&self.cache_file, self.hash.as_deref().unwrap_or_default())?)
    }
}
