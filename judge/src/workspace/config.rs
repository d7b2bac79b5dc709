//! A problem's `[package.metadata.judge]` table.

use anyhow::{Result, ensure};
use serde::Deserialize;
use std::path::Path;

/// Unknown keys are rejected, because a misspelt key would silently disable its setting.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct ProblemConfig {
    #[serde(default)]
    pub url: String,
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
    pub source_limit_bytes: Option<usize>,
    pub tolerance: Option<f64>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

/// Whether `name` has no directory component on any platform.
pub fn is_bare_file_name(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|last| last == name) && !name.contains(['\\', ':'])
}

impl ProblemConfig {
    pub fn parse_table(table: &serde_json::Value) -> Result<Self> {
        let config = Self::deserialize(table)?;
        if let Some(tolerance) = config.tolerance {
            ensure!(
                (0.0..1.0).contains(&tolerance),
                "`tolerance` must be at least 0 and below 1, got {tolerance}"
            );
        }
        for (key, command) in [("checker", &config.checker), ("interactor", &config.interactor)] {
            let Some(command) = command else { continue };
            ensure!(!command.trim().is_empty(), "`{key}` must not be empty");
            ensure!(config.tolerance.is_none(), "`tolerance` has no effect together with `{key}`");
        }
        for (key, name) in
            [("input-file", &config.input_file), ("output-file", &config.output_file)]
        {
            let Some(name) = name else { continue };
            ensure!(
                is_bare_file_name(name),
                "`{key}` must be a file name without a directory, got {name:?}"
            );
            ensure!(
                config.interactor.is_none(),
                "`{key}` cannot be combined with `interactor`, which uses stdin and stdout"
            );
        }
        Ok(config)
    }

    /// Whether the checker or the interactor is Rust source, which needs the problem's dependencies.
    pub fn has_rust_checker(&self) -> bool {
        self.checker.iter().chain(&self.interactor).any(|command| command.ends_with(".rs"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    fn get_error_message(mut table: Value) -> String {
        table["time-limit-ms"] = 1000.into();
        table["memory-limit-mb"] = 256.into();
        ProblemConfig::parse_table(&table).err().expect("the table is invalid").to_string()
    }

    #[test]
    fn rejects_unknown_key() {
        assert!(get_error_message(json!({"memory-mb": 1})).contains("`memory-mb`"));
    }

    #[test]
    fn rejects_negative_tolerance() {
        assert!(get_error_message(json!({"tolerance": -0.5})).ends_with("got -0.5"));
    }

    #[test]
    fn rejects_tolerance_of_one_or_more() {
        assert!(get_error_message(json!({"tolerance": 1})).ends_with("below 1, got 1"));
        assert!(get_error_message(json!({"tolerance": 1e6})).ends_with("below 1, got 1000000"));
    }

    #[test]
    fn rejects_tolerance_with_checker_or_interactor() {
        for key in ["checker", "interactor"] {
            let message = get_error_message(json!({"tolerance": 0, key: "true"}));
            assert_eq!(message, format!("`tolerance` has no effect together with `{key}`"));
        }
    }

    #[test]
    fn rejects_empty_checker() {
        assert_eq!(get_error_message(json!({"checker": " "})), "`checker` must not be empty");
    }

    #[test]
    fn rejects_file_name_with_directory() {
        for name in ["../a.out", "a/b", "a\\b", "c:a", ".."] {
            assert!(
                get_error_message(json!({"output-file": name})).contains("without a directory")
            );
        }
    }

    #[test]
    fn rejects_interactor_with_file_io() {
        for key in ["input-file", "output-file"] {
            let message = get_error_message(json!({"interactor": "true", key: "a.txt"}));
            assert!(message.starts_with(&format!("`{key}` cannot be combined with `interactor`")));
        }
    }
}
