//! Lines of glyphs.
//!
//! Text at rest is rasterised as it will be seen, transform included, and each mask is copied to
//! its place. Under a transform that may be moving, glyphs are rasterised upright and finer than
//! needed, and sampled: that is nearly as sharp, and one set of images serves many frames.

use std::ops::Range;

use glam::{Affine2, IVec2, Mat2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};
use strata_layout::text::{Glyph, ShapedText};
use strata_style::geom::Point;
use strata_style::types::Color;

use super::glyph_cache::SUBPIXELS;
use super::glyph_raster::{Strike, tone};
use super::pixel_rect::whole_below;
use super::space::transformed_pixels;
use super::{
    Draw, GlyphId, INWARDS, Lowering, Outline, Paint, PicturePaint, PixelRect, PlacedGlyph,
    Sampling, Space, edges, floor,
};
use crate::compositor::GlyphStyle;

/// Larger glyphs are rasterised at this size, and enlarged.
const MAX_RASTER_SIZE: f32 = 2048.0;
/// Shadows with a wider blur are rasterised small, and enlarged.
const MAX_RASTER_BLUR: f32 = 12.0;

impl GlyphStyle {
    fn scaled(self, factor: f32) -> Self {
        match self {
            Self::Fill => Self::Fill,
            Self::Stroke { width } => Self::Stroke { width: width.max(0.0) * factor },
            Self::Shadow { blur_radius } => {
                Self::Shadow { blur_radius: blur_radius.max(0.0) * factor }
            }
        }
    }

    /// The largest factor by which glyphs of this size and style are rasterised.
    fn max_zoom(self, font_size: f32) -> f32 {
        let by_size = MAX_RASTER_SIZE / (font_size + self.reach());
        match self {
            Self::Shadow { blur_radius } if blur_radius > 0.0 => {
                by_size.min(MAX_RASTER_BLUR / blur_radius)
            }
            _ => by_size,
        }
    }
}

/// One line on its way into the plan.
struct Line<'a> {
    text: &'a ShapedText,
    color: Color,
    style: GlyphStyle,
    /// From the line's logical coordinates to device pixels.
    to_device: Affine2,
    /// The pixels that the command's bounds promise to stay in.
    bounds: PixelRect,
}

impl Line<'_> {
    /// The part of the line whose glyphs can touch `pixels`.
    #[inline]
    fn stretch_near(&self, pixels: PixelRect) -> Range<f32> {
        if pixels.contains(self.bounds) {
            return f32::MIN..f32::MAX;
        }
        let seen = pixels.to_rect().transform(&self.to_device.inverse());
        // No glyph is wider than a three-em dash.
        let margin = 4.0 * self.text.font_size() + self.style.reach() + 2.0;
        seen.x - margin..seen.right() + margin
    }
}

/// Where the glyphs of a level line go, in [`SUBPIXELS`].
#[inline]
fn column(zoom: f32, left: f32) -> impl Fn(&Glyph) -> i32 + Copy {
    move |glyph| whole_below((zoom * glyph.x + left) * SUBPIXELS as f32 + 0.5)
}

impl Lowering {
    #[inline]
    pub(super) fn draw_glyphs(
        &mut self,
        origin: Point,
        text: &ShapedText,
        color: Color,
        style: GlyphStyle,
    ) {
        let (transform, scale) = (&self.state.transform, self.plan.scale);
        // Baselines lie on whole local pixels.
        let origin = Vec2::new(origin.x * scale, (origin.y * scale + 0.5).floor());
        let is_plain = style == GlyphStyle::Fill && transform.to_device.matrix2 == Mat2::IDENTITY;
        if !(is_plain && self.place_whole(origin + transform.to_device.translation, text, color)) {
            self.draw_any_glyphs(origin, text, color, style);
        }
    }

