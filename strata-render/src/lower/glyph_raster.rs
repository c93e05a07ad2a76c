//! From a glyph's outline to its pixels.

use glam::{IVec2, Mat2, Vec2, ivec2};
use strata_layout::text::FontFace;
use strata_style::types::Color;
use swash::scale::image::Content;
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Join, Stroke, Transform, Vector};

use super::blur_kernel;
use crate::compositor::{GlyphStyle, blur_reach};
use crate::image::Image;

/// Skia's constants on Linux. They thicken dark text and thin light text, so that both weigh as
/// they do in Chromium.
const GAMMA: f32 = 1.2;
const CONTRAST: f32 = 0.2;
/// Skia's slant for a face that has no italic.
const SYNTHETIC_SLANT: f32 = 0.25;

/// How the glyphs of a face are to be drawn. Lengths are pixels before `matrix`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Strike {
    pub size: f32,
    /// Has a determinant of 1 or -1.
    pub matrix: Mat2,
    pub style: GlyphStyle,
    /// The text's brightness, from 0 to 7.
    pub tone: u8,
    /// Whether heights are fitted to the pixel grid, as Chromium fits those of upright text.
    pub hinted: bool,
}

/// A colour's brightness in the eight steps that get their own masks.
#[inline]
pub fn tone(color: Color) -> u8 {
    ((u32::from(color.r) * 54 + u32::from(color.g) * 183 + u32::from(color.b) * 19) >> 13) as u8
}

pub struct Raster {
    /// From the glyph's origin to its top left pixel.
    pub offset: IVec2,
    pub size: [u32; 2],
    pub pixels: RasterPixels,
}

pub enum RasterPixels {
    Coverage(Vec<u8>),
    Color(Image),
}

/// `None` for a glyph with no ink. `subpixel` moves it right and down.
pub fn rasterize(
    context: &mut ScaleContext,
    face: &FontFace,
    strike: &Strike,
    glyph: u16,
    subpixel: Vec2,
) -> Option<Raster> {
    let font = face.as_swash();
    let coordinates = font.variations().normalized_coords([("wght", f32::from(face.weight()))]);
    let mut scaler = context
        .builder_with_id(font, [face.id(), 0])
        .size(strike.size)
        .hint(strike.hinted)
        .normalized_coords(coordinates)
        .build();

    const SOURCES: [Source; 3] =
        [Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit), Source::Outline];
    let mut render = Render::new(&SOURCES);
    // swash's y axis points up.
    let [xx, xy, yx, yy] = strike.matrix.to_cols_array();
    let slant = if face.synthetic_italic() { SYNTHETIC_SLANT } else { 0.0 };
    render.transform(Some(Transform::new(xx, -xy, slant * xx - yx, yy - slant * xy, 0.0, 0.0)));
    render.offset(Vector::new(subpixel.x, -subpixel.y));
    if face.synthetic_bold() {
        // Skia widens stems by a 24th of the size at 9 pixels, falling to a 32nd at 36.
        let share = ((strike.size - 9.0) / 27.0).clamp(0.0, 1.0);
        render.embolden(strike.size * ((1.0 - share) / 24.0 + share / 32.0) / 2.0);
    }
    if let GlyphStyle::Stroke { width } = strike.style {
        render.style(*Stroke::new(width).join(Join::Miter).miter_limit(4.0));
    }
    let drawn = render.render(&mut scaler, glyph).filter(|drawn| !drawn.data.is_empty())?;

    let place = drawn.placement;
    let (offset, size) = (ivec2(place.left, -place.top), [place.width, place.height]);
    let mut coverage = match (drawn.content, strike.style) {
        (Content::Color, GlyphStyle::Fill) => {
            let image = match drawn.source {
                Source::ColorOutline(_) => Image::from_premultiplied(size[0], size[1], drawn.data),
                _ => Image::from_rgba(size[0], size[1], drawn.data),
            };
            return Some(Raster { offset, size, pixels: RasterPixels::Color(image.ok()?) });
        }
        (Content::Color, GlyphStyle::Stroke { .. }) => return None,
        (Content::Color, GlyphStyle::Shadow { .. }) => {
            drawn.data.as_chunks::<4>().0.iter().map(|pixel| pixel[3]).collect()
        }
        _ => drawn.data,
    };
    if let GlyphStyle::Shadow { blur_radius } = strike.style
        && blur_radius > 0.0
    {
        return Some(blurred(&coverage, offset, size, blur_radius / 2.0));
    }
    let table = &WEIGHTS[usize::from(strike.tone)];
    coverage.iter_mut().for_each(|value| *value = table[usize::from(*value)]);
    Some(Raster { offset, size, pixels: RasterPixels::Coverage(coverage) })
}

/// For each tone and coverage, the alpha that looks right against the opposite tone.
static WEIGHTS: std::sync::LazyLock<[[u8; 256]; 8]> = std::sync::LazyLock::new(|| {
    std::array::from_fn(|tone| {
        let (text, ground) = (tone as f32 / 7.0, 1.0 - tone as f32 / 7.0);
        let (text_light, ground_light) = (text.powf(GAMMA), ground.powf(GAMMA));
        std::array::from_fn(|coverage| {
            let coverage = coverage as f32 / 255.0;
            let boosted = coverage + coverage * (1.0 - coverage) * CONTRAST * ground_light;
            let mixed = (text_light * boosted + ground_light * (1.0 - boosted)).powf(GAMMA.recip());
            ((mixed - ground) / (text - ground) * 255.0).round() as u8
        })
    })
});

fn blurred(coverage: &[u8], offset: IVec2, [width, height]: [u32; 2], deviation: f32) -> Raster {
    let radius = blur_reach(deviation).ceil() as usize;
    let kernel: Vec<f32> = blur_kernel(deviation, radius as i32).collect();
    let wide = width as usize + 2 * radius;
    let mut sums = vec![0.0; wide * (height as usize + 2 * radius)];
    let mut spread = vec![0.0; wide];
    for (y, row) in coverage.chunks_exact(width as usize).enumerate() {
        spread.fill(0.0);
        for (shift, weight) in kernel.iter().enumerate() {
            spread[shift..]
                .iter_mut()
                .zip(row)
                .for_each(|(sum, &value)| *sum += weight * f32::from(value));
        }
        for (sums, weight) in sums[y * wide..].chunks_exact_mut(wide).zip(&kernel) {
            sums.iter_mut().zip(&spread).for_each(|(sum, value)| *sum += weight * value);
        }
    }
    Raster {
        offset: offset - radius as i32,
        size: [width, height].map(|side| side + 2 * radius as u32),
        pixels: RasterPixels::Coverage(
            sums.into_iter().map(|sum: f32| sum.round() as u8).collect(),
        ),
    }
}
