//! Shaders for 3D.
