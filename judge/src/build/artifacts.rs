//! The artifacts that one Cargo build has produced.

use super::executable::ExecutableStore;
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, BuildScript, DependencyKind, Package, Target};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct BuildOutput {
    pub artifacts: Vec<Artifact>,
    pub build_scripts: Vec<BuildScript>,
    pub target_tuple: String,
    /// Owns the files that the artifacts' `executable` fields name.
    pub(super) _store: Option<ExecutableStore>,
}

/// A library, with the name by which a dependent crate refers to it.
pub struct Dependency<'a> {
    pub name: String,
    pub artifact: &'a Artifact,
}

/// Parses a package id of the form `SOURCE#name@1.0.0` or `SOURCE/name#1.0.0`.
fn parse_name_and_version(artifact: &Artifact) -> (&str, &str) {
    let (source, fragment) = artifact.package_id.repr.rsplit_once('#').unwrap_or_default();
    let directory_name = source.split('?').next().and_then(|path| path.rsplit('/').next());
    fragment.split_once('@').unwrap_or((directory_name.unwrap_or_default(), fragment))
}

/// Whether `artifact` is from a path package, whose sources the user can edit.
pub fn is_local(artifact: &Artifact) -> bool {
    artifact.package_id.repr.starts_with("path+")
}

fn satisfies_requirement(artifact: &Artifact, declaration: &cargo_metadata::Dependency) -> bool {
    let (name, version) = parse_name_and_version(artifact);
    // A dependency without a version also accepts a pre-release, which `*` does not match.
    let accepts_any_version = declaration.req.comparators.is_empty();
    name == declaration.name
        && (accepts_any_version
            || version.parse().is_ok_and(|version| declaration.req.matches(&version)))
}

impl BuildOutput {
    pub fn find_artifact(&self, package: &Package, target: &Target) -> Result<&Artifact> {
        let mut artifacts = self.artifacts.iter();
        artifacts
            .find(|artifact| {
                artifact.package_id == package.id && artifact.target.src_path == target.src_path
            })
            .with_context(|| format!("the build failed for {}", target.src_path))
    }

    pub fn find_executable(&self, package: &Package, target: &Target) -> Result<PathBuf> {
        let executable = self.find_artifact(package, target)?.executable.clone();
        Ok(executable
            .with_context(|| format!("target `{}` has no executable", target.name))?
            .into())
    }

    /// Returns the `NAME@VERSION` spec of each local library that is linked into a program.
    pub fn list_local_libraries(&self) -> BTreeSet<String> {
        let libraries = self
            .iter_libraries()
            .filter(|artifact| is_local(artifact) && !artifact.target.is_proc_macro());
        libraries
            .map(parse_name_and_version)
            .map(|(name, version)| format!("{name}@{version}"))
            .collect()
    }

    fn iter_libraries(&self) -> impl Iterator<Item = &Artifact> {
        let artifacts = self.artifacts.iter();
        artifacts
            .filter(|artifact| artifact.executable.is_none() && !artifact.target.is_custom_build())
    }

    /// Returns the library that satisfies `predicate`. A second build of it, for a procedural
    /// macro, is not optimized.
    pub fn find_library(&self, predicate: impl Fn(&Artifact) -> bool) -> Option<&Artifact> {
        let candidates = self.iter_libraries().filter(|artifact| predicate(artifact));
        candidates.max_by_key(|artifact| &artifact.profile.opt_level)
    }

    /// Returns the libraries that a binary of `package` can refer to, including its own. This is
    /// much quicker than asking Cargo for the resolve graph.
    pub fn find_dependencies(&self, package: &Package) -> Vec<Dependency<'_>> {
        let own_library = self.find_library(|artifact| artifact.package_id == package.id);
        let declarations = package.dependencies.iter();
        let declared_libraries = declarations
            .filter(|declared| declared.kind == DependencyKind::Normal)
            .filter_map(|declared| {
                let artifact =
                    self.find_library(|artifact| satisfies_requirement(artifact, declared))?;
                Some((declared.rename.as_ref(), artifact))
            });
        let libraries =
            own_library.map(|artifact| (None, artifact)).into_iter().chain(declared_libraries);
        libraries
            .map(|(alias, artifact)| Dependency {
                name: alias.unwrap_or(&artifact.target.name).replace('-', "_"),
                artifact,
            })
            .collect()
    }

    /// Returns the flags with which rustc finds the transitive dependencies of an `--extern` crate.
    pub fn get_search_flags(&self) -> Vec<String> {
        let files = self.iter_libraries().flat_map(|artifact| &artifact.filenames);
        let directories: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
        let search_paths = directories.iter().map(|directory| format!("-Ldependency={directory}"));
        search_paths.chain([format!("--target={}", self.target_tuple)]).collect()
    }
}

/// Returns the files to pass to `--extern`. A crate's code and its metadata may be separate.
pub fn iter_library_files(artifact: &Artifact) -> impl Iterator<Item = &Path> {
    let files = artifact.filenames.iter();
    files
        .filter(|file| matches!(file.extension(), Some("rlib" | "rmeta" | "so" | "dylib" | "dll")))
        .map(|file| file.as_std_path())
}
