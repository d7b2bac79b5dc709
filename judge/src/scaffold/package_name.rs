//! Validates the package name of a new problem.

use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use std::fs;
use toml_edit::{DocumentMut, Item};

/// The names that Cargo, Rust, Windows or the judge reserve.
const RESERVED_NAMES: &str = "abstract alloc as async aux await become box break build con const \
    continue core crate deps do dyn else enum examples extern false final fn for gen if impl in \
    incremental let loop macro match mod move mut nul override priv prn proc_macro pub ref return \
    self static std struct super target template test testcases trait true try type typeof unsafe \
    unsized use virtual where while yield";

/// Some file systems ignore case, and Cargo treats `-` as `_`.
pub fn normalize_name(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

pub fn is_reserved(name: &str) -> bool {
    // Windows reserves the device names `com0` to `com9` and `lpt0` to `lpt9`.
    let device_index = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    device_index.is_some_and(|index| matches!(index.as_bytes(), [b'0'..=b'9']))
        || RESERVED_NAMES.split_whitespace().any(|reserved| reserved == name)
}

/// Fails if `name` is malformed or reserved, or collides with a package, a binary or a directory.
pub fn validate_package_name(workspace: &Workspace, name: &str) -> Result<()> {
    let is_allowed =
        |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
    ensure!(
        name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.chars().all(is_allowed),
        "{name:?} is not a package name: start with a letter, and use letters, digits, - and _"
    );
    let normalized_name = normalize_name(name);
    ensure!(!is_reserved(&normalized_name), "`{name}` is reserved: choose another name");

    let collides = |other: &str| normalize_name(other) == normalized_name;
    if let Some(other) = list_used_names(workspace)?.iter().find(|other| collides(other)) {
        bail!("`{name}` is taken: the workspace has a package or a binary named `{other}`");
    }
    for directory in [workspace.get_root(), &workspace.get_test_case_root()] {
        let mut entries = fs::read_dir(directory).into_iter().flatten().flatten();
        if let Some(entry) = entries.find(|entry| collides(&entry.file_name().to_string_lossy())) {
            let path = entry.path();
            bail!("`{name}` is taken by {}: move that, or choose another name", path.display());
        }
    }
    Ok(())
}

/// Returns the names of the members, their binaries and the external packages. The last are
/// included because `cargo run -p NAME` must not be ambiguous.
fn list_used_names(workspace: &Workspace) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for package in &workspace.metadata.packages {
        names.push(package.name.to_string());
        let binaries = package.targets.iter().filter(|target| target.is_bin());
        names.extend(binaries.map(|binary| binary.name.clone()));
    }
    let lockfile: DocumentMut =
        fs::read_to_string(workspace.get_root().join("Cargo.lock")).unwrap_or_default().parse()?;
    let packages = lockfile.get("package").and_then(Item::as_array_of_tables).into_iter().flatten();
    let external = packages.filter(|package| package.contains_key("source"));
    names.extend(external.filter_map(|package| Some(package.get("name")?.as_str()?.to_owned())));
    Ok(names)
}
