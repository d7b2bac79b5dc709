//! Finds the code that the judge's compiler may resolve differently from the local one.
//!
//! There are two kinds. Code under a `cfg` may be disabled here and enabled there. And a call such
//! as `n.isqrt()` resolves to std here, but to a library's trait if the judge's std is older.

use crate::syntax::{CFG_FALSE, Cursor, ItemTree, Token, TokenTree, get_covering_range};
use std::ops::Range;

/// Whether `attribute` is a `cfg` that the judge's compiler evaluates.
fn is_unresolved_cfg(attribute: &Token) -> bool {
    match &attribute.children[..] {
        [Token { text: "cfg", .. }, predicate] => predicate.text != format!("({CFG_FALSE})"),
        _ => false,
    }
}

/// Returns the byte ranges of the code under such a `cfg`, and of each `cfg_select!` invocation.
pub fn find_conditional_ranges(tokens: &TokenTree, items: &ItemTree) -> Vec<Range<usize>> {
    let find_range = |cursor: Cursor| {
        if cursor.text == "cfg_select" {
            return Some(
                cursor.find_std_path_start().start..cursor.match_macro_invocation()?.get_end(),
            );
        }
        cursor
            .match_attribute()
            .is_some_and(is_unresolved_cfg)
            .then(|| find_gated_range(cursor, tokens, items))
    };
    tokens.list_cursors().into_iter().filter_map(find_range).collect()
}

/// A `cfg` on an item gates that item. One inside an item is taken to extend to the next `;` or to
/// the end of its group, which is never too short.
fn find_gated_range(attribute: Cursor, tokens: &TokenTree, items: &ItemTree) -> Range<usize> {
    let Some(id) = items.find_at(attribute.start) else { return 0..tokens.source.len() };
    let item_range = items[id].range.clone();
    let is_inner_attribute = attribute.precedes_token("!");
    let last_outer_attribute = tokens.list_attributes_at(item_range.start).pop();
    if is_inner_attribute
        || last_outer_attribute.is_some_and(|last| attribute.start < last.get_end())
    {
        return item_range;
    }
    let statement = attribute.get_rest().split_inclusive(|token| token.text == ";").next();
    get_covering_range(statement.unwrap_or_default())
}

/// Whether `identifier` is called as a method, or ends a path such as `u64::isqrt`.
pub fn may_be_method(identifier: Cursor) -> bool {
    let is_called =
        identifier.get_next().is_some_and(|next| next.text.starts_with('(') || next.text == "::");
    identifier.follows_token("::") || (identifier.follows_token(".") && is_called)
}
