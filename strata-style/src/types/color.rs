/// An sRGB colour with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity; 255 is opaque.
    pub a: u8,
}

impl Color {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?;
        let (r, g, b, alpha) = cssparser::color::parse_hash_color(digits.as_bytes()).ok()?;
        Some(Self::rgb(r, g, b).with_opacity(alpha))
    }

    /// From channels between 0 and 1. Each is clipped on its own, as Chromium does.
    #[inline]
    pub fn from_f32(channels: [f32; 4]) -> Self {
        let [r, g, b, a] = channels.map(|channel| (channel * 255.0 + 0.5) as u8);
        Self { r, g, b, a }
    }

    /// Red, green, blue and alpha.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The channels between 0 and 1, with straight alpha.
    #[inline]
    pub fn to_f32(self) -> [f32; 4] {
        self.to_array().map(|channel| f32::from(channel) / 255.0)
    }

    /// The channels between 0 and 1, multiplied by alpha.
    #[inline]
    pub fn premultiplied(self) -> [f32; 4] {
        let [r, g, b, a] = self.to_f32();
        [r * a, g * a, b * a, a]
    }

    /// With alpha multiplied by `opacity`.
    pub const fn with_opacity(self, opacity: f32) -> Self {
        Self { a: (self.a as f32 * opacity + 0.5) as u8, ..self }
    }

    /// Whether it paints nothing.
    pub const fn is_transparent(self) -> bool {
        self.a == 0
    }

    /// Whether it hides what lies behind it.
    pub const fn is_opaque(self) -> bool {
        self.a == 255
    }
}

impl From<&str> for Color {
    /// Reads a hex colour. Anything else gives magenta, which stands out.
    fn from(text: &str) -> Self {
        Self::from_hex(text).unwrap_or(Self::rgb(255, 0, 255))
    }
}

impl std::fmt::Debug for Color {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.is_opaque() { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}

/// How an SVG shape is filled or stroked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SvgPaint {
    /// Not at all.
    None,
    /// In the shape's own `color`.
    CurrentColor,
    /// In this colour.
    Color(Color),
}
