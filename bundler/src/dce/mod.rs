//! Dead-code elimination (DCE): removes the library items that the solution cannot reach.
//!
//! The analysis is a heuristic, and the verification makes it sound:
//!
//! - `references` has rustc resolve every name, and `item_index` groups the results by item.
//! - `liveness` computes the live items. `conditional` and `name_usage` add those that only the
//!   judge's compiler may need, and `imports` removes the unused imports.
//! - `instantiation` removes the trait impls for which rustc generates no code.
//! - `verify` compares the `llvm_ir` of the program before and after the elimination.
//! - `remove` deletes the dead items from the source.

pub mod conditional;
pub mod imports;
mod instantiation;
mod item_index;
mod liveness;
mod llvm_ir;
mod name_usage;
mod references;
pub mod remove;
#[cfg(test)]
mod tests;
mod verify;

use crate::error::Result;
use crate::rustc::{CompileResult, Diagnostic, Rustc, run_in_parallel};
use crate::syntax::{ItemMap, ItemTree, TokenTree};
use item_index::ItemIndex;
use liveness::{DceLevel, compute_liveness};
use llvm_ir::NormalizedIr;
use references::Reference;

/// An item that begins with this attribute is never live, but is part of the baseline. So the
/// verification fails if the program depends on it.
pub const BASELINE_ONLY: &str = "#[cfg_attr(any(), baseline_only)]";

/// Why the most aggressive dead-code elimination was rejected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FallbackReason {
    /// The LLVM IR of the result differed.
    ChangedProgram,
    /// The result did not compile.
    CompileError,
}

pub struct DceOutput {
    pub source: String,
    pub fallback_reason: Option<FallbackReason>,
}

/// What rustc reports about a source before any elimination.
pub struct Analysis<'a> {
    source: &'a str,
    library_modules: &'a [&'a str],
    rustc: &'a Rustc<'a>,
    items: ItemTree,
    unedited_ir: CompileResult<NormalizedIr>,
    /// `None` if a compile error has prevented name resolution.
    references: Option<Vec<Reference>>,
}

impl<'a> Analysis<'a> {
    pub fn analyze_source(
        source: &'a str,
        library_modules: &'a [&'a str],
        rustc: &'a Rustc<'a>,
    ) -> Result<Self> {
        let items = ItemTree::from_source(source)?;
        let (unedited_ir, references) = run_in_parallel(
            || verify::emit_normalized_ir(source, rustc),
            || references::collect_references(source, &items, library_modules, rustc),
        );
        Ok(Self {
            source,
            library_modules,
            rustc,
            items,
            unedited_ir: unedited_ir?,
            references: references?,
        })
    }

    /// Returns the errors of the whole source. Those in dead code do not prevent the elimination.
    pub fn get_errors(&self) -> &[Diagnostic] {
        self.unedited_ir.as_ref().err().map_or_default(Vec::as_slice)
    }

    /// Eliminates dead code in the library modules. The offsets of the returned errors refer to the
    /// source. There is no error if the source compiles, but no `DceLevel` is verified.
    pub fn eliminate_dead_code(&self) -> Result<CompileResult<DceOutput>> {
        let Some(references) = &self.references else { return Ok(Err(self.get_errors().to_vec())) };
        let tokens = TokenTree::from_source(self.source)?;
        let index = &ItemIndex::new(&tokens, &self.items, self.library_modules, references);
        let rustc = self.rustc;

        let mut fallback_reason = None;
        let mut first_errors = None;
        for level in [DceLevel::Unreferenced, DceLevel::Unmentioned, DceLevel::Disabled] {
            let is_live = compute_liveness(index, level, &|_| false);
            if level == DceLevel::Unreferenced && refers_to_baseline_only(index, &is_live) {
                break;
            }
            let baseline =
                verify::repair_baseline(self.unedited_ir.clone(), index, &is_live, rustc)?;
            // If this first attempt fails, the impls simply stay, and that is no fallback.
            if level == DceLevel::Unreferenced
                && let Ok(baseline_ir) = &baseline
                && let Some(pruned) = instantiation::remove_uninstantiated_impls(
                    index,
                    &is_live,
                    &baseline_ir.function_lines,
                )
                && let Ok(Some(source)) =
                    verify::verify_elimination(index, pruned, &baseline, rustc)?
            {
                return Ok(Ok(DceOutput { source, fallback_reason }));
            }
            match verify::verify_elimination(index, is_live, &baseline, rustc)? {
                Ok(Some(source)) => return Ok(Ok(DceOutput { source, fallback_reason })),
                Ok(None) => _ = fallback_reason.get_or_insert(FallbackReason::ChangedProgram),
                Err(errors) => {
                    fallback_reason.get_or_insert(FallbackReason::CompileError);
                    // The errors of later levels may be in dead code, and would obscure the cause.
                    first_errors.get_or_insert(errors);
                }
            }
        }
        Ok(Err(first_errors.unwrap_or_default()))
    }
}

fn refers_to_baseline_only(index: &ItemIndex, is_live: &ItemMap<bool>) -> bool {
    let live_items = index.items.iter_ids().filter(|&id| is_live[id]);
    live_items.flat_map(|id| index.iter_targets(id)).any(|target| index.is_baseline_only(target))
}
