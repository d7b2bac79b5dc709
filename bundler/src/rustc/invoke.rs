//! Runs the compiler on one source text, with the edition and the settings of an online judge.

use super::{CompileResult, Diagnostic, DiagnosticExt, messages};
use crate::config::TargetConfig;
use crate::crate_graph::{Crate, CrateGraph, CrateId, Dependency};
use crate::error::{BundleError, Result};
use cargo_metadata::Edition;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use tempfile::TempDir;

pub const SOURCE_NAME: &str = "bundle.rs";
const CHECK_FLAGS: [&str; 3] = ["--emit=metadata", "--cap-lints=allow", "--check-cfg=cfg()"];
/// Without any optimization, the IR is generated quickly, and no function is inlined.
const LLVM_IR_FLAGS: [&str; 7] = [
    "--emit=llvm-ir",
    "-Cdebuginfo=line-tables-only",
    "--cap-lints=allow",
    "-Copt-level=0",
    "-Cdebug-assertions=off",
    "-Ccodegen-units=1",
    "-Cno-prepopulate-passes",
];
const MSRV_LINT: &str = "clippy::incompatible_msrv";

#[derive(Clone)]
pub struct Rustc<'a> {
    pub config: &'a TargetConfig,
    edition: Edition,
    /// This is a set, because rustc rejects a second `--target`.
    flags: BTreeSet<String>,
    environment: Vec<(&'static str, OsString)>,
    /// This is appended to every source.
    epilogue: BTreeSet<String>,
}

/// Returns the name that a preloaded crate has at the root of the source.
pub fn format_preloaded_name(id: CrateId) -> String {
    format!("preloaded_crate_{}", id.0)
}

impl<'a> Rustc<'a> {
    /// Returns the compiler of the bundle.
    pub fn new(config: &'a TargetConfig) -> Self {
        let edition = config.edition_policy.bundle_edition;
        Self {
            config,
            edition,
            flags: BTreeSet::new(),
            environment: Vec::new(),
            epilogue: BTreeSet::new(),
        }
    }

    /// Returns a compiler that sees `krate` as Cargo's rustc does.
    pub fn from_crate(config: &'a TargetConfig, graph: &CrateGraph, krate: &Crate) -> Self {
        let mut rustc = Self::new(config).with_externs(graph, &krate.dependencies);
        rustc.edition = krate.edition;
        rustc.environment = vec![
            ("CARGO_MANIFEST_DIR", krate.manifest_path.with_file_name("").into()),
            ("CARGO_PKG_NAME", krate.package_name.clone().into()),
            ("CARGO_PKG_VERSION", krate.version.to_string().into()),
        ];
        if !krate.library_files.is_empty() {
            rustc.flags.insert("--crate-type=lib".to_owned());
        }
        rustc
    }

