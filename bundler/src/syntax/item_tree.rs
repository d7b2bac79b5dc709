//! The items of a source file, at the granularity at which they can be removed.

use super::{get_node_range, parse_file};
use crate::error::Result;
use std::ops::{Index, IndexMut, Range};
use syn::{ImplItem, TraitItem, UseTree};

/// The name of a glob import.
pub const GLOB: &str = "*";

/// Identifies an item within its `ItemTree`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ItemId(usize);

#[derive(Clone, PartialEq)]
pub enum ItemKind {
    Module,
    /// A placeholder for everything that the macro invocations in a module define. It has an empty
    /// range, and directly follows its module.
    MacroGenerated,
    MacroDefinition,
    MacroInvocation,
    /// One name or glob of a `use` declaration.
    Import(Import),
    /// A `use` declaration, or a subtree of one, that ends in braces.
    ImportGroup {
        braces: Range<usize>,
    },
    /// A struct, an enum or a union.
    Type,
    TypeAlias,
    Trait,
    TraitImpl {
        trait_path: Range<usize>,
        self_type: Range<usize>,
    },
    InherentImpl {
        self_type: Range<usize>,
    },
    Function,
    /// A constant or a static.
    Constant,
    /// Anything else. It is never removed without its parent.
    Other,
}

#[derive(Clone, PartialEq)]
pub struct Import {
    /// The segments of the full path, of which there is at least one. A glob ends in `*`.
    pub path: Vec<String>,
    /// The offset at which `as NAME` can be inserted, unless it is a glob or already renamed.
    pub rename_offset: Option<usize>,
}

pub struct Item {
    pub kind: ItemKind,
    /// The name that it defines. This is empty for an `impl` or a macro invocation.
    pub name: String,
    pub range: Range<usize>,
    pub parent: Option<ItemId>,
    /// Whether it belongs to a `use` declaration that other modules can import from.
    pub is_reexport: bool,
}

impl Item {
    pub fn as_import(&self) -> Option<&Import> {
        match &self.kind {
            ItemKind::Import(import) => Some(import),
            _ => None,
        }
    }
}

/// One value for each item of an `ItemTree`.
#[derive(Clone, PartialEq)]
pub struct ItemMap<T>(Vec<T>);

impl<T> Index<ItemId> for ItemMap<T> {
    type Output = T;

    fn index(&self, id: ItemId) -> &T {
        &self.0[id.0]
    }
}

impl<T> IndexMut<ItemId> for ItemMap<T> {
    fn index_mut(&mut self, id: ItemId) -> &mut T {
        &mut self.0[id.0]
    }
}

/// The items in preorder, which is also source order.
#[derive(Default)]
pub struct ItemTree(Vec<Item>);

impl Index<ItemId> for ItemTree {
    type Output = Item;

    fn index(&self, id: ItemId) -> &Item {
        &self.0[id.0]
    }
}

impl ItemTree {
    pub fn from_source(source: &str) -> Result<Self> {
        let mut tree = Self::default();
        for item in &parse_file(source)?.items {
            tree.add_item(item, None);
        }
        Ok(tree)
    }

    /// Returns the imports of the `use` declarations among `items`.
    pub fn from_use_declarations(items: &[syn::Item]) -> Self {
        let mut tree = Self::default();
        for item in items.iter().filter(|item| matches!(item, syn::Item::Use(_))) {
            tree.add_item(item, None);
        }
        tree
    }

    pub fn create_map<T>(&self, get_value: impl FnMut(ItemId) -> T) -> ItemMap<T> {
        ItemMap(self.iter_ids().map(get_value).collect())
    }

    pub fn iter_ids(&self) -> impl DoubleEndedIterator<Item = ItemId> + use<> {
        (0..self.0.len()).map(ItemId)
    }

    pub fn iter_items(&self) -> impl Iterator<Item = &Item> {
        self.0.iter()
    }

