//! Derives a package name and a contest directory from a problem's URL and title.

use crate::sites::split_url;

/// The path segments and query keys that do not identify a problem.
const STOP_WORDS: &str = "contest contests description lang locale practice problem problems \
    problemset show statement task tasks view";
/// In a URL, one of these precedes the id of a contest.
const CONTEST_KEYS: [&str; 8] =
    ["cid", "contest", "contestid", "contests", "gym", "olympiads", "problem-sets", "space"];
/// The domain labels that do not identify an online judge.
const GENERIC_DOMAIN_LABELS: [&str; 6] = ["ac", "co", "com", "edu", "net", "org"];
/// A shorter identifier, such as `a` or `c1`, is unique only within its contest.
const MIN_GLOBAL_ID_LENGTH: usize = 4;
const MAX_IDENTIFIER_LENGTH: usize = 20;
const MAX_COLLISION_SUFFIX: usize = 999;

/// The parts of a URL that identify a problem, in lowercase.
#[derive(PartialEq)]
pub struct ProblemUrl {
    host: String,
    path_segments: Vec<String>,
    query_values: Vec<String>,
}

/// Converts `text` to lowercase ASCII, with one `_` for each run of other characters.
fn slugify_text(text: &str) -> String {
    let tokens = text.split(|character: char| !character.is_ascii_alphanumeric());
    tokens.filter(|token| !token.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}

fn contains_digit(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}

fn is_significant(token: &str) -> bool {
    !token.is_empty()
        && !STOP_WORDS.split_whitespace().any(|stop_word| stop_word.eq_ignore_ascii_case(token))
}

/// Whether `identifier` is a valid package name that is unique on its judge, as `p1141` is.
fn is_global_id(identifier: &str) -> bool {
    identifier.starts_with(char::is_alphabetic)
        && contains_digit(identifier)
        && (MIN_GLOBAL_ID_LENGTH..=MAX_IDENTIFIER_LENGTH).contains(&identifier.len())
}

/// Truncates each of `identifiers`, and joins them into one slug.
fn join_identifiers(identifiers: impl IntoIterator<Item = String>) -> String {
    let truncate = |identifier: String| identifier.chars().take(MAX_IDENTIFIER_LENGTH).collect();
    slugify_text(&identifiers.into_iter().map(truncate).collect::<Vec<String>>().join("_"))
}

/// Parses the index of a problem within its contest, from a title such as `C1. Name` or `A - Name`.
pub fn parse_problem_index(title: &str) -> Option<String> {
    let title = title.trim_prefix("Problem ");
    let splits = [". ", " - ", ": "].iter().filter_map(|separator| title.split_once(separator));
    let (index, _) = splits.min()?;
    matches!(index.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'0'..=b'9'])
        .then(|| index.to_lowercase())
}

/// Returns the id that follows a key such as `contest` in the path or the query of `url`.
fn parse_contest_id(url: &str) -> Option<String> {
    let tokens: Vec<_> = split_url(url).1.split(['/', '?', '&', '=', '#']).collect();
    let is_key = |token: &str| CONTEST_KEYS.iter().any(|key| key.eq_ignore_ascii_case(token));
    let is_id = |token: &str| is_significant(token) && !token.contains(['%', '.']);
    let pair = tokens.array_windows().find(|[key, id]| is_key(key) && is_id(id));
    pair.map(|[_, id]| slugify_text(id))
}

/// Returns a directory name such as `abc308` or `codeforces_1900`, if `url` names its contest.
pub fn derive_contest_name(url: &str) -> Option<String> {
    let id = parse_contest_id(url)?;
    if is_global_id(&id) {
        return Some(id);
    }
    Some(join_identifiers([ProblemUrl::parse_url(url).get_site_name(), id]))
}

/// Returns a directory name from the judge of `url` and `contest_title`.
pub fn derive_fallback_contest_name(url: &str, contest_title: &str) -> String {
    join_identifiers([ProblemUrl::parse_url(url).get_site_name(), slugify_text(contest_title)])
}

impl ProblemUrl {
    pub fn parse_url(url: &str) -> Self {
        let (host, rest) = split_url(url);
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        // VJudge continues the path in the fragment. Elsewhere, a fragment is an anchor.
        let fragment_path = if fragment.contains('/') { fragment } else { "" };
        let segments = path.split('/').chain(fragment_path.split('/'));
        let parameters = query.split('&').filter_map(|parameter| parameter.split_once('='));
        Self {
            host: host.trim_prefix("www.").to_owned(),
            path_segments: segments
                .filter(|segment| !segment.ends_with(".php"))
                .map(|segment| segment.trim_suffix(".html"))
                .filter(|segment| is_significant(segment))
                .map(str::to_lowercase)
                .collect(),
            query_values: parameters
                .filter(|(key, _)| is_significant(key))
                .map(|(_, value)| value.to_lowercase())
                .collect(),
        }
    }

