//! Draws the glyphs of a plan.
//!
//! They arrive shaped, placed and rasterised, so both backends show the same masks. glyphon draws
//! them from its [`atlas`], at 45 ns a glyph. That would be a third of a frame that is full of text,
//! so the first such frame moves to the shortcut in [`bulk`], which gives the same pixels. Later
//! frames stay there, so that the GPU holds each mask once.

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
    buffers::FrameBuffers,
    pipelines::{Pipelines, Shader},
};
use crate::lower::{Draw, GlyphCache, Item, PixelRect, PlacedGlyph, Plan, SurfaceId};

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

enum Way {
    Atlas(Box<Atlas>),
    Bulk(Bulk),
}

#[derive(Default)]
pub struct Text {
    calls: Vec<Call>,
    lines: Vec<Line>,
    /// With the format that it draws in.
    way: Option<(Way, TextureFormat)>,
}

impl Text {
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

    /// Uploads all the calls but for their [`instances`](Self::instances), and returns the number
    /// of bytes written.
    pub fn prepare(
        &mut self,
        gpu: (&Device, &Queue),
        (pipelines, format): (&Pipelines, TextureFormat),
        plan: &Plan,
        cache: &GlyphCache,
    ) -> Result<u64, GpuError> {
        let sources = Sources { calls: &self.calls, lines: &self.lines, plan, cache };
        let was_in_bulk = matches!(self.way, Some((Way::Bulk(_), _)));
        let is_in_bulk =
            (was_in_bulk || plan.glyphs.len() >= LEAST_IN_BULK) && Bulk::can_hold(cache);
        self.way.take_if(|(_, old)| (is_in_bulk, format) != (was_in_bulk, *old));
        let (way, _) = self.way.get_or_insert_with(|| match is_in_bulk {
            true => (Way::Bulk(Bulk::new(gpu.0, &pipelines.masks_layout)), format),
            false => (Way::Atlas(Box::new(Atlas::new(gpu, format))), format),
        });
        match way {
            Way::Bulk(bulk) => bulk.prepare(gpu, &pipelines.masks_layout, sources),
            Way::Atlas(atlas) => atlas.prepare(gpu, sources),
        }
    }

    /// What the prepared calls need in the frame's buffers.
    pub fn instances(&self) -> &[GlyphInstance] {
        match &self.way {
            Some((Way::Bulk(bulk), _)) if !self.calls.is_empty() => bulk.instances(),
            _ => &[],
        }
    }

    /// Draws a call that was prepared. It replaces the pass's pipeline, bindings and vertex buffer.
    pub fn draw(
        &self,
        call: usize,
        (pipelines, buffers): (&mut Pipelines, &FrameBuffers),
        surface: SurfaceId,
        pass: &mut wgpu::RenderPass,
    ) -> Result<(), GpuError> {
        match &self.way {
            Some((Way::Bulk(bulk), format)) => {
                pass.set_pipeline(pipelines.get(Shader::Text, *format));
                buffers.set_for_glyphs(pass, surface.0);
                bulk.draw(call, pass);
            }
            Some((Way::Atlas(atlas), _)) => atlas.draw(call, pass)?,
            None => {}
        }
        Ok(())
    }
}
