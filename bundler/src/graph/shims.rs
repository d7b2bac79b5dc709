//! The shims: small replacements for proconio and itertools, in Rust 1.41 on std alone.

use crate::crate_graph::{Crate, CrateId};
use crate::dce::BASELINE_ONLY;
use crate::error::Result;
use crate::rustc::format_preloaded_name;
use crate::syntax::{Edits, Token, TokenTree};

#[derive(Clone, Copy, PartialEq)]
pub enum Shim {
    Proconio,
    Itertools,
}

impl Shim {
    pub fn from_crate(krate: &Crate) -> Option<Self> {
        match krate.package_name.as_str() {
            "proconio" | "proconio-derive" => Some(Self::Proconio),
            "itertools" => Some(Self::Itertools),
            _ => None,
        }
    }

    pub fn get_source(self) -> &'static str {
        match self {
            Self::Proconio => include_str!("../../shims/proconio.rs"),
            Self::Itertools => include_str!("../../shims/itertools.rs"),
        }
    }
}

/// Returns the body of `trait Itertools`.
fn find_trait_body<'t, 'a>(tokens: &'t TokenTree<'a>) -> Option<&'t Token<'a>> {
    let mut pairs = tokens.roots.array_windows();
    let index =
        pairs.position(|[keyword, name]| keyword.text == "trait" && name.text == "Itertools")?;
    tokens.roots[index..].iter().find(|token| token.text.starts_with('{'))
}

/// Returns the name and the receiver of each method in the `body` of a trait.
fn list_methods<'a>(body: &Token<'a>) -> Vec<(&'a str, &'static str)> {
    let signatures = body.children.split(|token| token.text == "fn").skip(1);
    let methods = signatures.filter_map(|signature| {
        let mut parameter_lists =
            signature.iter().filter_map(|token| token.iter_arguments().next());
        let receiver = match parameter_lists
            .find(|first| first.last().is_some_and(|last| last.text == "self"))?
        {
            [Token { text: "&", .. }, .., Token { text: "mut", .. }, _] => "&mut self",
            [Token { text: "&", .. }, ..] => "&self",
            _ => "self",
        };
        Some((signature.first()?.text, receiver))
    });
    methods.collect()
}

/// Adds the rest of the real itertools to the `shim`, for the verification's baseline alone: a stub
/// of each missing method, and a glob import of the crate `real_id`. rustc then resolves every name
/// as it does in Cargo's build, and the shim passes only if the program needs none of these.
pub fn add_itertools_stubs(shim: &str, real: &Crate, real_id: CrateId) -> Result<String> {
    let real_source = std::fs::read_to_string(&real.root_path)?;
    let (shim_tokens, real_tokens) =
        (TokenTree::from_source(shim)?, TokenTree::from_source(&real_source)?);
    let mut edits = Edits::default();
    if let Some((shim_body, real_body)) =
        find_trait_body(&shim_tokens).zip(find_trait_body(&real_tokens))
    {
        let mut known_names: Vec<_> =
            list_methods(shim_body).iter().map(|&(name, _)| name).collect();
        for (name, receiver) in list_methods(real_body) {
            if !known_names.contains(&name) {
                known_names.push(name);
                let stub =
                    format!("    {BASELINE_ONLY} fn {name}({receiver}) where Self: Sized {{}}\n");
                edits.insert_text(shim_body.get_end() - 1, stub);
            }
        }
    }
    let glob_import =
        format!("{BASELINE_ONLY} pub use super::{}::*;\n", format_preloaded_name(real_id));
    Ok(edits.apply_to(shim) + &glob_import)
}
