//! Produces the final text of a bundle.

mod checksum;
mod header;
mod minify;

pub use checksum::is_unedited_bundle;

use crate::config::TargetConfig;
use crate::crate_graph::CrateGraph;
use crate::error::Result;
use crate::expand::strip_docs::{DocRetention, strip_docs};
use crate::graph::Resolution;
use crate::syntax::{Edits, ItemKind, ItemTree, trivia};
use std::collections::BTreeSet;

pub struct EmittedBundle {
    pub source: String,
    pub is_minified: bool,
}

/// Adds the headers and the checksum to `source`. The libraries are minified only if the bundle
/// would otherwise exceed the source limit. Each library allows `allowed_lints`.
pub fn emit_bundle(
    source: &str,
    allowed_lints: &BTreeSet<String>,
    resolution: &Resolution,
    graph: &CrateGraph,
    config: &TargetConfig,
) -> Result<EmittedBundle> {
    let items = ItemTree::from_source(source)?;
    let lint_list =
        allowed_lints.iter().fold("warnings".to_owned(), |list, lint| list + ", " + lint);
    let emit_with = |is_minified| -> Result<EmittedBundle> {
        let mut edits = Edits::default();
        for item in
            items.iter_items().filter(|item| item.parent.is_none() && item.kind == ItemKind::Module)
        {
            let Some(library) = resolution.find_library(&item.name) else { continue };
            // Its first attribute is `#[allow(warnings)]`.
            let module = &source[item.range.clone()].replacen("warnings", &lint_list, 1);
            let module = if is_minified {
                minify::minify_source(&strip_docs(module, DocRetention::Nothing)?)?
            } else {
                trivia::normalize_blank_lines(module)?
            };
            edits.replace_range(
                item.range.clone(),
                header::format_library_header(library, graph) + &module,
            );
        }
        let text = format!(
            "{}{}\n",
            header::format_comment(&config.title),
            edits.apply_to(source).trim_end()
        );
        Ok(EmittedBundle { source: checksum::append_checksum(&text), is_minified })
    };
    let bundle = emit_with(false)?;
    let exceeds_limit = config.source_limit_bytes.is_some_and(|limit| bundle.source.len() > limit);
    if exceeds_limit { emit_with(true) } else { Ok(bundle) }
}
