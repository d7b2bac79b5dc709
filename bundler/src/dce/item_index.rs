//! The identifiers and the references in each item.

use super::conditional::find_conditional_ranges;
use super::references::Reference;
use crate::syntax::{Cursor, ItemId, ItemKind, ItemMap, ItemTree, Token, TokenTree};
use std::ops::Range;

pub struct ItemIndex<'t, 'a> {
    pub tokens: &'t TokenTree<'a>,
    pub items: &'t ItemTree,
    pub library_modules: &'t [&'t str],
    /// The references and the identifiers of each item, excluding those of its children.
    pub references: ItemMap<Vec<&'t Reference>>,
    pub identifiers: ItemMap<Vec<Cursor<'t, 'a>>>,
    /// Whether each byte of the source is under a `cfg` that the judge's compiler evaluates.
    is_conditional_byte: Vec<bool>,
}

impl<'t, 'a> ItemIndex<'t, 'a> {
    /// The items outside `library_modules` are the solution.
    pub fn new(
        tokens: &'t TokenTree<'a>,
        items: &'t ItemTree,
        library_modules: &'t [&'t str],
        all_references: &'t [Reference],
    ) -> Self {
        let mut references = items.create_map(|_| Vec::new());
        for reference in all_references {
            if let Some(id) = items.find_at(reference.offset) {
                references[id].push(reference);
            }
        }
        let mut identifiers = items.create_map(|_| Vec::new());
        for identifier in tokens.list_cursors().into_iter().filter(|cursor| cursor.is_identifier())
        {
            if let Some(id) = items.find_at(identifier.start) {
                identifiers[id].push(identifier);
            }
        }
        let mut is_conditional_byte = vec![false; tokens.source.len()];
        for range in find_conditional_ranges(tokens, items) {
            is_conditional_byte[range].fill(true);
        }
        Self { tokens, items, library_modules, references, identifiers, is_conditional_byte }
    }

    pub fn is_baseline_only(&self, id: ItemId) -> bool {
        self.tokens.source[self.items[id].range.clone()].starts_with(super::BASELINE_ONLY)
    }

    pub fn is_conditional_item(&self, id: ItemId) -> bool {
        self.is_conditional_byte[self.items[id].range.start]
    }

    pub fn is_conditional_token(&self, token: Cursor) -> bool {
        self.is_conditional_byte[token.start]
    }

    /// Returns the module of the library that contains `id`, or `None` for the solution.
    pub fn find_library(&self, id: ItemId) -> Option<&'t str> {
        self.items.find_library(id, self.library_modules)
    }

    /// Returns the items that `id` refers to.
    pub fn iter_targets(&self, id: ItemId) -> impl Iterator<Item = ItemId> {
        self.references[id].iter().map(|reference| reference.target)
    }

    /// Returns the definitions of the macro NAME, if `import` is `crate::NAME`. rustc reports no
    /// reference from that to a definition under an attribute macro.
    pub fn find_exported_macros(&self, import: ItemId) -> Vec<ItemId> {
        let path = self.items[import].as_import().map_or_default(|import| &import.path[..]);
        let [root, name] = path else { return Vec::new() };
        let is_definition = |&id: &ItemId| {
            self.items[id].kind == ItemKind::MacroDefinition && self.items[id].name == *name
        };
        self.items.iter_ids().take_while(|_| root == "crate").filter(is_definition).collect()
    }

    /// Returns the `MacroGenerated` placeholder of the module that contains `invocation`.
    pub fn find_macro_generated(&self, invocation: ItemId) -> Option<ItemId> {
        self.items
            .find_enclosing_module(invocation)
            .map(|module| self.items.get_macro_generated(module))
    }

    /// Returns the library types and traits that `id` refers to within `range`, in source order and
    /// with type aliases resolved.
    pub fn list_types_in(&self, id: ItemId, range: &Range<usize>) -> Vec<ItemId> {
        let mut references = self.references[id].clone();
        references.retain(|reference| range.contains(&reference.offset));
        references.sort_by_key(|reference| reference.offset);
        let resolve_types = |&Reference { target, .. }| match self.items[target].kind {
            ItemKind::Type | ItemKind::Trait | ItemKind::MacroGenerated => vec![target],
            ItemKind::TypeAlias => self.list_types_in(target, &self.items[target].range),
            _ => Vec::new(),
        };
        references.into_iter().flat_map(resolve_types).collect()
    }

    /// Whether a macro definition or invocation contains an import or another macro definition
    /// outside any function. rustc reports no reference to those.
    pub fn generates_unreported_names(&self, id: ItemId) -> bool {
        let own_keyword_count = usize::from(self.items[id].kind == ItemKind::MacroDefinition);
        let mut function_end = 0;
        let mut keyword_count = 0;
        for identifier in &self.identifiers[id] {
            if identifier.text == "fn" {
                let body =
                    identifier.get_rest().iter().find(|token| token.text.starts_with(['{', ';']));
                function_end = function_end.max(body.map_or_default(Token::get_end));
            } else if matches!(identifier.text, "use" | "macro_rules")
                && identifier.start >= function_end
            {
                keyword_count += 1;
            }
        }
        keyword_count > own_keyword_count
    }
}
