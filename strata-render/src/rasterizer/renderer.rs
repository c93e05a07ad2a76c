//! Runs a plan's passes in memory.

use rayon::prelude::*;

use super::FrameBuffer;
use super::band::{Band, Inputs};
use super::patch::Patches;
#[cfg(feature = "3d")]
use super::scenes::Scenes;
use crate::image::Pixel;
use crate::lower::{Draw, Lowering, Pass, PixelRect, Plan, Shift, SurfaceId};
use crate::swapchain::{Frame, RenderStats};

/// A band of this many pixels stays in the second-level cache while it is overdrawn.
const BAND_PIXELS: usize = 48 << 10;
/// Below this much work, counted in pixels filled, waking other threads costs more than it saves.
const PARALLEL_WORK: u64 = 400_000;
/// A pixel that is shaded costs about as much as this many that are filled.
const SHADED_COST: u64 = 16;
/// Storage for layers is given back when it holds this many pixels more than a frame needs.
const SPARE_LAYER_PIXELS: usize = 8 << 20;

pub struct Renderer {
    lowering: Lowering,
    patches: Patches,
    #[cfg(feature = "3d")]
    scenes: Scenes,
    slots: Vec<Vec<Pixel>>,
}

impl Renderer {
    pub fn new() -> Self {
        let lowering = Lowering::new(FrameBuffer::MAX_SIDE);
        Self {
            lowering,
            patches: Patches::new(),
            #[cfg(feature = "3d")]
            scenes: Scenes::new(),
            slots: Vec::new(),
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.lowering.plan
    }

    pub fn draw(&mut self, frame: &Frame, target: &mut [Pixel]) -> RenderStats {
        let mut stats = self.lowering.lower(frame, true);
        let plan = &self.lowering.plan;
        #[cfg(feature = "3d")]
        let scenes = self.scenes.render(plan, frame.damage.is_none(), &mut stats);
        #[cfg(not(feature = "3d"))]
        let scenes = [];
        stats.draw_calls = plan.items.len() as u32;
        self.patches.prepare(plan);
        if let Some(shift) = plan.shift {
            move_rows(target, frame.width as usize, shift);
        }

        let needed: usize =
            plan.slots.iter().map(|&[width, height]| width as usize * height as usize).sum();
        if self.slots.iter().map(Vec::capacity).sum::<usize>() > 2 * needed + SPARE_LAYER_PIXELS {
            self.slots.clear();
        }
        self.slots.resize_with(self.slots.len().max(plan.slots.len()), Vec::new);
        for pass in &plan.passes {
            let surface = plan.surfaces[pass.surface.0];
            let mut own =
                surface.slot.map(|slot| std::mem::take(&mut self.slots[slot])).unwrap_or_default();
            if pass.clears {
                own.clear();
                own.resize(surface.bounds.area() as usize, [0; 4]);
            }
            let inputs = Inputs {
                plan,
                masks: self.lowering.glyphs.masks(),
                patches: self.patches.placed(),
                slots: &self.slots,
                scenes: &scenes,
            };
            run_pass(
                &inputs,
                pass,
                if pass.surface == SurfaceId::TARGET { target } else { &mut own },
            );
            if let Some(slot) = surface.slot {
                self.slots[slot] = own;
            }
        }
        stats
    }
}

fn move_rows(pixels: &mut [Pixel], width: usize, Shift { to, by }: Shift) {
    let start = |row: i32| row as usize * width + to.left as usize;
    let copy = |row: i32| {
        let from = start(row - by);
        pixels.copy_within(from..from + to.width() as usize, start(row));
    };
    // Each row is read before it is written over.
    if by < 0 { to.rows().for_each(copy) } else { to.rows().rev().for_each(copy) }
}

fn run_pass(inputs: &Inputs, pass: &Pass, pixels: &mut [Pixel]) {
    let (surface, items) =
        (inputs.plan.bounds(pass.surface), &inputs.plan.items[pass.items.clone()]);
    let (drawn, work) = items.iter().fold((PixelRect::EMPTY, 0), |(drawn, work), item| {
        let cost = match item.draw {
            Draw::Clear(_) | Draw::Fill(..) => 1,
            Draw::Quad(index) if inputs.patches[index as usize].is_some() => 2,
            Draw::Quad(_) | Draw::Glyphs(..) => SHADED_COST,
        };
        (drawn.union(item.pixels), work + cost * item.pixels.area())
    });
    let (width, parallel) = (surface.width() as usize, work >= PARALLEL_WORK);
    let most_rows = drawn.height().div_ceil(if parallel { 8 } else { 1 }) as usize;
    let band_rows = (BAND_PIXELS / drawn.width() as usize).max(16).min(most_rows);
    let rows = &mut pixels
        [(drawn.top - surface.top) as usize * width..(drawn.bottom - surface.top) as usize * width];
    let draw = |(index, pixels): (usize, &mut [Pixel])| {
        let top = drawn.top + (index * band_rows) as i32;
        let bounds = PixelRect { top, bottom: top + (pixels.len() / width) as i32, ..surface };
        Band { pixels, bounds }.draw(inputs, items);
    };
    if parallel {
        crate::workers::run(|| rows.par_chunks_mut(band_rows * width).enumerate().for_each(draw));
    } else {
        rows.chunks_mut(band_rows * width).enumerate().for_each(draw);
    }
}
