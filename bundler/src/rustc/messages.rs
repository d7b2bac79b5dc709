//! Everything that depends on the wording of rustc's messages. All other code uses codes and spans.
//!
//! If a new rustc rewords one of these messages, a test below fails.

use super::{Diagnostic, DiagnosticExt};

/// Whether this is the last error of a failed build, which only counts the others.
pub fn is_error_summary(diagnostic: &Diagnostic) -> bool {
    diagnostic.message.starts_with("aborting due to")
}

/// Whether this is a pattern that edition 2024 rejects. rustc then suggests an equivalent one.
pub fn is_match_ergonomics_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.message.contains("implicitly-borrowing pattern")
}

/// Whether a `deprecated` warning is about a module itself, and not about an item inside it.
pub fn is_deprecated_module(diagnostic: &Diagnostic) -> bool {
    diagnostic.message.starts_with("use of deprecated module")
}

/// Returns the note of the `#[deprecated]` attribute that caused a warning.
pub fn parse_deprecation_note(diagnostic: &Diagnostic) -> Option<&str> {
    Some(diagnostic.message.rsplit_once("`: ")?.1)
}

/// Whether a `cfg` predicate tests a feature, which only Cargo can set.
pub fn is_unexpected_feature(diagnostic: &Diagnostic) -> bool {
    diagnostic.get_code() == "unexpected_cfgs" && diagnostic.message.contains("`feature`")
}

/// Returns the Rust version that an item requires, from clippy's `incompatible_msrv`.
pub fn parse_required_version(diagnostic: &Diagnostic) -> Option<&str> {
    diagnostic.message.rsplit_once("since `")?.1.strip_suffix('`')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::TargetConfig;
    use crate::rustc::Rustc;

    #[test]
    fn matches_wording_of_rustc() {
        let source = "#[deprecated = \"a note\"] mod old { pub fn f() {} }
            use old as renamed;
            #[cfg(feature = \"a\")] fn g() {} #[cfg(unknown)] fn h() {}
            fn main() { old::f(); let (&a,) = &(&1,); }";
        let lints = ["deprecated", "unexpected_cfgs"];
        let diagnostics = TargetConfig::run_in_test(|config| {
            Rustc::new(config).check_source(source, &lints).unwrap()
        });
        let count_matches = |predicate: fn(&Diagnostic) -> bool| {
            diagnostics.iter().filter(|diagnostic| predicate(diagnostic)).count()
        };
        assert_eq!(count_matches(is_match_ergonomics_error), 1);
        assert_eq!(count_matches(is_deprecated_module), 1);
        assert_eq!(count_matches(is_unexpected_feature), 1);
        assert_eq!(
            count_matches(|diagnostic| parse_deprecation_note(diagnostic) == Some("a note")),
            2
        );
        // `check_source` omits the summary only if `is_error_summary` recognizes it.
        assert_eq!(count_matches(Diagnostic::is_error), 1);
    }

    #[test]
    #[ignore = "needs clippy"]
    fn matches_wording_of_clippy() {
        let source = "fn main() { 4_u64.isqrt(); }";
        let diagnostics =
            TargetConfig::run_in_test(|config| Rustc::new(config).lint_msrv(source, 75).unwrap());
        assert_eq!(
            diagnostics.iter().filter_map(parse_required_version).collect::<Vec<_>>(),
            ["1.84.0"]
        );
    }
}
