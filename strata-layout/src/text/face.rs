//! One typeface at one weight, and its metrics.

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use rustc_hash::FxHasher;
use strata_style::geom::Rect;

/// A typeface at one weight: all that is needed to rasterise its glyphs.
#[derive(Clone)]
pub struct FontFace(Arc<Instance>);

struct Instance {
    font: Arc<cosmic_text::Font>,
    id: u64,
    weight: u16,
    synthetic_bold: bool,
    synthetic_italic: bool,
    /// The box that holds every glyph, in em.
    ink: Rect,
}

impl FontFace {
    pub(super) fn new(font: Arc<cosmic_text::Font>, weight: u16, bold: bool, italic: bool) -> Self {
        // A font file opens with the checksums of its tables.
        let directory = &font.data()[..font.data().len().min(1024)];
        let mut hasher = FxHasher::default();
        (directory, font.as_swash().offset, weight, bold, italic).hash(&mut hasher);

        let metrics = font.metrics();
        let em = f32::from(metrics.units_per_em.max(1));
        let (top, bottom, left) = metrics
            .bounds
            .map_or((0.0, 0.0, 0.0), |bounds| (bounds.y_max, bounds.y_min, bounds.x_min));
        let top = top.max(metrics.ascent) / em;
        let bottom = bottom.min(metrics.descent) / em;
        // The font's own horizontal bounds are those of its longest ligature, far too wide to use.
        let overhang = (-left / em).clamp(0.4, 1.0);
        Self(Arc::new(Instance {
            ink: Rect::new(-overhang, -top, 2.0 * overhang, top - bottom),
            font,
            id: hasher.finish(),
            weight,
            synthetic_bold: bold,
            synthetic_italic: italic,
        }))
    }

    /// A key for glyph caches: equal for faces that draw alike, also across [`Fonts`](super::Fonts).
    #[inline]
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// The font's tables.
    pub fn as_swash(&self) -> swash::FontRef<'_> {
        self.0.font.as_swash()
    }

    /// The value for the `wght` axis, if the font has one.
    pub fn weight(&self) -> u16 {
        self.0.weight
    }

    /// Whether outlines must be thickened, because the family has no bold face.
    pub fn synthetic_bold(&self) -> bool {
        self.0.synthetic_bold
    }

    /// Whether outlines must be slanted, because the family has no italic face.
    pub fn synthetic_italic(&self) -> bool {
        self.0.synthetic_italic
    }

    /// Holds the ink of a glyph with no advance, in em.
    #[inline]
    pub(super) fn ink(&self) -> Rect {
        self.0.ink
    }

    /// The face's metrics at a font size, with ascent and descent rounded to device pixels.
    pub fn metrics(&self, font_size: f32, scale: f32) -> FontMetrics {
        let metrics = self.0.font.metrics();
        let unit = font_size / f32::from(metrics.units_per_em.max(1));
        let snap = |units: f32| (units * unit * scale).round() / scale;
        let ascent = snap(metrics.ascent);
        FontMetrics {
            ascent,
            descent: snap(-metrics.descent),
            line_gap: snap(metrics.leading),
            x_height: metrics.x_height.map_or(ascent * 0.56, |height| height * unit),
            average_width: metrics.average_width.map_or(font_size / 2.0, |width| width * unit),
            max_width: metrics
                .bounds
                .map_or(font_size, |bounds| (bounds.x_max - bounds.x_min) * unit),
            underline_offset: metrics
                .underline
                .map_or(font_size / 10.0, |line| -line.offset * unit),
            underline_thickness: metrics
                .underline
                .map_or(font_size / 14.0, |line| line.thickness * unit),
        }
    }
}

impl PartialEq for FontFace {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl fmt::Debug for FontFace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FontFace({:016x})", self.id())
    }
}

/// A font's measures at one size, in logical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FontMetrics {
    /// From the baseline up to the top of the content area.
    pub ascent: f32,
    /// From the baseline down to the bottom of the content area.
    pub descent: f32,
    /// What `line-height: normal` adds to the content area.
    pub line_gap: f32,
    /// The height of a lowercase x.
    pub x_height: f32,
    /// The mean advance of the font's glyphs.
    pub average_width: f32,
    /// The width of the box that holds every glyph.
    pub max_width: f32,
    /// From the baseline down to the top of the font's own underline.
    pub underline_offset: f32,
    /// The thickness of the font's own underline.
    pub underline_thickness: f32,
}

impl FontMetrics {
    pub(crate) fn normal_line_height(&self) -> f32 {
        self.ascent + self.descent + self.line_gap
    }

    /// From the top of a line of this height down to its baseline (CSS 2.1 §10.8.1). Chromium
    /// rounds the leading above the text down to a device pixel.
    pub(crate) fn baseline(&self, line_height: f32, scale: f32) -> f32 {
        let half_leading = (line_height - self.ascent - self.descent) / 2.0;
        self.ascent + (half_leading * scale + 1e-3).floor() / scale
    }
}