    /// Returns a compiler that can also load the compiled `dependencies`.
    pub fn with_externs<'d>(
        &self,
        graph: &CrateGraph,
        dependencies: impl IntoIterator<Item = &'d Dependency>,
    ) -> Self {
        let mut rustc = self.clone();
        for Dependency { name, crate_id } in dependencies {
            let files = graph[*crate_id].library_files.iter();
            rustc.flags.extend(files.map(|file| format!("--extern={name}={}", file.display())));
            rustc.flags.extend(graph.search_flags.iter().cloned());
        }
        rustc
    }

    /// Returns a compiler that loads `crates` even if the source does not refer to them. rustc
    /// reuses a generic instance from any loaded crate, so only then is the LLVM IR comparable.
    pub fn with_preloaded(
        &self,
        graph: &CrateGraph,
        crates: impl IntoIterator<Item = CrateId>,
    ) -> Self {
        let dependencies: Vec<_> = crates
            .into_iter()
            .map(|crate_id| Dependency { name: format_preloaded_name(crate_id), crate_id })
            .collect();
        let mut rustc = self.with_externs(graph, &dependencies);
        rustc.epilogue.extend(
            dependencies.iter().map(|dependency| format!("\nextern crate {};", dependency.name)),
        );
        rustc
    }

    /// Type-checks `source` with `compiler`, which may be much older, and returns its errors.
    pub fn check_with_compiler(
        &self,
        mut compiler: Command,
        source: &str,
    ) -> Result<Vec<Diagnostic>> {
        compiler.args(["--emit=metadata", "-Copt-level=2"]);
        Self::new(self.config).collect_errors(compiler, source, self.create_directory()?.path())
    }

    /// Type-checks `source`. Returns its errors, and the warnings of `lints`.
    pub fn check_source(&self, source: &str, lints: &[&str]) -> Result<Vec<Diagnostic>> {
        let mut rustc = (self.config.create_rustc_command)();
        rustc.args(CHECK_FLAGS).args(lints.iter().map(|lint| format!("--force-warn={lint}")));
        if lints.contains(&"deprecated") {
            // There are thousands of these, and none is shown.
            rustc.arg("--json=diagnostic-short");
        }
        self.invoke_compiler(rustc, source, self.create_directory()?.path())
    }

    /// Returns a warning for each use of an item of std that Rust 1.`minor` lacks.
    pub fn lint_msrv(&self, source: &str, minor: u64) -> Result<Vec<Diagnostic>> {
        let directory = self.create_directory()?;
        fs::write(directory.path().join("clippy.toml"), format!("msrv = \"1.{minor}\""))?;
        let mut clippy = Command::new("clippy-driver");
        clippy.args(CHECK_FLAGS).args(["--force-warn", MSRV_LINT]);
        clippy.env("CLIPPY_CONF_DIR", directory.path());
        let mut diagnostics = self.invoke_compiler(clippy, source, directory.path())?;
        diagnostics.retain(|diagnostic| diagnostic.get_code() == MSRV_LINT);
        Ok(diagnostics)
    }

    pub fn emit_llvm_ir(&self, source: &str) -> Result<CompileResult<String>> {
        let directory = self.create_directory()?;
        let mut rustc = (self.config.create_rustc_command)();
        rustc.args(LLVM_IR_FLAGS);
        let errors = self.collect_errors(rustc, source, directory.path())?;
        if !errors.is_empty() {
            return Ok(Err(errors));
        }
        Ok(Ok(fs::read_to_string(directory.path().join(SOURCE_NAME).with_extension("ll"))?))
    }

    /// Compiles `source` without the environment variables that only this machine has. Returns the
    /// path of the executable, which is below the temporary directory of the configuration.
    pub fn compile_executable(&self, source: &str) -> Result<CompileResult<PathBuf>> {
        let directory = self.create_directory()?.keep();
        let source_path = directory.join(SOURCE_NAME);
        let mut unset_variables = Vec::new();
        loop {
            let mut rustc = (self.config.create_rustc_command)();
            rustc.arg("--emit=link,dep-info");
            for name in &unset_variables {
                rustc.env_remove(name);
            }
            let errors = self.collect_errors(rustc, source, &directory)?;
            if !errors.is_empty() {
                return Ok(Err(errors));
            }
            let dep_info = fs::read_to_string(source_path.with_extension("d"))?;
            let local_variables = self.find_local_variables(&dep_info)?;
            if local_variables.is_empty() {
                return Ok(Ok(source_path.with_extension(env::consts::EXE_EXTENSION)));
            }
            unset_variables.extend(local_variables);
        }
    }

    /// Returns the environment variables in `dep_info` that are set here, but not by the judge. It
    /// fails if the source reads a file or one of Cargo's variables.
    fn find_local_variables(&self, dep_info: &str) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for line in dep_info.lines() {
            if let Some(variable) = line.strip_prefix("# env-dep:") {
                let name = variable.split('=').next().unwrap_or_default().to_owned();
                if name.starts_with("CARGO") {
                    return Err(BundleError::CompileTimeVariable { name });
                }
                let is_set_by_judge = self.config.environment.iter().any(|&(key, _)| key == name);
                if variable.contains('=') && !is_set_by_judge {
                    names.push(name);
                }
            } else if let Some(path) =
                line.strip_suffix(':').filter(|path| !path.ends_with(SOURCE_NAME))
            {
                return Err(BundleError::CompileTimeFile { path: path.to_owned() });
            }
        }
        Ok(names)
    }

    fn create_directory(&self) -> Result<TempDir> {
        Ok(TempDir::new_in(&self.config.temporary_directory)?)
    }

    fn collect_errors(
        &self,
        compiler: Command,
        source: &str,
        directory: &Path,
    ) -> Result<Vec<Diagnostic>> {
        let mut diagnostics = self.invoke_compiler(compiler, source, directory)?;
        diagnostics.retain(Diagnostic::is_error);
        Ok(diagnostics)
    }

    fn invoke_compiler(
        &self,
        mut compiler: Command,
        source: &str,
        directory: &Path,
    ) -> Result<Vec<Diagnostic>> {
        let source_path = directory.join(SOURCE_NAME);
        fs::write(
            &source_path,
            self.epilogue.iter().fold(source.to_owned(), |text, line| text + line),
        )?;
        compiler.args(["--error-format=json", "--edition", self.edition.as_str()]);
        compiler.args(self.config.cfg.map(|name| format!("--cfg={name}"))).args(&self.flags);
        compiler
            .envs(self.config.environment.iter().copied())
            .envs(self.environment.iter().cloned());
        compiler.arg(format!("--remap-path-prefix={}=", directory.display()));
        compiler.arg("--out-dir").arg(directory).arg(source_path);
        let program = compiler.get_program().display().to_string();
        let create_error =
            |message| BundleError::CompilerInvocation { program: program.clone(), message };
        let output = compiler.output().map_err(|error| create_error(error.to_string()))?;

        let stderr = String::from_utf8_lossy(&output.stderr);
        let mut diagnostics: Vec<Diagnostic> =
            stderr.lines().flat_map(serde_json::from_str).collect();
        diagnostics.retain(|diagnostic| !messages::is_error_summary(diagnostic));
        if !output.status.success() && !diagnostics.iter().any(Diagnostic::is_error) {
            return Err(create_error(format!("{}\n{}", output.status, stderr.trim_end())));
        }
        Ok(diagnostics)
    }
}
