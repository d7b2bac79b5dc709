//! The files of a new package: the built-in template, overlaid with the workspace's `template/`.

use super::manifest::render_manifest;
use super::{FileTree, MANIFEST_PATH, ProblemLocation, ProblemSpec};
use crate::fs::list_files;
use crate::workspace::test_cases::SAMPLE_NAME;
use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Result};
use std::fs;
use toml_edit::DocumentMut;

const TEMPLATE_DIRECTORY: &str = "template";
const MAIN_PATH: &str = "src/main.rs";
const BUILT_IN_FILES: [(&str, &str); 4] = [
    (MANIFEST_PATH, include_str!("../../templates/manifest.toml")),
    (MAIN_PATH, include_str!("../../templates/main.rs")),
    ("examples/generate.rs", include_str!("../../templates/generate.rs")),
    ("examples/brute.rs", include_str!("../../templates/brute.rs")),
];

fn load_built_in_template() -> FileTree {
    BUILT_IN_FILES.iter().map(|&(path, text)| (path.into(), text.into())).collect()
}

fn load_template(workspace: &Workspace) -> Result<FileTree> {
    let mut files = load_built_in_template();
    let directory = workspace.get_root().join(TEMPLATE_DIRECTORY);
    if workspace.find_package_in(&directory).is_none() {
        for path in list_files(&directory)? {
            let contents = fs::read(directory.join(&path))?;
            files.insert(path, contents);
        }
    }
    Ok(files)
}

/// Returns the files of a new package. Its `main.rs` begins with the title and the URL.
pub fn render_template(
    workspace: &Workspace,
    root_manifest: &DocumentMut,
    location: &ProblemLocation,
    spec: &ProblemSpec,
) -> Result<FileTree> {
    let mut files = load_template(workspace)?;
    let decode_file = |path: &str| {
        let text = str::from_utf8(&files[path])
            .with_context(|| format!("{TEMPLATE_DIRECTORY}/{path} is not UTF-8"))?;
        anyhow::Ok(text.trim_prefix('\u{feff}'))
    };
    let header_lines = [&spec.title, &spec.url].into_iter().filter(|line| !line.is_empty());
    let header: String = header_lines.map(|line| format!("//! {line}\n")).collect();
    let main = header + decode_file(MAIN_PATH)?;
    let manifest =
        render_manifest(decode_file(MANIFEST_PATH)?, workspace, root_manifest, location, spec)
            .with_context(|| format!("{TEMPLATE_DIRECTORY}/{MANIFEST_PATH}"))?;
    files.insert(MAIN_PATH.into(), main.into());
    files.insert(MANIFEST_PATH.into(), manifest.into());
    Ok(files)
}

/// Returns the lines of `source` after its leading `//!` comment, without trailing white space.
fn normalize_source(source: &[u8]) -> Vec<&[u8]> {
    let lines = source.trim_prefix("\u{feff}".as_bytes()).trim_ascii().split(|&byte| byte == b'\n');
    let lines = lines.map(<[u8]>::trim_ascii_end);
    lines.skip_while(|line| line.is_empty() || line.starts_with(b"//!")).collect()
}

/// Whether every file in the `src/` of `problem` is still that of a template.
pub fn is_unmodified_template(workspace: &Workspace, problem: &Problem) -> Result<bool> {
    let mut sources = FileTree::new();
    for path in list_files(&problem.get_directory().join("src"))? {
        let path = format!("src/{path}");
        sources.insert(path.clone(), fs::read(problem.get_directory().join(path))?);
    }
    let matches_template = |template: FileTree| {
        sources.contains_key(MAIN_PATH)
            && sources.iter().all(|(path, source)| {
                template
                    .get(path)
                    .is_some_and(|text| normalize_source(text) == normalize_source(source))
            })
    };
    // A custom template may be a copy of a finished solution, which has more than its samples.
    let test_case_files = list_files(&problem.test_case_directory)?;
    let has_only_samples = test_case_files.iter().all(|file| file.starts_with(SAMPLE_NAME));
    Ok(matches_template(load_built_in_template())
        || (has_only_samples && matches_template(load_template(workspace)?)))
}
