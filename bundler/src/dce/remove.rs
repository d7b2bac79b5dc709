//! Deletes dead items from the source, together with their comments.

use super::item_index::ItemIndex;
use crate::syntax::{Cursor, Edits, ItemId, ItemKind, ItemMap, ItemTree, TokenTree, trivia};
use std::collections::HashSet;

/// Returns `is_live`, in which an import group is live exactly if one of its imports is.
fn update_import_groups(items: &ItemTree, is_live: &ItemMap<bool>) -> ItemMap<bool> {
    let mut is_live = is_live.clone();
    for id in
        items.iter_ids().rev().filter(|&id| matches!(items[id].kind, ItemKind::ImportGroup { .. }))
    {
        is_live[id] = items.iter_children(id).any(|child| is_live[child]);
    }
    is_live
}

/// Overwrites the dead items with spaces. All other code keeps its offset and its line, so
/// diagnostics still match the item tree, and panic locations do not change.
pub(super) fn blank_dead_items(index: &ItemIndex, is_live: &ItemMap<bool>) -> String {
    let ItemIndex { tokens, items, .. } = index;
    let is_live = update_import_groups(items, is_live);
    let mut edits = Edits::default();
    for id in items.iter_ids().filter(|&id| !is_live[id]) {
        let mut range = items[id].range.clone();
        if items.is_in_import_group(id) {
            let siblings = tokens.find_at(range.start).map_or_default(Cursor::get_rest);
            let comma = siblings.iter().find(|token| token.text == ",");
            range.end = comma.map_or(range.end, |comma| comma.get_end());
        }
        let blank_byte = |byte: u8| if byte.is_ascii_whitespace() { char::from(byte) } else { ' ' };
        edits.replace_range(
            range.clone(),
            tokens.source[range].bytes().map(blank_byte).collect::<String>(),
        );
    }
    edits.apply_to(tokens.source)
}

/// Returns the source without its dead items.
pub fn remove_dead_items(tokens: &TokenTree, items: &ItemTree, is_live: &ItemMap<bool>) -> String {
    let source = tokens.source;
    let is_live = update_import_groups(items, is_live);
    let all_trivia = trivia::list_trivia(tokens);
    let mut edits = Edits::default();
    for id in items.iter_ids().filter(|&id| items[id].kind != ItemKind::MacroGenerated) {
        let item = &items[id];
        if !is_live[id] {
            let mut range = trivia::extend_over_comments(source, &all_trivia, item.range.clone());
            if item.parent.is_none() && item.kind == ItemKind::Module {
                // The blank line after a whole library is removed with it.
                range.end = source.len() - source[range.end..].trim_start().len();
            }
            edits.remove_range(range);
        } else if let ItemKind::ImportGroup { braces } = &item.kind {
            edits.replace_range(braces.clone(), format_import_group(source, items, id, &is_live));
        }
    }
    edits.apply_to(source)
}

/// Returns the replacement for the braces of `group`. It is unchanged if all its imports are live.
fn format_import_group(
    source: &str,
    items: &ItemTree,
    group: ItemId,
    is_live: &ItemMap<bool>,
) -> String {
    let ItemKind::ImportGroup { braces } = &items[group].kind else { return String::new() };
    if items.iter_descendants(group).all(|id| is_live[id]) {
        return source[braces.clone()].to_owned();
    }
    let format_child = |child: ItemId| match &items[child].kind {
        ItemKind::ImportGroup { braces } => {
            source[items[child].range.start..braces.start].to_owned()
                + &format_import_group(source, items, child, is_live)
        }
        _ => source[items[child].range.clone()].to_owned(),
    };
    let imports: Vec<_> =
        items.iter_children(group).filter(|&child| is_live[child]).map(format_child).collect();
    match &imports[..] {
        [import] if !import.starts_with("self") => import.clone(),
        _ => format!("{{{}}}", imports.join(", ")),
    }
}

/// Marks a library's module as dead if it has no live item, and no live path mentions it.
pub(super) fn remove_empty_modules(index: &ItemIndex, is_live: &mut ItemMap<bool>) {
    let items = index.items;
    *is_live = update_import_groups(items, is_live);
    let mut path_segments = HashSet::new();
    for id in items.iter_ids().filter(|&id| is_live[id]) {
        path_segments.extend(index.iter_targets(id).map(|target| &*items[target].name));
        let prefixes =
            index.identifiers[id].iter().filter(|identifier| identifier.precedes_token("::"));
        path_segments.extend(prefixes.map(|identifier| identifier.text));
    }
    for id in items.iter_ids().rev().filter(|&id| index.find_library(id).is_some()) {
        if items[id].kind == ItemKind::Module && !path_segments.contains(&*items[id].name) {
            let is_content =
                |child: ItemId| is_live[child] && items[child].kind != ItemKind::MacroGenerated;
            is_live[id] = items.iter_children(id).any(is_content);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn remove_names(names: &[&str], source: &str) -> String {
        let items = ItemTree::from_source(source).unwrap();
        let is_live = items.create_map(|id| !names.contains(&&*items[id].name));
        remove_dead_items(&TokenTree::from_source(source).unwrap(), &items, &is_live)
    }

    #[test]
    fn removes_attached_comments() {
        let source = "fn a() {} // Of a.\n// Of b.\n/// Docs.\nfn b() {} // Of b too.\n// Of c.\nfn c() {}\n";
        assert_eq!(remove_names(&["b"], source), "fn a() {} // Of a.\n// Of c.\nfn c() {}\n");
    }

    #[test]
    fn simplifies_import_groups() {
        let source = "use x::{self, a, y::{b, c}};\nuse z::{d, e};\n";
        assert_eq!(remove_names(&["a", "b", "d", "e"], source), "use x::{self, y::c};\n");
    }

    #[test]
    fn keeps_unattached_comments() {
        let source = "/* A note.\n// Its end. */\nfn b() {}\nmod a // Of a.\n{}\n";
        assert_eq!(remove_names(&["b", ""], source), source.replace("fn b() {}\n", ""));
    }
}
