//! The shaders that draw display lists.
//!
//! Each formula has a twin of the same name in the software backend of `strata-render`.
//!
//! ```
//! assert!(strata_shaders::ui::QUADS.contains("fn sdf_coverage("));
//! ```

macro_rules! with_plain {
    ($($file:literal),*) => {
        concat!(include_str!("ui/outline.wgsl"), include_str!("ui/plain.wgsl"), $(include_str!($file)),*)
    };
}

/// A small module for glyphs, plain boxes and copies, which is all that many pages need.
pub const PLAIN: &str = with_plain!("ui/glyphs.wgsl");

/// A module with the vertex stages of instanced quads, and a fragment stage for each paint.
pub const QUADS: &str = with_plain!(
    "ui/boxes.wgsl",
    "ui/fills.wgsl",
    "ui/effects.wgsl",
    "ui/trace.wgsl",
    "ui/stages.wgsl"
);
