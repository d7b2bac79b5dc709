//! The first or the last lines of a file, for a report.

use anyhow::Result;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

const MAX_EXCERPT_BYTES: u64 = 1500;
const MAX_EXCERPT_LINES: usize = 15;

pub fn read_head(path: &Path) -> Result<String> {
    let mut lines = read_lines_at(path, 0)?;
    if path.metadata()?.len() > MAX_EXCERPT_BYTES || lines.len() > MAX_EXCERPT_LINES {
        lines.truncate(MAX_EXCERPT_LINES);
        lines.push("…".to_owned());
    }
    Ok(lines.join("\n"))
}

pub fn read_tail(path: &Path) -> Result<String> {
    let offset = path.metadata()?.len().saturating_sub(MAX_EXCERPT_BYTES);
    let mut lines = read_lines_at(path, offset)?;
    if offset > 0 || lines.len() > MAX_EXCERPT_LINES {
        lines.splice(..lines.len().saturating_sub(MAX_EXCERPT_LINES), ["…".to_owned()]);
    }
    Ok(lines.join("\n"))
}

/// Whether the head of the file contains more than white space.
pub fn has_content(path: &Path) -> Result<bool> {
    Ok(!read_head(path)?.trim().is_empty())
}

fn read_lines_at(path: &Path, offset: u64) -> Result<Vec<String>> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(offset))?;
    let mut bytes = Vec::new();
    file.take(MAX_EXCERPT_BYTES).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.trim_matches(['\r', '\n']).lines().map(String::from).collect())
}
