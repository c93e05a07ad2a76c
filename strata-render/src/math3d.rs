//! Vectors, matrices and quaternions, from [glam].
//!
//! ```
//! use strata_render::math3d::{Mat4, Vec3};
//!
//! assert_eq!(Mat4::from_translation(Vec3::X).transform_point3(Vec3::Y), Vec3::new(1.0, 1.0, 0.0));
//! ```

pub use glam::*;
