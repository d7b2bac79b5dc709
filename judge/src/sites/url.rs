//! The part of URL parsing that the judge needs. It accepts any text.

/// Splits `url` into its lowercase host, and its path with the query and the fragment.
pub fn split_url(url: &str) -> (String, &str) {
    let url = url.trim();
    let without_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
    let authority_length = without_scheme.find(['/', '?', '#']).unwrap_or(without_scheme.len());
    let (authority, path) = without_scheme.split_at(authority_length);
    let host_and_port = authority.rsplit('@').next().unwrap_or_default();
    (host_and_port.split(':').next().unwrap_or_default().to_lowercase(), path)
}
