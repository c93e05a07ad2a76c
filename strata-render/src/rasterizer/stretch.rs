//! A scene's picture, drawn straight onto a frame buffer.

use glam::Vec4Swizzles;
use strata_style::geom::Rect;

use super::{FrameBuffer, band::Band, fills::Texels, pictures::picture_row};
use crate::image::Pixel;
use crate::lower::{Extend, PicturePaint, PixelRect, Sampling, Source, Space, edges};

impl FrameBuffer {
    /// Stretches a picture over `bounds`, and draws it source-over.
    pub(crate) fn draw_pixels(
        &mut self,
        bounds: Rect,
        pixels: &[Pixel],
        size: [u32; 2],
        clip: Option<Rect>,
    ) {
        let whole = |rect| PixelRect::around(edges(rect).round());
        let (bounds, texels) = (whole(bounds), Texels { pixels, bounds: PixelRect::of_size(size) });
        let drawn = bounds.intersect(self.bounds).intersect(clip.map_or(self.bounds, whole));
        if !drawn.is_empty() && !texels.bounds.is_empty() {
            Band { pixels: &mut self.pixels, bounds: self.bounds }.stretch(texels, bounds, drawn);
        }
    }
}

impl Band<'_> {
    /// Draws the part `pixels` of a picture that is stretched over `bounds`.
    fn stretch(&mut self, texels: Texels, bounds: PixelRect, pixels: PixelRect) {
        let scale = texels.bounds.edges().zw() / (bounds.edges().zw() - bounds.edges().xy());
        let paint = PicturePaint {
            origin: bounds.edges().xy(),
            scale,
            window: texels.bounds,
            extend: [Extend::Clamp; 2],
            sampling: Sampling::Bilinear,
            ..PicturePaint::copy(Source::Image(0))
        };
        self.runs(pixels)
            .for_each(|(y, run)| picture_row(&paint, &Space::DEVICE, &texels, run, pixels.left, y));
    }
}
