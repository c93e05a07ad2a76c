//! Draws one tile.
//!
//! Opaque triangles first only claim samples. Each pixel is then shaded once for each triangle that
//! kept any of its samples, so hidden surfaces cost no shading. Fragments wait in a queue until
//! there is one for every SIMD lane, however small their triangles are.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};
use glam::{IVec2, Vec2};

use super::binning::Bins;
use super::coverage::{TILE, Triangle};
use super::interpolate::Interpolant;
use super::lanes::{Float, LANES};
use super::lighting::{Fragment, Lighting};
use super::vertex::Shot;
use crate::scene3d::prepare::Pass;

const SAMPLES: usize = 4;
const NOBODY: u32 = u32::MAX;

/// The memory in which tiles are drawn, one after another.
#[derive(Debug)]
pub(super) struct Tile {
    origin: IVec2,
    triangles: Vec<Triangle>,
    /// For each triangle, the index of its interpolant once it has one.
    slots: Vec<u32>,
    interpolants: Vec<Interpolant>,
    depth: Vec<f32>,
    /// For each sample, the triangle that is seen there.
    owners: Vec<u32>,
    /// For each sample, premultiplied sRGB bytes with red lowest.
    colors: Vec<[u32; SAMPLES]>,
    /// The fragments to shade, in order.
    pending: Vec<Pending>,
}

/// Some samples of one pixel that one triangle covers.
#[derive(Clone, Copy, Debug)]
struct Pending {
    triangle: u32,
    pixel: u16,
    samples: u8,
}

impl Default for Tile {
    fn default() -> Self {
        Self {
            origin: IVec2::ZERO,
            triangles: Vec::new(),
            slots: Vec::new(),
            interpolants: Vec::new(),
            depth: vec![0.0; TILE * TILE * SAMPLES],
            owners: vec![NOBODY; TILE * TILE * SAMPLES],
            colors: vec![[0; SAMPLES]; TILE * TILE],
            pending: Vec::new(),
        }
    }
}

#[inline(always)]
fn pixel_center(pixel: usize) -> Vec2 {
    Vec2::new((pixel % TILE) as i32 as f32, (pixel / TILE) as i32 as f32) + 0.5
}

impl Tile {
    /// Moves to a tile, and says whether any triangle touches it.
    pub fn load(&mut self, bins: &Bins, column: usize, row: usize) -> bool {
        self.origin = IVec2::new(column as i32, row as i32) * TILE as i32;
        bins.read(column, row, &mut self.triangles);
        self.slots.clear();
        self.slots.resize(self.triangles.len(), NOBODY);
        self.interpolants.clear();
        !self.triangles.is_empty()
    }

    /// Draws only depth, with one sample in each pixel, and returns its rows.
    #[inline(always)]
    pub fn draw_depth<S: Simd>(&mut self, simd: S, shot: &Shot) -> &[f32] {
        self.depth[..TILE * TILE].fill(0.0);
        for index in 0..self.triangles.len() {
            self.test_depth::<S, 1>(
                simd,
                shot,
                index,
                #[inline(always)]
                |_, _, _| {},
            );
        }
        &self.depth[..TILE * TILE]
    }

