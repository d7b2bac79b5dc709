//! How the live items use each name. This decides liveness where rustc reports no reference.

use super::conditional::may_be_method;
use super::item_index::ItemIndex;
use crate::syntax::{Cursor, GLOB, ItemId, ItemKind, Token};
use std::collections::{HashMap, HashSet};

/// A module, or `None` for the crate root.
type Scope = Option<ItemId>;

pub struct NameUsage<'t, 'a> {
    index: &'t ItemIndex<'t, 'a>,
    /// Whether every name counts as unresolved, as those in conditional code do.
    distrusts_references: bool,
    /// All identifiers of the live items.
    mentioned_names: HashSet<&'a str>,
    /// The identifiers before a `::`. rustc reports only the last segment of a path.
    path_prefixes: HashSet<&'a str>,
    /// The identifiers of conditional code, such as `helper` in `#[cfg(windows)] helper();`.
    unresolved_names: HashSet<&'a str>,
    /// For each method name, the scopes in which a call resolves outside the libraries.
    external_method_calls: HashMap<&'a str, HashSet<Scope>>,
    /// The member names that an `impl` may define where it cannot be edited, as in a macro.
    implemented_names: HashSet<&'a str>,
    /// The path segments after a `dyn`.
    dyn_traits: HashSet<&'a str>,
    /// The identifiers and globs of each scope, live or not. They bound the traits in that scope.
    scope_identifiers: HashMap<Scope, HashSet<&'a str>>,
    /// The libraries that mention another library. Only these can import a trait from one.
    dependent_libraries: HashSet<&'t str>,
}

impl<'t, 'a> NameUsage<'t, 'a> {
    pub fn new(index: &'t ItemIndex<'t, 'a>, distrusts_references: bool) -> Self {
        let mut scope_identifiers = HashMap::<_, HashSet<_>>::new();
        for id in index.items.iter_ids() {
            let names = scope_identifiers.entry(index.items.find_enclosing_module(id)).or_default();
            let identifiers = &index.identifiers[id];
            names.extend(identifiers.iter().map(|identifier| identifier.text));
            if index.items[id].name == GLOB || identifiers.iter().copied().any(precedes_glob) {
                names.insert(GLOB);
            }
        }
        Self {
            index,
            distrusts_references,
            mentioned_names: HashSet::new(),
            path_prefixes: HashSet::new(),
            unresolved_names: HashSet::new(),
            external_method_calls: HashMap::new(),
            implemented_names: HashSet::new(),
            dyn_traits: HashSet::new(),
            scope_identifiers,
            dependent_libraries: find_dependent_libraries(index),
        }
    }

    /// Records the identifiers of the item `id`, which has become live.
    pub fn record_item(&mut self, id: ItemId) {
        let index = self.index;
        let item = &index.items[id];
        for &identifier in &index.identifiers[id] {
            let name = identifier.text.trim_prefix("r#");
            self.mentioned_names.insert(name);
            if identifier.precedes_token("::") {
                self.path_prefixes.insert(name);
            }
            if self.distrusts_references || index.is_conditional_token(identifier) {
                self.unresolved_names.insert(name);
            }

            let resolves_to_library = || {
                index.references[id].iter().any(|reference| reference.offset == identifier.start)
            };
            if may_be_method(identifier)
                && !resolves_to_library()
                && !self.is_qualified_with_library_trait(identifier)
            {
                let scopes = self.external_method_calls.entry(name).or_default();
                scopes.insert(index.items.find_enclosing_module(id));
                if item.kind == ItemKind::MacroDefinition {
                    // A macro expands at its call site, which is most often the crate root.
                    scopes.insert(None);
                }
            }

            let is_definition = identifier.follows_token("fn") || identifier.follows_token("const");
            let is_own_name = name == item.name && index.find_library(id).is_some();
            // A macro may receive the name of the member that it defines.
            let is_macro_argument =
                matches!(item.kind, ItemKind::MacroInvocation | ItemKind::Other);
            if (is_definition && !is_own_name) || is_macro_argument {
                self.implemented_names.insert(name);
            }

            if identifier.follows_token("dyn") {
                let path = identifier.get_rest().iter();
                let path = path.take_while(|token| token.is_identifier() || token.text == "::");
                self.dyn_traits.extend(path.map(|token| token.text));
            }
        }
    }

