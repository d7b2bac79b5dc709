//! Reads Rust source and edits it in place, so that comments and formatting survive.
//!
//! The passes use `syn` for the outline of items. They use plain tokens for anything that may also
//! occur inside a macro, where no grammar applies.

mod edits;
mod item_tree;
mod tokens;
pub mod trivia;

pub use edits::Edits;
pub use item_tree::{GLOB, Import, Item, ItemId, ItemKind, ItemMap, ItemTree};
pub use tokens::{Cursor, Token, TokenTree, get_covering_range};

use crate::error::Result;
use std::ops::Range;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;

/// Rust 1.41 has no `true` and `false` in a `cfg` predicate, but these are equivalent.
pub const CFG_TRUE: &str = "all()";
pub const CFG_FALSE: &str = "any()";

pub fn parse_file(source: &str) -> Result<syn::File> {
    Ok(syn::parse_str(source)?)
}

/// Returns the byte range of a parsed `node`, including its attributes.
pub fn get_node_range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// Returns the arguments of an invocation such as `export! { a, b }`, which may be crate names.
pub fn parse_identifier_arguments(item: &syn::Item) -> Vec<syn::Ident> {
    let syn::Item::Macro(invocation) = item else { return Vec::new() };
    let parser = Punctuated::<syn::Ident, syn::Token![,]>::parse_terminated;
    invocation.mac.parse_body_with(parser).into_iter().flatten().collect()
}
