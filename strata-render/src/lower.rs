//! Lowers draw commands to what both backends fill.

#![allow(dead_code, reason = "the backends are not in yet")]

mod outline;

pub(crate) use outline::{Outline, sides};
