//! Draws the glyphs of a plan.
//!
//! They arrive shaped, placed and rasterised, so both backends show the same masks. glyphon draws
//! them from its [`atlas`], at 45 ns a glyph. That would be a third of a frame that is full of text,
//! so such a frame takes the shortcut in [`bulk`], which gives the same pixels.

mod atlas;
mod bulk;

use std::ops::Range;

use glam::IVec2;
use strata_style::types::Color;
use wgpu::{Device, Queue, TextureFormat};

pub use self::bulk::GlyphInstance;
use self::{atlas::Atlas, bulk::Bulk};
use super::{
    GpuError,
    pipelines::{Pipelines, Shader},
};
use crate::lower::{Draw, GlyphCache, Item, PixelRect, PlacedGlyph, Plan};

/// A frame with this many glyphs is drawn in bulk.
const LEAST_IN_BULK: usize = 1000;

/// Glyphs of one colour under one clip.
struct Line {
    /// A range of [`Plan::glyphs`].
    glyphs: Range<u32>,
    clip: PixelRect,
    color: Color,
}

impl Line {
    fn placed<'a>(&self, plan: &'a Plan) -> &'a [PlacedGlyph] {
        &plan.glyphs[self.glyphs.start as usize..self.glyphs.end as usize]
    }
}

/// One draw call.
struct Call {
    lines: Range<usize>,
    /// The corner of the texture that it draws on.
    origin: IVec2,
    size: [u32; 2],
}

/// A frame's text.
#[derive(Clone, Copy)]
struct Sources<'a> {
    calls: &'a [Call],
    lines: &'a [Line],
    plan: &'a Plan,
    cache: &'a GlyphCache,
}

pub struct Text {
    format: TextureFormat,
    calls: Vec<Call>,
    lines: Vec<Line>,
    atlas: Option<Atlas>,
    bulk: Option<Bulk>,
    is_in_bulk: bool,
}

impl Text {
    pub fn new(format: TextureFormat) -> Self {
        let (calls, lines) = Default::default();
        Self { format, calls, lines, atlas: None, bulk: None, is_in_bulk: false }
    }

    pub fn format(&self) -> TextureFormat {
        self.format
    }

    /// Forgets the calls of the last frame.
    pub fn start_frame(&mut self) {
        self.lines.clear();
        self.calls.clear();
    }

    /// Adds the frame's next call, on a texture with this corner and size.
    pub fn add_call<'a>(
        &mut self,
        items: impl Iterator<Item = &'a Item>,
        origin: IVec2,
        size: [u32; 2],
    ) {
        let start = self.lines.len();
        self.lines.extend(items.filter_map(|item| match &item.draw {
            Draw::Glyphs(glyphs, color) => {
                Some(Line { glyphs: glyphs.clone(), clip: item.pixels, color: *color })
            }
            _ => None,
        }));
        self.calls.push(Call { lines: start..self.lines.len(), origin, size });
    }

    /// Uploads all the calls, and returns the number of bytes written.
    pub fn prepare(
        &mut self,
        gpu: (&Device, &Queue),
        pipelines: &Pipelines,
        plan: &Plan,
        cache: &GlyphCache,
    ) -> Result<u64, GpuError> {
        let sources = Sources { calls: &self.calls, lines: &self.lines, plan, cache };
        self.is_in_bulk = plan.glyphs.len() >= LEAST_IN_BULK && Bulk::can_hold(cache);
        if self.is_in_bulk {
            let layout = &pipelines.masks_layout;
            self.bulk.get_or_insert_with(|| Bulk::new(gpu.0, layout)).prepare(gpu, layout, sources)
        } else {
            self.atlas.get_or_insert_with(|| Atlas::new(gpu, self.format)).prepare(gpu, sources)
        }
    }

    /// Draws a call that was prepared. It replaces the pass's pipeline, bindings and vertex buffer.
    pub fn draw(
        &self,
        call: usize,
        pipelines: &mut Pipelines,
        pass: &mut wgpu::RenderPass,
    ) -> Result<(), GpuError> {
        match (&self.bulk, &self.atlas) {
            (Some(bulk), _) if self.is_in_bulk => {
                pass.set_pipeline(pipelines.get(Shader::Text, self.format));
                bulk.draw(call, pass);
                Ok(())
            }
            (_, atlas) => atlas.iter().try_for_each(|atlas| atlas.draw(call, pass)),
        }
    }

    /// Whether the prepared calls read the frame's uniforms.
    pub fn needs_uniforms(&self) -> bool {
        self.is_in_bulk
    }
}
