//! Builds targets of problems with Cargo.
//!
//! All builds use one profile and an explicit `--target`, which keeps an online judge's `cfg` away
//! from procedural macros and build scripts. So those are compiled once for all builds.

use super::artifacts::{BuildOutput, is_local};
use super::cargo_config::CargoConfig;
use super::dep_info::{locate_dep_info, read_sources};
use super::executable::ExecutableStore;
use super::fingerprint::Fingerprint;
use super::invocation::{CargoMessages, collect_messages};
use super::toolchain::create_cargo_command;
use crate::console::print_diagnostic;
use crate::process::run_interruptibly;
use crate::sites::Site;
use crate::workspace::{Lock, Problem, Workspace};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Package, Target};
use std::collections::BTreeSet;
use std::fs;
use std::process::Command;
use std::sync::{Arc, Mutex};

const PROFILE_NAME: &str = "judge";
/// An online judge's settings. Incremental and without LTO, it is as quick as `cargo build`.
const PROFILE_SETTINGS: [&str; 8] = [
    "inherits='release'",
    "opt-level=2",
    "lto=false",
    "codegen-units=16",
    "incremental=true",
    "overflow-checks=false",
    "debug-assertions=false",
    "panic='unwind'",
];
const CHECK_KEYS: [&str; 2] = ["overflow-checks", "debug-assertions"];

pub struct BuildRequest<'a> {
    /// Cargo unifies the features of all these packages, so they should have the same dependencies.
    /// No target may have the name of a binary of another of these packages.
    pub targets: Vec<(&'a Package, &'a Target)>,
    /// The online judge whose `cfg` and environment variables the compiler gets.
    pub site: Option<&'static Site>,
    /// If set, overflow checks and debug assertions are enabled in the workspace's members, and in
    /// the packages with these `NAME@VERSION` specs. All other crates stay fresh.
    pub checked_packages: Option<BTreeSet<String>>,
    /// Whether Cargo's progress and the compiler's diagnostics are discarded.
    pub is_silent: bool,
}

impl<'a> BuildRequest<'a> {
    /// Requests the solutions of `problems`, which must share one `cfg` and one environment, with
    /// the settings of their online judge.
    pub fn from_solutions(problems: &[&Problem<'a>]) -> Result<Self> {
        let targets =
            problems.iter().map(|problem| Ok((problem.package, problem.find_solution()?)));
        Ok(Self {
            targets: targets.collect::<Result<_>>()?,
            site: problems.first().map(|problem| problem.get_site()),
            checked_packages: None,
            is_silent: false,
        })
    }

    /// Requests a generator or a brute force, with overflow checks in the local packages of
    /// `solution_build`.
    pub fn from_examples(
        problem: &Problem<'a>,
        examples: &[&'a Target],
        solution_build: &BuildOutput,
    ) -> Self {
        Self {
            targets: examples.iter().map(|&example| (problem.package, example)).collect(),
            site: None,
            checked_packages: Some(solution_build.list_local_libraries()),
            is_silent: false,
        }
    }

    /// Builds the targets. One that does not compile is missing from the result.
    pub fn run_build(&self, workspace: &Workspace) -> Result<BuildOutput> {
        let _lock = workspace.acquire_lock(Lock::Build)?;
        let session = BuildSession {
            request: self,
            workspace,
            config: CargoConfig::query_cargo(workspace)?,
            printed_diagnostics: Arc::default(),
        };
        let CargoMessages { mut artifacts, build_scripts } = session.build_until_fresh()?;

        let store = ExecutableStore::new(workspace)?;
        let binary_directory = workspace.metadata.target_directory.join(PROFILE_NAME);
        for artifact in &mut artifacts {
            let Some(executable) = &mut artifact.executable else { continue };
            if artifact.target.is_bin() {
                // The user finds the binary at one path, whatever the target tuple is.
                let link = binary_directory.join(executable.file_name().unwrap_or_default());
                _ = fs::remove_file(&link);
                _ = fs::hard_link(&*executable, link);
            }
            *executable = store.add_copy(executable.as_std_path())?.try_into()?;
        }
        let target_tuple = session.config.target_tuple;
        Ok(BuildOutput { artifacts, build_scripts, target_tuple, _store: Some(store) })
    }
}

/// The Cargo invocations for one request, under the build lock.
struct BuildSession<'a> {
    request: &'a BuildRequest<'a>,
    workspace: &'a Workspace,
    config: CargoConfig,
    /// A second invocation repeats the diagnostics of the first.
    printed_diagnostics: Arc<Mutex<BTreeSet<String>>>,
}

impl BuildSession<'_> {
    /// Builds once, and again if Cargo has reused an artifact whose sources have changed.
    fn build_until_fresh(&self) -> Result<CargoMessages> {
        let mut messages = self.invoke_build()?;
        let mut changed = self.find_changed_fingerprints(&messages)?;
        let stale_packages: BTreeSet<_> = changed
            .iter()
            .filter(|(artifact, _)| artifact.fresh)
            .map(|(artifact, _)| artifact.package_id.repr.clone())
            .collect();
        if !stale_packages.is_empty() {
            self.clean_packages(&stale_packages)?;
            messages = self.invoke_build()?;
            changed = self.find_changed_fingerprints(&messages)?;
        }
        for (_, fingerprint) in changed {
            fingerprint.store_hash()?;
        }
        Ok(messages)
    }

