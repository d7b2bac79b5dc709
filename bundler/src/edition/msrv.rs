//! Finds what the judge's rustc may be too old for. These are warnings, because the listed version
//! may be out of date.

use super::toolchain::find_oldest_toolchain;
use crate::crate_graph::Crate;
use crate::rustc::{DiagnosticExt, Rustc, messages};
use std::collections::BTreeSet;

const MAX_SHOWN_ERRORS: usize = 5;

/// The result of the checks against the judge's version of rustc.
#[derive(Default)]
pub struct MsrvReport {
    /// What the judge's rustc may be too old for.
    pub warnings: BTreeSet<String>,
    /// Which compiler has checked the bundle, and how to install the judge's.
    pub summary: Option<String>,
}

/// Checks a `bundle` that contains code of `crates`. An older rustc cannot load the locally
/// compiled crates, so it is not used if the bundle `imports_preinstalled` ones.
pub fn check_msrv(
    bundle: &str,
    crates: &[&Crate],
    imports_preinstalled: bool,
    rustc: &Rustc,
) -> MsrvReport {
    let Some(minor) = rustc.config.rustc_minor else { return MsrvReport::default() };
    let judge_name = rustc.config.edition_policy.judge_name;
    let listed_version = format!("{judge_name} is listed with 1.{minor}");
    let mut warnings = BTreeSet::new();
    for Crate { package_name, version, rust_version, .. } in crates {
        if let Some(required) = rust_version.as_ref().filter(|required| required.minor > minor) {
            warnings.insert(format!(
                "{package_name} {version} needs rustc 1.{}, and {listed_version}",
                required.minor
            ));
        }
    }

    let toolchain = (!imports_preinstalled).then(|| find_oldest_toolchain(minor, rustc)).flatten();
    let mut sentences = Vec::new();
    if let Some(toolchain) = &toolchain {
        let (name, version) = (&toolchain.name, &toolchain.version);
        let errors =
            toolchain.collect_errors(bundle, rustc).unwrap_or_else(|error| vec![error.to_string()]);
        if !errors.is_empty() {
            let errors = errors[..errors.len().min(MAX_SHOWN_ERRORS)].join("\n\n");
            warnings.insert(format!(
                "rustc {version} rejects the bundle, and {listed_version}\n\n{errors}\n"
            ));
        }
        sentences.push(format!("Checked with rustc {version}, of the toolchain {name}."));
    }
    if toolchain.is_none_or(|toolchain| toolchain.version.minor != minor) {
        warnings.extend(lint_std_items(bundle, minor, &listed_version, rustc));
        sentences.push(if imports_preinstalled {
            format!("Only clippy has checked it for Rust 1.{minor}, because it imports crates of {judge_name}.")
        } else {
            format!("To check with the rustc of {judge_name}: rustup toolchain install 1.{minor} --profile minimal")
        });
    }
    MsrvReport { warnings, summary: Some(sentences.join(" ")) }
}

/// Returns a warning for each item of std that is newer than Rust 1.`minor`.
fn lint_std_items(bundle: &str, minor: u64, listed_version: &str, rustc: &Rustc) -> Vec<String> {
    let Ok(findings) = rustc.lint_msrv(bundle, minor) else {
        return vec![format!(
            "without clippy, the uses of std are not checked against Rust 1.{minor}: `rustup component add clippy` installs it"
        )];
    };
    let warnings = findings.iter().map(|finding| {
        let version = messages::parse_required_version(finding).unwrap_or("of a later version");
        format!("`{}` needs rustc {version}, and {listed_version}", finding.get_highlighted_text())
    });
    warnings.collect()
}
