//! The charts module.

/// What the crate's prelude takes from this module.
pub mod prelude {}
