//! Lists the exported macros of all crates, and finds their name collisions.

use crate::error::Result;
use crate::link::LinkUnit;
use crate::syntax::{Cursor, Token, TokenTree};
use std::collections::HashSet;

const STD_MACROS: &str = "addr_of addr_of_mut assert assert_eq assert_matches assert_ne cfg cfg_select column \
    compile_error concat dbg debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file \
    format format_args include include_bytes include_str line matches module_path offset_of \
    option_env panic pin print println ready stringify thread_local todo unimplemented unreachable \
    vec write writeln";

/// Returns the bracketed group of the `#[macro_export]` before the `macro_rules` at `keyword`.
pub fn find_export_attribute<'t, 'a>(keyword: Cursor<'t, 'a>) -> Option<&'t Token<'a>> {
    let attribute_tokens =
        keyword.iter_backwards().skip(1).take_while(|cursor| cursor.may_be_in_attribute());
    attribute_tokens
        .filter_map(Cursor::match_attribute)
        .find(|attribute| attribute.get_attribute_name() == "macro_export")
}

/// Returns each `crate` in the `rules` of a macro that starts a path and has no `$`.
pub fn find_plain_crate_paths<'t, 'a>(
    rules: &'t Token<'a>,
) -> impl Iterator<Item = Cursor<'t, 'a>> {
    Cursor::list_descendants(&rules.children).into_iter().filter(|cursor| {
        cursor.text == "crate" && cursor.is_unqualified_identifier() && cursor.precedes_token("::")
    })
}

/// A plain `crate::` in a macro is unhygienic: it resolves to the crate that invokes the macro. A
/// bundle has only one crate, so the path is rewritten to lead to that caller.
#[derive(PartialEq)]
pub enum CallingCrate {
    DefiningLibrary,
    /// The module of another library, or `None` for the solution.
    Other(Option<String>),
    Ambiguous,
}

pub struct ExportedMacro {
    pub module: String,
    pub name: String,
    /// Whether no other macro has this name, so that an unqualified invocation must mean this one.
    has_unique_name: bool,
    pub calling_crate: CallingCrate,
}

impl ExportedMacro {
    /// Returns its name at the root of the bundle.
    pub fn get_mangled_name(&self) -> String {
        format!("{}_{}", self.module, self.name)
    }

    /// Whether the library keeps a copy under the old name for its own unqualified invocations.
    /// Textual scoping then resolves a colliding name as before, and `crate::` means the library.
    pub fn needs_private_copy(&self) -> bool {
        !self.has_unique_name || self.calling_crate != CallingCrate::DefiningLibrary
    }

    pub fn has_std_name(&self) -> bool {
        is_std_macro(&self.name)
    }
}

fn is_std_macro(name: &str) -> bool {
    STD_MACROS.split_whitespace().any(|std_name| std_name == name)
}

pub struct ExportTable(pub Vec<ExportedMacro>);

impl ExportTable {
    pub fn from_units(units: &[LinkUnit]) -> Result<Self> {
        let token_trees = units
            .iter()
            .map(|unit| TokenTree::from_source(unit.source))
            .collect::<Result<Vec<_>>>()?;
        let summaries: Vec<_> = units
            .iter()
            .zip(&token_trees)
            .map(|(unit, tokens)| MacroSummary::new(unit, tokens))
            .collect();
        let mut exports = Vec::new();
        for summary in &summaries {
            let Some(module) = summary.module else { continue };
            let others: Vec<_> =
                summaries.iter().filter(|other| other.module != summary.module).collect();
            for &(name, rules) in &summary.exported_macros {
                let has_unique_name = !is_std_macro(name)
                    && !summaries.iter().any(|summary| summary.local_names.contains(name))
                    && !others.iter().any(|other| other.exports_macro(name));
                let calling_crate = summary.find_calling_crate(name, rules, &others);
                let (module, name) = (module.to_owned(), name.to_owned());
                exports.push(ExportedMacro { module, name, has_unique_name, calling_crate });
            }
        }
        Ok(Self(exports))
    }

    pub fn find_macro(&self, module: &str, name: &str) -> Option<&ExportedMacro> {
        self.0.iter().find(|export| export.name == name && export.module == module)
    }
}

/// The macros that one crate defines, and the names that it mentions.
struct MacroSummary<'t, 'a> {
    module: Option<&'t str>,
    /// The name and the rules of each exported macro.
    exported_macros: Vec<(&'a str, &'t Token<'a>)>,
    /// The names of the private macros, and the aliases of imports.
    local_names: HashSet<&'a str>,
    /// The identifiers outside the exported macros.
    identifiers: Vec<Cursor<'t, 'a>>,
}

impl<'t, 'a> MacroSummary<'t, 'a> {
    fn new(unit: &LinkUnit<'t>, tokens: &'t TokenTree<'a>) -> Self {
        let mut summary = Self {
            module: unit.module,
            exported_macros: Vec::new(),
            local_names: HashSet::new(),
            identifiers: Vec::new(),
        };
        let mut exported_macro_end = 0;
        for cursor in tokens.list_cursors().into_iter().filter(|cursor| cursor.is_identifier()) {
            match cursor.match_macro_definition() {
                Some((name, rules)) if find_export_attribute(cursor).is_some() => {
                    summary.exported_macros.push((name.text, rules));
                    exported_macro_end = rules.get_end();
                }
                Some((name, _)) => _ = summary.local_names.insert(name.text),
                None if cursor.follows_token("as") => _ = summary.local_names.insert(cursor.text),
                None => {}
            }
            if cursor.start >= exported_macro_end {
                summary.identifiers.push(cursor);
            }
        }
        summary
    }

    fn exports_macro(&self, name: &str) -> bool {
        self.exported_macros.iter().any(|&(exported_name, _)| exported_name == name)
    }

    fn find_calling_crate(&self, name: &'a str, rules: &Token, others: &[&Self]) -> CallingCrate {
        if find_plain_crate_paths(rules).next().is_none() {
            return CallingCrate::DefiningLibrary;
        }
        let names = self.list_transitive_invokers(name);
        let is_invoker = |identifier: &Cursor| names.contains(&identifier.text);
        let callers: Vec<_> =
            others.iter().filter(|other| other.identifiers.iter().any(is_invoker)).collect();
        // The library's unqualified invocations resolve to a private copy of the macro.
        let is_path =
            |identifier: &Cursor| identifier.follows_token("::") || !identifier.precedes_token("!");
        let is_invoked_here =
            self.identifiers.iter().any(|identifier| is_invoker(identifier) && is_path(identifier));
        match callers[..] {
            [] => CallingCrate::DefiningLibrary,
            [caller] if !is_invoked_here => CallingCrate::Other(caller.module.map(str::to_owned)),
            _ => CallingCrate::Ambiguous,
        }
    }

    /// Returns `name`, and the exported macros that invoke it directly or through each other.
    fn list_transitive_invokers(&self, name: &'a str) -> Vec<&'a str> {
        let mut names = vec![name];
        while let Some(&(invoker, _)) = self.exported_macros.iter().find(|(invoker, rules)| {
            !names.contains(invoker)
                && Cursor::list_descendants(&rules.children)
                    .iter()
                    .any(|token| names.contains(&token.text))
        }) {
            names.push(invoker);
        }
        names
    }
}
