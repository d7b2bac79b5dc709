//! Evaluates the arms of `cfg_select!` that Cargo decides, as `cfg` does for attributes.

use super::cfg::CfgSet;
use crate::error::Result;
use crate::syntax::{Cursor, Edits, Token, TokenTree, get_covering_range};

struct Arm<'t, 'a> {
    predicate: &'t [Token<'a>],
    /// One braced group, or the tokens of an expression.
    body: &'t [Token<'a>],
    /// The whole arm, including its comma.
    tokens: &'t [Token<'a>],
}

/// Removes the unreachable arms. If the selected arm is known, it replaces the whole invocation,
/// which also makes the code compile on a rustc without that macro.
pub fn simplify_cfg_selects(mut source: String, cfg_set: &CfgSet) -> Result<String> {
    // An edit inside a replaced invocation is dropped, so each round handles one level of nesting.
    while source.contains("cfg_select") {
        let mut edits = Edits::default();
        for cursor in TokenTree::from_source(&source)?.list_cursors() {
            if let Some(arms) =
                cursor.match_macro_invocation().filter(|_| cursor.text == "cfg_select")
            {
                simplify_invocation(cursor, arms, &source, cfg_set, &mut edits);
            }
        }
        let simplified = edits.apply_to(&source);
        if simplified == source {
            break;
        }
        source = simplified;
    }
    Ok(source)
}

/// Returns `None` if `tokens` are not a list of arms, as in a macro's repetition.
fn parse_arms<'t, 'a>(mut tokens: &'t [Token<'a>]) -> Option<Vec<Arm<'t, 'a>>> {
    let mut arms = Vec::new();
    while !tokens.is_empty() {
        let (predicate, rest) =
            tokens.split_at(tokens.iter().position(|token| token.text == "=>")?);
        let rest = &rest[1..];
        let body_length = if rest.first()?.text.starts_with('{') {
            1
        } else {
            // An expression may contain commas itself, so it ends at the last one before the next arm.
            match rest.iter().position(|token| token.text == "=>") {
                Some(next_arrow) => {
                    rest[..next_arrow].iter().rposition(|token| token.text == ",")?
                }
                None => rest.len() - usize::from(rest.last()?.text == ","),
            }
        };
        let has_comma = rest.get(body_length).is_some_and(|token| token.text == ",");
        let (arm, remaining) =
            tokens.split_at(predicate.len() + 1 + body_length + usize::from(has_comma));
        arms.push(Arm { predicate, body: &rest[..body_length], tokens: arm });
        tokens = remaining;
    }
    Some(arms)
}

fn simplify_invocation(
    name: Cursor,
    group: &Token,
    source: &str,
    cfg_set: &CfgSet,
    edits: &mut Edits,
) {
    let Some(arms) = parse_arms(&group.children) else { return };
    let evaluate_arm = |arm: &Arm| match arm.predicate {
        [Token { text: "_", .. }] => Some(true),
        predicate => cfg_set.evaluate_predicate(predicate),
    };
    let first_possible = arms.iter().find(|arm| evaluate_arm(arm) != Some(false));
    let path_start = name.find_std_path_start();
    // An attribute applies to the whole invocation, and would apply to only one inlined item.
    let has_attribute = path_start.get_previous().is_some_and(|previous| {
        let is_inner = previous.follows_token("!") || previous.text.starts_with("//!");
        previous.may_be_in_attribute() && !is_inner
    });
    if let Some(arm) =
        first_possible.filter(|arm| evaluate_arm(arm) == Some(true) && !has_attribute)
    {
        return inline_arm(name, group, arm, source, edits);
    }
    let mut is_reachable = true;
    for arm in &arms {
        let value = evaluate_arm(arm);
        if !is_reachable || value == Some(false) {
            edits.remove_range(get_covering_range(arm.tokens));
        } else {
            cfg_set.simplify_predicate(arm.predicate, edits);
        }
        is_reachable &= value != Some(true);
    }
}

/// As an item or a statement, the invocation expands to the body's contents without a new scope.
fn inline_arm(name: Cursor, group: &Token, arm: &Arm, source: &str, edits: &mut Edits) {
    let path_start = name.find_std_path_start();
    let starts_statement = match path_start.get_previous() {
        Some(previous) => previous.text.ends_with([';', '}']) || previous.may_be_in_attribute(),
        None => !source[..path_start.start].trim_end().ends_with(['(', '[']),
    };
    let mut range = path_start.start..group.get_end();
    let body = &source[get_covering_range(arm.body)];
    let replacement = match (arm.body, name.get_rest().get(3)) {
        ([block], next)
            if block.text.starts_with('{')
                && starts_statement
                && next.is_none_or(|next| !".?,".contains(next.text)) =>
        {
            let ends_statement =
                block.children.last().is_none_or(|last| last.text.ends_with([';', '}']));
            if let Some(semicolon) = next
                .filter(|next| next.text == ";" && ends_statement && !group.text.starts_with('{'))
            {
                range.end = semicolon.get_end();
            }
            // A final expression, unlike the invocation, needs a semicolon before the next statement.
            let needs_semicolon = !ends_statement && next.is_some_and(|next| next.text != ";");
            format!("{}{}", &body[1..body.len() - 1], if needs_semicolon { ";" } else { "" })
        }
        _ => format!("{{ {body} }}"),
    };
    edits.replace_range(range, replacement);
}
