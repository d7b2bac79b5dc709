//! Creates a problem from a template, or rolls it back on failure.

mod location;
mod manifest;
mod package_name;
mod template;

pub use location::{ProblemLocation, validate_directory};
pub use template::is_unmodified_template;

use crate::build::toolchain::create_cargo_command;
use crate::fs::write_atomically;
use crate::process::run_interruptibly;
use crate::workspace::Workspace;
use crate::workspace::test_cases::SAMPLE_NAME;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use toml_edit::DocumentMut;

const MANIFEST_PATH: &str = "Cargo.toml";

/// What is known about a new problem. `title` and `url` are sanitized single lines.
#[derive(Default)]
pub struct ProblemSpec {
    pub title: String,
    pub url: String,
    pub time_limit_ms: Option<i64>,
    pub memory_limit_mb: Option<i64>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Default, serde::Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

/// File contents by relative path.
type FileTree = BTreeMap<String, Vec<u8>>;

/// Creates a package at `location`, and its samples. The caller must hold the scaffold lock.
pub fn create_problem(
    workspace: &Workspace,
    location: &ProblemLocation,
    spec: &ProblemSpec,
) -> Result<()> {
    location.validate_location(workspace)?;
    let root_manifest_path = workspace.get_root().join(MANIFEST_PATH);
    let mut root_manifest: DocumentMut = fs::read_to_string(&root_manifest_path)?.parse()?;
    let package_files = template::render_template(workspace, &root_manifest, location, spec)?;
    manifest::add_member(&mut root_manifest, &location.path)?;

    let package_directory = workspace.get_root().join(&location.path);
    let test_case_directory = workspace.get_test_case_root().join(&location.package_name);
    let new_directories = [&package_directory, &test_case_directory].map(|directory| {
        directory.ancestors().take_while(|ancestor| ancestor.symlink_metadata().is_err()).last()
    });
    let result = write_files(&package_directory, &package_files)
        .and_then(|()| write_files(&test_case_directory, &render_samples(spec)))
        .and_then(|()| write_atomically(&root_manifest_path, root_manifest.to_string().as_bytes()));
    if result.is_err() {
        new_directories.iter().flatten().for_each(|directory| _ = fs::remove_dir_all(directory));
    }
    result.with_context(|| format!("cannot add {}", location.package_name))?;
    // A `--locked` build needs the package in Cargo.lock. If that requires the network, the next
    // ordinary build adds it.
    _ = run_interruptibly(|| {
        create_cargo_command().args(["update", "--workspace", "--offline"]).output()
    });
    Ok(())
}

/// If `spec` has no sample, this returns an empty one for the user to paste into.
fn render_samples(spec: &ProblemSpec) -> FileTree {
    let mut samples = spec.samples.clone();
    samples.resize_with(samples.len().max(1), Sample::default);
    let mut files = FileTree::new();
    for (index, sample) in (1..).zip(samples) {
        let name =
            if index == 1 { SAMPLE_NAME.to_owned() } else { format!("{SAMPLE_NAME}_{index}") };
        files.insert(format!("{name}.in"), sample.input.into());
        files.insert(format!("{name}.out"), sample.output.into());
    }
    files
}

fn write_files(directory: &Path, files: &FileTree) -> Result<()> {
    // Cargo.toml sorts first. It is written last, so that Cargo never sees a partial package.
    for (relative_path, contents) in files.iter().rev() {
        let path = directory.join(relative_path);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, contents)?;
    }
    Ok(())
}
