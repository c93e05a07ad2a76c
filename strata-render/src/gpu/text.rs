//! Text through glyphon.
//!
//! The glyphs arrive shaped, placed and rasterised, so they go in as glyphon's custom glyphs. It
//! keeps the atlas and draws the instances. Both backends thus show the same masks.
//!
//! glyphon takes 45 ns for each glyph, which is a quarter of a frame that is full of text. Such a
//! frame's lines are dealt out to *lanes*, which work side by side, each with an atlas of its own.

mod lane;

use glam::IVec2;
use wgpu::{Device, Queue, TextureFormat};

use self::lane::{Lane, Line, Sources};
use super::GpuError;
use crate::lower::{Draw, GlyphCache, Item, Plan};
use crate::workers;

/// Fewer glyphs than this take less time than waking a thread for them.
const LEAST_IN_LANE: usize = 2000;
/// Each lane uploads its own copy of the masks.
const MOST_LANES: usize = 4;

/// The texture that a call draws on: the place of its corner, and its size.
pub type Canvas = (IVec2, [u32; 2]);

pub struct Text {
    format: TextureFormat,
    pipelines: glyphon::Cache,
    lanes: Vec<Lane>,
    /// The frame's lines, call by call.
    lines: Vec<Line>,
    canvases: Vec<Canvas>,
    /// For each call, the first lane that has a part of it and that part's number there.
    starts: Vec<(usize, usize)>,
}

impl Text {
    pub fn new(device: &Device, format: TextureFormat) -> Self {
        Self {
            format,
            pipelines: glyphon::Cache::new(device),
            lanes: Vec::new(),
            lines: Vec::new(),
            canvases: Vec::new(),
            starts: Vec::new(),
        }
    }

    pub fn format(&self) -> TextureFormat {
        self.format
    }

    /// Forgets the calls of the last frame.
    pub fn start_frame(&mut self) {
        self.lines.clear();
        self.canvases.clear();
    }

    /// Adds the frame's next call.
    pub fn add_call<'a>(&mut self, items: impl Iterator<Item = &'a Item>, canvas: Canvas) {
        let call = self.canvases.len() as u32;
        self.canvases.push(canvas);
        self.lines.extend(items.filter_map(|item| match &item.draw {
            Draw::Glyphs(glyphs, color) => {
                Some(Line { call, glyphs: glyphs.clone(), clip: item.pixels, color: *color })
            }
            _ => None,
        }));
    }

    /// Uploads all the calls, and returns the number of bytes written.
    pub fn prepare(
        &mut self,
        (device, queue): (&Device, &Queue),
        plan: &Plan,
        cache: &GlyphCache,
    ) -> Result<u64, GpuError> {
        let total: usize = self.lines.iter().map(|line| line.glyphs.len()).sum();
        let count = match total / LEAST_IN_LANE {
            _ if total == 0 => return Ok(0),
            0 | 1 => 1,
            wanted => wanted.min(MOST_LANES).min(workers::count()),
        };
        while self.lanes.len() < count {
            self.lanes.push(Lane::new((device, queue), &self.pipelines, self.format));
        }
        self.deal(total, count);

        let sources = Sources {
            gpu: (device, queue),
            pipelines: &self.pipelines,
            format: self.format,
            lines: &self.lines,
            canvases: &self.canvases,
            glyphs: &plan.glyphs,
            masks: cache.masks(),
            epoch: cache.epoch(),
        };
        workers::share(&mut self.lanes[..count], |lane| lane.prepare(&sources));
        self.lanes[..count].iter().map(|lane| lane.written.clone()).sum()
    }

    /// Gives each of `count` lanes a stretch of the lines, with about as many glyphs.
    fn deal(&mut self, total: usize, count: usize) {
        self.starts.clear();
        self.lanes.iter_mut().for_each(|lane| lane.parts.clear());
        let (mut lane, mut dealt, share) = (0, 0, total.div_ceil(count));
        for (index, line) in self.lines.iter().enumerate() {
            lane += usize::from(dealt >= (lane + 1) * share && lane + 1 < count);
            let parts = &mut self.lanes[lane].parts;
            if line.call as usize == self.starts.len() {
                self.starts.push((lane, parts.len()));
            }
            match parts.last_mut() {
                Some(part) if self.lines[part.start].call == line.call => part.end = index + 1,
                _ => parts.push(index..index + 1),
            }
            dealt += line.glyphs.len();
        }
    }

    /// Draws a call that was prepared. It replaces the pass's pipeline, bindings and vertex buffer.
    pub fn draw(&self, call: usize, pass: &mut wgpu::RenderPass) -> Result<(), GpuError> {
        let (first, part) = self.starts[call];
        self.lanes[first].draw(part, pass)?;
        let goes_on = |lane: &&Lane| {
            lane.parts.first().is_some_and(|part| self.lines[part.start].call as usize == call)
        };
        self.lanes[first + 1..].iter().take_while(goes_on).try_for_each(|lane| lane.draw(0, pass))
    }
}
