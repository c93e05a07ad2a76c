//! Gathers a plan's items into few draw calls.

use std::ops::Range;

use strata_style::geom::Rect;
use strata_style::types::Color;

use super::instance::{Detail, GpuQuadInstance, Located, shader_for};
use super::overlap::Overlaps;
use super::pipelines::Shader;
use crate::compositor::DisplayList;
use crate::lower::{Item, Lowering, MAX_COORDINATE, PixelRect, Plan, Source};
use crate::swapchain::Frame;

/// An item looks this many calls back for one of its kind, which bounds the work for each.
const LOOK_BACK: usize = 128;

/// A frame's instances, sorted into draw calls.
///
/// An item joins the earliest call of its kind that nothing under it comes after. So a grid of
/// labelled tiles takes one call for the tiles and one for the labels, and a heap of them two for
/// each layer.
#[derive(Debug, Default)]
pub struct GpuBatch {
    /// The instances, call by call. Those with an entry in the side buffer come first.
    pub quads: Vec<GpuQuadInstance>,
    pub(super) details: Vec<Detail>,
    pub(super) calls: Vec<Call>,
    /// For each pass, its calls.
    pub(super) passes: Vec<Range<usize>>,
    /// For each item, the next one in its call.
    next: Vec<Option<u32>>,
    overlaps: Overlaps,
}

#[derive(Debug)]
pub(super) struct Call {
    pub shader: Shader,
    pub textures: [Option<wgpu::BindGroup>; 2],
    pub instances: Range<u32>,
    /// The vertices of each instance's strip.
    pub vertices: u32,
    first: u32,
    last: u32,
}

impl GpuBatch {
    /// The batch that draws the damaged part of a list at a scale of 1. `None` damages everything.
    pub fn from_display_list_damaged(list: &DisplayList, damage: Option<Rect>) -> Self {
        let (side, damage) = (MAX_COORDINATE as u32, damage.as_ref().map(std::slice::from_ref));
        let mut lowering = Lowering::new(u32::MAX);
        lowering.lower(
            &Frame {
                list,
                width: side,
                height: side,
                scale: 1.0,
                damage,
                scrolled: None,
                background: Color::TRANSPARENT,
            },
            false,
        );
        let mut batch = Self::default();
        batch.rebuild(&lowering.plan, |_| Located::default());
        batch
    }

    /// The number of draw calls, those for text included.
    pub fn draw_calls(&self) -> usize {
        self.calls.len()
    }

    pub(super) fn rebuild(&mut self, plan: &Plan, mut locate: impl FnMut(Source) -> Located) {
        let mut sources = |item: &Item| {
            let sources = plan.quad(item).map(|quad| quad.paint.sources()).unwrap_or_default();
            sources.map(|source| source.map(&mut locate).unwrap_or_default())
        };
        self.calls.clear();
        self.passes.clear();
        self.next.clear();
        self.next.resize(plan.items.len(), None);
        let mut detailed = 0;
        for pass in &plan.passes {
            let (items, first_call) = (&plan.items[pass.items.clone()], self.calls.len());
            self.overlaps.reset(
                items.iter().fold(PixelRect::EMPTY, |bounds, item| bounds.union(item.pixels)),
            );
            for (index, item) in (pass.items.start as u32..).zip(items) {
                let shader = shader_for(plan, item);
                let textures = if shader.textures() == 0 {
                    [None, None]
                } else {
                    sources(item).map(|source| source.binding)
                };
                detailed += usize::from(shader.is_detailed());
                self.add(first_call, index, item.pixels, shader, textures);
            }
            self.passes.push(first_call..self.calls.len());
        }

        self.quads.clear();
        self.details.clear();
        for with_details in [true, false] {
            for call in self.calls.iter_mut().filter(|call| {
                call.shader != Shader::Text && call.shader.is_detailed() == with_details
            }) {
                let start = self.quads.len() as u32;
                for item in linked(&self.next, call.first, plan) {
                    self.quads.push(GpuQuadInstance::of(plan, item));
                    if call.shader == Shader::Trace {
                        call.vertices = call.vertices.max(4 * item.pixels.width());
                    }
                    if with_details && let Some(quad) = plan.quad(item) {
                        self.details.push(Detail::of_quad(quad, &sources(item), detailed));
                    }
                }
                call.instances = start..self.quads.len() as u32;
            }
        }
        if detailed > 0 {
            self.details.extend(
                plan.clips.iter().map(|clip| {
                    Detail::of_outline(&clip.outline, &clip.space, clip.parent, detailed)
                }),
            );
        }
    }

    #[inline]
    fn add(
        &mut self,
        first_call: usize,
        item: u32,
        pixels: PixelRect,
        shader: Shader,
        textures: [Option<wgpu::BindGroup>; 2],
    ) {
        let calls = &mut self.calls[first_call..];
        let count = calls.len();
        let is_same = |call: &Call| {
            call.shader == shader && (shader.textures() == 0 || call.textures == textures)
        };
        let same_kind = |from: usize| Some(from + calls[from..].iter().position(is_same)?);
        let joined = match same_kind(count.saturating_sub(LOOK_BACK)) {
            Some(at) if at + 1 < count => {
                same_kind(self.overlaps.last_under(pixels, at as u32) as usize)
            }
            last => last,
        };
        self.overlaps.insert(pixels, joined.unwrap_or(count) as u32);
        match joined {
            Some(at) => {
                self.next[std::mem::replace(&mut calls[at].last, item) as usize] = Some(item)
            }
            None => self.calls.push(Call {
                shader,
                textures,
                instances: 0..0,
                vertices: 4,
                first: item,
                last: item,
            }),
        }
    }

    /// The items of a call, in paint order.
    pub(super) fn items<'a>(
        &'a self,
        call: &Call,
        plan: &'a Plan,
    ) -> impl Iterator<Item = &'a Item> + use<'a> {
        linked(&self.next, call.first, plan)
    }
}

fn linked<'a>(
    next: &'a [Option<u32>],
    first: u32,
    plan: &'a Plan,
) -> impl Iterator<Item = &'a Item> {
    std::iter::successors(Some(first), |&item| next[item as usize])
        .map(|item| &plan.items[item as usize])
}
