//! The values between two values (CSS Values 4, 3).

use glam::FloatExt;
use smallvec::SmallVec;

use crate::{Angle, geom::Point, property::PropertySet, types::*};

/// A place between two styles.
#[derive(Clone, Copy)]
pub(crate) struct Mix {
    /// 0 at the first and 1 at the second. An easing may overshoot both.
    pub t: f32,
    /// What `currentcolor` is in each.
    pub colors: [Color; 2],
}

pub(crate) trait Interpolate: Sized {
    /// `None` where one value can only jump to the other.
    fn interpolate(&self, _to: &Self, _mix: Mix) -> Option<Self> {
        None
    }

    /// What stands in for a missing value opposite this one, at the given end.
    fn neutral(&self, _current_color: Color) -> Option<Self> {
        None
    }
}

macro_rules! discrete {
    ($($type:ty),*) => { $(impl Interpolate for $type {})* };
}

discrete!(
    &'static str,
    Alignment,
    Content,
    Easing,
    FontFamily,
    FontFeature,
    GridLine,
    ImageRepeat,
    Iterations,
    PropertySet,
    Seconds,
    TextDecorationLine,
    TouchAction,
    VerticalAlign
);

impl<T: Interpolate> Interpolate for Option<T> {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        either(self.as_ref(), to.as_ref(), mix).map(Some)
    }
}

fn either<T: Interpolate>(from: Option<&T>, to: Option<&T>, mix: Mix) -> Option<T> {
    match (from, to) {
        (Some(from), Some(to)) => from.interpolate(to, mix),
        (Some(from), None) => from.interpolate(&from.neutral(mix.colors[1])?, mix),
        (None, Some(to)) => to.neutral(mix.colors[0])?.interpolate(to, mix),
        (None, None) => None,
    }
}

/// The shorter list is padded in front of what both end with. A ring that appears in front of a
/// shadow thus grows from nothing, as it does in its own slot in Tailwind.
fn pairwise<T: Interpolate + Clone + PartialEq, L: FromIterator<T>>(
    from: &[T],
    to: &[T],
    mix: Mix,
) -> Option<L> {
    let shared = from.iter().rev().zip(to.iter().rev()).take_while(|(a, b)| a == b).count();
    let (from, tail) = from.split_at(from.len() - shared);
    let to = &to[..to.len() - shared];
    let head = (0..from.len().max(to.len())).map(|at| either(from.get(at), to.get(at), mix));
    head.chain(tail.iter().cloned().map(Some)).collect()
}

impl<T: Interpolate + Clone + PartialEq> Interpolate for List<T> {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        pairwise(self, to, mix)
    }
}

impl Interpolate for SmallVec<[TransformFunction; 1]> {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        pairwise(self, to, mix)
    }
}

impl Interpolate for f32 {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        Some(self.lerp(*to, mix.t))
    }
}

impl Interpolate for i32 {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        Some((*self as f32).lerp(*to as f32, mix.t).round() as i32)
    }
}

impl Interpolate for FontWeight {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        Some(Self(i32::from(self.0).interpolate(&to.0.into(), mix)?.clamp(1, 1000) as u16))
    }
}

impl Interpolate for Angle {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        Some(Self(self.0.lerp(to.0, mix.t)))
    }

    fn neutral(&self, _: Color) -> Option<Self> {
        Some(Self(0.0))
    }
}

/// The value of `scale`.
impl Interpolate for Point {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        Some(*self + (*to - *self) * mix.t)
    }

    fn neutral(&self, _: Color) -> Option<Self> {
        Some(Self::new(1.0, 1.0))
    }
}

impl Interpolate for Color {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        let (from, to) = (self.premultiplied(), to.premultiplied());
        let [r, g, b, a] = std::array::from_fn(|channel| from[channel].lerp(to[channel], mix.t));
        Some(if a > 0.0 { Self::from_f32([r / a, g / a, b / a, a]) } else { Self::TRANSPARENT })
    }

    fn neutral(&self, current_color: Color) -> Option<Self> {
        Some(current_color)
    }
}

impl Interpolate for SvgPaint {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        let color = |paint: &Self, current| match *paint {
            Self::None => None,
            Self::CurrentColor => Some(current),
            Self::Color(color) => Some(color),
        };
        color(self, mix.colors[0])?.interpolate(&color(to, mix.colors[1])?, mix).map(Self::Color)
    }
}

