//! File system utilities: errors that name their path, atomic writes and recursive listing.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use tempfile::NamedTempFile;

/// Opens `path` for reading. An error names the path.
pub fn open_file(path: &Path) -> Result<File> {
    File::open(path).with_context(|| path.display().to_string())
}

/// Writes `contents` to a temporary file beside `path`, from where it can be renamed atomically.
pub fn stage_file(path: &Path, contents: &[u8]) -> Result<NamedTempFile> {
    let write_temporary = || {
        let directory = std::path::absolute(path)?.with_file_name("");
        // `create_new` applies the umask, whereas a default temporary file has mode 0600.
        let mut file =
            tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?;
        file.write_all(contents)?;
        anyhow::Ok(file)
    };
    write_temporary().with_context(|| format!("cannot write {}", path.display()))
}

/// Creates or replaces the file at `path`. On failure, an existing file is unchanged. Symbolic
/// links and permissions are preserved.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    let format_error = || format!("cannot write {}", path.display());
    if path.symlink_metadata().is_err() {
        return stage_file(path, contents)?.persist(path).map(drop).with_context(format_error);
    }
    if !path.is_file() {
        // A rename would replace a device such as /dev/stdout, or a dangling symbolic link.
        return fs::write(path, contents).with_context(format_error);
    }
    let target = path.canonicalize()?;
    let staged = stage_file(&target, contents)?;
    fs::set_permissions(&staged, target.metadata()?.permissions())?;
    staged.persist(target).map(drop).with_context(format_error)
}

/// Lists the files below `directory` as relative paths with `/` separators. Hidden files, which
/// editors and macOS create, are skipped.
pub fn list_files(directory: &Path) -> Result<Vec<String>> {
    if !directory.exists() {
        return Ok(Vec::new());
    }
    let mut paths = Vec::new();
    for entry in fs::read_dir(directory).with_context(|| directory.display().to_string())? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.path().is_dir() {
            paths.extend(list_files(&entry.path())?.iter().map(|path| format!("{name}/{path}")));
        } else {
            paths.push(name);
        }
    }
    Ok(paths)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::unix::fs::{PermissionsExt, symlink};

    fn get_mode(path: &Path) -> u32 {
        path.metadata().unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn preserves_symlink_and_permissions() {
        let directory = tempfile::tempdir().unwrap();
        let file = directory.path().join("file");
        let link = directory.path().join("link");
        symlink(&file, &link).unwrap();
        write_atomically(&link, b"first").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o751)).unwrap();
        write_atomically(&link, b"second").unwrap();
        assert!(link.is_symlink());
        assert_eq!((fs::read(&file).unwrap(), get_mode(&file)), (b"second".to_vec(), 0o751));
    }

    #[test]
    fn creates_file_with_default_permissions() {
        let directory = tempfile::tempdir().unwrap();
        let reference = directory.path().join("reference");
        let created = directory.path().join("created");
        fs::write(&reference, "").unwrap();
        write_atomically(&created, b"").unwrap();
        assert_eq!(get_mode(&created), get_mode(&reference));
    }
}