    /// Returns `id`, then its parent, and so on.
    pub fn iter_ancestors(&self, id: ItemId) -> impl Iterator<Item = ItemId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    pub fn iter_descendants(&self, id: ItemId) -> impl Iterator<Item = ItemId> {
        let end = self[id].range.end;
        (id.0 + 1..self.0.len()).map(ItemId).take_while(move |&other| self[other].range.start < end)
    }

    pub fn iter_children(&self, id: ItemId) -> impl Iterator<Item = ItemId> {
        self.iter_descendants(id).filter(move |&other| self[other].parent == Some(id))
    }

    pub fn get_parent_kind(&self, id: ItemId) -> Option<&ItemKind> {
        Some(&self[self[id].parent?].kind)
    }

    pub fn is_in_import_group(&self, id: ItemId) -> bool {
        matches!(self.get_parent_kind(id), Some(ItemKind::ImportGroup { .. }))
    }

    /// Returns the top-level item that contains `id`.
    pub fn find_top_level(&self, id: ItemId) -> ItemId {
        self.iter_ancestors(id).last().unwrap_or(id)
    }

    pub fn find_enclosing_module(&self, id: ItemId) -> Option<ItemId> {
        self.iter_ancestors(id).skip(1).find(|&ancestor| self[ancestor].kind == ItemKind::Module)
    }

    /// Returns the `MacroGenerated` placeholder of `module`.
    pub fn get_macro_generated(&self, module: ItemId) -> ItemId {
        ItemId(module.0 + 1)
    }

    /// Returns the innermost item that contains the byte at `offset`.
    pub fn find_at(&self, offset: usize) -> Option<ItemId> {
        let index = self.0.partition_point(|item| item.range.start <= offset).checked_sub(1)?;
        self.iter_ancestors(ItemId(index)).find(|&id| self[id].range.contains(&offset))
    }

    /// Returns the one of the top-level `library_modules` that contains `id`.
    pub fn find_library(&self, id: ItemId, library_modules: &[&str]) -> Option<&str> {
        let top_level = &self[self.find_top_level(id)];
        let is_library =
            top_level.kind == ItemKind::Module && library_modules.contains(&&*top_level.name);
        is_library.then_some(&top_level.name)
    }

    fn push_item(
        &mut self,
        kind: ItemKind,
        name: impl ToString,
        range: Range<usize>,
        parent: Option<ItemId>,
    ) -> ItemId {
        let name = name.to_string().trim_prefix("r#").to_owned();
        self.0.push(Item { kind, name, range, parent, is_reexport: false });
        ItemId(self.0.len() - 1)
    }

    fn add_item(&mut self, item: &syn::Item, parent: Option<ItemId>) {
        let (kind, name) = match item {
            syn::Item::Mod(module) => return self.add_module(module, parent),
            syn::Item::Impl(block) => return self.add_impl(block, parent),
            syn::Item::Trait(definition) => return self.add_trait(definition, parent),
            syn::Item::Use(declaration) => return self.add_use(declaration, parent),
            syn::Item::Macro(item) if item.ident.is_some() => {
                (ItemKind::MacroDefinition, item.ident.as_ref())
            }
            syn::Item::Macro(_) => (ItemKind::MacroInvocation, None),
            syn::Item::Struct(item) => (ItemKind::Type, Some(&item.ident)),
            syn::Item::Enum(item) => (ItemKind::Type, Some(&item.ident)),
            syn::Item::Union(item) => (ItemKind::Type, Some(&item.ident)),
            syn::Item::Type(item) => (ItemKind::TypeAlias, Some(&item.ident)),
            syn::Item::Fn(item) => (ItemKind::Function, Some(&item.sig.ident)),
            syn::Item::Const(item) => (ItemKind::Constant, Some(&item.ident)),
            syn::Item::Static(item) => (ItemKind::Constant, Some(&item.ident)),
            _ => (ItemKind::Other, None),
        };
        self.push_item(
            kind,
            name.map_or_default(ToString::to_string),
            get_node_range(item),
            parent,
        );
    }

