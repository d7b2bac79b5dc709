//! The JSON body that Competitive Companion sends for one problem.

use crate::console::sanitize_line;
use crate::process::FileIo;
use crate::scaffold::{ProblemSpec, Sample};
use crate::sites::split_url;
use crate::workspace::is_bare_file_name;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CompanionPayload {
    name: String,
    url: String,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
    /// The judge's name, and after ` - ` that of the contest.
    group: Option<String>,
    batch: Option<Batch>,
}

/// The problems of one click.
#[derive(Deserialize)]
struct Batch {
    id: String,
    size: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: StreamType,
    file_name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum StreamType {
    Stdin,
    Stdout,
    File,
    /// For example `regex`, for a downloaded input file whose name varies.
    #[serde(other)]
    Other,
}

impl CompanionPayload {
    pub fn to_spec(&self) -> ProblemSpec {
        let FileIo { input_name, output_name } = self.get_file_io().unwrap_or_default();
        ProblemSpec {
            title: sanitize_line(&self.name),
            url: sanitize_line(&self.url),
            time_limit_ms: self.convert_limit(self.time_limit),
            memory_limit_mb: self.convert_limit(self.memory_limit),
            input_file: input_name,
            output_file: output_name,
            samples: self.tests.clone(),
        }
    }

    /// Returns the id that the problems of a contest share, or `None` for a single problem.
    pub fn get_contest_batch_id(&self) -> Option<&str> {
        self.batch.as_ref().filter(|batch| batch.size > 1).map(|batch| batch.id.as_str())
    }

    pub fn get_contest_title(&self) -> &str {
        let group = self.group.as_deref().unwrap_or_default();
        group.split_once(" - ").map_or_default(|(_, contest)| contest)
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    /// Returns Rust's limit. For Nowcoder's contests, the payload has that of other languages,
    /// which is twice as large.
    fn convert_limit(&self, limit: Option<f64>) -> Option<i64> {
        let (host, path) = split_url(&self.url);
        let is_doubled = host == "ac.nowcoder.com" && path.starts_with("/acm/");
        let limit = if is_doubled { limit? / 2.0 } else { limit? };
        (limit > 0.0).then(|| limit.ceil() as i64)
    }

    /// Returns `None` if the problem uses a kind of file I/O that the judge does not support.
    pub fn get_file_io(&self) -> Option<FileIo> {
        let get_file_name = |stream: &Option<Stream>| match stream {
            None | Some(Stream { r#type: StreamType::Stdin | StreamType::Stdout, .. }) => {
                Some(None)
            }
            Some(Stream { r#type: StreamType::File, file_name: Some(name) }) => {
                let name = sanitize_line(name);
                (is_bare_file_name(&name) && !self.is_interactive()).then_some(Some(name))
            }
            Some(_) => None,
        };
        let (input_name, output_name) = (get_file_name(&self.input)?, get_file_name(&self.output)?);
        Some(FileIo { input_name, output_name })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    fn parse_payload(url: &str, input: Value) -> CompanionPayload {
        let body = json!({
            "name": "A", "url": url, "timeLimit": 2500, "memoryLimit": 64, "tests": [], "input": input,
        });
        serde_json::from_value(body).unwrap()
    }

    #[test]
    fn halves_limits_of_nowcoder_contests_only() {
        let get_limits = |url| {
            let spec = parse_payload(url, Value::Null).to_spec();
            (spec.time_limit_ms, spec.memory_limit_mb)
        };
        assert_eq!(get_limits("https://ac.nowcoder.com/acm/contest/13/A"), (Some(1250), Some(32)));
        assert_eq!(get_limits("https://ac.nowcoder.com/pat/12/problem/B"), (Some(2500), Some(64)));
    }

    #[test]
    fn supports_only_bare_file_names() {
        let get_input_name = |input| Some(parse_payload("", input).get_file_io()?.input_name);
        let expected = Some(Some("a.in".to_owned()));
        assert_eq!(get_input_name(json!({"type": "file", "fileName": "a.in"})), expected);
        assert_eq!(get_input_name(json!({"type": "file", "fileName": "../a.in"})), None);
        assert_eq!(get_input_name(json!({"type": "regex", "pattern": ".*"})), None);
    }
}
