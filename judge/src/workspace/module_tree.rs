//! Finds the source files of a crate without compiling it.
//!
//! The search is conservative: it ignores `cfg`, looks inside macro invocations, and takes any
//! string literal that ends in `.rs` as a `#[path]` or an `include!`.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Whether the canonical `path` may be a source file of the crate whose root file is `crate_root`.
pub fn may_contain_file(crate_root: &Path, path: &Path) -> bool {
    let mut tree = ModuleTree::default();
    tree.visit_file(crate_root, &crate_root.with_file_name(""));
    tree.has_lexer_error || tree.files.contains(path)
}

#[derive(Default)]
struct ModuleTree {
    files: HashSet<PathBuf>,
    /// The modules of a file that is being edited are unknown.
    has_lexer_error: bool,
}

impl ModuleTree {
    /// `module_directory` contains the files of the modules that `file` declares.
    fn visit_file(&mut self, file: &Path, module_directory: &Path) {
        if !file.canonicalize().is_ok_and(|canonical| self.files.insert(canonical)) {
            return;
        }
        match fs::read_to_string(file).ok().and_then(|source| source.parse().ok()) {
            Some(tokens) => self.visit_tokens(tokens, &file.with_file_name(""), module_directory),
            None => self.has_lexer_error = true,
        }
    }

    fn visit_tokens(
        &mut self,
        tokens: TokenStream,
        file_directory: &Path,
        module_directory: &Path,
    ) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let submodule_directory = match &tokens[..index] {
                [.., TokenTree::Ident(keyword), TokenTree::Ident(name)] if keyword == "mod" => {
                    Some(module_directory.join(name.to_string().trim_prefix("r#")))
                }
                _ => None,
            };
            match (token, submodule_directory) {
                (TokenTree::Group(group), directory) => {
                    let directory = directory.as_deref().unwrap_or(module_directory);
                    self.visit_tokens(group.stream(), file_directory, directory);
                }
                (_, Some(directory)) => {
                    self.visit_file(&directory.with_extension("rs"), &directory);
                    self.visit_file(&directory.join("mod.rs"), &directory);
                }
                (TokenTree::Literal(literal), None) => {
                    let text = literal.to_string();
                    let Some(path) = text.split('"').nth(1).filter(|path| path.ends_with(".rs"))
                    else {
                        continue;
                    };
                    for file in [file_directory, module_directory].map(|base| base.join(path)) {
                        self.visit_file(&file, &file.with_file_name(""));
                    }
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns which of `files` belong to the crate whose root is the first.
    fn list_members<'a>(files: &[(&'a str, &str)]) -> Vec<&'a str> {
        let directory = tempfile::tempdir().unwrap();
        let root = directory.path().canonicalize().unwrap();
        for (path, source) in files {
            fs::create_dir_all(root.join(path).with_file_name("")).unwrap();
            fs::write(root.join(path), source).unwrap();
        }
        let paths = files.iter().map(|&(path, _)| path);
        paths.filter(|path| may_contain_file(&root.join(files[0].0), &root.join(path))).collect()
    }

    #[test]
    fn follows_every_kind_of_module_declaration() {
        let main = "\u{feff}#[cfg(test)] mod a; mod b { pub mod r#c; } #[path = \"x/d.rs\"] mod d;
            select! { { mod f; } } fn main() { include!(\"main.rs\") }";
        let files = [
            ("main.rs", main),
            ("a.rs", "mod nested;"),
            ("a/nested.rs", ""),
            ("b/c/mod.rs", ""),
            ("x/d.rs", "mod e;"),
            ("x/e.rs", ""),
            ("f.rs", ""),
        ];
        assert_eq!(list_members(&files), files.map(|(path, _)| path));
    }

    #[test]
    fn excludes_undeclared_files() {
        let files = [("main.rs", "// mod a;\nmod b {}"), ("a.rs", ""), ("b.rs", "")];
        assert_eq!(list_members(&files), ["main.rs"]);
    }

    #[test]
    fn includes_every_file_after_lexer_error() {
        assert_eq!(list_members(&[("main.rs", "fn main() {"), ("a.rs", "")]), ["main.rs", "a.rs"]);
    }
}
