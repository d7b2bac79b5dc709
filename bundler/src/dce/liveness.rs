//! Computes which library items are live, as a fixed point of three rules:
//!
//! 1. **Referenced.** The solution is live, and so is everything that a live item refers to.
//! 2. **Implicitly used.** An item such as `impl Drop` takes effect without any reference.
//! 3. **Conservatively live.** The judge's compiler may refer to it although this one does not.
//!
//! The verification catches any error in the first two rules, so those cover only common code.

use super::item_index::ItemIndex;
use super::name_usage::NameUsage;
use crate::syntax::{ItemId, ItemKind, ItemMap, ItemTree};
use std::ops::Range;

/// Which items count as dead, from the most aggressive level to the most conservative.
#[derive(Clone, Copy, PartialEq)]
pub enum DceLevel {
    /// Those to which rustc reports no reference from live code.
    Unreferenced,
    /// Only those whose name is also not mentioned in live code.
    Unmentioned,
    Disabled,
}

/// A trait impl that `is_uninstantiated` is live only if the judge's compiler may call it.
pub fn compute_liveness(
    index: &ItemIndex,
    level: DceLevel,
    is_uninstantiated: &dyn Fn(ItemId) -> bool,
) -> ItemMap<bool> {
    let items = index.items;
    let usage = NameUsage::new(index, level == DceLevel::Unmentioned);
    let is_live = items.create_map(|id| level == DceLevel::Disabled && !index.is_baseline_only(id));
    let mut analysis = LivenessAnalysis { index, items, usage, is_uninstantiated, is_live };
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for id in items.iter_ids() {
            if analysis.is_live[id] {
                has_changed |= analysis.usage.propagate_unresolved_names(id);
            } else if analysis.is_root(id) && !index.is_baseline_only(id) {
                analysis.mark_reachable(id);
                has_changed = true;
            }
        }
    }
    analysis.is_live
}

struct LivenessAnalysis<'t, 'a> {
    index: &'t ItemIndex<'t, 'a>,
    items: &'t ItemTree,
    usage: NameUsage<'t, 'a>,
    is_uninstantiated: &'t dyn Fn(ItemId) -> bool,
    is_live: ItemMap<bool>,
}

impl LivenessAnalysis<'_, '_> {
    /// Marks `root` and everything that it refers to as live.
    fn mark_reachable(&mut self, root: ItemId) {
        let mut worklist = vec![root];
        while let Some(id) = worklist.pop() {
            if self.index.is_baseline_only(id) || std::mem::replace(&mut self.is_live[id], true) {
                continue;
            }
            self.usage.record_item(id);
            let item = &self.items[id];
            worklist.extend(item.parent);
            // A library's import is live because of its target, and not the other way around.
            let is_import = matches!(item.kind, ItemKind::Import(_) | ItemKind::ImportGroup { .. });
            if !is_import || self.index.find_library(id).is_none() {
                worklist.extend(self.index.iter_targets(id));
            }
            // rustc reports no reference between two generated items of one module.
            if item.kind == ItemKind::MacroInvocation {
                worklist.extend(self.index.find_macro_generated(id));
            }
        }
    }

    fn is_root(&self, id: ItemId) -> bool {
        let is_in_solution = self.index.find_library(id).is_none();
        is_in_solution || self.is_implicitly_used(id) || self.is_conservatively_live(id)
    }

    fn is_implicitly_used(&self, id: ItemId) -> bool {
        let Some(parent) = self.items[id].parent else { return self.usage.is_path_prefix(id) };
        let is_library_live = self.is_live[self.items.find_top_level(id)];
        match (&self.items[id].kind, &self.items[parent].kind) {
            _ if !is_library_live => false,
            (ItemKind::Import(_), _) => self.is_import_live(id, parent),
            (ItemKind::TraitImpl { trait_path, self_type }, _) => {
                self.may_impl_apply(id, trait_path, self_type)
                    && (!(self.is_uninstantiated)(id) || self.may_judge_call(id, trait_path))
            }
            (ItemKind::MacroInvocation, _) => self.is_invocation_live(id),
            _ if !self.is_live[parent] => false,
            (ItemKind::Other, _) => true,
            (_, ItemKind::Trait) => self.usage.requires_declaration(id, parent),
            (_, ItemKind::TraitImpl { trait_path, .. }) => {
                self.is_declaration_live(id, parent, trait_path)
            }
            _ => false,
        }
    }

