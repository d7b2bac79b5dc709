//! Resolves each crate that the solution refers to, transitively. A crate is bundled, replaced by a
//! shim, kept as an import, or unbundlable.

use super::license::format_attribution;
use super::preinstalled::{can_stay_import, find_preinstalled_features};
use super::shims::{Shim, add_itertools_stubs};
use crate::config::TargetConfig;
use crate::crate_graph::{CrateGraph, CrateId, CrateSource, Dependency};
use crate::error::Result;
use crate::expand::expand_crate;
use crate::expand::strip_docs::{DocRetention, strip_docs};
use crate::link::ExternModules;
use crate::syntax::{self, Cursor, ItemTree, TokenTree};
use std::cell::LazyCell;
use std::collections::BTreeMap;

pub enum Origin {
    Shim(Shim),
    Workspace,
    External { attribution: String },
}

/// A crate that becomes a module of the bundle.
pub struct Library {
    pub module: String,
    pub crate_id: CrateId,
    pub origin: Origin,
    pub source: String,
    pub extern_modules: ExternModules,
}

impl Library {
    pub fn get_shim(&self) -> Option<Shim> {
        match self.origin {
            Origin::Shim(shim) => Some(shim),
            _ => None,
        }
    }
}

/// This is an error only if live code refers to the crate.
pub struct UnbundlableCrate {
    pub dependency: Dependency,
    pub reason: String,
}

/// What earlier attempts at the bundle have shown.
#[derive(Default)]
pub struct RetryState {
    pub needs_real_itertools: bool,
    /// The external crates that do not compile as modules, each with its first error.
    pub broken_crates: BTreeMap<CrateId, String>,
}

#[derive(Default)]
pub struct Resolution {
    /// The libraries that the solution itself refers to.
    pub solution_modules: ExternModules,
    pub libraries: Vec<Library>,
    /// The crates that stay imports, because the judge has them.
    pub preinstalled: Vec<Dependency>,
    /// The most recently found is first.
    pub unbundlable: Vec<UnbundlableCrate>,
}

impl Resolution {
    pub fn find_library(&self, module: &str) -> Option<&Library> {
        self.libraries.iter().find(|library| library.module == module)
    }

    pub fn list_modules(&self) -> Vec<&str> {
        self.libraries.iter().map(|library| &*library.module).collect()
    }
}

/// `solution` is the expanded source of the solution of `graph`.
pub fn resolve_dependencies(
    graph: &CrateGraph,
    config: &TargetConfig,
    retry_state: &RetryState,
    solution: &str,
) -> Result<Resolution> {
    let tokens = TokenTree::from_source(solution)?;
    let declarations = tokens.roots.array_windows().filter(|[keyword, _]| keyword.text == "mod");
    let reserved_names = declarations.map(|[_, name]| name.text).collect();
    let mut resolver =
        Resolver { graph, config, retry_state, reserved_names, resolution: Resolution::default() };
    let solution_modules = resolver.resolve_mentioned_crates(graph.solution, solution)?;
    Ok(Resolution { solution_modules, ..resolver.resolution })
}

/// Whether the identifier at `cursor` is in a position where a crate is used.
fn may_refer_to_crate(cursor: Cursor) -> bool {
    let Some(keyword) = cursor.get_previous().filter(|previous| previous.text == "crate") else {
        return cursor.precedes_token("::") || cursor.follows_token("use");
    };
    // A plain `extern crate name;` uses nothing yet.
    let has_effect =
        |keyword: Cursor| keyword.follows_token("[macro_use]") || keyword.follows_token("pub");
    !cursor.precedes_token(";") || keyword.get_previous().is_some_and(has_effect)
}

/// Returns the names in lists such as `use {a, b};` and `export! { a, b }`, which may be crates.
fn collect_listed_names(source: &str) -> Result<Vec<String>> {
    let file = syntax::parse_file(source)?;
    let arguments = file.items.iter().flat_map(syntax::parse_identifier_arguments);
    let items = ItemTree::from_source(source)?;
    let grouped_imports = items.iter_ids().filter(|&id| items.is_in_import_group(id));
    let import_roots =
        grouped_imports.filter_map(|id| Some(items[id].as_import()?.path[0].clone()));
    Ok(arguments.map(|identifier| identifier.to_string()).chain(import_roots).collect())
}

/// A value, or the reason why a crate cannot be bundled.
type Bundlable<T> = Result<T, String>;

struct Resolver<'a> {
    graph: &'a CrateGraph,
    config: &'a TargetConfig,
    retry_state: &'a RetryState,
    /// The names of the solution's top-level modules, which no library's module can have.
    reserved_names: Vec<&'a str>,
    resolution: Resolution,
}

