//! A bundle ends in a checksum, which shows whether it has been edited.

/// Users' files contain this trailer, so it must not change.
const TRAILER_PREFIX: &str = "// cargo judge bundle: ";

pub fn append_checksum(text: &str) -> String {
    format!("{text}{TRAILER_PREFIX}{:08x}\n", crc32fast::hash(text.as_bytes()))
}

/// Whether `text` is a bundle that nobody has edited, apart from its line terminators.
pub fn is_unedited_bundle(text: &str) -> bool {
    let text = text.replace("\r\n", "\n");
    text.rsplit_once(TRAILER_PREFIX)
        .is_some_and(|(body, _)| append_checksum(body).trim_end() == text.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `cbf43926` is the published CRC-32 check value of `123456789`.
    const STORED_BUNDLE: &str = "123456789// cargo judge bundle: cbf43926\r\n";

    #[test]
    fn recognizes_stored_trailer_format() {
        assert!(is_unedited_bundle(STORED_BUNDLE));
    }

    #[test]
    fn detects_edits_before_and_after_trailer() {
        assert!(!is_unedited_bundle(&STORED_BUNDLE.replace("123", "124")));
        assert!(!is_unedited_bundle(&format!("{STORED_BUNDLE}fn more() {{}}")));
    }
}
