//! Makes each macro invocation resolve to the same macro as in the workspace.
//!
//! `#[macro_export]` puts a macro at its crate's root. In a bundle, that is the root of the whole
//! file, where it would conflict with the solution's import of it, or with another library's macro.
//! So the macro gets its module's name as a prefix, and the module re-exports it under its old name:
//!
//! ```text
//! The library `lib`                   Its module in the bundle
//!
//! #[macro_export]                     #[macro_export]
//! macro_rules! max { … }              macro_rules! lib_max { … }
//!
//! fn f() { max!(1, 2); }              fn f() { crate::lib_max!(1, 2); }
//!
//!                                     pub use crate::lib_max as max;
//! ```
//!
//! A qualified invocation such as `lib::max!`, and one after `use lib::max`, then need no change.
//! That leaves three steps:
//!
//! 1. `exports` lists the exported macros of all crates, and finds the ambiguous names.
//! 2. `definitions` renames the macros, and adds the re-exports.
//! 3. `invocations` redirects the unqualified invocations, such as the one in `f`.

mod definitions;
mod exports;
mod invocations;

pub use exports::{ExportTable, find_export_attribute};
pub use invocations::find_macro_use_crates;

use super::LinkUnit;
use crate::error::Result;

pub fn rewrite_macros(source: &str, unit: &LinkUnit, exports: &ExportTable) -> Result<String> {
    match unit.module.filter(|_| source.contains("macro_export")) {
        Some(module) => {
            let source = definitions::rename_definitions(source, module, exports)?;
            invocations::redirect_invocations(&source, unit, exports)
        }
        None => invocations::redirect_invocations(source, unit, exports),
    }
}