    /// Returns the local artifacts whose fingerprint differs from the stored one.
    fn find_changed_fingerprints<'m>(
        &self,
        messages: &'m CargoMessages,
    ) -> Result<Vec<(&'m Artifact, Fingerprint)>> {
        let mut changed = Vec::new();
        for artifact in messages.artifacts.iter().filter(|artifact| is_local(artifact)) {
            let path = artifact.filenames[0].as_std_path();
            // Only executables share a path: that of any other artifact contains Cargo's hash.
            let variant = artifact.executable.as_ref().map(|_| {
                (&artifact.package_id, self.get_rustflags(), &self.request.checked_packages)
            });
            let sources = locate_dep_info(artifact)
                .and_then(|dep_info| read_sources(&dep_info, self.workspace.get_root()));
            let fingerprint = Fingerprint::new(self.workspace, path, variant, sources)?;
            if !fingerprint.is_fresh() {
                changed.push((artifact, fingerprint));
            }
        }
        Ok(changed)
    }

    fn clean_packages(&self, package_ids: &BTreeSet<String>) -> Result<()> {
        let mut cargo = self.create_command("clean");
        cargo.args(package_ids.iter().flat_map(|id| ["--package", id]));
        let output = run_interruptibly(move || cargo.output()).context("cannot run cargo")?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }

    fn get_rustflags(&self) -> Vec<String> {
        let cfg_flag =
            self.request.site.and_then(|site| site.cfg).map(|name| format!("--cfg={name}"));
        self.config.rustflags.iter().cloned().chain(cfg_flag).collect()
    }

    fn list_profile_settings(&self) -> Vec<String> {
        let mut settings = PROFILE_SETTINGS.map(String::from).to_vec();
        if let Some(specs) = &self.request.checked_packages {
            for key in CHECK_KEYS {
                settings.push(format!("build-override.{key}=false"));
                // `*` matches every package outside the workspace, unless a spec matches it.
                settings.extend([format!("{key}=true"), format!("package.'*'.{key}=false")]);
                settings.extend(specs.iter().map(|spec| format!("package.'{spec}'.{key}=true")));
            }
        }
        settings
    }

    fn create_command(&self, subcommand: &str) -> Command {
        let mut cargo = create_cargo_command();
        cargo.args([subcommand, "--profile", PROFILE_NAME, "--target", &self.config.target_tuple]);
        let settings = self.list_profile_settings();
        cargo.args(
            settings.iter().map(|setting| format!("--config=profile.{PROFILE_NAME}.{setting}")),
        );
        cargo
    }

    fn invoke_build(&self) -> Result<CargoMessages> {
        let BuildRequest { targets, site, is_silent, .. } = self.request;
        let mut cargo = self.create_command("build");
        cargo.arg("--keep-going");
        for (package, target) in targets {
            let kind = if target.is_example() { "--example" } else { "--bin" };
            cargo.args(["--package", &package.id.repr, kind, &target.name]);
        }
        // No source is below this directory, so the dep-info files get absolute paths.
        cargo.env("CARGO_BUILD_DEP_INFO_BASEDIR", self.workspace.create_cache_directory()?);
        cargo.env("CARGO_ENCODED_RUSTFLAGS", self.get_rustflags().join("\x1f"));
        cargo.envs(site.iter().flat_map(|site| site.environment).copied());

        let (is_silent, printed_diagnostics) = (*is_silent, self.printed_diagnostics.clone());
        collect_messages(cargo, is_silent, move |diagnostic| {
            let mut printed = printed_diagnostics.lock().expect("printing does not panic");
            if !is_silent && printed.insert(diagnostic.clone()) {
                print_diagnostic(diagnostic.trim_end());
            }
        })
    }
}

/// Builds the dependencies of `problem` for `test` and for `run`, without any output.
pub fn prebuild_dependencies(workspace: &Workspace, problem: &Problem) -> Result<()> {
    let site = problem.get_site();
    let local_build = site.cfg.map(|_| None);
    for site in [Some(site)].into_iter().chain(local_build) {
        let request =
            BuildRequest { site, is_silent: true, ..BuildRequest::from_solutions(&[problem])? };
        request.run_build(workspace)?.find_artifact(problem.package, problem.find_solution()?)?;
    }
    Ok(())
}
