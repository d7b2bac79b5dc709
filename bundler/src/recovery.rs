//! Decides how to retry after a bundle has failed to compile, or else which error to report.

use crate::config::TargetConfig;
use crate::error::{BundleError, Result};
use crate::graph::{Library, Origin, Resolution, RetryState, Shim};
use crate::rustc::{Diagnostic, DiagnosticExt};
use crate::syntax::ItemTree;
use std::collections::BTreeSet;

/// The offsets of `errors` refer to `source`.
pub struct CompileFailure {
    pub source: String,
    pub errors: Vec<Diagnostic>,
}

impl CompileFailure {
    /// Returns each error that is in a library, with that library.
    fn locate_errors<'a>(
        &'a self,
        resolution: &'a Resolution,
    ) -> Result<Vec<(&'a Diagnostic, &'a Library)>> {
        let items = ItemTree::from_source(&self.source)?;
        let located = self.errors.iter().filter_map(|error| {
            let top_level = items.find_top_level(items.find_at(error.get_offset()?)?);
            Some((error, resolution.find_library(&items[top_level].name)?))
        });
        Ok(located.collect())
    }
}

/// Returns the deny-by-default lints that have fired in a library. Cargo has accepted that code, so
/// they are due to the bundle's edition or to the lack of `--cap-lints`, and can be allowed.
pub fn list_library_lints(
    failure: &CompileFailure,
    resolution: &Resolution,
) -> Result<BTreeSet<String>> {
    let errors = failure.locate_errors(resolution)?;
    Ok(errors.iter().filter_map(|(error, _)| error.get_lint()).map(String::from).collect())
}

/// Updates `retry_state` for the next attempt, or fails if no retry can fix `failure`.
pub fn plan_retry(
    failure: &CompileFailure,
    resolution: &Resolution,
    config: &TargetConfig,
    retry_state: &mut RetryState,
) -> Result<()> {
    for unbundlable in &resolution.unbundlable {
        let name = &unbundlable.dependency.name;
        if failure.errors.iter().any(|error| error.highlights_identifier(name)) {
            return Err(BundleError::UnbundlableCrate {
                name: name.clone(),
                reason: unbundlable.reason.clone(),
            });
        }
    }
    if resolution.libraries.iter().any(|library| library.get_shim() == Some(Shim::Itertools)) {
        retry_state.needs_real_itertools = true;
        return Ok(());
    }
    let error = failure.errors.first().ok_or(BundleError::NondeterministicCodegen)?;
    let diagnostic = error.get_rendered().to_owned();

    // An external crate that does not compile is omitted, because only dead code may refer to it.
    if let Some(&(located_error, library)) = failure.locate_errors(resolution)?.first()
        && located_error == error
        && matches!(library.origin, Origin::External { .. })
    {
        retry_state.broken_crates.insert(library.crate_id, diagnostic);
        // This crate, and not the shim, may have caused the previous failure.
        retry_state.needs_real_itertools = false;
        return Ok(());
    }

    let omitted_crates = resolution.unbundlable.iter().map(|unbundlable| {
        let reason = unbundlable.reason.lines().next().unwrap_or_default();
        format!("\nthe crate `{}` was omitted: {reason}", unbundlable.dependency.name)
    });
    let (target, omitted_crates) = (config.describe_compiler(), omitted_crates.collect());
    Err(BundleError::CompileFailure { target, omitted_crates, diagnostic })
}
