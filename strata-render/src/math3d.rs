//! The math3d module.
