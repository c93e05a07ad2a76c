//! The accessibility module.
