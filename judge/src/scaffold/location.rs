//! The directory and the package name of a new problem.

use super::package_name::{is_reserved, normalize_name, validate_package_name};
use crate::workspace::{Workspace, get_package_directory};
use anyhow::{Result, bail, ensure};

/// A name up to this length, such as `a` or `c1`, gets its directory as a prefix.
const MAX_SHORT_NAME_LENGTH: usize = 2;

pub struct ProblemLocation {
    /// The package's directory, relative to the workspace root, with `/` separators.
    pub path: String,
    pub package_name: String,
}

impl ProblemLocation {
    /// Parses `NAME` or `DIRECTORY/NAME`.
    pub fn parse_path(path: &str) -> Self {
        let path = path.replace('\\', "/").trim_prefix("./").to_owned();
        let mut components = path.rsplit('/');
        let mut package_name = components.next().unwrap_or_default().to_owned();
        if (1..=MAX_SHORT_NAME_LENGTH).contains(&package_name.len()) {
            // A package name starts with a letter, so `codeforces/1900/a` needs both directories.
            for directory in components {
                package_name = format!("{directory}_{package_name}");
                if directory.starts_with(char::is_alphabetic) {
                    break;
                }
            }
        }
        Self { path, package_name }
    }

    /// Returns the location of `package_name` in `directory`, which is empty for the root. If the
    /// short form gives that name, it is used: `abc308_a` in `abc308` is `abc308/a`.
    pub fn from_package_name(directory: &str, package_name: &str) -> Self {
        let join_name = |name| Self::parse_path(format!("{directory}/{name}").trim_prefix('/'));
        let short_form = package_name.rsplit('_').next().map(join_name);
        short_form
            .filter(|location| location.package_name == package_name)
            .unwrap_or_else(|| join_name(package_name))
    }

    /// Fails if a problem cannot be created here.
    pub fn validate_location(&self, workspace: &Workspace) -> Result<()> {
        if let Some((directory, _)) = self.path.rsplit_once('/') {
            validate_directory(workspace, directory)?;
        }
        validate_package_name(workspace, &self.package_name)?;
        let path = workspace.get_root().join(&self.path);
        ensure!(
            path.symlink_metadata().is_err(),
            "{} already exists: move that, or choose another name",
            path.display()
        );
        Ok(())
    }
}

/// Fails unless `directory`, which is relative to the workspace root, can contain problems.
pub fn validate_directory(workspace: &Workspace, directory: &str) -> Result<()> {
    // Cargo reads `workspace.members` as glob patterns, so most punctuation is excluded.
    let is_allowed = |character: char| character.is_alphanumeric() || "-_.".contains(character);
    let root = workspace.get_root();
    let mut path = root.to_owned();
    for component in directory.split('/') {
        ensure!(
            component.starts_with(char::is_alphanumeric) && component.chars().all(is_allowed),
            "{directory:?} is not a directory name below the workspace root: use letters, digits, - and _"
        );
        ensure!(
            !is_reserved(&normalize_name(component)),
            "`{component}` is reserved: choose another directory"
        );
        path.push(component);
        ensure!(!path.is_file(), "{} is a file: choose another directory", path.display());
    }
    for package in &workspace.metadata.packages {
        let package_directory = get_package_directory(package);
        // As an argument of `test`, the name of a problem would shadow the directory.
        let is_shadowed = directory.split('/').next() == Some(&package.name);
        if is_shadowed || (package_directory != root && path.starts_with(package_directory)) {
            bail!(
                "`{directory}` is taken by the package `{}`: choose another directory",
                package.name
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prefixes_only_short_names_with_their_directory() {
        for (path, expected_name) in [
            ("a", "a"),
            ("luogu/p1115", "p1115"),
            ("luogu/abc", "abc"),
            ("atcoder/abc308/a", "abc308_a"),
            (".\\abc308\\c1", "abc308_c1"),
            ("2027/codeforces/1900/a", "codeforces_1900_a"),
        ] {
            assert_eq!(ProblemLocation::parse_path(path).package_name, expected_name);
        }
    }

    #[test]
    fn uses_short_form_only_if_it_gives_the_package_name() {
        for (directory, package_name, expected_path) in [
            ("", "abc308_a", "abc308_a"),
            ("abc308", "abc308_a", "abc308/a"),
            ("abc308", "arc100_a", "abc308/arc100_a"),
            ("luogu", "p1115", "luogu/p1115"),
        ] {
            let location = ProblemLocation::from_package_name(directory, package_name);
            assert_eq!((&*location.path, &*location.package_name), (expected_path, package_name));
        }
    }
}