/// A box is visible all the way (Web Animations 1, appendix A).
impl Interpolate for Visibility {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        let value = if mix.t <= 0.0 {
            *self
        } else if mix.t >= 1.0 {
            *to
        } else {
            Self::Visible
        };
        [*self, *to].contains(&Self::Visible).then_some(value)
    }
}

impl Interpolate for LengthPercentage {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        Some(self.lerp(*to, mix.t))
    }
}

impl Interpolate for LengthPair {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        Some(Self { x: self.x.lerp(to.x, mix.t), y: self.y.lerp(to.y, mix.t) })
    }

    fn neutral(&self, _: Color) -> Option<Self> {
        Some(Self::ZERO)
    }
}

impl Interpolate for Dimension {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        let (Self::Length(from), Self::Length(to)) = (self, to) else { return None };
        Some(Self::Length(from.lerp(*to, mix.t).at_least_zero()))
    }
}

impl Interpolate for LineHeight {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        match (*self, *to) {
            (Self::Number(from), Self::Number(to)) => {
                Some(Self::Number(from.lerp(to, mix.t).max(0.0)))
            }
            (Self::Px(from), Self::Px(to)) => Some(Self::Px(from.lerp(to, mix.t).max(0.0))),
            _ => None,
        }
    }
}

impl Interpolate for TrackSize {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        use TrackBreadth::{Fr, Length};
        let breadth = |from, to| match (from, to) {
            (Fr(from), Fr(to)) => Some(Fr(from.lerp(to, mix.t).max(0.0))),
            (Length(from), Length(to)) => Some(Length(from.lerp(to, mix.t).at_least_zero())),
            _ => (from == to).then_some(from),
        };
        Some(Self { min: breadth(self.min, to.min)?, max: breadth(self.max, to.max)? })
    }
}

impl Interpolate for TemplateTrack {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        match (self, to) {
            (Self::Single(from), Self::Single(to)) => from.interpolate(to, mix).map(Self::Single),
            (Self::Repeat(count, from), Self::Repeat(other, to)) if count == other => {
                Some(Self::Repeat(*count, from.interpolate(to, mix)?))
            }
            _ => None,
        }
    }
}

impl Interpolate for BoxShadow {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        Some(Self {
            offset_x: self.offset_x.lerp(to.offset_x, mix.t),
            offset_y: self.offset_y.lerp(to.offset_y, mix.t),
            blur_radius: self.blur_radius.lerp(to.blur_radius, mix.t).max(0.0),
            spread_radius: self.spread_radius.lerp(to.spread_radius, mix.t),
            color: self.color.interpolate(&to.color, mix)?,
        })
    }

    fn neutral(&self, _: Color) -> Option<Self> {
        Some(Self::default())
    }
}

impl Interpolate for ShadowLayer {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        let shadow = self.shadow.interpolate(&to.shadow, mix)?;
        (self.inset == to.inset).then_some(Self { shadow, ..*self })
    }

    fn neutral(&self, _: Color) -> Option<Self> {
        Some(Self { shadow: BoxShadow::default(), ..*self })
    }
}

impl Interpolate for Filter {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        use Filter::*;
        let amount = |from: f32, to| from.lerp(to, mix.t).max(0.0);
        Some(match (*self, *to) {
            (Blur(from), Blur(to)) => Blur(amount(from, to)),
            (Brightness(from), Brightness(to)) => Brightness(amount(from, to)),
            (Contrast(from), Contrast(to)) => Contrast(amount(from, to)),
            (Saturate(from), Saturate(to)) => Saturate(amount(from, to)),
            (Grayscale(from), Grayscale(to)) => Grayscale(amount(from, to).min(1.0)),
            (Invert(from), Invert(to)) => Invert(amount(from, to).min(1.0)),
            (Opacity(from), Opacity(to)) => Opacity(amount(from, to).min(1.0)),
            (Sepia(from), Sepia(to)) => Sepia(amount(from, to).min(1.0)),
            (HueRotate(from), HueRotate(to)) => HueRotate(from.lerp(to, mix.t)),
            (DropShadow(from), DropShadow(to)) => DropShadow(from.interpolate(&to, mix)?),
            _ => return None,
        })
    }

    fn neutral(&self, _: Color) -> Option<Self> {
        use Filter::*;
        Some(match self {
            Blur(_) => Blur(0.0),
            Brightness(_) => Brightness(1.0),
            Contrast(_) => Contrast(1.0),
            Saturate(_) => Saturate(1.0),
            Grayscale(_) => Grayscale(0.0),
            Invert(_) => Invert(0.0),
            Opacity(_) => Opacity(1.0),
            Sepia(_) => Sepia(0.0),
            HueRotate(_) => HueRotate(0.0),
            DropShadow(_) => DropShadow(BoxShadow::default()),
        })
    }
}

