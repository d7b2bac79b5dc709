//! Runs the passes in the order that the crate's documentation lists.

use crate::config::TargetConfig;
use crate::crate_graph::{Crate, CrateGraph, CrateSource};
use crate::dce::{Analysis, DceOutput, FallbackReason};
use crate::edition::lint::EditionLinter;
use crate::edition::migrate;
use crate::edition::msrv::{MsrvReport, check_msrv};
use crate::emit::{EmittedBundle, emit_bundle};
use crate::error::{BundleError, Result};
use crate::expand::{expand_crate, remove_unused_extern_imports};
use crate::graph::{Library, Origin, Resolution, RetryState, Shim, resolve_dependencies};
use crate::link::{LinkUnit, link_crates};
use crate::recovery::{CompileFailure, list_library_lints, plan_retry};
use crate::rustc::{Rustc, run_in_parallel};
use crate::syntax::{ItemTree, TokenTree};
use cargo_metadata::Edition;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// A source file that has compiled with the judge's edition and flags.
pub struct Bundle {
    /// The text to submit.
    pub source: String,
    /// The compiled bundle, below [`TargetConfig::temporary_directory`].
    pub executable: PathBuf,
    /// Whether the libraries were minified to fit the source limit.
    pub is_minified: bool,
    /// Why a more conservative dead-code elimination was used, if one was.
    pub fallback_reason: Option<FallbackReason>,
    /// The result of the checks against the judge's version of rustc.
    pub msrv_report: MsrvReport,
}

/// What the bundler is about to do. A retry repeats the stages from `Linking`.
#[derive(Clone, Copy)]
pub enum Stage {
    /// Reading the solution.
    Expanding,
    /// Reading the libraries, and making them modules.
    Linking,
    /// Finding the live items.
    Analyzing,
    /// Verifying the dead-code elimination.
    Verifying,
    /// Compiling and linting the result.
    Compiling,
}

/// Bundles the solution of `graph` for the judge of `config`.
pub fn bundle_solution(
    graph: &CrateGraph,
    config: &TargetConfig,
    on_progress: &dyn Fn(Stage),
) -> Result<Bundle> {
    check_edition(&graph[graph.solution], config)?;
    on_progress(Stage::Expanding);
    let solution =
        &remove_unused_extern_imports(&expand_crate(&graph[graph.solution])?, graph, config)?;

    let mut retry_state = RetryState::default();
    loop {
        on_progress(Stage::Linking);
        let resolution = &resolve_dependencies(graph, config, &retry_state, solution)?;
        let rustc = &Rustc::new(config).with_externs(graph, &resolution.preinstalled);
        match (Attempt { graph, config, solution, resolution, rustc }).run_passes(on_progress)? {
            Ok(bundle) => return check_source_limit(bundle, config),
            Err(failure) => plan_retry(&failure, resolution, config, &mut retry_state)?,
        }
    }
}

fn check_edition(krate: &Crate, config: &TargetConfig) -> Result<()> {
    config.edition_policy.check_package(&krate.package_name, krate.edition, &krate.manifest_path)
}

fn check_source_limit(bundle: Bundle, config: &TargetConfig) -> Result<Bundle> {
    let size = bundle.source.len();
    match config.source_limit_bytes {
        Some(limit) if size > limit => Err(BundleError::SourceLimitExceeded { size, limit }),
        _ => Ok(bundle),
    }
}

/// The passes after dependency resolution.
struct Attempt<'a> {
    graph: &'a CrateGraph,
    config: &'a TargetConfig,
    /// The expanded source of the solution.
    solution: &'a str,
    resolution: &'a Resolution,
    /// The compiler of the finished bundle.
    rustc: &'a Rustc<'a>,
}