    /// Does as [`place_exactly`](Self::place_exactly) would, if nothing cuts the line and all its
    /// glyphs are known. `origin` is in device pixels.
    #[inline]
    fn place_whole(&mut self, origin: Vec2, text: &ShapedText, color: Color) -> bool {
        let (scale, start) = (self.plan.scale, self.plan.glyphs.len());
        let bounds =
            PixelRect::around(edges(text.ink_bounds().scale(scale).translate(origin.into())));
        let size = text.font_size() * scale;
        let is_whole = !(bounds.is_empty() || color.is_transparent())
            && (f32::MIN_POSITIVE..MAX_RASTER_SIZE).contains(&size)
            && self.state.area.contains(bounds)
            && self.state.clip.pixels.contains(bounds)
            && self.cutting_clip(bounds).is_none();
        if !is_whole {
            return false;
        }
        let (row, mut drawn) = (whole_below(origin.y + 0.5), PixelRect::INSIDE_OUT);
        for (face, glyphs) in text.runs() {
            let strike = self.glyphs.plain_strike(face, size, tone(color));
            let (column, placed) = (column(scale, origin.x), &mut self.plan.glyphs);
            let Some(run) = self.glyphs.place_known(strike, glyphs, column, row, placed) else {
                placed.truncate(start);
                return false;
            };
            drawn = drawn.hull(run);
        }
        self.push_glyphs(start, drawn.intersect(bounds), color);
        true
    }

    /// Adds the glyphs from `start` on as an item.
    #[inline]
    fn push_glyphs(&mut self, start: usize, pixels: PixelRect, color: Color) {
        if !pixels.is_empty() {
            self.push_item(
                pixels,
                Draw::Glyphs(start as u32..self.plan.glyphs.len() as u32, color),
            );
        }
    }

    /// `origin` is in local coordinates.
    #[inline(never)]
    fn draw_any_glyphs(
        &mut self,
        origin: Vec2,
        text: &ShapedText,
        color: Color,
        style: GlyphStyle,
    ) {
        let (transform, scale) = (&self.state.transform, self.plan.scale);
        let to_device = Affine2::from_mat2_translation(
            transform.to_device.matrix2 * scale,
            transform.to_device.transform_point2(origin),
        );
        let ink = text.ink_bounds().inflate(style.reach());
        let bounds = PixelRect::around(edges(ink.transform(&to_device)));
        let drawable = text.font_size() > 0.0 && to_device.is_finite() && style.reach().is_finite();
        if !drawable || color.is_transparent() || !bounds.overlaps(self.visible()) {
            return;
        }
        let line = Line { text, color, style, to_device, bounds };
        let (matrix, max_zoom) = (transform.to_device.matrix2, style.max_zoom(text.font_size()));
        let stretch = if matrix == Mat2::IDENTITY {
            scale
        } else {
            scale * transform.stretch().max_element()
        };
        if stretch <= max_zoom
            && (matrix == Mat2::IDENTITY
                || transform.is_resting() && !self.needs_sampling(text, style))
        {
            self.place_exactly(&line);
        } else {
            let (zoom, sampling) = transform.oversampling(text.font_size() * stretch);
            self.place_sampled(&line, (zoom * scale).min(max_zoom), sampling);
        }
    }

    /// Bitmap glyphs cannot be rasterised askew, nor strokes and blurs stretched.
    fn needs_sampling(&self, text: &ShapedText, style: GlyphStyle) -> bool {
        let has_bitmaps =
            || text.runs().any(|(face, _)| face.as_swash().color_strikes().next().is_some());
        !self.state.transform.is_folded() && (style != GlyphStyle::Fill || has_bitmaps())
    }

