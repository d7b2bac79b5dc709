//! The solution and its transitive dependencies, as Cargo has built them.

use cargo_metadata::semver::Version;
use cargo_metadata::{BuildScript, Edition};
use std::ops::Index;
use std::path::PathBuf;

/// An index into [`CrateGraph::crates`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CrateId(pub usize);

/// The crates of one successful build.
pub struct CrateGraph {
    /// The solution and the libraries.
    pub crates: Vec<Crate>,
    /// The binary crate that is bundled.
    pub solution: CrateId,
    /// The `--target` and `-L` flags with which rustc loads the compiled libraries.
    pub search_flags: Vec<String>,
}

impl Index<CrateId> for CrateGraph {
    type Output = Crate;

    fn index(&self, id: CrateId) -> &Crate {
        &self.crates[id.0]
    }
}

/// Where the source of a crate comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum CrateSource {
    /// A member of the workspace.
    Workspace,
    /// A path dependency outside the workspace.
    Path,
    /// A Git repository.
    Git,
    /// A registry such as crates.io.
    Registry,
}

/// One compiled crate.
pub struct Crate {
    /// The name of the Cargo target.
    pub name: String,
    /// The name of its package.
    pub package_name: String,
    /// The version of its package.
    pub version: Version,
    /// The `rust-version` of its package.
    pub rust_version: Option<Version>,
    /// The SPDX license expression of its package.
    pub license: Option<String>,
    /// Where its source comes from.
    pub source: CrateSource,
    /// The path of its package's `Cargo.toml`.
    pub manifest_path: PathBuf,
    /// The path of its root source file.
    pub root_path: PathBuf,
    /// Its edition.
    pub edition: Edition,
    /// Whether it is a procedural macro.
    pub is_proc_macro: bool,
    /// The features that Cargo has enabled.
    pub features: Vec<String>,
    /// The outputs of its package's build script.
    pub build_scripts: Vec<BuildScript>,
    /// The compiled files to pass to `--extern`.
    pub library_files: Vec<PathBuf>,
    /// The crates that its code can refer to.
    pub dependencies: Vec<Dependency>,
}

/// An edge of the graph.
#[derive(Clone, PartialEq)]
pub struct Dependency {
    /// The name by which the dependent crate refers to this one.
    pub name: String,
    /// The crate that the name refers to.
    pub crate_id: CrateId,
}
