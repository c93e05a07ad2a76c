//! The scene3d module.