    fn place_exactly(&mut self, line: &Line) {
        let Line { color, to_device, .. } = *line;
        let is_level = self.state.transform.is_folded();
        let zoom = if is_level {
            to_device.matrix2.x_axis.x
        } else {
            to_device.matrix2.determinant().abs().sqrt()
        };
        let strike = Strike {
            size: line.text.font_size() * zoom,
            matrix: if is_level { Mat2::IDENTITY } else { to_device.matrix2 / zoom },
            style: line.style.scaled(zoom),
            tone: tone(color),
            hinted: is_level,
        };
        // Across a level or upright baseline, glyphs keep to whole pixels.
        let across = to_device.matrix2.x_axis.cmpeq(Vec2::ZERO);
        let (steps, step) = (
            Vec2::select(across, Vec2::ONE, Vec2::splat(SUBPIXELS as f32)),
            IVec2::select(across, IVec2::splat(SUBPIXELS), IVec2::ONE),
        );
        let visible = self.visible().intersect(line.bounds);
        let near_a_corner = self.cutting_clip(line.bounds).is_some();
        let (start, mut drawn) = (self.plan.glyphs.len(), PixelRect::INSIDE_OUT);
        // Most glyphs sit on the baseline, and so in one row.
        let row = whole_below(to_device.translation.y + 0.5);
        let column = column(zoom, to_device.translation.x);
        let is_uncut = is_level && visible == line.bounds && !near_a_corner;
        let near = line.stretch_near(visible);
        for (face, glyphs) in line.text.runs() {
            let strike = (self.glyphs.strike(face, &strike), &strike);
            let placed = &mut self.plan.glyphs;
            if is_uncut
                && let Some(run) = self.glyphs.place_known(strike.0, glyphs, column, row, placed)
            {
                drawn = drawn.hull(run);
                continue;
            }
            for glyph in glyphs.iter().filter(|glyph| near.contains(&glyph.x)) {
                let place = if is_level && glyph.y == 0.0 {
                    IVec2::new(column(glyph), row * SUBPIXELS)
                } else {
                    floor(to_device.transform_point2(Vec2::new(glyph.x, glyph.y)) * steps + 0.5)
                        * step
                };
                let found = self.glyphs.glyph(face, strike, glyph.id, place & (SUBPIXELS - 1));
                let (id, bounds) = (found.id, found.bounds.translate(place >> SUBPIXELS.ilog2()));
                if !bounds.overlaps(visible) {
                    continue;
                }
                if found.fits_atlas && !(near_a_corner && self.cutting_clip(bounds).is_some()) {
                    drawn = drawn.hull(bounds);
                    self.plan.glyphs.push(PlacedGlyph { id, x: bounds.left, y: bounds.top });
                } else {
                    self.place_picture(line, id, bounds);
                }
            }
        }
        self.push_glyphs(start, drawn.intersect(visible), color);
    }

    #[cold]
    fn place_picture(&mut self, line: &Line, id: GlyphId, bounds: PixelRect) {
        let paint = PicturePaint {
            offset: -bounds.origin().as_vec2(),
            ..self.glyph_picture(id, line.color)
        };
        let outline = Outline::rect(bounds.edges());
        self.push_quad(
            bounds.intersect(line.bounds),
            outline,
            Space::DEVICE,
            Paint::Picture(paint),
        );
    }

    /// Draws from images with `zoom` pixels for each logical one.
    fn place_sampled(&mut self, line: &Line, zoom: f32, sampling: Sampling) {
        let strike = Strike {
            size: line.text.font_size() * zoom,
            matrix: Mat2::IDENTITY,
            style: line.style.scaled(zoom),
            tone: tone(line.color),
            hinted: false,
        };
        let to_line = line.to_device.inverse();
        let space = Space { to_local: to_line, density: Vec2::ONE };
        let near = line.stretch_near(self.visible());
        for (face, glyphs) in line.text.runs() {
            let strike = (self.glyphs.strike(face, &strike), &strike);
            for glyph in glyphs.iter().filter(|glyph| near.contains(&glyph.x)) {
                let found = self.glyphs.glyph(face, strike, glyph.id, IVec2::ZERO);
                let (id, image, origin) = (found.id, found.bounds, Vec2::new(glyph.x, glyph.y));
                let ink = (image.edges() - INWARDS) / zoom + origin.xyxy();
                let bounds = transformed_pixels(ink, &line.to_device).intersect(line.bounds);
                if image.is_empty() || !bounds.overlaps(self.visible()) {
                    continue;
                }
                let offset = -origin * zoom - image.origin().as_vec2();
                let paint = PicturePaint {
                    scale: Vec2::splat(zoom),
                    offset,
                    sampling,
                    ..self.glyph_picture(id, line.color)
                };
                // The picture fades out by itself, so no outline may cut it.
                self.push_quad(
                    bounds,
                    Outline::rect(PixelRect::EVERYTHING.edges()),
                    space,
                    Paint::Picture(paint),
                );
            }
        }
    }

    fn glyph_picture(&mut self, id: GlyphId, color: Color) -> PicturePaint {
        let tint = Vec4::from(color.premultiplied());
        let tint = if self.glyphs.entry(id).colored { tint.wwww() } else { tint };
        PicturePaint { tint, ..PicturePaint::copy(self.plan.add_image(self.glyphs.image(id))) }
    }
}
