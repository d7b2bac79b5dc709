//! Compiles a checker or an interactor from C++ or Rust source, unless its executable is fresh.

use super::artifacts::{BuildOutput, Dependency, iter_library_files};
use super::dep_info::read_sources;
use super::executable::ExecutableStore;
use super::fingerprint::{Fingerprint, compute_hash, get_mtime};
use super::toolchain::{create_cpp_command, create_rustc_command};
use crate::process::run_interruptibly;
use crate::workspace::{Lock, Problem, Workspace};
use anyhow::{Context, Result, ensure};
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Compiles `source`, and returns a copy of its executable in `store`. Rust source may use the
/// dependencies of `problem`, which `build` must contain.
pub fn build_checker(
    workspace: &Workspace,
    problem: &Problem,
    build: &BuildOutput,
    source: &Path,
    store: &ExecutableStore,
) -> Result<PathBuf> {
    let file_name = format!("checker-{}{EXE_SUFFIX}", compute_hash(source));
    let executable = workspace.create_cache_directory()?.join(file_name);
    let _lock = workspace.acquire_lock(Lock::Build)?;
    if source.extension().is_some_and(|extension| extension == "rs") {
        compile_rust(workspace, problem, build, source, &executable)?;
    } else {
        compile_cpp(workspace, source, &executable)?;
    }
    store.add_copy(&executable)
}

/// The fingerprint covers the edition, the sources in the dep-info file, and the dependencies.
fn compile_rust(
    workspace: &Workspace,
    problem: &Problem,
    build: &BuildOutput,
    source: &Path,
    executable: &Path,
) -> Result<()> {
    let edition = problem.package.edition.as_str();
    let dependencies = build.find_dependencies(problem.package);
    let dep_info = executable.with_extension("d");
    let mut rustc = create_rustc_command();
    rustc.args(["-Coverflow-checks", "--crate-name=checker", "--edition", edition]);
    rustc.args(build.get_search_flags());
    for Dependency { name, artifact } in &dependencies {
        rustc.args(
            iter_library_files(artifact).map(|file| format!("--extern={name}={}", file.display())),
        );
    }
    rustc.arg(format!("--emit=link,dep-info={}", dep_info.display())).arg(source);

    let libraries = dependencies.iter().map(|dependency| &dependency.artifact.filenames[0]);
    let library_mtimes: Vec<_> = libraries.map(|path| get_mtime(path.as_std_path())).collect();
    compile_if_stale(rustc, executable, || {
        let sources = read_sources(&dep_info, workspace.get_root());
        let inputs = sources.map(|sources| (edition, sources, &library_mtimes));
        Fingerprint::new(workspace, executable, (), inputs)
    })
}

/// The fingerprint covers the preprocessed source. A list of headers would not be enough, because
/// a new header may shadow a listed one.
fn compile_cpp(workspace: &Workspace, source: &Path, executable: &Path) -> Result<()> {
    let create_command = || {
        let mut compiler = create_cpp_command();
        // One testlib.h at the workspace root serves all problems.
        compiler.arg("-I").arg(workspace.get_root()).arg(source);
        compiler
    };
    // If preprocessing fails, compiling fails too, and prints the error.
    let mut preprocessor = create_command();
    let output = run_interruptibly(move || preprocessor.arg("-E").output()).ok();
    let preprocessed = output.filter(|output| output.status.success()).map(|output| output.stdout);
    compile_if_stale(create_command(), executable, || {
        Fingerprint::new(workspace, executable, (), preprocessed.as_ref())
    })
}

fn compile_if_stale(
    mut compiler: Command,
    executable: &Path,
    compute_fingerprint: impl Fn() -> Result<Fingerprint>,
) -> Result<()> {
    if compute_fingerprint()?.is_fresh() {
        return Ok(());
    }
    let name = compiler.get_program().display().to_string();
    compiler.arg("-o").arg(executable);
    let status = run_interruptibly(move || compiler.status())
        .with_context(|| format!("cannot run {name}"))?;
    ensure!(status.success(), "{name} failed with {status}");
    compute_fingerprint()?.store_hash()
}
