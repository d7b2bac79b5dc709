//! Mangles the names of a library's exported macros, and re-exports them under their old names.

use super::exports::{CallingCrate, ExportTable, find_export_attribute, find_plain_crate_paths};
use super::invocations::is_unqualified_invocation;
use crate::error::Result;
use crate::syntax::{Edits, Token, TokenTree, get_node_range, parse_file};
use syn::visit::{self, Visit};

/// `source` is the library that becomes `module`.
pub fn rename_definitions(source: &str, module: &str, exports: &ExportTable) -> Result<String> {
    let tokens = TokenTree::from_source(source)?;
    let mut renamer = MacroRenamer {
        tokens: &tokens,
        module,
        exports,
        enclosing_cfgs: Vec::new(),
        edits: Edits::default(),
        reexports: String::new(),
    };
    renamer.visit_file(&parse_file(source)?);
    Ok(format!("{}\n\n{}", renamer.edits.apply_to(source).trim_end(), renamer.reexports))
}

struct MacroRenamer<'t, 'a> {
    tokens: &'t TokenTree<'a>,
    module: &'t str,
    exports: &'t ExportTable,
    /// The `#[cfg]` attributes of each module around the current item.
    enclosing_cfgs: Vec<String>,
    edits: Edits,
    reexports: String,
}

impl MacroRenamer<'_, '_> {
    fn format_cfg_attributes(&self, attributes: &[syn::Attribute]) -> String {
        let cfgs = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        cfgs.map(|cfg| format!("#[{}]\n", &self.tokens.source[get_node_range(&cfg.meta)])).collect()
    }

    /// Returns `None` unless `definition` is that of an exported macro.
    fn rename_definition(&mut self, definition: &syn::ItemMacro) -> Option<()> {
        let keyword = self.tokens.find_at(get_node_range(&definition.mac).start)?;
        let (name, rules) = keyword.match_macro_definition()?;
        let attribute = find_export_attribute(keyword)?;
        let export = self.exports.find_macro(self.module, name.text)?;
        let own_cfgs = self.format_cfg_attributes(&definition.attrs);

        if export.needs_private_copy() {
            let rules = qualify_crate_paths(rules, Some(self.module));
            let terminator = if rules.ends_with('}') { "" } else { ";" };
            let copy = format!("{own_cfgs}macro_rules! {} {rules}{terminator}\n\n", name.text);
            self.edits.insert_text(get_node_range(definition).start, copy);
        }

        let mut new_rules = match &export.calling_crate {
            CallingCrate::DefiningLibrary => qualify_crate_paths(rules, Some(self.module)),
            CallingCrate::Other(module) => qualify_crate_paths(rules, module.as_deref()),
            CallingCrate::Ambiguous => format_compile_error(rules, name.text),
        };
        if attribute.text.contains("local_inner_macros") {
            self.edits.replace_range(attribute.get_range(), "[macro_export]");
            new_rules = qualify_inner_invocations(&new_rules, self.module)?;
        }
        let mangled_name = export.get_mangled_name();
        self.edits.replace_range(name.get_range(), &mangled_name);
        self.edits.replace_range(rules.get_range(), new_rules);

        // The re-export must exist exactly when the macro does.
        let cfgs = self.enclosing_cfgs.concat() + &own_cfgs;
        self.reexports += &format!("{cfgs}pub use crate::{mangled_name} as {};\n", export.name);
        Some(())
    }
}

impl Visit<'_> for MacroRenamer<'_, '_> {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.enclosing_cfgs.push(self.format_cfg_attributes(&module.attrs));
        visit::visit_item_mod(self, module);
        self.enclosing_cfgs.pop();
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        self.rename_definition(item);
    }
}

/// Returns `rules`, in which a plain `crate::` resolves to `module`, or to the solution for `None`.
fn qualify_crate_paths(rules: &Token, module: Option<&str>) -> String {
    let mut edits = Edits::default();
    if let Some(module) = module {
        for keyword in find_plain_crate_paths(rules) {
            edits.insert_text(keyword.get_end() - rules.start, format!("::{module}"));
        }
    }
    edits.apply_to(rules.text)
}

/// Desugars `local_inner_macros`: each unqualified invocation in `rules` is of a macro in `module`.
fn qualify_inner_invocations(rules: &str, module: &str) -> Option<String> {
    let tokens = TokenTree::from_source(rules).ok()?;
    let mut edits = Edits::default();
    for cursor in tokens.list_cursors() {
        let is_negation = matches!(cursor.text, "if" | "while" | "return" | "match");
        if is_unqualified_invocation(cursor) && !is_negation {
            edits.insert_text(cursor.start, format!("$crate::{module}::"));
        }
    }
    Some(edits.apply_to(rules))
}

/// Returns a replacement for `rules`, in the same delimiters, that fails if the macro is invoked.
fn format_compile_error(rules: &Token, name: &str) -> String {
    let message = format!(
        "`{name}!` contains `crate::` and is invoked from several crates, which is ambiguous in a bundle: write `$crate::`"
    );
    let (open, close) = (&rules.text[..1], &rules.text[rules.text.len() - 1..]);
    format!("{open} ($($any:tt)*) => {{ compile_error! {{ {message:?} }} }} {close}")
}
