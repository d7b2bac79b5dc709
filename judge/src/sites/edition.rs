//! Selects a Rust edition that an online judge supports.

use super::Site;
use bundler::EditionPolicy;
use cargo_metadata::Edition::{self, E2021};

/// Returns the edition of a new problem at `url`. `requested` is the edition of the template.
pub fn select_new_problem_edition(url: &str, requested: Option<Edition>) -> Edition {
    let site = Site::from_url(url);
    let edition = site.select_edition(requested.unwrap_or(site.get_latest_edition()));
    // Nearly all judges compile edition 2021, and many have nothing newer.
    let is_compiler_unknown = site.supports_rust && site.rustc_minor.is_none();
    if is_compiler_unknown && !url.trim().is_empty() { edition.min(E2021) } else { edition }
}

impl Site {
    fn get_latest_edition(&self) -> Edition {
        self.editions[self.editions.len() - 1]
    }

    /// Returns `requested` if this judge supports it, and otherwise its latest edition.
    fn select_edition(&self, requested: Edition) -> Edition {
        if self.editions.contains(&requested) { requested } else { self.get_latest_edition() }
    }

    /// Returns the editions that apply to the bundle of a problem in `problem_edition`.
    pub fn get_edition_policy(&self, problem_edition: Edition) -> EditionPolicy {
        EditionPolicy {
            judge_name: self.name,
            bundle_edition: self.select_edition(problem_edition),
            latest_edition: self.get_latest_edition(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cargo_metadata::Edition::{E2018, E2024};

    #[test]
    fn selects_supported_edition_for_new_problem() {
        for (url, requested, expected) in [
            ("", Some(E2024), E2024),
            ("https://example.com/1", Some(E2024), E2021),
            ("https://example.com/1", Some(E2018), E2018),
            ("https://www.luogu.com.cn/problem/P1", Some(E2018), E2024),
            ("https://cses.fi/problemset/task/1", Some(E2024), E2021),
            ("https://cses.fi/problemset/task/1", Some(E2018), E2018),
            ("https://ac.nowcoder.com/pat/12/problem/B", None, E2018),
            ("https://onlinejudge.u-aizu.ac.jp/problems/1160", Some(E2024), E2018),
            ("http://poj.org/problem?id=3984", Some(E2024), E2024),
        ] {
            assert_eq!(select_new_problem_edition(url, requested), expected, "{url}");
        }
    }
}
