//! The shared_target module.
