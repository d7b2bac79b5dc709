//! The attribution of a bundled crate from outside the workspace.

use crate::crate_graph::Crate;
use crate::error::Result;
use std::fs;
use std::ops::Range;

/// The size of a license that must be reproduced, such as MIT. A shorter file only refers to other
/// files, and a longer license, such as Apache-2.0, requires the notices and a link.
const REPRODUCED_LICENSE_BYTES: Range<usize> = 500..3000;

/// Returns the crate's name, version and license, and the notices that the license requires.
pub fn format_attribution(krate: &Crate, source: &str) -> Result<String> {
    let license = krate.license.as_deref().unwrap_or("licence not stated");
    let mut attribution = format!("{} {}, {license}\n", krate.package_name, krate.version);

    let license_texts = read_files_with_prefix(krate, "LICEN")?;
    match license_texts.iter().filter(|text| REPRODUCED_LICENSE_BYTES.contains(&text.len())).min() {
        Some(text) => attribution += text,
        None => {
            if krate.license.is_some() {
                let spdx_id =
                    license.split([' ', '/']).next().unwrap_or_default().trim_matches('(');
                attribution += &format!("https://spdx.org/licenses/{spdx_id}\n");
            }
            attribution += &extract_header_comment(source);
        }
    }
    attribution += &read_files_with_prefix(krate, "NOTICE")?.concat();
    attribution += "\nChanged: made a module, and reduced to the used items.";
    Ok(attribution)
}

/// Reads the files beside the manifest whose uppercase names start with `prefix`.
fn read_files_with_prefix(krate: &Crate, prefix: &str) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(krate.manifest_path.with_file_name(""))? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().to_uppercase().starts_with(prefix) {
            texts.extend(fs::read_to_string(entry.path()));
        }
    }
    Ok(texts)
}

/// Returns the ordinary comment at the top of `source`, which is where copyright notices are.
fn extract_header_comment(source: &str) -> String {
    let comments = source.lines().map_while(|line| line.strip_prefix("//"));
    comments
        .take_while(|line| !line.starts_with(['!', '/']))
        .flat_map(|line| [line, "\n"])
        .collect()
}
