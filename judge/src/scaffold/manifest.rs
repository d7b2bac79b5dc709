//! The manifest of a new problem, and its entry in the workspace's manifest.

use super::{ProblemLocation, ProblemSpec};
use crate::sites::select_new_problem_edition;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use toml_edit::visit_mut::VisitMut;
use toml_edit::{DocumentMut, Formatted, InlineTable, Item, Table, Value};

/// Returns the manifest of a new package, from the manifest `template`.
pub fn render_manifest(
    template: &str,
    workspace: &Workspace,
    root_manifest: &DocumentMut,
    location: &ProblemLocation,
    spec: &ProblemSpec,
) -> Result<String> {
    let name = location.package_name.as_str();
    let mut manifest: DocumentMut = template.replace("{name}", name).parse()?;
    let table = manifest.get("package").and_then(|package| package.get("metadata")?.get("judge"));
    ensure!(
        table.is_some_and(Item::is_table_like),
        "the [package.metadata.judge] table is missing"
    );

    PathRebaser { depth: location.path.matches('/').count() }.visit_document_mut(&mut manifest);
    manifest["package"]["name"] = name.into();
    apply_spec(&mut manifest["package"], spec);
    resolve_shared_dependency(&mut manifest, workspace);
    inherit_dependencies(&mut manifest, root_manifest);
    allow_unused_dependencies(&mut manifest);
    Ok(manifest.to_string())
}

/// A new problem lists dependencies that it does not use yet.
fn allow_unused_dependencies(manifest: &mut DocumentMut) {
    let lints = manifest.entry("lints").or_insert_with(|| {
        let mut table = Table::new();
        table.set_implicit(true);
        table.into()
    });
    // Inherited lints cannot be combined with others.
    if lints.get("workspace").is_none() {
        let cargo_lints = lints["cargo"].or_insert(Table::new().into());
        cargo_lints["unused_dependencies"].or_insert("allow".into());
    }
}

/// A template's `../` paths are written for a package at the workspace root. This adjusts them
/// for a package that is `depth` directories deeper.
struct PathRebaser {
    depth: usize,
}

impl VisitMut for PathRebaser {
    fn visit_string_mut(&mut self, string: &mut Formatted<String>) {
        if self.depth > 0 && string.value().starts_with("../") {
            let mut rebased = Formatted::new("../".repeat(self.depth) + string.value());
            *rebased.decor_mut() = string.decor().clone();
            *string = rebased;
        }
    }
}

fn apply_spec(package: &mut Item, spec: &ProblemSpec) {
    let year = package.get("edition").and_then(Item::as_str);
    let requested_edition = year.and_then(|year| serde_json::from_value(year.into()).ok());
    package["edition"] = select_new_problem_edition(&spec.url, requested_edition).as_str().into();
    if !spec.title.is_empty() {
        package["description"] = spec.title.as_str().into();
    }
    let entries = [
        ("url", Some(Value::from(&spec.url))),
        ("time-limit-ms", spec.time_limit_ms.map(Value::from)),
        ("memory-limit-mb", spec.memory_limit_mb.map(Value::from)),
        ("input-file", spec.input_file.as_ref().map(Value::from)),
        ("output-file", spec.output_file.as_ref().map(Value::from)),
    ];
    for (key, value) in entries {
        if let Some(value) = value {
            package["metadata"]["judge"][key] = value.into();
        }
    }
}

/// The package in `shared/` may have any name, and a workspace may have no such package.
fn resolve_shared_dependency(manifest: &mut DocumentMut, workspace: &Workspace) {
    if let Some(dependencies) = manifest.get_mut("dependencies").and_then(Item::as_table_like_mut)
        && let Some(entry) = dependencies.get_mut("shared")
        && entry.get("path").is_some()
    {
        match workspace.find_package_in(&workspace.get_root().join("shared")) {
            Some(package) => entry["package"] = package.name.as_str().into(),
            None => _ = dependencies.remove("shared"),
        }
    }
}

/// Inherits each dependency that the workspace declares, so that all problems use one version.
fn inherit_dependencies(manifest: &mut DocumentMut, root_manifest: &DocumentMut) {
    let declarations = root_manifest.get("workspace").and_then(|table| table.get("dependencies"));
    let is_declared = |name: &str| declarations.is_some_and(|table| table.get(name).is_some());
    for section in ["dependencies", "dev-dependencies"] {
        let Some(dependencies) = manifest.get_mut(section).and_then(Item::as_table_like_mut) else {
            continue;
        };
        for (_, entry) in dependencies.iter_mut().filter(|(name, _)| is_declared(name)) {
            let mut inherited = InlineTable::from_iter([("workspace", true)]);
            if let Some(features) = entry.get("features").and_then(Item::as_value) {
                inherited.insert("features", features.clone());
            }
            *entry = inherited.into();
        }
    }
}

/// Appends `member_path` to `workspace.members`.
pub fn add_member(root_manifest: &mut DocumentMut, member_path: &str) -> Result<()> {
    let members = root_manifest.get_mut("workspace").and_then(|table| table.get_mut("members"));
    let members =
        members.and_then(Item::as_array_mut).context("Cargo.toml has no `workspace.members`")?;
    // An array with one member per line keeps that format.
    let last_prefix = members.iter().last().and_then(|last| last.decor().prefix()?.as_str());
    let indentation = last_prefix.and_then(|prefix| Some(prefix[prefix.rfind('\n')?..].to_owned()));
    let member = Value::from(member_path).decorated(indentation.as_deref().unwrap_or(" "), "");
    members.push_formatted(member);
    Ok(())
}
