//! The shaders that draw display lists.
//!
//! Each formula has a twin of the same name in the software backend of `strata-render`.
//!
//! ```
//! assert!(strata_shaders::ui::QUADS.contains("fn sdf_coverage("));
//! ```

/// One module with the vertex stages of instanced quads, and a fragment stage for each paint.
pub const QUADS: &str = concat!(
    include_str!("ui/outline.wgsl"),
    include_str!("ui/boxes.wgsl"),
    include_str!("ui/fills.wgsl"),
    include_str!("ui/effects.wgsl"),
    include_str!("ui/trace.wgsl"),
    include_str!("ui/glyphs.wgsl"),
    include_str!("ui/stages.wgsl"),
);
