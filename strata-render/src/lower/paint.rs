//! The ways in which a quad is coloured. Lengths are in the quad's space.

use glam::{IVec2, Mat3, Vec2, Vec3, Vec4};
use strata_style::types::{BlendMode, Color, MaskComposite};

use super::{Outline, PixelRect, Source};

#[derive(Debug, Clone, Copy)]
pub enum Paint {
    Box(BoxPaint),
    Shadow(ShadowPaint),
    Wave(WavePaint),
    Trace(TracePaint),
    Gradient(GradientPaint),
    Picture(PicturePaint),
    Blur(BlurPaint),
    Recolor(RecolorPaint),
    Blend(BlendPaint),
    Mask(MaskPaint),
}

impl Paint {
    pub fn sources(&self) -> [Option<Source>; 2] {
        match *self {
            Self::Box(_) | Self::Shadow(_) | Self::Wave(_) | Self::Trace(_) => [None, None],
            Self::Gradient(GradientPaint { ramp: source, .. })
            | Self::Picture(PicturePaint { source, .. })
            | Self::Blur(BlurPaint { source, .. })
            | Self::Recolor(RecolorPaint { source, .. }) => [Some(source), None],
            Self::Blend(BlendPaint { source, below, .. })
            | Self::Mask(MaskPaint { source, below, .. }) => [Some(source), Some(below)],
        }
    }
}

/// A background, and a border between the quad's outline and `inner`.
#[derive(Debug, Clone, Copy)]
pub struct BoxPaint {
    pub color: Color,
    pub inner: Outline,
    pub widths: Vec4,
    pub side_colors: [Color; 4],
    pub dashes: Dashes,
}

/// The pattern on each side of a border.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Dashes {
    /// From the start of one dash to that of the next. It is 0 on a solid side.
    pub periods: Vec4,
    pub lengths: Vec4,
    /// 1 on a side whose dashes are round dots.
    pub round: Vec4,
}

/// A blurred shape outside the quad's outline or, if inset, its complement inside the outline.
#[derive(Debug, Clone, Copy)]
pub struct ShadowPaint {
    pub color: Color,
    pub shape: Outline,
    pub deviation: f32,
    pub inset: bool,
}

/// A sine wave that touches the top and bottom of the quad's outline.
#[derive(Debug, Clone, Copy)]
pub struct WavePaint {
    pub color: Color,
    pub thickness: f32,
    pub wavelength: f32,
}

#[derive(Debug, Clone, Copy)]
pub enum TraceKind {
    Line { half_width: f32 },
    Area { baseline: f32 },
}

/// Columns side by side, from the left edge of the quad's outline.
#[derive(Debug, Clone, Copy)]
pub struct TracePaint {
    pub kind: TraceKind,
    /// The colour, and that at an area's baseline.
    pub colors: [Color; 2],
    pub column_width: f32,
    /// The plan's columns hold `count` from `first` on, each an enter, top, bottom and exit. Then
    /// they hold the extent of each of the item's columns of pixels, the first of which is `first_x`.
    pub first: u32,
    pub count: u32,
    pub first_x: i32,
}

/// The discriminants of this and the following enums are known to the shaders.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GradientKind {
    Linear = 0,
    Radial = 1,
    Conic = 2,
}

#[derive(Debug, Clone, Copy)]
pub struct GradientPaint {
    /// One row of colours, from the first stop to the last.
    pub ramp: Source,
    pub kind: GradientKind,
    pub tile_origin: Vec2,
    /// The tile's size along the axes on which it repeats, and 0 along the others.
    pub tile_period: Vec2,
    /// The place of offset 0 in the tile.
    pub start: Vec2,
    /// Offset per unit along x and y. For a conic gradient, x is the starting angle in turns.
    pub slope: Vec2,
    /// The offset of the ramp's start, and the ramp's lengths per unit of offset.
    pub range: Vec2,
    pub repeating: bool,
}

/// What a picture shows past the edge of its window.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extend {
    /// Whatever the source has there, or else nothing.
    Open = 0,
    Clamp = 1,
    Repeat = 2,
    Mirror = 3,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sampling {
    Nearest = 0,
    Bilinear = 1,
    /// Four bilinear samples, which average a source two to four times as fine as the pixels.
    Area = 2,
}

#[derive(Debug, Clone, Copy)]
pub struct PicturePaint {
    pub source: Source,
    /// A point's distance from here, times `scale`, plus `offset`, is a place among the source's
    /// pixels. A picture that is measured from its own corner rounds alike wherever it lies.
    pub origin: Vec2,
    pub scale: Vec2,
    pub offset: Vec2,
    pub window: PixelRect,
    pub extend: [Extend; 2],
    pub sampling: Sampling,
    /// A premultiplied colour by which the picture is multiplied.
    pub tint: Vec4,
}

impl PicturePaint {
    /// Shows a source pixel for pixel.
    pub fn copy(source: Source) -> Self {
        Self {
            source,
            origin: Vec2::ZERO,
            scale: Vec2::ONE,
            offset: Vec2::ZERO,
            window: PixelRect::EVERYTHING,
            extend: [Extend::Open; 2],
            sampling: Sampling::Nearest,
            tint: Vec4::ONE,
        }
    }
}

/// One direction of a Gaussian blur.
#[derive(Debug, Clone, Copy)]
pub struct BlurPaint {
    pub source: Source,
    pub step: IVec2,
    pub deviation: f32,
    /// The number of pixels read on each side.
    pub radius: i32,
}

/// A colour matrix, applied to colour that is not premultiplied.
#[derive(Debug, Clone, Copy)]
pub struct RecolorPaint {
    pub source: Source,
    pub matrix: Mat3,
    pub offset: Vec3,
    pub opacity: f32,
}

/// The colour that, drawn source-over on `below`, mixes `source` with it.
#[derive(Debug, Clone, Copy)]
pub struct BlendPaint {
    pub source: Source,
    pub below: Source,
    pub mode: BlendMode,
    pub opacity: f32,
}

/// The Porter-Duff combination of a mask layer with what is below it. Intersecting keeps the colour
/// of `below`, and so also applies a finished mask to a picture.
#[derive(Debug, Clone, Copy)]
pub struct MaskPaint {
    pub source: Source,
    pub below: Source,
    pub composite: MaskComposite,
    pub luminance: bool,
}
