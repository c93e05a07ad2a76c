//! The three module.
