//! Shaders for 2D.
