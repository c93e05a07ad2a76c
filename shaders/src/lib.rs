//! The WGSL shaders of Strata, as source text.

pub mod scene;
pub mod ui;