    /// Whether `method` ends a path such as `$crate::module::Trait::method` in a library's macro.
    /// rustc reports that reference at the call site.
    fn is_qualified_with_library_trait(&self, method: Cursor) -> bool {
        let mut path = method
            .iter_backwards()
            .take_while(|token| token.is_identifier() || matches!(token.text, "::" | "$"));
        let items = self.index.items;
        path.nth(2).is_some_and(|qualifier| {
            path.any(|token| token.text == "$")
                && items
                    .iter_items()
                    .any(|item| item.kind == ItemKind::Trait && item.name == qualifier.text)
        })
    }

    /// If `#[cfg(windows)] log!()` is disabled here, rustc has not resolved the body of `log`
    /// either, nor the `b` of `use b as log`. Returns whether the item `id` added such a name.
    pub fn propagate_unresolved_names(&mut self, id: ItemId) -> bool {
        let previous_count = self.unresolved_names.len();
        let item = &self.index.items[id];
        let is_indirection = matches!(item.kind, ItemKind::MacroDefinition | ItemKind::Import(_));
        if is_indirection && self.unresolved_names.contains(&*item.name) {
            self.unresolved_names
                .extend(self.index.identifiers[id].iter().map(|identifier| identifier.text));
        }
        self.unresolved_names.len() > previous_count
    }

    /// Whether a path leads through `library`, as `outer::inner::f` does if `outer` re-exports it.
    pub fn is_path_prefix(&self, library: ItemId) -> bool {
        self.path_prefixes.contains(&*self.index.items[library].name)
    }

    /// Whether conditional code mentions the item `id`, or it is conditional and any code does.
    pub fn may_refer_to(&self, id: ItemId) -> bool {
        let name = &*self.index.items[id].name;
        self.unresolved_names.contains(name)
            || (self.index.is_conditional_item(id) && self.mentioned_names.contains(name))
    }

    /// Whether conditional code mentions a type that `invocation` may define, as in `wrap!(Mint)`.
    pub fn may_refer_to_argument(&self, invocation: ItemId) -> bool {
        let mut names = self.index.identifiers[invocation].iter().map(|identifier| identifier.text);
        names.any(|name| name.contains(char::is_uppercase) && self.unresolved_names.contains(name))
    }

    /// Whether a call that resolves elsewhere here may resolve to `method` of `owning_trait` on the
    /// judge. For that, the calling scope must mention the trait or have a glob import.
    pub fn may_call_method(&self, method: ItemId, owning_trait: ItemId) -> bool {
        let items = self.index.items;
        self.external_method_calls.get(&*items[method].name).into_iter().flatten().any(|scope| {
            let names = &self.scope_identifiers[scope];
            let mentions_trait = names.contains(&*items[owning_trait].name);
            match scope.and_then(|module| self.index.find_library(module)) {
                // A library's globs seldom reach into another library, and would keep much of it.
                Some(caller) if Some(caller) != self.index.find_library(method) => {
                    mentions_trait && self.dependent_libraries.contains(&caller)
                }
                _ => mentions_trait || names.contains(GLOB),
            }
        })
    }

    /// Whether `owning_trait` must declare `member` although nothing refers to it, because an
    /// `impl` that cannot be edited defines it, or because the trait's vtable is in use.
    pub fn requires_declaration(&self, member: ItemId, owning_trait: ItemId) -> bool {
        let items = self.index.items;
        self.implemented_names.contains(&*items[member].name)
            || self.dyn_traits.contains(&*items[owning_trait].name)
    }
}

fn find_dependent_libraries<'t>(index: &ItemIndex<'t, '_>) -> HashSet<&'t str> {
    let mentions_other_library = |id: ItemId, library: &str| {
        let mut names = index.identifiers[id].iter().map(|identifier| identifier.text);
        names.any(|name| name != library && index.library_modules.contains(&name))
    };
    let ids = index.items.iter_ids();
    ids.filter_map(|id| {
        index.find_library(id).filter(|library| mentions_other_library(id, library))
    })
    .collect()
}

/// Whether `identifier` precedes `::*`, as in a `use` inside a function.
fn precedes_glob(identifier: Cursor) -> bool {
    matches!(identifier.get_rest(), [_, Token { text: "::", .. }, Token { text: GLOB, .. }, ..])
}
