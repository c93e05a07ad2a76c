//! The damage module.