impl Resolver<'_> {
    /// Resolves the dependencies of the crate `id` that its `source` refers to.
    fn resolve_mentioned_crates(&mut self, id: CrateId, source: &str) -> Result<ExternModules> {
        let tokens = TokenTree::from_source(source)?;
        let cursors = tokens.list_cursors();
        let listed_names = LazyCell::new(|| collect_listed_names(source).unwrap_or_default());
        let mut extern_modules = ExternModules::new();
        for dependency in &self.graph[id].dependencies {
            let name = &dependency.name;
            let mentions: Vec<_> =
                cursors.iter().copied().filter(|cursor| cursor.text == name).collect();
            let is_used = mentions.iter().copied().any(may_refer_to_crate)
                || (!mentions.is_empty() && listed_names.contains(name));
            if is_used && let Some(module) = self.resolve_dependency(dependency)? {
                extern_modules.insert(name.clone(), module);
            }
        }
        Ok(extern_modules)
    }

    /// Returns the module of `dependency`, unless it stays an import or is unbundlable.
    fn resolve_dependency(&mut self, dependency: &Dependency) -> Result<Option<String>> {
        let krate = &self.graph[dependency.crate_id];
        let shim = Shim::from_crate(krate)
            .filter(|&shim| shim != Shim::Itertools || !self.retry_state.needs_real_itertools);
        let is_same_library = |library: &&Library| match shim {
            Some(_) => library.get_shim() == shim,
            None => library.crate_id == dependency.crate_id,
        };
        if let Some(library) = self.resolution.libraries.iter().find(is_same_library) {
            return Ok(Some(library.module.clone()));
        }
        // The judge knows a crate only by its own name.
        if shim.is_none()
            && dependency.name == krate.name
            && can_stay_import(self.config, self.graph, krate)
        {
            self.resolution.preinstalled.retain(|other| other.name != dependency.name);
            self.resolution.preinstalled.push(dependency.clone());
            return Ok(None);
        }

        let mut module = dependency.name.clone();
        while self.is_module_name_taken(&module, dependency.crate_id) {
            module.push('_');
        }
        let loaded = match shim {
            Some(shim) => Ok((Origin::Shim(shim), shim.get_source().to_owned())),
            None => self.load_crate(dependency.crate_id),
        };
        let added = match loaded {
            Ok((origin, source)) => {
                self.add_library(&module, dependency.crate_id, origin, &source)?
            }
            Err(reason) => Err(reason),
        };
        if let Err(reason) = added {
            self.resolution
                .unbundlable
                .insert(0, UnbundlableCrate { dependency: dependency.clone(), reason });
            return Ok(None);
        }
        Ok(Some(module))
    }

    /// The module of the crate `id` must also not shadow a preinstalled crate, such as another
    /// version of itself.
    fn is_module_name_taken(&self, name: &str, id: CrateId) -> bool {
        let shadows_preinstalled = self.graph.crates.iter().enumerate().any(|(index, other)| {
            other.name == name
                && CrateId(index) != id
                && find_preinstalled_features(self.config, other).is_some()
        });
        shadows_preinstalled
            || self.reserved_names.contains(&name)
            || self.resolution.find_library(name).is_some()
    }

    /// Adds a library, and then its dependencies.
    fn add_library(
        &mut self,
        module: &str,
        crate_id: CrateId,
        origin: Origin,
        source: &str,
    ) -> Result<Bundlable<()>> {
        let is_external = matches!(origin, Origin::External { .. });
        let mut source = strip_docs(
            source,
            if is_external { DocRetention::Nothing } else { DocRetention::FirstParagraph },
        )?;
        if matches!(origin, Origin::Shim(Shim::Itertools)) {
            source = add_itertools_stubs(&source, &self.graph[crate_id], crate_id)?;
        }
        let extern_modules = ExternModules::new();
        let library = Library {
            module: module.to_owned(),
            crate_id,
            origin,
            source: source.clone(),
            extern_modules,
        };
        let is_shim = library.get_shim().is_some();
        let index = self.resolution.libraries.len();
        self.resolution.libraries.push(library);
        if is_shim {
            return Ok(Ok(()));
        }

        let unbundlable_count = self.resolution.unbundlable.len();
        self.resolution.libraries[index].extern_modules =
            self.resolve_mentioned_crates(crate_id, &source)?;
        // A contest library is a collection, of which only some items may need such a dependency.
        let is_published = self.graph[crate_id].source == CrateSource::Registry;
        if is_published && self.resolution.unbundlable.len() > unbundlable_count {
            self.resolution.libraries.truncate(index);
            let UnbundlableCrate { dependency, reason } = &self.resolution.unbundlable[0];
            return Ok(Err(format!("it needs `{}`: {reason}", dependency.name)));
        }
        Ok(Ok(()))
    }

    /// Returns the origin and the expanded source of the crate `id`.
    fn load_crate(&self, id: CrateId) -> Bundlable<(Origin, String)> {
        let krate = &self.graph[id];
        if let Some(known) =
            self.resolution.unbundlable.iter().find(|known| known.dependency.crate_id == id)
        {
            return Err(known.reason.clone());
        }
        if let Some(diagnostic) = self.retry_state.broken_crates.get(&id) {
            return Err(format!("it does not compile as a module\n\n{diagnostic}"));
        }
        if krate.is_proc_macro {
            return Err("it is a procedural macro".to_owned());
        }
        let source = expand_crate(krate).map_err(|error| error.get_root_cause().to_string())?;
        let needs_build_script = krate.build_scripts.iter().any(|script| {
            source.contains("\"OUT_DIR\"")
                || script.env.iter().any(|(name, _)| source.contains(name))
                || !script.linked_libs.is_empty()
        });
        if needs_build_script {
            return Err("it needs the output of its build script".to_owned());
        }
        if krate.source == CrateSource::Workspace {
            return Ok((Origin::Workspace, source));
        }
        let attribution = format_attribution(krate, &source).map_err(|error| error.to_string())?;
        Ok((Origin::External { attribution }, source))
    }
}
