use super::{
    BlendMode, BoxArea, Color, LengthOrAuto, LengthPair, LengthPercentage, List, MaskComposite,
    MaskMode, RadialExtent, Repeat,
};

/// A picture in `background-image` or `mask-image`.
#[derive(Clone, Debug, PartialEq)]
pub enum Image {
    /// A gradient, which has no size of its own.
    Gradient(Gradient),
    /// The file at this path.
    Url(&'static str),
}

/// A linear, radial or conic gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    /// Its geometry.
    pub shape: GradientShape,
    /// Two or more stops, to be blended in premultiplied sRGB: other colour spaces have become
    /// extra stops. A stop that resolves to before an earlier one moves up to it.
    pub stops: List<GradientStop>,
    /// Whether the stops repeat beyond the first and last.
    pub repeating: bool,
}

/// A colour on a gradient's line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GradientStop {
    /// Where it lies. In a conic gradient, a fraction of the turn.
    pub position: LengthPercentage,
    /// The colour there.
    pub color: Color,
}

/// The geometry of a gradient. Angles are in degrees, clockwise from up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientShape {
    /// Along a line at this angle.
    Linear(f32),
    /// Towards a corner, at the angle that puts the two neighbouring corners at 50%.
    LinearToCorner {
        /// Whether the corner is on the right.
        right: bool,
        /// Whether the corner is at the bottom.
        bottom: bool,
    },
    /// Outwards from a point.
    Radial {
        /// Whether it is a circle, not an ellipse.
        circle: bool,
        /// Where 100% lies.
        size: RadialSize,
        /// The middle.
        center: LengthPair,
    },
    /// Around a point.
    Conic {
        /// The angle at which it starts.
        from: f32,
        /// The middle.
        center: LengthPair,
    },
}

/// The size of a radial gradient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RadialSize {
    /// Up to a side or corner of the box.
    Extent(RadialExtent),
    /// These radii.
    Radii(LengthPair),
}

/// A value of `background-size` or `mask-size`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImageSize {
    /// The smallest size that covers the area.
    Cover,
    /// The largest size that fits in the area.
    Contain,
    /// A width and a height.
    Explicit(LengthOrAuto, LengthOrAuto),
}

/// How a picture tiles, across and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageRepeat {
    /// Across.
    pub x: Repeat,
    /// Down.
    pub y: Repeat,
}

/// One layer of a background or a mask, with all that places it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageLayer<'a> {
    /// The picture.
    pub image: &'a Image,
    /// The size of one tile.
    pub size: ImageSize,
    /// Where the first tile lies; percentages are of the area's size less the tile's.
    pub position: LengthPair,
    /// How it tiles.
    pub repeat: ImageRepeat,
    /// The area that it is placed in.
    pub origin: BoxArea,
    /// The area that it is painted in.
    pub clip: BoxArea,
    /// For a background, how it mixes with the layers below.
    pub blend: BlendMode,
    /// For a mask, how it combines with the layers below.
    pub composite: MaskComposite,
    /// For a mask, which channel counts.
    pub mode: MaskMode,
}
