//! Rewrites the syntax that edition 2024 rejects into equivalent syntax.

use crate::error::Result;
use crate::rustc::{Diagnostic, DiagnosticExt, messages};
use crate::syntax::{Edits, TokenTree};

/// Turns `gen`, which edition 2024 reserves, into a raw identifier.
pub fn escape_gen_keyword(source: &str) -> Result<String> {
    let mut edits = Edits::default();
    if source.contains("gen") {
        let tokens = TokenTree::from_source(source)?;
        for identifier in tokens.list_cursors().into_iter().filter(|token| token.text == "gen") {
            edits.insert_text(identifier.start, "r#");
        }
    }
    Ok(edits.apply_to(source))
}

/// Applies rustc's suggestions for the patterns that the match ergonomics of edition 2024 reject,
/// such as `|(&a, _)|` for a reference to a pair. Returns `None` if `errors` have no such pattern.
pub fn migrate_patterns(source: &str, errors: &[Diagnostic]) -> Option<String> {
    let pattern_errors = errors.iter().filter(|error| messages::is_match_ergonomics_error(error));
    let mut edits = Edits::default();
    for (range, replacement) in pattern_errors.flat_map(DiagnosticExt::list_suggested_edits) {
        edits.replace_range(range, replacement);
    }
    Some(edits.apply_to(source)).filter(|migrated| migrated != source)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::TargetConfig;
    use crate::rustc::Rustc;

    #[test]
    fn escapes_gen_identifiers_only() {
        let actual = escape_gen_keyword("fn gen() { A.gen(\"gen\"); generate() }").unwrap();
        assert_eq!(actual, "fn r#gen() { A.r#gen(\"gen\"); generate() }");
    }

    #[test]
    fn makes_reference_patterns_explicit() {
        let source = "fn main() { let (&a,) = &(&1,); }";
        let errors =
            TargetConfig::run_in_test(|config| Rustc::new(config).check_source(source, &[]));
        assert_eq!(
            migrate_patterns(source, &errors.unwrap()).unwrap(),
            "fn main() { let &(&a,) = &(&1,); }"
        );
    }
}
