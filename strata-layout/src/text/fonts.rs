//! The public handle to fonts and their caches.

use std::{
    borrow::Cow,
    cell::{RefCell, RefMut},
    fmt,
    rc::Rc,
    sync::Arc,
};

use strata_style::{ComputedStyle, types::FontWeight};
use unicode_bidi::ParagraphBidiInfo;

use super::{FontMetrics, FontRequest, ShapedText, Shaper};
use crate::units::sane_font_size;

/// The contents of a font file.
pub type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The bytes given for a font hold no usable face.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the font for `{family}` is not a valid TrueType or OpenType file")]
pub struct FontError {
    /// The family that the font was meant for.
    pub family: String,
}

/// The bundled fonts, an app's own, the system's as a fallback, and a cache of shaped words.
///
/// Clones share all of these. The system is searched only when a text needs one of its fonts.
#[derive(Clone)]
pub struct Fonts(Rc<RefCell<Shaper>>);

impl Default for Fonts {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fonts").finish_non_exhaustive()
    }
}

impl Fonts {
    /// Starts with Inter as the sans-serif font and JetBrains Mono as the monospace one.
    pub fn new() -> Self {
        Self(Rc::new(RefCell::new(Shaper::new())))
    }

    /// Adds the faces in a font file to the family that `font-family` calls `family`.
    ///
    /// `sans-serif` and `monospace` take the place of the bundled families.
    pub fn add(&self, family: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Result<(), FontError> {
        let mut shaper = self.shaper();
        shaper.library.add(family, Arc::new(bytes.into()))?;
        shaper.forget_fonts();
        Ok(())
    }

    /// Makes a font file the default, sans-serif family. Further calls add weights and styles to it.
    pub fn set_default(&self, bytes: impl Into<Cow<'static, [u8]>>) -> Result<(), FontError> {
        self.add("sans-serif", bytes)
    }

    /// The bundled files and the app's own, each with its family as CSS names it.
    pub fn files(&self) -> Vec<(String, FontBytes)> {
        self.shaper().library.files.clone()
    }

    /// Shapes one line in the default family. Also returns how far the baseline is below the
    /// line's top. Control characters become spaces.
    pub fn shape_line(
        &self,
        text: &str,
        font_size: f32,
        line_height: f32,
        weight: FontWeight,
    ) -> (ShapedText, f32) {
        let (shaped, metrics) = self.shape(
            text,
            &FontRequest { weight: weight.0, ..FontRequest::default() },
            font_size,
        );
        (
            shaped,
            if line_height.is_finite() {
                metrics.baseline(line_height, 1.0)
            } else {
                metrics.ascent
            },
        )
    }

    /// Shapes one line with a style's family, slant and features. Control characters become spaces.
    pub fn shape_styled(
        &self,
        text: &str,
        style: &ComputedStyle,
        font_size: f32,
        weight: FontWeight,
    ) -> (ShapedText, FontMetrics) {
        self.shape(text, &FontRequest { weight: weight.0, ..FontRequest::of(style) }, font_size)
    }

    fn shape(
        &self,
        text: &str,
        request: &FontRequest,
        font_size: f32,
    ) -> (ShapedText, FontMetrics) {
        let mut shaper = self.shaper();
        let (font, font_size) = (shaper.select(request), sane_font_size(font_size));
        let text = text.replace(|c: char| c.is_control() || c == '\u{2029}', " ");
        let mut glyphs = Vec::new();
        if !text.is_empty() {
            let (levels, runs) = ParagraphBidiInfo::new(&text, None).visual_runs(0..text.len());
            for run in runs {
                let (start, rtl) = (glyphs.len(), levels[run.start].is_rtl());
                shaper.shape(font, font_size, &text[..run.end], run, rtl, &mut glyphs);
                if rtl {
                    glyphs[start..].reverse();
                }
            }
        }
        let metrics = shaper.face(shaper.primary_face(font)).metrics(font_size, 1.0);
        (shaper.finish(font_size, glyphs.into_iter()), metrics)
    }

    pub(crate) fn shaper(&self) -> RefMut<'_, Shaper> {
        self.0.borrow_mut()
    }
}
