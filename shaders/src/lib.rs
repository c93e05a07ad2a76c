//! The WGSL shaders of Strata.
