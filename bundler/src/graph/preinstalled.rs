//! Decides which crates the judge has preinstalled, so that a bundle can import them.

use crate::config::TargetConfig;
use crate::crate_graph::{Crate, CrateGraph, CrateSource};
use cargo_metadata::semver::Version;

/// Cargo's rule: two releases are compatible if they agree up to the first nonzero component.
fn are_compatible(first: &Version, second: &Version) -> bool {
    let get_series = |version: &Version| match *version {
        Version { major: 0, minor: 0, patch, .. } => [0, 0, patch],
        Version { major: 0, minor, .. } => [0, minor, 0],
        Version { major, .. } => [major, 0, 0],
    };
    first.pre.is_empty() && second.pre.is_empty() && get_series(first) == get_series(second)
}

/// Returns the features of the judge's copy of `krate`, if it has a compatible version.
pub fn find_preinstalled_features(
    config: &TargetConfig,
    krate: &Crate,
) -> Option<Vec<&'static str>> {
    // A path or Git dependency may have the same name, and different code.
    if krate.source != CrateSource::Registry {
        return None;
    }
    config.preinstalled_crates.lines().find_map(|line| {
        let mut fields = line.split(' ');
        let is_match = fields.next()? == krate.package_name
            && are_compatible(&fields.next()?.parse().ok()?, &krate.version);
        is_match.then(|| fields.collect())
    })
}

/// Whether the judge's copy of `krate` has all enabled features. So must its preinstalled
/// dependencies, because it may re-export their types, as `num` does those of `num-bigint`.
pub fn can_stay_import(config: &TargetConfig, graph: &CrateGraph, krate: &Crate) -> bool {
    let Some(features) = find_preinstalled_features(config, krate) else { return false };
    let mut dependencies = krate.dependencies.iter().map(|dependency| &graph[dependency.crate_id]);
    krate.features.iter().all(|feature| features.contains(&&**feature))
        && dependencies.all(|dependency| {
            find_preinstalled_features(config, dependency).is_none()
                || can_stay_import(config, graph, dependency)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_compatibility_rule_of_cargo() {
        for (first, second, expected) in [
            ("1.2.3", "1.9.0", true),
            ("0.8.3", "0.8.2", true),
            ("0.0.2", "0.0.2", true),
            ("1.2.3", "2.2.3", false),
            ("0.8.2", "0.9.2", false),
            ("0.0.2", "0.0.3", false),
            ("1.1.0-rc", "1.0.0", false),
        ] {
            assert_eq!(
                are_compatible(&first.parse().unwrap(), &second.parse().unwrap()),
                expected,
                "{first}"
            );
        }
    }
}
