//! Describes a built solution and its dependencies to the bundler.

use super::artifacts::{BuildOutput, iter_library_files};
use crate::process::run_interruptibly;
use crate::workspace::Problem;
use anyhow::Result;
use bundler::{Crate, CrateGraph, CrateId, CrateSource, Dependency};
use cargo_metadata::{Artifact, DependencyKind, Metadata, MetadataCommand, PackageId};

/// Combines Cargo's resolve graph with the features and the files of `build`.
pub fn load_crate_graph(problem: &Problem, build: &BuildOutput) -> Result<CrateGraph> {
    let solution = build.find_artifact(problem.package, problem.find_solution()?)?;
    let options = vec![format!("--filter-platform={}", build.target_tuple)];
    let metadata =
        &run_interruptibly(move || MetadataCommand::new().other_options(options).exec())?;

    // This is a breadth-first search, in which a crate's index is its id.
    let mut artifacts = vec![solution];
    let mut crates = Vec::new();
    while let Some(&artifact) = artifacts.get(crates.len()) {
        let mut edges = list_normal_dependencies(metadata, &artifact.package_id);
        edges.sort();
        if artifact == solution {
            edges.insert(0, (None, &solution.package_id));
        }
        let mut dependencies = Vec::new();
        for (name, package_id) in edges {
            // An optional dependency has no artifact if only another member enables it.
            let Some(library) = build.find_library(|other| other.package_id == *package_id) else {
                continue;
            };
            let index = artifacts.iter().position(|&other| other == library).unwrap_or_else(|| {
                artifacts.push(library);
                artifacts.len() - 1
            });
            let name = name.unwrap_or(&library.target.name).to_owned();
            dependencies.push(Dependency { name, crate_id: CrateId(index) });
        }
        crates.push(describe_crate(metadata, build, artifact, dependencies));
    }
    Ok(CrateGraph { crates, solution: CrateId(0), search_flags: build.get_search_flags() })
}

/// Returns the name and the package of each dependency of the package `id`.
fn list_normal_dependencies<'a>(
    metadata: &'a Metadata,
    id: &PackageId,
) -> Vec<(Option<&'a str>, &'a PackageId)> {
    let edges = metadata.resolve.iter().flat_map(|resolve| &resolve[id].deps);
    edges
        .filter(|edge| edge.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal))
        .map(|edge| (Some(edge.name.as_str()), &edge.pkg))
        .collect()
}

fn describe_crate(
    metadata: &Metadata,
    build: &BuildOutput,
    artifact: &Artifact,
    dependencies: Vec<Dependency>,
) -> Crate {
    let package = &metadata[&artifact.package_id];
    let source = match &package.source {
        None if metadata.workspace_members.contains(&package.id) => CrateSource::Workspace,
        None => CrateSource::Path,
        Some(source) if source.repr.starts_with("git+") => CrateSource::Git,
        Some(_) => CrateSource::Registry,
    };
    let build_scripts = build.build_scripts.iter().filter(|script| script.package_id == package.id);
    Crate {
        name: artifact.target.name.clone(),
        package_name: package.name.to_string(),
        version: package.version.clone(),
        rust_version: package.rust_version.clone(),
        license: package.license.clone(),
        source,
        manifest_path: package.manifest_path.clone().into(),
        root_path: artifact.target.src_path.clone().into(),
        edition: artifact.target.edition,
        is_proc_macro: artifact.target.is_proc_macro(),
        features: artifact.features.clone(),
        build_scripts: build_scripts.cloned().collect(),
        library_files: iter_library_files(artifact).map(Into::into).collect(),
        dependencies,
    }
}
