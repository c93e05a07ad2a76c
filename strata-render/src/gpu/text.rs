//! Text through glyphon.
//!
//! The glyphs arrive shaped, placed and rasterised, so they go in as glyphon's custom glyphs. It
//! keeps the atlas and draws the instances. Both backends thus show the same masks.

use std::ops::Range;

use glam::IVec2;
use glyphon::{
    Buffer, ColorMode, ContentType, CustomGlyph, FontSystem, Metrics, RasterizeCustomGlyphRequest,
    RasterizedCustomGlyph, Resolution, SwashCache, TextArea, TextAtlas, TextBounds, TextRenderer,
    Viewport,
};
use wgpu::{Device, Queue, TextureFormat};

use super::GpuError;
use crate::lower::{Draw, GlyphCache, GlyphId, Item, Plan};

/// The size of glyphon's instance.
const BYTES_PER_GLYPH: usize = 28;
/// glyphon's packer has 4,095 bins. Some 20,000 small masks use them up, and the atlas then grows to
/// the largest texture without finding room. So it starts again after this many uploads.
const MOST_UPLOADS: usize = 8192;

pub struct Text {
    format: TextureFormat,
    pipelines: glyphon::Cache,
    /// Never trimmed: it is replaced when it is crowded, or the glyph cache starts a new epoch.
    atlas: TextAtlas,
    epoch: u64,
    uploads: Uploads,
    /// One for each draw call of a frame, with the size of the texture that it draws on.
    renderers: Vec<(TextRenderer, Viewport)>,
    glyphs: Vec<CustomGlyph>,
    lines: Vec<(Range<usize>, TextBounds, glyphon::Color)>,
    // glyphon asks for these three, but uses them only for text that it lays out itself.
    fonts: FontSystem,
    buffer: Buffer,
    swash: SwashCache,
}

/// Counts of the masks that were written to the atlas.
#[derive(Default)]
struct Uploads {
    total: usize,
    in_frame: usize,
    /// The most in any frame, so that a page that needs more is not uploaded again in each.
    peak: usize,
}

impl Uploads {
    /// Returns whether the atlas is crowded.
    fn start_frame(&mut self) -> bool {
        let latest = std::mem::take(&mut self.in_frame);
        (self.total, self.peak) = (self.total + latest, self.peak.max(latest));
        self.total > MOST_UPLOADS.max(2 * self.peak)
    }
}

impl Text {
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let pipelines = glyphon::Cache::new(device);
        Self {
            format,
            atlas: TextAtlas::with_color_mode(device, queue, &pipelines, format, ColorMode::Web),
            pipelines,
            epoch: 0,
            uploads: Uploads::default(),
            renderers: Vec::new(),
            glyphs: Vec::new(),
            lines: Vec::new(),
            fonts: FontSystem::new_with_locale_and_db(
                String::new(),
                glyphon::fontdb::Database::new(),
            ),
            buffer: Buffer::new_empty(Metrics::new(1.0, 1.0)),
            swash: SwashCache::new(),
        }
    }

    pub fn format(&self) -> TextureFormat {
        self.format
    }

    /// Uploads the frame's `index`th call, for a texture of this size whose corner is at `origin`.
    /// Returns the number of bytes written.
    pub fn prepare<'a>(
        &mut self,
        (device, queue): (&Device, &Queue),
        index: usize,
        (plan, cache): (&Plan, &GlyphCache),
        items: impl Iterator<Item = &'a Item>,
        (origin, [width, height]): (IVec2, [u32; 2]),
    ) -> Result<u64, GpuError> {
        let is_crowded = index == 0 && self.uploads.start_frame();
        if std::mem::replace(&mut self.epoch, cache.epoch()) != cache.epoch() || is_crowded {
            self.uploads = Uploads::default();
            self.atlas = TextAtlas::with_color_mode(
                device,
                queue,
                &self.pipelines,
                self.format,
                ColorMode::Web,
            );
        }
        if index == self.renderers.len() {
            let renderer = TextRenderer::new(&mut self.atlas, device, Default::default(), None);
            self.renderers.push((renderer, Viewport::new(device, &self.pipelines)));
        }
        self.gather(plan, cache, items, origin);

        let (renderer, viewport) = &mut self.renderers[index];
        viewport.update(queue, Resolution { width, height });
        let areas = self.lines.iter().map(|(glyphs, bounds, color)| TextArea {
            buffer: &self.buffer,
            left: 0.0,
            top: 0.0,
            scale: 1.0,
            bounds: *bounds,
            default_color: *color,
            custom_glyphs: &self.glyphs[glyphs.clone()],
        });
        let mut written = self.glyphs.len() * BYTES_PER_GLYPH;
        let mask = |request: RasterizeCustomGlyphRequest| {
            let (mask, [width, height]) = cache.masks().get(GlyphId(request.id.into()));
            let data = mask[..(width * height) as usize].to_vec();
            written += data.len();
            self.uploads.in_frame += 1;
            Some(RasterizedCustomGlyph { data, content_type: ContentType::Mask })
        };
        renderer
            .prepare_with_custom(
                device,
                queue,
                &mut self.fonts,
                &mut self.atlas,
                viewport,
                areas,
                &mut self.swash,
                mask,
            )
            .map_err(|glyphon::PrepareError::AtlasFull| GpuError::OutOfMemory)?;
        Ok(written as u64)
    }

    fn gather<'a>(
        &mut self,
        plan: &Plan,
        cache: &GlyphCache,
        items: impl Iterator<Item = &'a Item>,
        origin: IVec2,
    ) {
        self.glyphs.clear();
        self.lines.clear();
        for item in items {
            let Draw::Glyphs(glyphs, color) = &item.draw else { continue };
            let start = self.glyphs.len();
            self.glyphs.extend(plan.glyphs[glyphs.start as usize..glyphs.end as usize].iter().map(
                |glyph| {
                    let bounds = cache.entry(glyph.id).bounds;
                    CustomGlyph {
                        id: glyph.id.0 as u16,
                        left: (glyph.x - origin.x) as f32,
                        top: (glyph.y - origin.y) as f32,
                        width: bounds.width() as f32,
                        height: bounds.height() as f32,
                        // The places are whole already, and glyphon's rounding is the slower way.
                        snap_to_physical_pixel: false,
                        ..CustomGlyph::default()
                    }
                },
            ));
            let clip = item.pixels.translate(-origin);
            let bounds = TextBounds {
                left: clip.left,
                top: clip.top,
                right: clip.right,
                bottom: clip.bottom,
            };
            self.lines.push((
                start..self.glyphs.len(),
                bounds,
                glyphon::Color::rgba(color.r, color.g, color.b, color.a),
            ));
        }
    }

    /// Draws a call that was prepared. It replaces the pass's pipeline, bindings and vertex buffer.
    pub fn draw(&self, index: usize, pass: &mut wgpu::RenderPass) -> Result<(), GpuError> {
        let (renderer, viewport) = &self.renderers[index];
        renderer
            .render(&self.atlas, viewport, pass)
            .map_err(|error| GpuError::Refused(error.to_string()))
    }
}
