//! The canvas2d module.