    fn add_module(&mut self, module: &syn::ItemMod, parent: Option<ItemId>) {
        let id =
            Some(self.push_item(ItemKind::Module, &module.ident, get_node_range(module), parent));
        let offset = get_node_range(&module.ident).start;
        self.push_item(ItemKind::MacroGenerated, "", offset..offset, id);
        for item in module.content.iter().flat_map(|(_, items)| items) {
            self.add_item(item, id);
        }
    }

    fn add_trait(&mut self, definition: &syn::ItemTrait, parent: Option<ItemId>) {
        let id =
            self.push_item(ItemKind::Trait, &definition.ident, get_node_range(definition), parent);
        for member in &definition.items {
            let (kind, name) = match member {
                TraitItem::Fn(function) => (ItemKind::Function, function.sig.ident.to_string()),
                TraitItem::Const(constant) => (ItemKind::Constant, constant.ident.to_string()),
                _ => (ItemKind::Other, String::new()),
            };
            self.push_item(kind, name, get_node_range(member), Some(id));
        }
    }

    fn add_impl(&mut self, block: &syn::ItemImpl, parent: Option<ItemId>) {
        let self_type = get_node_range(&block.self_ty);
        let kind =
            match block.trait_.as_ref().and_then(|(path, _)| Some((path, path.segments.last()?))) {
                Some((path, last_segment)) => {
                    let trait_path =
                        get_node_range(path).start..get_node_range(&last_segment.ident).end;
                    ItemKind::TraitImpl { trait_path, self_type }
                }
                None => ItemKind::InherentImpl { self_type },
            };
        let id = self.push_item(kind, "", get_node_range(block), parent);
        for member in &block.items {
            let (kind, name) = match member {
                ImplItem::Fn(method) => (ItemKind::Function, method.sig.ident.to_string()),
                ImplItem::Const(constant) => (ItemKind::Constant, constant.ident.to_string()),
                _ => (ItemKind::Other, String::new()),
            };
            self.push_item(kind, name, get_node_range(member), Some(id));
        }
    }

    fn add_use(&mut self, declaration: &syn::ItemUse, parent: Option<ItemId>) {
        let first_index = self.0.len();
        self.add_use_tree(&declaration.tree, get_node_range(declaration), &[], parent);
        for item in &mut self.0[first_index..] {
            item.is_reexport = !matches!(declaration.vis, syn::Visibility::Inherited);
        }
    }

    /// `prefix` has the path segments before `tree`, and `range` is that of the resulting item.
    fn add_use_tree(
        &mut self,
        tree: &UseTree,
        range: Range<usize>,
        prefix: &[String],
        parent: Option<ItemId>,
    ) {
        let extend_path = |segment: String| match segment.as_str() {
            "self" if !prefix.is_empty() => prefix.to_vec(),
            _ => [prefix, &[segment]].concat(),
        };
        let (path, alias, rename_offset) = match tree {
            UseTree::Path(path) => {
                return self.add_use_tree(
                    &path.tree,
                    range,
                    &extend_path(path.ident.to_string()),
                    parent,
                );
            }
            UseTree::Group(group) => {
                let kind = ItemKind::ImportGroup { braces: get_node_range(group) };
                let id = self.push_item(kind, "", range, parent);
                for subtree in &group.items {
                    self.add_use_tree(subtree, get_node_range(subtree), prefix, Some(id));
                }
                return;
            }
            UseTree::Name(name) => {
                (extend_path(name.ident.to_string()), None, Some(get_node_range(name).end))
            }
            UseTree::Rename(rename) => {
                (extend_path(rename.ident.to_string()), Some(rename.rename.to_string()), None)
            }
            UseTree::Glob(_) => (extend_path(GLOB.to_owned()), None, None),
        };
        let name = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        self.push_item(ItemKind::Import(Import { path, rename_offset }), name, range, parent);
    }
}