impl Interpolate for TransformFunction {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        use TransformFunction::*;
        let lerp = |from: f32, to| from.lerp(to, mix.t);
        Some(match (*self, *to) {
            (Translate(from), Translate(to)) => Translate(from.interpolate(&to, mix)?),
            (Scale(x, y), Scale(to_x, to_y)) => Scale(lerp(x, to_x), lerp(y, to_y)),
            (Skew(x, y), Skew(to_x, to_y)) => Skew(lerp(x, to_x), lerp(y, to_y)),
            (Rotate(from), Rotate(to)) => Rotate(lerp(from, to)),
            (RotateX(from), RotateX(to)) => RotateX(lerp(from, to)),
            (RotateY(from), RotateY(to)) => RotateY(lerp(from, to)),
            (Matrix(from), Matrix(to)) => Matrix(std::array::from_fn(|at| lerp(from[at], to[at]))),
            _ => return None,
        })
    }

    fn neutral(&self, _: Color) -> Option<Self> {
        use TransformFunction::*;
        Some(match self {
            Translate(_) => Translate(LengthPair::ZERO),
            Scale(..) => Scale(1.0, 1.0),
            Skew(..) => Skew(0.0, 0.0),
            Rotate(_) => Rotate(0.0),
            RotateX(_) => RotateX(0.0),
            RotateY(_) => RotateY(0.0),
            Matrix(_) => Matrix([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
        })
    }
}

impl Interpolate for ClipPath {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        use ClipPath::*;
        Some(match (self, to) {
            (Inset { insets, radius }, Inset { insets: to_insets, radius: to_radius }) => {
                let (from, target) = (insets.to_array(), to_insets.to_array());
                let [top, right, bottom, left] =
                    std::array::from_fn(|side| from[side].lerp(target[side], mix.t));
                let radius = radius.lerp(*to_radius, mix.t).at_least_zero();
                Inset { insets: crate::geom::EdgeInsets::new(top, right, bottom, left), radius }
            }
            (Circle { radius, center }, Circle { radius: to_radius, center: to_center }) => {
                Circle {
                    radius: Some((*radius)?.lerp((*to_radius)?, mix.t)),
                    center: center.interpolate(to_center, mix)?,
                }
            }
            (Ellipse { radii, center }, Ellipse { radii: to_radii, center: to_center }) => {
                Ellipse {
                    radii: Some((*radii)?.interpolate(&(*to_radii)?, mix)?),
                    center: center.interpolate(to_center, mix)?,
                }
            }
            (Polygon { points, rule }, Polygon { points: to_points, .. })
                if points.len() == to_points.len() =>
            {
                Polygon { points: points.interpolate(to_points, mix)?, rule: *rule }
            }
            _ => return None,
        })
    }
}

impl Interpolate for ImageSize {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        let (Self::Explicit(width, height), Self::Explicit(to_width, to_height)) = (self, to)
        else {
            return None;
        };
        let side = |from: &LengthOrAuto, to| {
            if from == to { Some(*from) } else { from.interpolate(to, mix) }
        };
        Some(Self::Explicit(side(width, to_width)?, side(height, to_height)?))
    }
}

impl Interpolate for GradientStop {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        Some(Self {
            position: self.position.lerp(to.position, mix.t),
            color: self.color.interpolate(&to.color, mix)?,
        })
    }
}

/// Only the stops move, as they do when Tailwind's `from-*`, `via-*` and `to-*` change.
impl Interpolate for Image {
    fn interpolate(&self, to: &Self, mix: Mix) -> Option<Self> {
        let (Self::Gradient(from), Self::Gradient(to)) = (self, to) else { return None };
        let stops = from.stops.interpolate(&to.stops, mix).filter(|_| from.shape == to.shape)?;
        Some(Self::Gradient(Gradient { stops, ..*to }))
    }
}
