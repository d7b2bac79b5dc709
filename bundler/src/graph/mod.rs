//! Decides how each dependency gets into the bundle.

mod license;
mod preinstalled;
mod resolve;
mod shims;

pub use resolve::{Library, Origin, Resolution, RetryState, resolve_dependencies};
pub use shims::Shim;