    /// An item is live if cfg-gated code mentions its name, but a method only if its owner is live.
    fn is_conservatively_live(&self, id: ItemId) -> bool {
        let is_mentioned = self.usage.may_refer_to(id);
        let Some(parent) = self.items[id].parent else { return is_mentioned };
        match (&self.items[id].kind, &self.items[parent].kind) {
            (ItemKind::MacroInvocation, _) => self.usage.may_refer_to_argument(id),
            (_, ItemKind::TraitImpl { .. }) => false,
            (_, ItemKind::InherentImpl { self_type }) => {
                is_mentioned && self.is_self_type_live(parent, self_type)
            }
            (_, ItemKind::Trait) => {
                (is_mentioned && self.is_live[parent]) || self.usage.may_call_method(id, parent)
            }
            _ => is_mentioned,
        }
    }

    fn is_any_live(&self, ids: impl IntoIterator<Item = ItemId>) -> bool {
        ids.into_iter().any(|id| self.is_live[id])
    }

    /// An import is live if live code can see it, and its target is live or outside the libraries.
    /// rustc reports later which of these are unused.
    fn is_import_live(&self, import: ItemId, parent: ItemId) -> bool {
        let mut targets: Vec<_> = self.index.iter_targets(import).collect();
        if targets.is_empty() {
            // For `use path::{self, *}`, rustc reports the reference at the path.
            targets.extend(self.index.iter_targets(parent));
        }
        if targets.is_empty() {
            targets.extend(self.index.find_exported_macros(import));
        }
        let is_visible = self.items[import].is_reexport
            || self.is_any_live(self.items.find_enclosing_module(import));
        is_visible && (targets.is_empty() || self.is_any_live(targets))
    }

    /// `impl Show<One> for Cell` may apply if `Show` and `Cell` are live, because `One` may be
    /// inferred. A trait's argument counts only if no other library item is involved, as in
    /// `impl From<One> for u64`.
    fn may_impl_apply(
        &self,
        block: ItemId,
        trait_path: &Range<usize>,
        self_type: &Range<usize>,
    ) -> bool {
        let traits = self.index.list_types_in(block, trait_path);
        if traits.is_empty() && self.index.list_types_in(block, self_type).is_empty() {
            let arguments = self.index.list_types_in(block, &(trait_path.end..self_type.start));
            return arguments.is_empty() || self.is_any_live(arguments);
        }
        traits.iter().all(|&id| self.is_live[id]) && self.is_self_type_live(block, self_type)
    }

    /// Whether a call that resolves to std here may resolve to the trait of `block` on the judge.
    fn may_judge_call(&self, block: ItemId, trait_path: &Range<usize>) -> bool {
        self.index.list_types_in(block, trait_path).into_iter().any(|owning_trait| {
            self.items
                .iter_children(owning_trait)
                .any(|method| self.usage.may_call_method(method, owning_trait))
        })
    }

    /// In `Grid<Cell>`, only `Grid` counts, because `Cell` may be inferred.
    fn is_self_type_live(&self, block: ItemId, self_type: &Range<usize>) -> bool {
        self.index.list_types_in(block, self_type).first().is_none_or(|&id| self.is_live[id])
    }

    /// A `member` of a trait impl is live exactly if its declaration in the trait is.
    fn is_declaration_live(
        &self,
        member: ItemId,
        block: ItemId,
        trait_path: &Range<usize>,
    ) -> bool {
        let traits = self.index.list_types_in(block, trait_path).into_iter();
        traits
            .flat_map(|id| self.items.iter_children(id))
            .filter(|&declaration| self.items[declaration].name == self.items[member].name)
            .all(|declaration| self.is_live[declaration])
    }

    /// An invocation such as `operators!(Mint)` generates impls. By the orphan rule, each refers to
    /// a type or a trait of its own library. So the invocation is live if one of those is.
    fn is_invocation_live(&self, invocation: ItemId) -> bool {
        let library = self.items.find_top_level(invocation);
        let types = self.index.list_types_in(invocation, &self.items[invocation].range).into_iter();
        let local_types = types.filter(|&id| self.items.find_top_level(id) == library);
        let macros = self
            .index
            .iter_targets(invocation)
            .filter(|&id| self.items[id].kind == ItemKind::MacroDefinition);
        self.is_any_live(local_types.chain(self.index.find_macro_generated(invocation)))
            || self.index.is_conditional_item(invocation)
            || macros.chain([invocation]).any(|id| self.index.generates_unreported_names(id))
    }
}
