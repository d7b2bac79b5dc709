//! Evaluates the `cfg` predicates that Cargo decides, and leaves the others to the judge's compiler.

use crate::syntax::{CFG_FALSE, CFG_TRUE, Cursor, Edits, Token, get_covering_range};

/// Only Cargo sets these options, so each is false unless it is in the `CfgSet`.
const CARGO_OPTIONS: [&str; 4] = ["feature", "test", "doc", "doctest"];

/// The options that Cargo has set for a crate, such as `feature="std"`.
#[derive(Default)]
pub struct CfgSet(pub Vec<String>);

impl CfgSet {
    /// Returns `None` if the value of `predicate` depends on the judge's compiler.
    pub fn evaluate_predicate(&self, predicate: &[Token]) -> Option<bool> {
        match predicate {
            [Token { text: "not", .. }, group] => {
                Some(!self.evaluate_predicate(group.iter_arguments().next()?)?)
            }
            [Token { text: operator @ ("all" | "any"), .. }, group] => {
                let values: Vec<_> = group
                    .iter_arguments()
                    .map(|operand| self.evaluate_predicate(operand))
                    .collect();
                // One true operand decides `any`, and one false operand decides `all`.
                let deciding_value = *operator == "any";
                if values.contains(&Some(deciding_value)) {
                    Some(deciding_value)
                } else {
                    values.iter().all(Option::is_some).then_some(!deciding_value)
                }
            }
            _ => {
                let option: String = predicate.iter().map(|token| token.text).collect();
                let is_set = self.0.contains(&option);
                let is_cargo_option = CARGO_OPTIONS.contains(&predicate.first()?.text);
                let has_metavariable = option.contains('$');
                (is_set || (is_cargo_option && !has_metavariable)).then_some(is_set)
            }
        }
    }

    /// Evaluates the predicate of `attribute`, if that has the given `name`.
    pub fn evaluate_attribute(&self, attribute: &Token, name: &str) -> Option<bool> {
        match &attribute.children[..] {
            [first, group] if first.text == name => {
                self.evaluate_predicate(group.iter_arguments().next()?)
            }
            _ => None,
        }
    }

    /// Whether `attribute` excludes its item from every build of the solution.
    pub fn disables_item(&self, attribute: &Token) -> bool {
        self.evaluate_attribute(attribute, "cfg") == Some(false) || attribute.text == "[test]"
    }

    /// If a predicate begins at `cursor`, replaces its known parts with constants.
    pub fn simplify_predicate_at(&self, cursor: Cursor, edits: &mut Edits) {
        if let Some(attribute) = cursor.match_attribute() {
            let has_no_effect = self.evaluate_attribute(attribute, "cfg") == Some(true)
                || self.evaluate_attribute(attribute, "cfg_attr") == Some(false);
            if has_no_effect {
                edits.remove_range(cursor.start..attribute.get_end());
            }
        } else if matches!(cursor.text, "cfg" | "cfg_attr") {
            // This is an attribute, an attribute's contents as a macro argument, or `cfg!`.
            let group = cursor.match_macro_invocation().or(cursor.get_rest().get(1));
            let is_attribute = cursor.get_previous().is_none();
            let is_predicate = |group: &&Token| {
                is_attribute || cursor.precedes_token("!") || group.text.contains("feature = \"")
            };
            if let Some(predicate) =
                group.filter(is_predicate).and_then(|group| group.iter_arguments().next())
            {
                self.simplify_predicate(predicate, edits);
            }
        }
    }

    pub fn simplify_predicate(&self, predicate: &[Token], edits: &mut Edits) {
        match (self.evaluate_predicate(predicate), predicate) {
            (Some(value), _) => {
                edits.replace_range(
                    get_covering_range(predicate),
                    if value { CFG_TRUE } else { CFG_FALSE },
                );
            }
            (None, [_, group]) => {
                group.iter_arguments().for_each(|operand| self.simplify_predicate(operand, edits))
            }
            (None, _) => {}
        }
    }
}
