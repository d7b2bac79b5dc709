//! Checks that a crate's code means the same in the bundle's edition as in its own.

use crate::crate_graph::{Crate, CrateGraph};
use crate::error::{BundleError, Result};
use crate::rustc::{Diagnostic, DiagnosticExt, Rustc};
use crate::syntax::ItemTree;
use cargo_metadata::Edition;

/// Each lint finds code that compiles in its edition and before it, but may behave differently.
const MIGRATION_LINTS: [(Edition, &str); 5] = [
    (Edition::E2021, "array_into_iter"),
    (Edition::E2021, "rust_2021_incompatible_closure_captures"),
    (Edition::E2024, "boxed_slice_into_iter"),
    (Edition::E2024, "if_let_rescope"),
    (Edition::E2024, "tail_expr_drop_order"),
];

/// Lints the crates of one bundle.
pub struct EditionLinter<'a> {
    pub graph: &'a CrateGraph,
    pub bundle_source: &'a str,
    pub bundle_items: &'a ItemTree,
    pub library_modules: &'a [&'a str],
    /// The compiler of the bundle.
    pub rustc: &'a Rustc<'a>,
}

impl EditionLinter<'_> {
    /// Fails if the bundled code of `krate` may behave differently in the bundle's edition.
    /// `source` is the crate before linking, and `module` is `None` for the solution.
    pub fn check_crate(&self, krate: &Crate, source: &str, module: Option<&str>) -> Result<()> {
        let config = self.rustc.config;
        let bundle_edition = config.edition_policy.bundle_edition;
        let (older, newer) = (krate.edition.min(bundle_edition), krate.edition.max(bundle_edition));
        let relevant_lints =
            MIGRATION_LINTS.iter().filter(|&&(edition, _)| older < edition && edition <= newer);
        let lints: Vec<_> = relevant_lints.map(|&(_, lint)| lint).collect();
        if lints.is_empty() {
            return Ok(());
        }
        // The lints fire only in the older of the two editions.
        let findings = if krate.edition == older {
            self.lint_original_crate(krate, source, module, &lints)?
        } else {
            self.lint_bundle(module, &lints)?
        };
        let Some(diagnostic) = findings.first() else { return Ok(()) };
        Err(BundleError::EditionSensitiveCode {
            finding: if diagnostic.is_error() {
                "cannot be checked for its behavior"
            } else {
                "may behave differently"
            },
            target: config.describe_compiler(),
            manifest_path: krate.manifest_path.clone(),
            diagnostic: diagnostic.get_rendered().to_owned(),
        })
    }

    /// Returns the errors of the crate by itself, and the warnings in its items that are bundled.
    fn lint_original_crate(
        &self,
        krate: &Crate,
        source: &str,
        module: Option<&str>,
        lints: &[&str],
    ) -> Result<Vec<Diagnostic>> {
        let mut findings =
            Rustc::from_crate(self.rustc.config, self.graph, krate).check_source(source, lints)?;
        findings.retain(|finding| finding.is_error() || lints.contains(&finding.get_code()));
        if findings.is_empty() {
            return Ok(findings);
        }
        let items = ItemTree::from_source(source)?;
        let is_bundled = |name: &str| {
            let mut candidates =
                self.bundle_items.iter_ids().filter(|&id| self.bundle_items[id].name == name);
            candidates.any(|id| self.bundle_items.find_library(id, self.library_modules) == module)
        };
        findings.retain(|finding| {
            let id = finding.get_offset().and_then(|offset| items.find_at(offset));
            finding.is_error() || id.is_none_or(|id| is_bundled(&items[id].name))
        });
        Ok(findings)
    }

    /// Returns the errors of the bundle, and the warnings in `module`.
    fn lint_bundle(&self, module: Option<&str>, lints: &[&str]) -> Result<Vec<Diagnostic>> {
        let mut findings = self.rustc.check_source(self.bundle_source, lints)?;
        findings.retain(|finding| {
            let id = finding.get_offset().and_then(|offset| self.bundle_items.find_at(offset));
            let is_in_module = id.is_none_or(|id| {
                self.bundle_items.find_library(id, self.library_modules) == module
            });
            finding.is_error() || (is_in_module && lints.contains(&finding.get_code()))
        });
        Ok(findings)
    }
}
