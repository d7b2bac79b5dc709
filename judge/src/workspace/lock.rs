//! File locks that serialize concurrent judge processes.

use super::Workspace;
use crate::console::print_diagnostic;
use crate::process::run_interruptibly;
use anyhow::Result;
use std::fs::File;

#[derive(Clone, Copy)]
pub enum Lock {
    /// Guards the build outputs and their fingerprints.
    Build,
    /// Guards the workspace's manifest and the names of its packages.
    Scaffold,
}

impl Workspace {
    /// Blocks until `lock` is free or a signal arrives. Dropping the returned file releases it.
    pub fn acquire_lock(&self, lock: Lock) -> Result<File> {
        let name = match lock {
            Lock::Build => "build",
            Lock::Scaffold => "scaffold",
        };
        let file = File::create(self.create_cache_directory()?.join(format!("{name}.lock")))?;
        if file.try_lock().is_ok() {
            return Ok(file);
        }
        if matches!(lock, Lock::Build) {
            print_diagnostic("waiting for another judge command to release the build lock");
        }
        run_interruptibly(move || file.lock().map(|()| file))
    }
}
