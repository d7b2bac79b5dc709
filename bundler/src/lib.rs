//! Bundles a program and the library code that it needs into one source file.
//!
//! The caller describes the crates with a [`CrateGraph`] and the compiler with a [`TargetConfig`].
//! No pass asks Cargo. A pass that is uncertain keeps the code, or else rejects the program.
//!
//! # Passes and retries
//!
//! `pipeline` runs the passes in this order. Each `↺` is a retry or a fixed-point loop.
//!
//! 1. `expand` makes the solution one text, and removes its unused imports of other crates.
//!    - ↺ `cfg_select!` is simplified one level of nesting at a time.
//! 2. `graph` decides for each dependency whether it is bundled, replaced by a shim, kept as an
//!    import, or unbundlable. `expand` makes each bundled crate one text.
//! 3. `edition::migrate` escapes the keyword `gen`, and `link` turns the libraries into modules.
//! 4. `dce` has rustc compile the linked source, and resolve its names.
//!    - ↺ If the edition rejects a pattern, `edition::migrate` rewrites it, and this is repeated.
//! 5. `dce` eliminates dead code, and verifies that the LLVM IR is unchanged.
//!    - ↺ Dead items that do not compile are omitted from the baseline, until it compiles.
//!    - ↺ Unused imports are removed until none is left.
//!    - ↺ The first attempt also omits the uninstantiated trait impls. If it fails, they stay.
//!    - ↺ If the verification fails, the next more conservative `DceLevel` is tried.
//! 6. `emit` adds the headers and the checksum.
//!    - ↺ A bundle over the source limit is emitted again with minified libraries.
//! 7. `rustc` compiles the bundle. Meanwhile, `edition::lint` checks that the edition does not
//!    change its meaning, and `edition::msrv` that the judge's rustc is new enough.
//!    - ↺ If a lint is an error in a library, step 6 is repeated with that lint allowed.
//!    - ↺ If it reads an environment variable of this machine, it is compiled again without that.
//!
//! If step 5 or 7 fails, `recovery` restarts at step 2:
//!
//! - ↺ with the real itertools instead of its shim, or
//! - ↺ without an external crate that does not compile as a module.
//!
//! # Layers
//!
//! Each module imports only from those to its right: `pipeline`, `recovery`, `emit`, `edition`,
//! `graph`, `link`, `expand`, `dce`, `rustc`, `syntax`, `crate_graph`, `config`, `error`.

#![deny(missing_docs)]

mod config;
mod crate_graph;
mod dce;
mod edition;
mod emit;
mod error;
mod expand;
mod graph;
mod link;
mod pipeline;
mod recovery;
mod rustc;
mod syntax;

pub use config::{EditionPolicy, TargetConfig};
pub use crate_graph::{Crate, CrateGraph, CrateId, CrateSource, Dependency};
pub use dce::FallbackReason;
pub use edition::msrv::MsrvReport;
pub use emit::is_unedited_bundle;
pub use error::BundleError;
pub use pipeline::{Bundle, Stage, bundle_solution};
