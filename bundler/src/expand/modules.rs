//! Inlines the files of modules, and removes the items that a `cfg` disables.

use super::cfg::CfgSet;
use super::expand_file;
use super::includes::parse_string_literal;
use crate::error::{BundleError, Result};
use crate::syntax::{Cursor, Edits, Token, TokenTree, get_node_range, parse_file, trivia};
use proc_macro2::TokenStream;
use std::mem;
use std::path::{Path, PathBuf};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// Adds the edits for one file. If an inner attribute disables it, the whole file is removed.
pub fn inline_modules(
    tokens: &TokenTree,
    file_directory: &Path,
    module_directory: &Path,
    cfg_set: &CfgSet,
    edits: &mut Edits,
) -> Result<()> {
    let file = parse_file(tokens.source)?;
    let directories =
        Directories { path_base: file_directory.into(), module_base: module_directory.into() };
    let mut inliner =
        ModuleInliner { tokens, cfg_set, directories, is_in_macro: false, edits, result: Ok(()) };
    let mut inner_attributes =
        file.attrs.iter().filter_map(|attribute| inliner.find_attribute(attribute));
    if inner_attributes.any(|attribute| cfg_set.disables_item(attribute)) {
        inliner.edits.remove_range(0..tokens.source.len());
    } else {
        inliner.visit_file(&file);
    }
    inliner.result
}

struct Directories {
    /// A `#[path]` is relative to this directory.
    path_base: PathBuf,
    /// A module without a `#[path]` has its file in this directory.
    module_base: PathBuf,
}

struct ModuleInliner<'t, 'a> {
    tokens: &'t TokenTree<'a>,
    cfg_set: &'t CfgSet,
    directories: Directories,
    /// A macro may count the items in its arguments, so none of those is removed.
    is_in_macro: bool,
    edits: &'t mut Edits,
    result: Result<()>,
}

impl<'t, 'a> ModuleInliner<'t, 'a> {
    fn find_attribute(&self, attribute: &syn::Attribute) -> Option<&'t Token<'a>> {
        self.tokens.find_at(get_node_range(attribute).start).and_then(Cursor::match_attribute)
    }

    /// Removes `item` if it is disabled. Returns whether it is enabled.
    fn filter_item(&mut self, item: &impl Spanned) -> bool {
        let range = get_node_range(item);
        let attributes = self.tokens.list_attributes_at(range.start);
        let is_disabled = attributes.iter().any(|attribute| self.cfg_set.disables_item(attribute));
        if is_disabled && !self.is_in_macro {
            self.edits.remove_range(range);
        }
        !is_disabled
    }

    /// Removes the `#[path]` of `module`, because a bundle has no files, and returns its value.
    fn take_path_attribute(&mut self, module: &syn::ItemMod) -> Result<Option<PathBuf>> {
        let mut path = None;
        for node in &module.attrs {
            let Some(attribute) = self.find_attribute(node) else { continue };
            let is_conditional = attribute.get_attribute_name() == "cfg_attr";
            let contents = if is_conditional { &attribute.children[1] } else { attribute };
            let [.., Token { text: "path", .. }, _, literal] = &contents.children[..] else {
                continue;
            };
            match self.cfg_set.evaluate_attribute(attribute, "cfg_attr") {
                None if is_conditional => {
                    return Err(BundleError::PlatformDependentModule {
                        module: module.ident.to_string(),
                    });
                }
                Some(false) => {}
                _ => {
                    path = parse_string_literal(literal)
                        .map(|path| self.directories.path_base.join(path))
                }
            }
            self.edits.remove_range(get_node_range(node));
        }
        Ok(path)
    }

    fn inline_module(&mut self, module: &syn::ItemMod) -> Result<()> {
        let explicit_path = self.take_path_attribute(module)?;
        let directory =
            self.directories.module_base.join(module.ident.to_string().trim_prefix("r#"));
        let Some(semicolon) = module.semi else {
            let directory = explicit_path.unwrap_or(directory);
            let inner = Directories { path_base: directory.clone(), module_base: directory };
            let outer = mem::replace(&mut self.directories, inner);
            visit::visit_item_mod(self, module);
            self.directories = outer;
            return Ok(());
        };
        let (path, module_directory) = match explicit_path {
            Some(path) => (path.clone(), path.with_file_name("")),
            None if directory.join("mod.rs").exists() => (directory.join("mod.rs"), directory),
            None => (directory.with_extension("rs"), directory),
        };
        // The module of another platform may have no file.
        if path.exists() {
            let body =
                trivia::wrap_in_braces(&expand_file(&path, &module_directory, self.cfg_set)?)?;
            self.edits.replace_range(get_node_range(&semicolon), format!(" {body}"));
        }
        Ok(())
    }

    /// Looks for modules in the arguments of a macro such as `cfg_if!`.
    fn visit_macro_arguments(&mut self, arguments: TokenStream) {
        if let Ok(file) = syn::parse2::<syn::File>(arguments.clone()) {
            return self.visit_file(&file);
        }
        for tree in arguments {
            if let proc_macro2::TokenTree::Group(group) = tree {
                self.visit_macro_arguments(group.stream());
            }
        }
    }
}

impl Visit<'_> for ModuleInliner<'_, '_> {
    fn visit_item(&mut self, item: &syn::Item) {
        if self.filter_item(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        if self.filter_item(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        if self.filter_item(item) {
            visit::visit_trait_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if let Err(error) = self.inline_module(module) {
            self.result = Err(error);
        }
    }

    fn visit_item_macro(&mut self, invocation: &syn::ItemMacro) {
        if self.tokens.source[get_node_range(invocation)].contains("mod ") {
            let was_in_macro = mem::replace(&mut self.is_in_macro, true);
            self.visit_macro_arguments(invocation.mac.tokens.clone());
            self.is_in_macro = was_in_macro;
        }
    }
}
