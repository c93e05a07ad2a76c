//! The gpu module.
