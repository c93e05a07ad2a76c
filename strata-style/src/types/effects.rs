use super::{Color, FillRule, LengthPair, LengthPercentage, List};
use crate::geom::EdgeInsets;

/// A shadow of a box, of text or of a filtered picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoxShadow {
    /// Distance to the right.
    pub offset_x: f32,
    /// Distance down.
    pub offset_y: f32,
    /// Twice the standard deviation of the Gaussian blur.
    pub blur_radius: f32,
    /// How far the shape grows before it is blurred.
    pub spread_radius: f32,
    /// The colour where the shadow is darkest.
    pub color: Color,
}

/// One layer of `box-shadow`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShadowLayer {
    /// Its geometry and colour.
    pub shadow: BoxShadow,
    /// Whether it falls inside the padding box, not outside the border box.
    pub inset: bool,
}

/// One function of `filter` or `backdrop-filter`. An amount of 1.0 is 100%.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    /// A Gaussian blur with this standard deviation.
    Blur(f32),
    /// Multiplies each channel.
    Brightness(f32),
    /// Scales each channel about one half.
    Contrast(f32),
    /// Moves towards grey.
    Grayscale(f32),
    /// Turns the hue by this many degrees.
    HueRotate(f32),
    /// Moves towards the negative.
    Invert(f32),
    /// Multiplies alpha.
    Opacity(f32),
    /// Scales saturation.
    Saturate(f32),
    /// Moves towards sepia.
    Sepia(f32),
    /// A shadow of the picture's alpha. Its `blur_radius` is twice the standard deviation.
    DropShadow(BoxShadow),
}

/// One function of `transform`. Angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TransformFunction {
    /// A move; percentages are of the border box.
    Translate(LengthPair),
    /// A horizontal and a vertical factor.
    Scale(f32, f32),
    /// A clockwise turn.
    Rotate(f32),
    /// A turn about the horizontal axis, seen without perspective.
    RotateX(f32),
    /// A turn about the vertical axis, seen without perspective.
    RotateY(f32),
    /// A horizontal and a vertical slant.
    Skew(f32, f32),
    /// CSS's `matrix(a, b, c, d, e, f)`.
    Matrix([f32; 6]),
}

/// The shape of `clip-path`, measured in the border box.
#[derive(Clone, Debug, PartialEq)]
pub enum ClipPath {
    /// `inset()`.
    Inset {
        /// How far in each edge lies.
        insets: EdgeInsets<LengthPercentage>,
        /// The radius of every corner.
        radius: LengthPercentage,
    },
    /// `circle()`.
    Circle {
        /// Its radius, or `None` to reach the closest side.
        radius: Option<LengthPercentage>,
        /// Its middle.
        center: LengthPair,
    },
    /// `ellipse()`.
    Ellipse {
        /// Its radii, or `None` to reach the closest sides.
        radii: Option<LengthPair>,
        /// Its middle.
        center: LengthPair,
    },
    /// `polygon()`.
    Polygon {
        /// Its corners.
        points: List<LengthPair>,
        /// Which parts are inside, where its edges cross.
        rule: FillRule,
    },
}
