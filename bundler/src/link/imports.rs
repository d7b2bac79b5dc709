//! A crate's name is in scope in every module, but a module's name is not. So each module that
//! refers to a library gets an import of it, and its paths stay unchanged.

use super::LinkUnit;
use crate::error::Result;
use crate::syntax::{self, Edits, GLOB, Item, ItemTree, TokenTree, get_node_range, parse_file};
use std::ops::Range;
use syn::Visibility;
use syn::visit::{self, Visit};

const SYSROOT_CRATES: [&str; 3] = ["std", "core", "alloc"];

/// The crates named `preinstalled` stay external, as those of the sysroot do.
pub fn rewrite_imports(source: &str, unit: &LinkUnit, preinstalled: &[&str]) -> Result<String> {
    if unit.extern_modules.is_empty() && !source.contains("extern crate") {
        return Ok(source.to_owned());
    }
    let file = parse_file(source)?;
    let tokens = TokenTree::from_source(source)?;
    let mut rewriter =
        ImportRewriter { unit, preinstalled, tokens: &tokens, edits: Edits::default() };
    rewriter.rewrite_module(&file.items, unit.module.is_none());
    rewriter.visit_file(&file);
    Ok(rewriter.edits.apply_to(source))
}

struct ImportRewriter<'t, 'a> {
    unit: &'t LinkUnit<'t>,
    preinstalled: &'t [&'t str],
    tokens: &'t TokenTree<'a>,
    edits: Edits,
}

impl ImportRewriter<'_, '_> {
    /// `is_bundle_root` is true for the module that contains the libraries' modules.
    fn rewrite_module(&mut self, items: &[syn::Item], is_bundle_root: bool) {
        let imports = ItemTree::from_use_declarations(items);
        for (name, module) in self.unit.extern_modules {
            if self.may_be_shadowed(name, items, &imports) {
                continue;
            }
            let is_reexported = self.anonymize_imports(name, items, &imports);
            if is_bundle_root && name == module {
                continue;
            }
            let alias = if name == module { String::new() } else { format!(" as {name}") };
            let import = format!("use crate::{module}{alias};");
            if is_reexported {
                self.prepend_item(&format!("pub {import}"), items);
            } else if is_macro_argument(name, items) {
                // The macro may generate an import of this name, which conflicts with all but a glob.
                let glob =
                    format!("mod {name}_crate {{ pub {import} }} pub use self::{name}_crate::*;");
                self.prepend_item(&glob, items);
            } else if self.is_mentioned(name, items) {
                self.prepend_item(&import, items);
            }
        }
    }

    /// Whether the module may define or import something else as `name`.
    fn may_be_shadowed(&self, name: &str, items: &[syn::Item], imports: &ItemTree) -> bool {
        let has_module_anywhere = self.tokens.source.contains(&format!("mod {name} "));
        let shadows_name = |item: &Item| {
            // A library may export a macro or a function of its own name, in another namespace.
            let is_from_elsewhere = item.as_import().is_some_and(|import| import.path[0] != name);
            is_from_elsewhere && (item.name == name || (item.name == GLOB && has_module_anywhere))
        };
        let is_module =
            |item: &syn::Item| matches!(item, syn::Item::Mod(module) if module.ident == name);
        items.iter().any(is_module) || imports.iter_items().any(shadows_name)
    }

    /// Whether the module itself, and not only a submodule, has a path that starts with `name`.
    fn is_mentioned(&self, name: &str, items: &[syn::Item]) -> bool {
        let mentions_name = |range: Range<usize>| {
            let matches = self.tokens.source[range.clone()].match_indices(name);
            matches.filter_map(|(offset, _)| self.tokens.find_at(range.start + offset)).any(
                |token| {
                    token.text == name
                        && token.is_unqualified_identifier()
                        && !token.follows_token("crate")
                },
            )
        };
        items
            .iter()
            .filter(|item| !matches!(item, syn::Item::Mod(_)))
            .map(get_node_range)
            .any(mentions_name)
    }

    /// Turns `use name;` into `use name as _;`, so that `name` is not defined twice. Returns whether
    /// that import or an `extern crate name;` is visible to other modules.
    fn anonymize_imports(&mut self, name: &str, items: &[syn::Item], imports: &ItemTree) -> bool {
        let mut is_reexported = false;
        for item in imports.iter_items() {
            let crate_import = item.as_import().filter(|import| import.path == [name]);
            if let Some(offset) = crate_import.and_then(|import| import.rename_offset) {
                self.edits.insert_text(offset, " as _");
                is_reexported |= item.is_reexport;
            }
        }
        for item in items {
            if let syn::Item::ExternCrate(declaration) = item
                && declaration.ident == name
                && declaration.rename.is_none()
            {
                // In edition 2015, other modules reach the crate through this declaration.
                is_reexported |=
                    !matches!(declaration.vis, Visibility::Inherited) || self.unit.module.is_some();
            }
        }
        is_reexported
    }

    fn prepend_item(&mut self, new_item: &str, items: &[syn::Item]) {
        let Some(offset) = items.first().map(|item| get_node_range(item).start) else { return };
        let line_prefix = self.tokens.source[..offset].rsplit('\n').next().unwrap_or_default();
        let indentation = if line_prefix.trim().is_empty() { line_prefix } else { "" };
        self.edits.insert_text(offset, format!("{new_item}\n{indentation}"));
    }
}

/// Whether `items` include an invocation such as `export! { name, other }`.
fn is_macro_argument(name: &str, items: &[syn::Item]) -> bool {
    items.iter().flat_map(syntax::parse_identifier_arguments).any(|identifier| identifier == name)
}

impl Visit<'_> for ImportRewriter<'_, '_> {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if let Some((_, items)) = &module.content {
            self.rewrite_module(items, false);
        }
        visit::visit_item_mod(self, module);
    }

    fn visit_item_extern_crate(&mut self, declaration: &syn::ItemExternCrate) {
        let range = get_node_range(declaration);
        let name = declaration.ident.to_string();
        let module = match name.as_str() {
            "self" => self.unit.module,
            _ => self.unit.extern_modules.get(&name).map(String::as_str),
        };
        let stays_external = name == "self"
            || SYSROOT_CRATES.iter().chain(self.preinstalled).any(|other| *other == name);
        match (module, &declaration.rename) {
            (Some(module), Some((_, alias))) => {
                // A library's own module may be private to the bundle.
                let visibility = if name == "self" { "pub(crate)" } else { "pub" };
                self.edits
                    .replace_range(range, format!("{visibility} use crate::{module} as {alias};"));
            }
            (None, _) if stays_external && self.unit.module.is_none() => {}
            (None, _) if stays_external => {
                // `#[macro_use]` is valid only at the crate root. std's macros are in scope anyway,
                // and `link_crates` hoists the declarations of the other crates.
                for attribute in declaration
                    .attrs
                    .iter()
                    .filter(|attribute| attribute.path().is_ident("macro_use"))
                {
                    self.edits.remove_range(get_node_range(attribute));
                }
            }
            _ => self.edits.remove_range(range),
        }
    }
}
