//! The prelude module.
