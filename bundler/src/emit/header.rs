//! The comments that say where each part of a bundle comes from.

use crate::crate_graph::CrateGraph;
use crate::graph::{Library, Origin};

pub fn format_library_header(library: &Library, graph: &CrateGraph) -> String {
    let name = &graph[library.crate_id].package_name;
    match &library.origin {
        Origin::Shim(_) => format_comment(&format!("A shim for the crate {name}, on std alone.")),
        Origin::Workspace => format_comment(&format!("From the library {name}, in my workspace.")),
        Origin::External { attribution } => format_comment(attribution),
    }
}

/// Turns each nonblank line of `text` into a line comment.
pub fn format_comment(text: &str) -> String {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    lines.flat_map(|line| ["// ", line, "\n"]).collect()
}
