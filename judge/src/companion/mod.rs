//! The protocol of the Competitive Companion browser extension, which POSTs one problem as JSON.

mod directory;
mod duplicate;
mod payload;
mod server;
mod slug;

pub use directory::DirectoryPlanner;
pub use duplicate::find_duplicate;
pub use payload::CompanionPayload;
pub use server::Server;
