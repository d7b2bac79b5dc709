//! The reasons for which no bundle can be made.

use cargo_metadata::Edition;
use std::io;
use std::path::{Path, PathBuf};

pub type Result<T, E = BundleError> = std::result::Result<T, E>;

/// Why no bundle was made. A `diagnostic` field is rustc's rendered message.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "Each variant's message documents it.")]
pub enum BundleError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{}: {error}", path.display())]
    InFile { path: PathBuf, error: Box<BundleError> },
    #[error("line {line}: {message}")]
    Syntax { line: usize, message: String },
    #[error("cannot run {program}: {message}")]
    CompilerInvocation { program: String, message: String },

    #[error("the `path` of `mod {module}` depends on the judge's platform")]
    PlatformDependentModule { module: String },
    #[error(
        "several macros are named `{name}!`: import the intended one with `use`, not with `#[macro_use]`"
    )]
    AmbiguousMacro { name: String },
    #[error(
        "a macro constructs the name of a feature, which a bundle cannot evaluate\n{diagnostic}"
    )]
    ComputedFeatureName { diagnostic: String },
    #[error("the crate `{name}` is used, and cannot be bundled: {reason}")]
    UnbundlableCrate { name: String, reason: String },
    #[error("the bundle reads {name} at compile time, which a judge does not set")]
    CompileTimeVariable { name: String },
    #[error(
        "the bundle reads {path} at compile time: only a path that is one string literal is inlined"
    )]
    CompileTimeFile { path: String },

    #[error(
        "{package} is in edition {edition}, but the bundle for {judge} is in edition {bundle_edition}: {hint}, and test again"
    )]
    EditionTooNew {
        package: String,
        edition: Edition,
        judge: String,
        bundle_edition: Edition,
        hint: String,
    },
    #[error(
        "this {finding} {target}: set that edition in {}, and test again\n\n{diagnostic}", manifest_path.display()
    )]
    EditionSensitiveCode {
        finding: &'static str,
        target: String,
        manifest_path: PathBuf,
        diagnostic: String,
    },

    #[error("the bundle does not compile {target}{omitted_crates}\n\n{diagnostic}")]
    CompileFailure { target: String, omitted_crates: String, diagnostic: String },
    #[error(
        "rustc generates different LLVM IR for the same source, so the bundle cannot be verified"
    )]
    NondeterministicCodegen,
    #[error("the bundle has {size} bytes, and the judge's limit is {limit} bytes")]
    SourceLimitExceeded { size: usize, limit: usize },
}

impl BundleError {
    pub(crate) fn with_path(self, path: &Path) -> Self {
        Self::InFile { path: path.to_owned(), error: Box::new(self) }
    }

    /// Returns the innermost error, without the paths of the enclosing files.
    pub(crate) fn get_root_cause(&self) -> &Self {
        match self {
            Self::InFile { error, .. } => error.get_root_cause(),
            _ => self,
        }
    }
}

impl From<syn::Error> for BundleError {
    fn from(error: syn::Error) -> Self {
        Self::Syntax { line: error.span().start().line, message: error.to_string() }
    }
}
