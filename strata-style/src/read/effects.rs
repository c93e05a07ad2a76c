//! Corners, shadows, filters, transforms and clips.

use super::{Read, Reader, comma_separated, extent, or_none};
use crate::{
    Angle,
    compiled::Token,
    geom::{EdgeInsets, Point},
    types::*,
};

/// Beyond this K a corner is a square or a notch to the eye, and `2^K` still fits any exponent.
const STEEPEST_CORNER: f32 = 10.0;

pub(crate) fn radius(reader: &mut Reader) -> Option<LengthPair> {
    let x = extent(reader)?;
    Some(LengthPair { x, y: extent(reader).unwrap_or(x) })
}

/// CSS Borders 4, 3.7.
pub(crate) fn corner_shape(reader: &mut Reader) -> Option<f32> {
    let named = [
        ("round", 1.0),
        ("squircle", 2.0),
        ("bevel", 0.0),
        ("scoop", -1.0),
        ("square", f32::INFINITY),
        ("notch", f32::NEG_INFINITY),
    ];
    let k = |reader: &mut Reader| {
        let endless =
            reader.keyword(&[("infinity", f32::INFINITY), ("-infinity", f32::NEG_INFINITY)]);
        endless.or_else(|| reader.number())
    };
    let shape = reader.keyword(&named).or_else(|| k(reader)).or_else(|| {
        reader.function(|name, arguments| (name == "superellipse").then(|| k(arguments))?)
    })?;
    Some(shape.clamp(-STEEPEST_CORNER, STEEPEST_CORNER))
}

impl Read for ShadowLayer {
    fn read(reader: &mut Reader) -> Option<Self> {
        let mut inset = reader.word("inset");
        let color = reader.read();
        let (offset_x, offset_y) = (reader.length()?, reader.length()?);
        let blur_radius = reader.length().unwrap_or(0.0).max(0.0);
        let spread_radius = reader.length().unwrap_or(0.0);
        inset |= reader.word("inset");
        let color = color.or_else(|| reader.read()).unwrap_or(reader.style.color());
        inset |= reader.word("inset");
        Some(Self {
            shadow: BoxShadow { offset_x, offset_y, blur_radius, spread_radius, color },
            inset,
        })
    }
}

/// A shadow of text or of a picture, which has no spread and no inside.
impl Read for BoxShadow {
    fn read(reader: &mut Reader) -> Option<Self> {
        let ShadowLayer { shadow, inset } = reader.read()?;
        (!inset && shadow.spread_radius == 0.0).then_some(shadow)
    }
}

pub(crate) fn box_shadow(reader: &mut Reader) -> Option<List<ShadowLayer>> {
    let layers = or_none(reader, |reader| reader.items(Reader::read::<ShadowLayer>))?;
    let paints = |ShadowLayer { shadow, .. }: &ShadowLayer| {
        !shadow.color.is_transparent()
            && *shadow != BoxShadow { color: shadow.color, ..BoxShadow::default() }
    };
    Some(layers.into_iter().flatten().filter(paints).collect())
}

impl Read for Filter {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.function(|name, arguments| {
            let mut amount = || arguments.amount().unwrap_or(1.0).max(0.0);
            Some(match name {
                "brightness" => Self::Brightness(amount()),
                "contrast" => Self::Contrast(amount()),
                "saturate" => Self::Saturate(amount()),
                "grayscale" => Self::Grayscale(amount().min(1.0)),
                "invert" => Self::Invert(amount().min(1.0)),
                "opacity" => Self::Opacity(amount().min(1.0)),
                "sepia" => Self::Sepia(amount().min(1.0)),
                "blur" => Self::Blur(arguments.length().unwrap_or(0.0).max(0.0)),
                "hue-rotate" => Self::HueRotate(arguments.angle().unwrap_or(0.0)),
                "drop-shadow" => {
                    // Its third length is the standard deviation (Filter Effects 1, 6.1).
                    let shadow: BoxShadow = arguments.read()?;
                    Self::DropShadow(BoxShadow { blur_radius: shadow.blur_radius * 2.0, ..shadow })
                }
                _ => return None,
            })
        })
    }
}

