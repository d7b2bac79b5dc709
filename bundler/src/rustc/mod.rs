//! Runs the compiler on a source text, and interprets its diagnostics.

mod diagnostic;
mod invoke;
pub mod messages;

pub use cargo_metadata::diagnostic::Diagnostic;
pub use diagnostic::DiagnosticExt;
pub use invoke::{Rustc, SOURCE_NAME, format_preloaded_name};

/// The requested output, or the compiler's errors.
pub type CompileResult<T> = Result<T, Vec<Diagnostic>>;

/// Runs two jobs in parallel, because one rustc keeps only one core busy.
pub fn run_in_parallel<A: Send, B>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    std::thread::scope(|scope| {
        let handle = scope.spawn(first);
        let second_result = second();
        (handle.join().expect("the job does not panic"), second_result)
    })
}
