//! Text through glyphon, as its custom glyphs. It keeps the atlas and draws the instances.

use glyphon::{
    Buffer, ColorMode, ContentType, CustomGlyph, FontSystem, Metrics, RasterizeCustomGlyphRequest,
    RasterizedCustomGlyph, Resolution, SwashCache, TextArea, TextAtlas, TextBounds, TextRenderer,
    Viewport,
};
use wgpu::{Device, Queue, TextureFormat};

use super::{Line, Sources};
use crate::gpu::GpuError;
use crate::lower::{GlyphId, PixelRect};

/// The size of glyphon's instance.
const BYTES_PER_GLYPH: usize = 28;
/// glyphon's packer has 4,095 bins. Some 20,000 small masks use them up, and the atlas then grows to
/// the largest texture without finding room. So it starts again after this many uploads.
const MOST_UPLOADS: usize = 8192;

pub struct Atlas {
    format: TextureFormat,
    pipelines: glyphon::Cache,
    /// Never trimmed: it is replaced when it is crowded, or the glyph cache starts a new epoch.
    atlas: TextAtlas,
    epoch: Option<u64>,
    uploads: Uploads,
    /// One for each call, with the size of the texture that it draws on.
    renderers: Vec<(TextRenderer, Viewport)>,
    glyphs: Vec<CustomGlyph>,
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

fn new_atlas(
    (device, queue): (&Device, &Queue),
    pipelines: &glyphon::Cache,
    format: TextureFormat,
) -> TextAtlas {
    TextAtlas::with_color_mode(device, queue, pipelines, format, ColorMode::Web)
}

impl Atlas {
    pub fn new(gpu: (&Device, &Queue), format: TextureFormat) -> Self {
        let pipelines = glyphon::Cache::new(gpu.0);
        Self {
            atlas: new_atlas(gpu, &pipelines, format),
            format,
            pipelines,
            epoch: None,
            uploads: Uploads::default(),
            renderers: Vec::new(),
            glyphs: Vec::new(),
            fonts: FontSystem::new_with_locale_and_db(
                String::new(),
                glyphon::fontdb::Database::new(),
            ),
            buffer: Buffer::new_empty(Metrics::new(1.0, 1.0)),
            swash: SwashCache::new(),
        }
    }

    /// Uploads every call. None is drawn before that, because a growing atlas changes its texture.
    pub fn prepare(&mut self, gpu: (&Device, &Queue), sources: Sources) -> Result<u64, GpuError> {
        let epoch = sources.cache.epoch();
        let is_outdated = self.epoch.replace(epoch).is_some_and(|old| old != epoch);
        if self.uploads.start_frame() || is_outdated {
            self.uploads = Uploads::default();
            self.atlas = new_atlas(gpu, &self.pipelines, self.format);
        }
        (0..sources.calls.len()).map(|call| self.prepare_call(gpu, call, sources)).sum()
    }

    fn prepare_call(
        &mut self,
        (device, queue): (&Device, &Queue),
        index: usize,
        Sources { calls, lines, plan, cache }: Sources,
    ) -> Result<u64, GpuError> {
        let (call, masks) = (&calls[index], cache.masks());
        let (lines, origin, [width, height]) = (&lines[call.lines.clone()], call.origin, call.size);
        if index == self.renderers.len() {
            let renderer = TextRenderer::new(&mut self.atlas, device, Default::default(), None);
            self.renderers.push((renderer, Viewport::new(device, &self.pipelines)));
        }
        self.glyphs.clear();
        for line in lines {
            self.glyphs.extend(line.placed(plan).iter().map(|glyph| {
                let [width, height] = masks.size(glyph.id).map(|side| side as f32);
                CustomGlyph {
                    id: glyph.id.0 as u16,
                    left: (glyph.x - origin.x) as f32,
                    top: (glyph.y - origin.y) as f32,
                    width,
                    height,
                    // The places are whole already, and glyphon's rounding is the slower way.
                    snap_to_physical_pixel: false,
                    ..CustomGlyph::default()
                }
            }));
        }

        let (renderer, viewport) = &mut self.renderers[index];
        viewport.update(queue, Resolution { width, height });
        let mut rest = &self.glyphs[..];
        let areas = lines.iter().map(|Line { glyphs, clip, color }| {
            let PixelRect { left, top, right, bottom } = clip.translate(-origin);
            TextArea {
                buffer: &self.buffer,
                left: 0.0,
                top: 0.0,
                scale: 1.0,
                bounds: TextBounds { left, top, right, bottom },
                default_color: glyphon::Color::rgba(color.r, color.g, color.b, color.a),
                custom_glyphs: rest.split_off(..glyphs.len()).unwrap_or_default(),
            }
        });
        let mut written = self.glyphs.len() * BYTES_PER_GLYPH;
        let mask = |request: RasterizeCustomGlyphRequest| {
            let (mask, [width, height]) = masks.get(GlyphId(request.id.into()));
            let data = mask[..(width * height) as usize].to_vec();
            written += data.len();
            self.uploads.in_frame += 1;
            Some(RasterizedCustomGlyph { data, content_type: ContentType::Mask })
        };
        let (fonts, atlas, swash) = (&mut self.fonts, &mut self.atlas, &mut self.swash);
        renderer
            .prepare_with_custom(device, queue, fonts, atlas, viewport, areas, swash, mask)
            .map_err(|glyphon::PrepareError::AtlasFull| GpuError::OutOfMemory)?;
        Ok(written as u64)
    }

    pub fn draw(&self, call: usize, pass: &mut wgpu::RenderPass) -> Result<(), GpuError> {
        let (renderer, viewport) = &self.renderers[call];
        renderer
            .render(&self.atlas, viewport, pass)
            .map_err(|error| GpuError::Refused(error.to_string()))
    }
}
