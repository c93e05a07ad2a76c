use super::{Color, LengthPercentage, TextDecorationStyle};

/// The thickness of a font's strokes, from 1 to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FontWeight(pub u16);

impl FontWeight {
    /// 100.
    pub const THIN: Self = Self(100);
    /// 200.
    pub const EXTRA_LIGHT: Self = Self(200);
    /// 300.
    pub const LIGHT: Self = Self(300);
    /// 400.
    pub const NORMAL: Self = Self(400);
    /// 500.
    pub const MEDIUM: Self = Self(500);
    /// 600.
    pub const SEMI_BOLD: Self = Self(600);
    /// 700.
    pub const BOLD: Self = Self(700);
    /// 800.
    pub const EXTRA_BOLD: Self = Self(800);
    /// 900.
    pub const BLACK: Self = Self(900);
}

impl Default for FontWeight {
    fn default() -> Self {
        Self::NORMAL
    }
}

/// One entry of `font-family`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FontFamily {
    /// The default family.
    SansSerif,
    /// The system's serif family.
    Serif,
    /// The bundled monospaced family.
    Monospace,
    /// A family that the app loads or the system has.
    Named(&'static str),
}

/// An OpenType feature and its setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FontFeature {
    /// The feature's tag, such as `tnum`.
    pub tag: [u8; 4],
    /// 0 is off, 1 is on, and more picks an alternate.
    pub value: u32,
}

/// A value of `line-height`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineHeight {
    /// What the font asks for.
    Normal,
    /// A multiple of the font size.
    Number(f32),
    /// Logical pixels.
    Px(f32),
}

impl LineHeight {
    /// In pixels, or `None` where the font decides.
    pub const fn resolve(self, font_size: f32) -> Option<f32> {
        match self {
            Self::Normal => None,
            Self::Number(factor) => Some(factor * font_size),
            Self::Px(px) => Some(px),
        }
    }
}

/// A value of `vertical-align` (CSS 2.1, 10.8.1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VerticalAlign {
    /// On the parent's baseline.
    Baseline,
    /// Lowered to a subscript.
    Sub,
    /// Raised to a superscript.
    Super,
    /// At the top of the parent's font.
    TextTop,
    /// At the bottom of the parent's font.
    TextBottom,
    /// Centred on the middle of the parent's lower-case letters.
    Middle,
    /// At the top of the line.
    Top,
    /// At the bottom of the line.
    Bottom,
    /// Raised by a length; percentages are of the line height.
    Length(LengthPercentage),
}

bitflags::bitflags! {
    /// A value of `text-decoration-line`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct TextDecorationLine: u8 {
        /// Below the text.
        const UNDERLINE = 1;
        /// Above the text.
        const OVERLINE = 2;
        /// Through the text.
        const LINE_THROUGH = 4;
    }
}

/// The lines that one element draws along its own text and that of its descendants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextDecoration {
    /// Which lines.
    pub line: TextDecorationLine,
    /// Their pattern.
    pub style: TextDecorationStyle,
    /// Their colour.
    pub color: Color,
    /// Their thickness, or `None` where the font decides.
    pub thickness: Option<f32>,
    /// The underline's distance below the baseline, or `None` where the font decides.
    pub underline_offset: Option<f32>,
}

/// One piece of the `content` of `::before`, `::after` or `::marker`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    /// This text.
    Text(&'static str),
    /// The value of this attribute.
    Attribute(&'static str),
}
