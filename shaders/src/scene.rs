//! Shaders for 3D.
//!
//! ```
//! assert!(strata_shaders::scene::MESH.starts_with(strata_shaders::scene::FORMULAS));
//! ```

/// Functions that need no bindings. The software renderer has a twin of each under the same name.
pub const FORMULAS: &str = include_str!("scene/formulas.wgsl");

/// Draws meshes, lines and points, with their outlines and shadow maps.
pub const MESH: &str = concat!(
    include_str!("scene/formulas.wgsl"),
    include_str!("scene/bindings.wgsl"),
    include_str!("scene/vertex.wgsl"),
    include_str!("scene/lighting.wgsl"),
    include_str!("scene/fragment.wgsl"),
);

/// A whole custom shader, lit from beside the camera.
pub const PBR_3D: &str =
    concat!(include_str!("scene/pbr_3d.wgsl"), include_str!("scene/formulas.wgsl"));