    /// Draws the colour of every sample.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, shot: &Shot, lighting: &Lighting) {
        self.depth.fill(0.0);
        self.owners.fill(NOBODY);
        self.colors.fill([0; SAMPLES]);
        let pass = |triangle: &Triangle| shot.batches[triangle.batch as usize].state.pass;
        let opaque = self.triangles.partition_point(|triangle| pass(triangle) != Pass::Blend);
        for index in 0..opaque {
            self.test_depth::<S, SAMPLES>(
                simd,
                shot,
                index,
                #[inline(always)]
                |tile, at, passed| {
                    let owners = &mut tile.owners[at..at + LANES];
                    passed
                        .select(u32x8::splat(simd, index as u32), u32x8::from_slice(simd, owners))
                        .store_slice(owners);
                },
            );
        }
        self.queue_owners();
        for index in opaque..self.triangles.len() {
            self.test_depth::<S, SAMPLES>(
                simd,
                shot,
                index,
                #[inline(always)]
                |tile, at, passed| {
                    let bits = passed.to_bitmask() as u8;
                    for (pixel, samples) in
                        [(at / SAMPLES, bits & 15), (at / SAMPLES + 1, bits >> SAMPLES)]
                    {
                        if samples != 0 {
                            tile.pending.push(Pending {
                                triangle: index as u32,
                                pixel: pixel as u16,
                                samples,
                            });
                        }
                    }
                },
            );
            // Bounds the queue under any number of layers.
            if self.pending.len() > TILE * TILE * SAMPLES {
                simd.vectorize(
                    #[inline(always)]
                    || self.shade_pending(simd, shot, lighting),
                );
            }
        }
        simd.vectorize(
            #[inline(always)]
            || self.shade_pending(simd, shot, lighting),
        );
    }

    /// Writes the mean of each pixel's samples along one row.
    #[inline(always)]
    pub fn resolve(&self, row: usize, pixels: &mut [[u8; 4]]) {
        for (pixel, &[a, b, c, d]) in pixels.iter_mut().zip(&self.colors[row * TILE..]) {
            let mean = |shift: u32| {
                let part = |color: u32| color >> shift & 0x00ff_00ff;
                ((part(a) + part(b) + part(c) + part(d) + 0x0002_0002) >> 2 & 0x00ff_00ff) << shift
            };
            *pixel = (mean(0) | mean(8)).to_le_bytes();
        }
    }

    /// Visits the groups of samples in which a triangle is at least as near as all before it.
    #[inline(always)]
    fn test_depth<S: Simd, const PER_PIXEL: usize>(
        &mut self,
        simd: S,
        shot: &Shot,
        index: usize,
        mut visit: impl FnMut(&mut Self, usize, mask32x8<S>),
    ) {
        let triangle = self.triangles[index];
        let state = shot.batches[triangle.batch as usize].state;
        triangle.cover::<S, PER_PIXEL>(
            simd,
            self.origin,
            #[inline(always)]
            |at, inside, depth| {
                let stored = Float::from_slice(simd, &self.depth[at..at + LANES]);
                let mut passed = inside & depth.simd_ge(stored);
                if state.masked {
                    passed = mask32x8::from_bitmask(
                        simd,
                        self.cut_holes(shot, index, at, PER_PIXEL, passed.to_bitmask()),
                    );
                }
                if state.depth_write {
                    passed.select(depth, stored).store_slice(&mut self.depth[at..at + LANES]);
                }
                visit(self, at, passed);
            },
        );
    }

    #[inline(never)]
    fn cut_holes(
        &mut self,
        shot: &Shot,
        index: usize,
        at: usize,
        per_pixel: usize,
        mut samples: u64,
    ) -> u64 {
        for lane in (0..LANES).step_by(per_pixel) {
            let of_pixel = ((1 << per_pixel) - 1) << lane;
            let center = pixel_center((at + lane) / per_pixel);
            if samples & of_pixel != 0 && self.interpolant(shot, index).has_hole(shot, center) {
                samples &= !of_pixel;
            }
        }
        samples
    }

    #[inline(always)]
    fn interpolant(&mut self, shot: &Shot, index: usize) -> &Interpolant {
        if self.slots[index] == NOBODY {
            self.slots[index] = self.interpolants.len() as u32;
            self.interpolants.push(Interpolant::new(shot, &self.triangles[index], self.origin));
        }
        &self.interpolants[self.slots[index] as usize]
    }

    /// Queues a fragment for each triangle that is seen in each pixel.
    #[inline(always)]
    fn queue_owners(&mut self) {
        for (pixel, &[a, b, c, d]) in self.owners.as_chunks().0.iter().enumerate() {
            if a == b && c == d && a == c {
                if a != NOBODY {
                    self.pending.push(Pending {
                        triangle: a,
                        pixel: pixel as u16,
                        samples: 0b1111,
                    });
                }
                continue;
            }
            let mut left = 0b1111_u8;
            while left != 0 {
                let triangle = [a, b, c, d][left.trailing_zeros() as usize % SAMPLES];
                let bit = |owner: u32, sample: u8| u8::from(owner == triangle) << sample;
                let samples = bit(a, 0) | bit(b, 1) | bit(c, 2) | bit(d, 3);
                left &= !samples;
                if triangle != NOBODY {
                    self.pending.push(Pending { triangle, pixel: pixel as u16, samples });
                }
            }
        }
    }

    #[inline(always)]
    fn shade_pending<S: Simd>(&mut self, simd: S, shot: &Shot, lighting: &Lighting) {
        let mut pending = std::mem::take(&mut self.pending);
        let mut fragments = [Fragment::default(); LANES];
        for group in pending.chunks(LANES) {
            for (item, fragment) in group.iter().zip(&mut fragments) {
                let center = pixel_center(item.pixel.into());
                self.interpolant(shot, item.triangle as usize).fragment(shot, center, fragment);
            }
            let colors = lighting.shade(simd, &fragments);
            for (item, &color) in group.iter().zip(&colors) {
                let index = item.triangle as usize;
                let color = match shot.batches[self.triangles[index].batch as usize].state.pass {
                    Pass::Outline => {
                        let color = self.interpolant(shot, index).surface.outline_color;
                        u32::from_le_bytes((color.extend(1.0) * 255.0 + 0.5).as_u8vec4().into())
                    }
                    _ => color,
                };
                let stored = &mut self.colors[usize::from(item.pixel)];
                if item.samples == 0b1111 && color >> 24 == 0xff {
                    *stored = [color; SAMPLES];
                    continue;
                }
                for sample in (0..SAMPLES).filter(|sample| item.samples >> sample & 1 != 0) {
                    stored[sample] = source_over(color, stored[sample]);
                }
            }
        }
        pending.clear();
        self.pending = pending;
    }
}

/// Blends premultiplied colours, two channels at a time, with exact rounding.
#[inline(always)]
fn source_over(source: u32, backdrop: u32) -> u32 {
    let faded = |shift: u32| {
        let product = (backdrop >> shift & 0x00ff_00ff) * (255 - (source >> 24)) + 0x0080_0080;
        ((product + (product >> 8 & 0x00ff_00ff)) >> 8 & 0x00ff_00ff) << shift
    };
    source.wrapping_add(faded(0) | faded(8))
}
