//! Colours (CSS Color 4 and 5).

use color::{AlphaColor, ColorSpaceTag, DynamicColor, Flags, HueDirection, Srgb};

use super::{Read, Reader};
use crate::{
    compiled::Token,
    types::{Color, SvgPaint},
};

/// An sRGB colour that is not yet clipped to the gamut or rounded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct WideColor {
    pub channels: [f32; 4],
    /// Whether it was written as `rgb()`, `hsl()`, hex or a name.
    pub legacy: bool,
}

/// The colour space in which two colours are mixed.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mixing(pub ColorSpaceTag, pub HueDirection);

impl WideColor {
    pub fn new(color: DynamicColor, legacy: bool) -> Self {
        Self { channels: color.to_alpha_color::<Srgb>().components, legacy }
    }

    pub fn token(self) -> Token {
        if self.legacy {
            Token::Rgba(self.clipped().to_array())
        } else {
            Token::Wide(self.channels)
        }
    }

    pub fn clipped(self) -> Color {
        Color::from_f32(self.channels)
    }

    fn with_alpha(self, alpha: f32) -> Self {
        let [r, g, b, _] = self.channels;
        Self { channels: [r, g, b, alpha.clamp(0.0, 1.0)], legacy: false }
    }

    pub(super) fn mix(self, other: Self, t: f32, Mixing(space, hue): Mixing) -> Self {
        // Mixing is premultiplied, so a transparent colour only lends its alpha.
        match (self.channels[3], other.channels[3]) {
            (alpha, 0.0) => self.with_alpha(alpha * (1.0 - t)),
            (0.0, alpha) => other.with_alpha(alpha * t),
            _ => {
                let [from, to] = [self, other].map(|color| {
                    DynamicColor::from_alpha_color(AlphaColor::<Srgb>::new(color.channels))
                });
                Self::new(from.interpolate(to, space, hue).eval(t), false)
            }
        }
    }
}

impl From<Color> for WideColor {
    fn from(color: Color) -> Self {
        Self { channels: color.to_f32(), legacy: true }
    }
}

impl Read for WideColor {
    fn read(reader: &mut Reader) -> Option<Self> {
        let keywords =
            [("currentcolor", reader.style.color()), ("transparent", Color::TRANSPARENT)];
        if let Some(color) = reader.keyword(&keywords) {
            return Some(color.into());
        }
        let single = reader.take(|token| match token {
            Token::Rgba([r, g, b, a]) => Some(Color::rgba(r, g, b, a).into()),
            Token::Wide(channels) => Some(Self { channels, legacy: false }),
            Token::Word(name) => {
                let (r, g, b) = cssparser::color::parse_named_color(name).ok()?;
                Some(Color::rgb(r, g, b).into())
            }
            _ => None,
        });
        single.or_else(|| {
            reader.function(|name, arguments| match name {
                "color-mix" => color_mix(arguments),
                "alpha" => {
                    let color: Self = arguments.word("from").then(|| arguments.read())??;
                    arguments.skip(Token::Sign('/')).then_some(())?;
                    Some(color.with_alpha(arguments.amount()?))
                }
                _ => from_channels(name, arguments),
            })
        })
    }
}

/// A colour function that had a variable in it, so that the macros could not work it out.
fn from_channels(name: &str, arguments: &mut Reader) -> Option<WideColor> {
    // For each channel, what 100% is.
    let (space, full) = match name {
        "rgb" | "rgba" => (ColorSpaceTag::Srgb, [255.0; 3]),
        "hsl" | "hsla" => (ColorSpaceTag::Hsl, [360.0, 100.0, 100.0]),
        "oklab" => (ColorSpaceTag::Oklab, [1.0, 0.4, 0.4]),
        "oklch" => (ColorSpaceTag::Oklch, [1.0, 0.4, 360.0]),
        _ => return None,
    };
    let mut components = [1.0; 4];
    for (component, full) in components.iter_mut().zip(full) {
        let plain = arguments.number().or_else(|| arguments.angle());
        *component = plain.or_else(|| Some(arguments.percentage()? * full))?;
        if space == ColorSpaceTag::Srgb {
            *component /= full;
        }
        let _ = arguments.skip(Token::Comma) || arguments.skip(Token::Sign('/'));
    }
    components[3] = arguments.amount().unwrap_or(1.0).clamp(0.0, 1.0);
    let legacy = matches!(space, ColorSpaceTag::Srgb | ColorSpaceTag::Hsl);
    Some(WideColor::new(DynamicColor { cs: space, flags: Flags::default(), components }, legacy))
}

/// CSS Color 5, 3.
fn color_mix(arguments: &mut Reader) -> Option<WideColor> {
    let mixing = arguments.read()?;
    let part = |reader: &mut Reader| {
        let before = reader.percentage();
        Some((reader.read::<WideColor>()?, before.or_else(|| reader.percentage())))
    };
    let ((first, a), (second, b)) = (arguments.after_comma(part)?, arguments.after_comma(part)?);
    let a = a.unwrap_or(b.map_or(0.5, |b| 1.0 - b)).clamp(0.0, 1.0);
    let b = b.unwrap_or(1.0 - a).clamp(0.0, 1.0);
    let mixed = (a + b > 0.0).then(|| first.mix(second, b / (a + b), mixing))?;
    Some(mixed.with_alpha(mixed.channels[3] * (a + b).min(1.0)))
}

impl Read for Mixing {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.word("in").then_some(())?;
        let space = reader.read::<&str>()?.parse().ok()?;
        let hue = reader.keyword(&[
            ("shorter hue", HueDirection::Shorter),
            ("longer hue", HueDirection::Longer),
            ("increasing hue", HueDirection::Increasing),
            ("decreasing hue", HueDirection::Decreasing),
        ]);
        Some(Self(space, hue.unwrap_or_default()))
    }
}

impl Read for Color {
    const ABSENT: &[&str] = &["currentcolor", "auto"];

    fn read(reader: &mut Reader) -> Option<Self> {
        reader.read().map(WideColor::clipped)
    }
}

impl Read for SvgPaint {
    const ABSENT: &[&str] = &[];

    fn read(reader: &mut Reader) -> Option<Self> {
        let keyword = reader.keyword(&[("none", Self::None), ("currentcolor", Self::CurrentColor)]);
        keyword.or_else(|| reader.read().map(Self::Color))
    }
}
