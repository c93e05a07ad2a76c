//! Fonts and text.

use super::{Read, Reader, extent, sequence};
use crate::{compiled::Token, types::*};

/// Chromium's limit.
const LARGEST_FONT: f32 = 10_000.0;

pub(crate) fn font_size(reader: &mut Reader) -> Option<f32> {
    let inherited = reader.style.font_size();
    let named = reader.keyword(&[
        ("xx-small", 9.0),
        ("x-small", 10.0),
        ("small", 13.0),
        ("medium", 16.0),
        ("large", 18.0),
        ("x-large", 24.0),
        ("xx-large", 32.0),
        ("xxx-large", 48.0),
        ("smaller", inherited / 1.2),
        ("larger", inherited * 1.2),
    ]);
    Some(named.or_else(|| Some(extent(reader)?.resolve(inherited)))?.min(LARGEST_FONT))
}

/// A length whose percentages are of the font size.
fn relative_length(reader: &mut Reader) -> Option<f32> {
    Some(reader.read::<LengthPercentage>()?.resolve(reader.style.font_size()))
}

pub(crate) fn spacing(reader: &mut Reader) -> Option<f32> {
    if reader.word("normal") { Some(0.0) } else { relative_length(reader) }
}

pub(crate) fn font_length(reader: &mut Reader) -> Option<Option<f32>> {
    if reader.any_word(&["auto", "from-font"]) {
        Some(None)
    } else {
        relative_length(reader).map(Some)
    }
}

pub(crate) fn text_align(reader: &mut Reader) -> Option<TextAlign> {
    // A header cell is centred unless an ancestor has chosen an alignment (HTML, 15.3.8).
    let inherited = reader.style.text_align();
    let header = if inherited == TextAlign::Start { TextAlign::Center } else { inherited };
    reader.keyword(&[("-internal-center", header)]).or_else(|| reader.read())
}

impl Read for FontFamily {
    fn read(reader: &mut Reader) -> Option<Self> {
        let generic = reader.keyword(&[
            ("sans-serif", Self::SansSerif),
            ("ui-sans-serif", Self::SansSerif),
            ("system-ui", Self::SansSerif),
            ("serif", Self::Serif),
            ("ui-serif", Self::Serif),
            ("monospace", Self::Monospace),
            ("ui-monospace", Self::Monospace),
        ]);
        generic.or_else(|| reader.read().map(Self::Named))
    }
}

impl Read for FontWeight {
    fn read(reader: &mut Reader) -> Option<Self> {
        // CSS Fonts 4, 2.2.1.
        let inherited = reader.style.font_weight().0;
        let (lighter, bolder) = match inherited {
            ..350 => (inherited.min(100), 400),
            350..550 => (100, 700),
            550..750 => (400, 900),
            _ => (700, inherited.max(900)),
        };
        let named = reader.keyword(&[
            ("normal", 400),
            ("bold", 700),
            ("lighter", lighter),
            ("bolder", bolder),
        ]);
        named.or_else(|| Some(reader.number()?.clamp(1.0, 1000.0) as u16)).map(Self)
    }
}

impl Read for FontFeature {
    fn read(reader: &mut Reader) -> Option<Self> {
        let tag = reader.read::<&str>()?.as_bytes().try_into().ok()?;
        let value = reader.keyword(&[("on", 1), ("off", 0)]).or_else(|| reader.read()).unwrap_or(1);
        Some(Self { tag, value: value.try_into().ok()? })
    }
}

pub(crate) fn feature_settings(reader: &mut Reader) -> Option<List<FontFeature>> {
    if reader.word("normal") { Some(List::EMPTY) } else { reader.read() }
}

/// CSS Fonts 4, 6.7.
pub(crate) fn numeric_variants(reader: &mut Reader) -> Option<List<FontFeature>> {
    struct Variant([u8; 4]);

    impl Read for Variant {
        fn read(reader: &mut Reader) -> Option<Self> {
            let tag = reader.keyword(&[
                ("ordinal", b"ordn"),
                ("slashed-zero", b"zero"),
                ("lining-nums", b"lnum"),
                ("oldstyle-nums", b"onum"),
                ("proportional-nums", b"pnum"),
                ("tabular-nums", b"tnum"),
                ("diagonal-fractions", b"frac"),
                ("stacked-fractions", b"afrc"),
            ]);
            tag.copied().map(Self)
        }
    }

    let variants: List<_> = sequence(reader)?;
    Some(variants.iter().map(|&Variant(tag)| FontFeature { tag, value: 1 }).collect())
}

impl Read for LineHeight {
    fn read(reader: &mut Reader) -> Option<Self> {
        if reader.word("normal") {
            return Some(Self::Normal);
        }
        let factor = reader.number().map(|factor| Self::Number(factor.max(0.0)));
        factor.or_else(|| Some(Self::Px(relative_length(reader)?.max(0.0))))
    }
}

impl Read for VerticalAlign {
    fn read(reader: &mut Reader) -> Option<Self> {
        let keyword = reader.keyword(&[
            ("baseline", Self::Baseline),
            ("sub", Self::Sub),
            ("super", Self::Super),
            ("text-top", Self::TextTop),
            ("text-bottom", Self::TextBottom),
            ("middle", Self::Middle),
            ("top", Self::Top),
            ("bottom", Self::Bottom),
        ]);
        keyword.or_else(|| reader.read().map(Self::Length))
    }
}

impl Read for TextDecorationLine {
    fn read(reader: &mut Reader) -> Option<Self> {
        if reader.word("none") {
            return Some(Self::empty());
        }
        let lines = [
            ("underline", Self::UNDERLINE),
            ("overline", Self::OVERLINE),
            ("line-through", Self::LINE_THROUGH),
        ];
        std::iter::from_fn(|| reader.keyword(&lines)).reduce(Self::union)
    }
}

impl Read for Content {
    fn read(reader: &mut Reader) -> Option<Self> {
        let text = reader.take(|token| match token {
            Token::Quoted(text) => Some(text),
            Token::Word("open-quote") => Some("\u{201c}"),
            Token::Word("close-quote") => Some("\u{201d}"),
            _ => None,
        });
        text.map(Self::Text).or_else(|| {
            reader.function(|name, arguments| {
                arguments.read().filter(|_| name == "attr").map(Self::Attribute)
            })
        })
    }
}
