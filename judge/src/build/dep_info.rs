//! Dep-info files: the Makefile rules in which rustc and Cargo list the sources of a crate.

use crate::fs::list_files;
use cargo_metadata::Artifact;
use std::fs;
use std::path::{Path, PathBuf};

/// Each crate has its own dep-info file, so a library can be shown to be fresh even if the binary
/// that depends on it does not compile.
pub fn locate_dep_info(artifact: &Artifact) -> Option<PathBuf> {
    if let Some(executable) = &artifact.executable {
        return Some(executable.with_extension("d").into());
    }
    let output = artifact.filenames.first()?.as_std_path();
    if artifact.target.is_custom_build() {
        let directory = output.parent()?;
        let names = list_files(directory).ok()?;
        return names.iter().find(|name| name.ends_with(".d")).map(|name| directory.join(name));
    }
    Some(output.with_file_name(format!("{}.d", output.file_stem()?.to_str()?.trim_prefix("lib"))))
}

/// Returns the contents of every source in the file `dep_info`, or `None` if one is unreadable.
/// Relative paths are resolved against `base_directory`.
pub fn read_sources(dep_info: &Path, base_directory: &Path) -> Option<Vec<Vec<u8>>> {
    let rules = fs::read_to_string(dep_info).ok()?;
    let (_, prerequisites) = rules.lines().next()?.split_once(": ")?;
    // A backslash escapes a space inside a path.
    let prerequisites = prerequisites.replace("\\ ", "\0");
    let paths = prerequisites.split(' ').map(|path| base_directory.join(path.replace('\0', " ")));
    // A build script's `rerun-if-changed` may name a directory.
    paths.filter(|path| !path.is_dir()).map(|path| fs::read(path).ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_rule(rule: &str) -> Option<Vec<Vec<u8>>> {
        let directory = tempfile::tempdir().unwrap();
        let root = directory.path();
        fs::create_dir(root.join("Round #9")).unwrap();
        fs::write(root.join("Round #9/a.rs"), "a").unwrap();
        fs::write(root.join("out.d"), rule).unwrap();
        read_sources(&root.join("out.d"), root)
    }

    #[test]
    fn unescapes_spaces_and_skips_directories() {
        assert_eq!(read_rule("out: Round\\ #9/a.rs Round\\ #9\n"), Some(vec![b"a".to_vec()]));
    }

    #[test]
    fn returns_none_for_missing_source() {
        assert_eq!(read_rule("out: Round\\ #9/a.rs missing.rs\n"), None);
    }
}
