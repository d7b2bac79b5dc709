//! Replaces `#[fastout]` and `#[derive_readable]` with invocations of the shim's macros.

use super::LinkUnit;
use crate::error::Result;
use crate::syntax::{
    Cursor, Edits, Token, TokenTree, get_covering_range, get_node_range, parse_file,
};
use std::ops::Range;
use syn::visit::{self, Visit};

pub fn rewrite_attributes(unit: &LinkUnit) -> Result<String> {
    let mut extern_modules = unit.extern_modules.iter();
    let Some((shim_name, _)) = extern_modules.find(|(_, module)| module.starts_with("proconio"))
    else {
        return Ok(unit.source.to_owned());
    };
    let tokens = &TokenTree::from_source(unit.source)?;
    let mut rewriter = AttributeRewriter { tokens, shim_name, edits: Edits::default() };
    rewriter.visit_file(&parse_file(unit.source)?);
    Ok(rewriter.edits.apply_to(unit.source))
}

/// The path of an attribute macro, with the predicates of the `cfg_attr`s around it.
struct AttributeUse<'t, 'a> {
    path: &'t [Token<'a>],
    predicates: Vec<&'t [Token<'a>]>,
    /// Whether a `cfg_attr` around it also applies other attributes.
    has_siblings: bool,
}

/// Finds the attribute macro `name` in `contents`, which are the tokens between `#[` and `]`.
fn find_attribute_use<'t, 'a>(
    contents: &'t [Token<'a>],
    name: &str,
) -> Option<AttributeUse<'t, 'a>> {
    match contents {
        [Token { text: "cfg_attr", .. }, group] => {
            let arguments: Vec<_> = group.iter_arguments().collect();
            let (predicate, attributes) = arguments.split_first()?;
            let mut found =
                attributes.iter().find_map(|contents| find_attribute_use(contents, name))?;
            found.predicates.push(predicate);
            found.has_siblings |= attributes.len() > 1;
            Some(found)
        }
        [.., last] if last.text == name => {
            Some(AttributeUse { path: contents, predicates: Vec::new(), has_siblings: false })
        }
        _ => None,
    }
}

struct AttributeRewriter<'t, 'a> {
    tokens: &'t TokenTree<'a>,
    /// The name by which this crate refers to proconio.
    shim_name: &'t str,
    edits: Edits,
}

impl AttributeRewriter<'_, '_> {
    /// If `attributes` include `name`, removes it and wraps `argument` in that macro. Under a
    /// `cfg_attr`, the macro is `NAME_if`, which gets the predicate too.
    fn wrap_in_macro(&mut self, attributes: &[syn::Attribute], name: &str, argument: Range<usize>) {
        let get_text = |tokens: &[Token]| &self.tokens.source[get_covering_range(tokens)];
        for range in attributes.iter().map(get_node_range) {
            let attribute = self.tokens.find_at(range.start).and_then(Cursor::match_attribute);
            let Some(found) = attribute.and_then(|group| find_attribute_use(&group.children, name))
            else {
                continue;
            };
            let predicates: Vec<_> =
                found.predicates.iter().map(|predicate| get_text(predicate)).collect();
            let opening = if predicates.is_empty() {
                format!(" {}! {{", get_text(found.path))
            } else {
                format!(" ::{}::{name}_if! {{ (all({}))", self.shim_name, predicates.join(", "))
            };
            if found.has_siblings {
                self.edits.replace_range(get_covering_range(found.path), "allow()");
            } else {
                self.edits.remove_range(range);
            }
            self.edits.insert_text(argument.start, opening);
            self.edits.insert_text(argument.end, "}");
        }
    }

    fn wrap_function_body(&mut self, attributes: &[syn::Attribute], body: &syn::Block) {
        let braces = body.brace_token.span.join().byte_range();
        self.wrap_in_macro(attributes, "fastout", braces.start + 1..braces.end - 1);
    }
}

impl Visit<'_> for AttributeRewriter<'_, '_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.wrap_function_body(&function.attrs, &function.block);
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.wrap_function_body(&method.attrs, &method.block);
        visit::visit_impl_item_fn(self, method);
    }

    fn visit_item_struct(&mut self, definition: &syn::ItemStruct) {
        self.wrap_in_macro(&definition.attrs, "derive_readable", get_node_range(definition));
    }
}
