//! The rasterizer module.