impl Read for TransformFunction {
    fn read(reader: &mut Reader) -> Option<Self> {
        const ZERO: LengthPercentage = LengthPercentage::ZERO;
        let translate = |x, y| Self::Translate(LengthPair { x, y });
        reader.function(|name, arguments| {
            Some(match name {
                "translate" | "translate3d" => {
                    let (x, y) = (arguments.read()?, arguments.after_comma(Reader::read));
                    // With no perspective, depth changes nothing.
                    arguments.after_comma(Reader::length);
                    translate(x, y.unwrap_or(ZERO))
                }
                "translatex" => translate(arguments.read()?, ZERO),
                "translatey" => translate(ZERO, arguments.read()?),
                "translatez" => arguments.length().map(|_| translate(ZERO, ZERO))?,
                "scale" | "scale3d" => {
                    let (x, y) = (arguments.amount()?, arguments.after_comma(Reader::amount));
                    arguments.after_comma(Reader::amount);
                    Self::Scale(x, y.unwrap_or(x))
                }
                "scalex" => Self::Scale(arguments.amount()?, 1.0),
                "scaley" => Self::Scale(1.0, arguments.amount()?),
                "rotate" | "rotatez" => Self::Rotate(arguments.angle()?),
                "rotate3d" => {
                    let axis = [
                        arguments.number()?,
                        arguments.after_comma(Reader::number)?,
                        arguments.after_comma(Reader::number)?,
                    ];
                    let angle = arguments.after_comma(Reader::angle)?;
                    match axis {
                        [1.0, 0.0, 0.0] => Self::RotateX(angle),
                        [0.0, 1.0, 0.0] => Self::RotateY(angle),
                        [0.0, 0.0, 1.0] => Self::Rotate(angle),
                        _ => return None,
                    }
                }
                "rotatex" => Self::RotateX(arguments.angle()?),
                "rotatey" => Self::RotateY(arguments.angle()?),
                "skew" => Self::Skew(
                    arguments.angle()?,
                    arguments.after_comma(Reader::angle).unwrap_or(0.0),
                ),
                "skewx" => Self::Skew(arguments.angle()?, 0.0),
                "skewy" => Self::Skew(0.0, arguments.angle()?),
                "matrix" => Self::Matrix(arguments.items(Reader::number)?[..].try_into().ok()?),
                _ => return None,
            })
        })
    }
}

pub(crate) fn opacity(reader: &mut Reader) -> Option<f32> {
    Some(reader.amount()?.clamp(0.0, 1.0))
}

pub(crate) fn translate(reader: &mut Reader) -> Option<Option<LengthPair>> {
    or_none(reader, |reader| {
        let offset =
            LengthPair { x: reader.read()?, y: reader.read().unwrap_or(LengthPercentage::ZERO) };
        reader.length();
        Some(offset)
    })
}

pub(crate) fn rotate(reader: &mut Reader) -> Option<Option<Angle>> {
    or_none(reader, Read::read)
}

pub(crate) fn scale(reader: &mut Reader) -> Option<Option<Point>> {
    or_none(reader, |reader| {
        let x = reader.amount()?;
        let scale = Point::new(x, reader.amount().unwrap_or(x));
        reader.amount();
        Some(scale)
    })
}

/// A box for each layer of a background or a mask.
pub(crate) fn boxes(reader: &mut Reader) -> Option<List<BoxArea>> {
    comma_separated(reader).filter(|boxes: &List<_>| !boxes.contains(&BoxArea::Text))
}

/// Text can only cut all the layers at once.
pub(crate) fn background_clip(reader: &mut Reader) -> Option<List<BoxArea>> {
    if reader.word("text") { Some(std::iter::once(BoxArea::Text).collect()) } else { boxes(reader) }
}

pub(crate) fn clip_path(reader: &mut Reader) -> Option<List<ClipPath>> {
    Some(or_none(reader, |reader| reader.function(basic_shape))?.into_iter().collect())
}

/// CSS Shapes 1, 3.1.
fn basic_shape(name: &str, arguments: &mut Reader) -> Option<ClipPath> {
    let pair = |reader: &mut Reader| Some(LengthPair { x: reader.read()?, y: reader.read()? });
    let center = |reader: &mut Reader| match reader.word("at") {
        true => reader.read(),
        false => Some(LengthPair::CENTER),
    };
    Some(match name {
        "inset" => {
            let top = arguments.read()?;
            let right = arguments.read().unwrap_or(top);
            let bottom = arguments.read().unwrap_or(top);
            let insets = EdgeInsets::new(top, right, bottom, arguments.read().unwrap_or(right));
            let is_rounded = arguments.skip(Token::Word("round"));
            let radius = if is_rounded { extent(arguments)? } else { LengthPercentage::ZERO };
            ClipPath::Inset { insets, radius }
        }
        "circle" => ClipPath::Circle { radius: extent(arguments), center: center(arguments)? },
        "ellipse" => {
            ClipPath::Ellipse { radii: arguments.attempt(pair), center: center(arguments)? }
        }
        "polygon" => {
            let rule = arguments.read().unwrap_or_default();
            ClipPath::Polygon { points: arguments.items(pair)?.into_iter().collect(), rule }
        }
        _ => return None,
    })
}
