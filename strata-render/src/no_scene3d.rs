//! 3D scenes need the cargo feature `3d`, which is off.

/// Without the feature `3d` no scene can be made, so no display list holds one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene3D;