impl Attempt<'_> {
    fn run_passes(&self, on_progress: &dyn Fn(Stage)) -> Result<Result<Bundle, CompileFailure>> {
        let dce_rustc = &self.create_dce_rustc();
        let library_modules = &self.resolution.list_modules();
        let mut linked = self.link_libraries()?;

        on_progress(Stage::Analyzing);
        let dce_result = loop {
            let analysis = Analysis::analyze_source(&linked, library_modules, dce_rustc)?;
            if let Some(migrated) = migrate::migrate_patterns(&linked, analysis.get_errors()) {
                linked = migrated;
                continue;
            }
            on_progress(Stage::Verifying);
            break analysis.eliminate_dead_code()?;
        };
        match dce_result {
            Ok(dce_output) => {
                on_progress(Stage::Compiling);
                self.emit_and_compile(&dce_output)
            }
            Err(errors) => Ok(Err(CompileFailure { source: linked, errors })),
        }
    }

    /// The unbundlable crates stay external until DCE has removed the code that refers to them.
    fn create_dce_rustc(&self) -> Rustc<'_> {
        let Resolution { libraries, preinstalled, unbundlable, .. } = self.resolution;
        let unbundlable = unbundlable.iter().map(|unbundlable| &unbundlable.dependency);
        let external_ids =
            unbundlable.clone().chain(preinstalled).map(|dependency| dependency.crate_id);
        let stubbed =
            libraries.iter().filter(|library| library.get_shim() == Some(Shim::Itertools));
        let preloaded_ids = external_ids.chain(stubbed.map(|library| library.crate_id));
        self.rustc.with_externs(self.graph, unbundlable).with_preloaded(self.graph, preloaded_ids)
    }

    fn emit_and_compile(&self, dce_output: &DceOutput) -> Result<Result<Bundle, CompileFailure>> {
        let Self { graph, config, resolution, rustc, .. } = *self;
        let mut allowed_lints = BTreeSet::new();
        loop {
            let EmittedBundle { source, is_minified } =
                emit_bundle(&dce_output.source, &allowed_lints, resolution, graph, config)?;
            // The checks take as long as compiling, but matter only if that succeeds.
            let (compiled, checked) = run_in_parallel(
                || rustc.compile_executable(&source),
                || self.check_compatibility(&source),
            );
            let failure = match compiled? {
                Ok(executable) => {
                    let fallback_reason = dce_output.fallback_reason;
                    return Ok(Ok(Bundle {
                        source,
                        executable,
                        is_minified,
                        fallback_reason,
                        msrv_report: checked?,
                    }));
                }
                Err(errors) => CompileFailure { source, errors },
            };
            let lints = list_library_lints(&failure, resolution)?;
            if lints.is_subset(&allowed_lints) {
                return Ok(Err(failure));
            }
            allowed_lints.extend(lints);
        }
    }

    /// A shim compiles in every edition.
    fn get_edition(&self, library: &Library) -> Edition {
        match library.origin {
            Origin::Shim(_) => self.config.edition_policy.bundle_edition,
            _ => self.graph[library.crate_id].edition,
        }
    }

    fn link_libraries(&self) -> Result<String> {
        let Resolution { solution_modules, libraries, preinstalled, .. } = self.resolution;
        let needs_migration = |edition| {
            edition < Edition::E2024 && self.config.edition_policy.bundle_edition >= Edition::E2024
        };
        let mut sources = Vec::new();
        for library in libraries {
            let is_migrated = needs_migration(self.get_edition(library));
            sources.push(if is_migrated {
                migrate::escape_gen_keyword(&library.source)?
            } else {
                library.source.clone()
            });
        }

        let edition = self.graph[self.graph.solution].edition;
        let mut units = vec![LinkUnit {
            module: None,
            source: self.solution,
            extern_modules: solution_modules,
            edition,
        }];
        units.extend(libraries.iter().zip(&sources).map(|(library, source)| LinkUnit {
            module: Some(&library.module),
            source,
            extern_modules: &library.extern_modules,
            edition: self.get_edition(library),
        }));
        let preinstalled: Vec<_> =
            preinstalled.iter().map(|dependency| &*dependency.name).collect();
        link_crates(&units, &preinstalled)
    }

    /// Rejects a bundle whose meaning may depend on its edition.
    fn check_compatibility(&self, bundle_source: &str) -> Result<MsrvReport> {
        let Self { graph, config, resolution, rustc, .. } = *self;
        let bundle_items = &ItemTree::from_source(bundle_source)?;
        let library_modules = &resolution.list_modules();
        let is_bundled = |library: &&Library| {
            let mut ids = bundle_items.iter_ids();
            library.get_shim().is_none()
                && ids.any(|id| {
                    bundle_items.find_library(id, library_modules) == Some(&library.module)
                })
        };
        let libraries: Vec<_> = resolution.libraries.iter().filter(is_bundled).collect();
        let crates: Vec<_> = libraries.iter().map(|library| &graph[library.crate_id]).collect();
        crates.iter().try_for_each(|krate| check_edition(krate, config))?;

        let linter = EditionLinter { graph, bundle_source, bundle_items, library_modules, rustc };
        linter.check_crate(&graph[graph.solution], self.solution, None)?;
        for (library, krate) in libraries.iter().zip(&crates) {
            if matches!(krate.source, CrateSource::Workspace | CrateSource::Path) {
                linter.check_crate(krate, &library.source, Some(&library.module))?;
            }
        }
        let is_preinstalled =
            |name: &str| resolution.preinstalled.iter().any(|dependency| dependency.name == name);
        let imports_preinstalled = !resolution.preinstalled.is_empty()
            && TokenTree::from_source(bundle_source)?
                .list_cursors()
                .iter()
                .any(|token| is_preinstalled(token.text));
        Ok(check_msrv(bundle_source, &crates, imports_preinstalled, rustc))
    }
}
