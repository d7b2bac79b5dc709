//! The online judges: what each compiles, and which one a URL belongs to.

mod edition;
mod table;
mod url;

pub use edition::select_new_problem_edition;
pub use url::split_url;

use cargo_metadata::Edition;

/// An online judge.
pub struct Site {
    pub name: &'static str,
    /// Each domain also matches its subdomains.
    domains: &'static [&'static str],
    pub supports_rust: bool,
    /// The N of its rustc 1.N, if that is known.
    pub rustc_minor: Option<u64>,
    /// The supported editions, in ascending order.
    editions: &'static [Edition],
    /// The name that it passes to rustc with `--cfg`.
    pub cfg: Option<&'static str>,
    /// The environment variables that it sets for the compiler and the solution.
    pub environment: &'static [(&'static str, &'static str)],
    pub source_limit_bytes: Option<usize>,
    /// One line per preinstalled crate, with its name, its version and its features.
    pub preinstalled_crates: &'static str,
}

impl Site {
    /// Returns the judge that hosts `url`, or a permissive default if the host is not listed.
    pub fn from_url(url: &str) -> &'static Self {
        let (host, _) = split_url(url);
        let matches_host = |domain: &&str| host == *domain || host.ends_with(&format!(".{domain}"));
        let mut sites = table::SITES.iter();
        sites.find(|site| site.domains.iter().any(matches_host)).unwrap_or(&table::UNKNOWN_SITE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_host_by_domain_suffix() {
        for (url, expected_name) in [
            ("https://www.luogu.com.cn/problem/P1", "Luogu"),
            (" HTTP://M1.Codeforces.com:443?x", "Codeforces"),
            ("cses.fi/problemset", "CSES"),
            ("https://zoj.pintia.cn/problem-sets/1", "ZOJ"),
            ("https://pintia.cn/problem-sets/1", "PTA"),
            ("https://contest.ucup.ac/contest/1", "QOJ"),
            ("https://old.yosupo.jp/problem/aplusb", "Library Checker"),
            ("https://notcses.fi/", "an unlisted judge"),
            ("https://cses.fi@example.com/cses.fi", "an unlisted judge"),
        ] {
            assert_eq!(Site::from_url(url).name, expected_name, "{url}");
        }
    }
}