    /// Returns the identifiers in the URL, the most specific one last.
    fn list_identifiers(&self) -> Vec<String> {
        let is_id_in_path = self.query_values.is_empty()
            || self.path_segments.last().is_some_and(|segment| contains_digit(segment));
        let identifiers = if is_id_in_path { &self.path_segments } else { &self.query_values };
        let unescaped = identifiers.iter().filter(|identifier| !identifier.contains('%'));
        unescaped.map(|identifier| slugify_text(identifier)).collect()
    }

    /// Returns the index in `title` if the URL ends in a number, which may be that of the contest.
    pub fn get_missing_index(&self, title: &str) -> Option<String> {
        let is_numeric = self.list_identifiers().last()?.bytes().all(|byte| byte.is_ascii_digit());
        parse_problem_index(title).filter(|_| is_numeric)
    }

    /// Returns candidate package names, the preferred one first.
    pub fn generate_package_names(&self, title: &str) -> impl Iterator<Item = String> {
        let base_name = self.get_base_name(title);
        let index_suffix = parse_problem_index(title)
            .map(|index| format!("_{index}"))
            .filter(|suffix| !base_name.ends_with(suffix));
        let numeric_suffixes = (2..=MAX_COLLISION_SUFFIX).map(|counter| format!("_{counter}"));
        let suffixes = [String::new()].into_iter().chain(index_suffix).chain(numeric_suffixes);
        suffixes.map(move |suffix| format!("{base_name}{suffix}"))
    }

    /// Returns a global id such as `arc070_d`, or else a name such as `codeforces_234_a`.
    fn get_base_name(&self, title: &str) -> String {
        let mut identifiers = self.list_identifiers();
        identifiers.extend(self.get_missing_index(title));
        let problem_id = identifiers.pop().unwrap_or_else(|| slugify_text(title));
        if is_global_id(&problem_id) {
            return problem_id;
        }
        let contest_id = identifiers
            .pop()
            .filter(|id| problem_id.len() < MIN_GLOBAL_ID_LENGTH && contains_digit(id));
        join_identifiers([self.get_site_name()].into_iter().chain(contest_id).chain([problem_id]))
    }

    fn get_site_name(&self) -> String {
        let mut labels = self.host.rsplit('.').skip(1);
        let name = labels.find(|label| !GENERIC_DOMAIN_LABELS.contains(label)).map(slugify_text);
        name.filter(|name| name.starts_with(char::is_alphabetic)).unwrap_or("problem".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list_names(title: &str, url: &str) -> Vec<String> {
        ProblemUrl::parse_url(url).generate_package_names(title).take(3).collect()
    }

    #[test]
    fn derives_package_name_from_url_and_title() {
        for (title, url, expected) in [
            ("P1141 01迷宫", "https://www.luogu.com.cn/problem/P1141?contestId=7", "p1141"),
            ("F", "https://atcoder.jp/contests/arc070/tasks/arc070_d", "arc070_d"),
            (
                "A. X",
                "https://codeforces.com/problemset/problem/234/A?locale=en",
                "codeforces_234_a",
            ),
            ("C1. Easy", "https://codeforces.com/contest/7/problems", "codeforces_7_c1"),
            ("Name", "https://cses.fi/problemset/task/1094", "cses_1094"),
            ("迷宫", "http://poj.org/problem?id=3984", "poj_3984"),
            ("迷宫", "https://ac.nowcoder.com/pat/12/problem/B", "nowcoder_12_b"),
            ("A - Name", "https://vjudge.net/contest/48#problem/A", "vjudge_48_a"),
            ("Hello", "https://open.kattis.com/problems/hello", "kattis_hello"),
            ("A", "https://onlinejudge.u-aizu.ac.jp/problems/1160", "u_aizu_1160"),
            ("A", "https://yukicoder.me/problems/no/1", "yukicoder_1"),
            ("一", "https://example.com/", "example"),
            ("", "../../\"code", "problem_code"),
        ] {
            assert_eq!(list_names(title, url)[0], expected);
        }
    }

    #[test]
    fn derives_contest_name_from_url() {
        for (url, expected) in [
            ("https://atcoder.jp/contests/abc308/tasks/abc308_a", Some("abc308")),
            ("https://codeforces.com/contest/1900/problem/A", Some("codeforces_1900")),
            ("https://codeforces.com/gym/100524/problem/A", Some("codeforces_100524")),
            ("https://www.luogu.com.cn/problem/P1141?contestId=7", Some("luogu_7")),
            ("https://vjudge.net/contest/48#problem/A", Some("vjudge_48")),
            ("https://acm.hdu.edu.cn/contests/show.php?pid=1001&cid=26", Some("hdu_26")),
            ("https://cses.fi/problemset/task/1094", None),
        ] {
            assert_eq!(derive_contest_name(url).as_deref(), expected);
        }
    }

    #[test]
    fn resolves_name_collisions_with_index_then_counter() {
        assert_eq!(list_names("B. X", "https://example.com/p100"), ["p100", "p100_b", "p100_2"]);
    }
}
