//! Turns a crate into one source text that needs nothing from Cargo: its modules and included
//! files are inlined, its features are evaluated, and its tests are removed.

mod cfg;
mod cfg_select;
mod includes;
mod modules;
pub mod strip_docs;
#[cfg(test)]
mod tests;
mod unused_imports;

pub use unused_imports::remove_unused_extern_imports;

use crate::crate_graph::Crate;
use crate::error::Result;
use crate::syntax::{Edits, TokenTree};
use cfg::CfgSet;
use std::fs;
use std::path::Path;

pub fn expand_crate(krate: &Crate) -> Result<String> {
    let features = krate.features.iter().map(|name| format!("feature=\"{name}\""));
    let script_cfgs = krate.build_scripts.iter().flat_map(|script| script.cfgs.clone());
    let cfg_set = CfgSet(features.chain(script_cfgs).collect());
    expand_file(&krate.root_path, &krate.root_path.with_file_name(""), &cfg_set)
}

/// `module_directory` contains the files of the modules that the file at `path` declares.
fn expand_file(path: &Path, module_directory: &Path, cfg_set: &CfgSet) -> Result<String> {
    let expand_source = || -> Result<String> {
        // rustc normalizes a file in the same way before lexing, so no string literal changes.
        let source = fs::read_to_string(path)?.trim_prefix('\u{feff}').replace("\r\n", "\n");
        let source = cfg_select::simplify_cfg_selects(source, cfg_set)?;
        let tokens = TokenTree::from_source(&source)?;
        let file_directory = path.with_file_name("");
        let mut edits = Edits::default();
        if !includes::is_expression(&source) {
            modules::inline_modules(
                &tokens,
                &file_directory,
                module_directory,
                cfg_set,
                &mut edits,
            )?;
        }
        for cursor in tokens.list_cursors() {
            cfg_set.simplify_predicate_at(cursor, &mut edits);
            includes::inline_include_at(cursor, &file_directory, cfg_set, &mut edits)?;
        }
        Ok(edits.apply_to(&source))
    };
    expand_source().map_err(|error| error.with_path(path))
}
