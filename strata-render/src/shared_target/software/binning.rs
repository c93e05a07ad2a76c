//! Clips, culls and snaps triangles, and sorts them into the tiles that they touch.
//!
//! The triangles of a shot are split evenly among jobs that run in parallel. Each job has its own
//! bins, so reading a tile's bin from each job in turn gives its triangles in drawing order.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};
use rayon::prelude::*;
use smallvec::SmallVec;

use super::coverage::{SUBPIXEL_BITS, TILE, Triangle};
use super::vertex::Shot;
use crate::scene3d::prepare::{DrawState, Faces};
use crate::workers;

/// Fewer triangles than this are not worth another thread.
const TRIANGLES_PER_JOB: usize = 2048;
/// Triangles are clipped only where they reach this many half-pictures from the middle, which
/// keeps their coordinates within fixed point.
const GUARD_BAND: f32 = 2.0;

#[derive(Debug, Default)]
pub(super) struct Bins {
    jobs: Vec<Job>,
    active_jobs: usize,
    columns: usize,
}

#[derive(Debug, Default)]
struct Job {
    triangles: Vec<Triangle>,
    bins: Vec<Vec<u32>>,
    size: UVec2,
}

impl Bins {
    pub fn fill(&mut self, shot: &Shot) {
        let total: usize =
            shot.batches.iter().map(|batch| batch.draws.len() * shot.triangle_count(batch)).sum();
        self.active_jobs = total.div_ceil(TRIANGLES_PER_JOB).clamp(1, 2 * workers::count());
        self.columns = (shot.size[0] as usize).div_ceil(TILE);
        if self.jobs.len() < self.active_jobs {
            self.jobs.resize_with(self.active_jobs, Job::default);
        }
        let share = total.div_ceil(self.active_jobs);
        let jobs = self.jobs[..self.active_jobs].par_iter_mut().enumerate();
        workers::run(|| {
            jobs.for_each(|(index, job)| job.run(shot, index * share..(index + 1) * share))
        });
    }

    /// Replaces `triangles` by those of one tile, in drawing order.
    pub fn read(&self, column: usize, row: usize, triangles: &mut Vec<Triangle>) {
        triangles.clear();
        for job in &self.jobs[..self.active_jobs] {
            let bin = &job.bins[row * self.columns + column];
            triangles.extend(bin.iter().map(|&index| job.triangles[index as usize]));
        }
    }
}

impl Job {
    /// Bins a range of all the shot's triangles, counted through its batches and their draws.
    fn run(&mut self, shot: &Shot, wanted: Range<usize>) {
        self.size = shot.size.into();
        let tiles = shot.size.map(|side| (side as usize).div_ceil(TILE));
        self.triangles.clear();
        self.bins.iter_mut().for_each(Vec::clear);
        self.bins.resize_with(self.bins.len().max(tiles[0] * tiles[1]), Vec::new);
        let mut passed = 0;
        for (batch_index, batch) in shot.batches.iter().enumerate() {
            let count = shot.triangle_count(batch);
            for &draw in shot.prepared.draws_of(batch) {
                let indices = wanted.start.saturating_sub(passed)
                    ..wanted.end.saturating_sub(passed).min(count);
                passed += count;
                if indices.is_empty() {
                    continue;
                }
                let projected = shot.project(batch, draw);
                for index in indices {
                    let source = Triangle::from_source(batch_index as u32, draw, index as u32);
                    self.clip(projected.triangle(index).0, batch.state, source);
                }
            }
        }
    }

    #[inline(always)]
    fn clip(&mut self, corners: [Vec4; 3], state: DrawState, source: Triangle) {
        let [a, b, c] = corners;
        if outside(a, 1.0) & outside(b, 1.0) & outside(c, 1.0) != 0 {
            return;
        }
        if outside(a, GUARD_BAND) | outside(b, GUARD_BAND) | outside(c, GUARD_BAND) == 0 {
            self.add(corners, state, source);
        } else if corners.iter().all(|corner| corner.is_finite()) {
            let polygon = clip_to_guard_band(corners);
            for next in 2..polygon.len() {
                self.add([polygon[0], polygon[next - 1], polygon[next]], state, source);
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, [a, b, c]: [Vec4; 3], state: DrawState, mut triangle: Triangle) {
        let half = self.size.as_vec2() * (1 << (SUBPIXEL_BITS - 1)) as f32;
        // The bias makes every coordinate positive, so that the cast rounds them all alike.
        let bias = IVec2::splat(1 << 21);
        let snap = |corner: Vec4| {
            let ndc = corner * corner.w.recip();
            let place = ndc.xy().clamp(Vec2::splat(-GUARD_BAND), Vec2::splat(GUARD_BAND));
            (
                (place * half * Vec2::new(1.0, -1.0) + (half + bias.as_vec2() + 0.5)).as_ivec2()
                    - bias,
                ndc.z,
            )
        };
        let (a, mut b, mut c) = (snap(a), snap(b), snap(c));
        // With y pointing down, a counter-clockwise triangle has a negative area.
        let area = (b.0 - a.0).as_i64vec2().perp_dot((c.0 - a.0).as_i64vec2());
        triangle.front = (area < 0) != state.mirrored;
        if area == 0 || state.faces == if triangle.front { Faces::Back } else { Faces::Front } {
            return;
        }
        if area < 0 {
            std::mem::swap(&mut b, &mut c);
        }
        triangle.corners = [a.0, b.0, c.0];
        let (first, last) = triangle.pixel_bounds();
        let (first, last) = (first.max(IVec2::ZERO), last.min(self.size.as_ivec2() - 1));
        let (ab, ac) = ((b.0 - a.0).as_vec2(), (c.0 - a.0).as_vec2());
        let slope = (ab.perp() * (c.1 - a.1) - ac.perp() * (b.1 - a.1)) / area.abs() as f32;
        triangle.depth = (slope * (1 << SUBPIXEL_BITS) as f32).extend(a.1);
        if first.cmpgt(last).any() || !Vec3::is_finite(triangle.depth) {
            return;
        }

        let (first, last) = (first.as_usizevec2() / TILE, last.as_usizevec2() / TILE);
        let is_small = first.cmpeq(last).any();
        let columns = (self.size.x as usize).div_ceil(TILE);
        for row in first.y..last.y + 1 {
            for column in first.x..last.x + 1 {
                if is_small || triangle.touches_tile(column, row) {
                    self.bins[row * columns + column].push(self.triangles.len() as u32);
                }
            }
        }
        self.triangles.push(triangle);
    }
}

/// A bit for each plane of the view that a point is not inside, with the sides at `band`.
#[inline(always)]
fn outside(point: Vec4, band: f32) -> u32 {
    let (high, low) = (Vec4::new(band, band, 1.0, 1.0), Vec4::new(-band, -band, 0.0, 0.0));
    let inside = point.cmple(high * point.w).bitmask() << 4 | point.cmpge(low * point.w).bitmask();
    !inside & 0x77
}

/// Sutherland and Hodgman, "Reentrant Polygon Clipping".
fn clip_to_guard_band(corners: [Vec4; 3]) -> SmallVec<[Vec4; 9]> {
    let sides = [Vec4::X, Vec4::NEG_X, Vec4::Y, Vec4::NEG_Y].map(|axis| axis.with_w(GUARD_BAND));
    let mut polygon = SmallVec::from_slice(&corners);
    for plane in [Vec4::W - Vec4::Z, Vec4::Z].into_iter().chain(sides) {
        let input = std::mem::take(&mut polygon);
        for (index, &from) in input.iter().enumerate() {
            let to: Vec4 = input[(index + 1) % input.len()];
            // Always cutting from the inside gives both triangles of an edge the same point.
            let cut = |inner: Vec4, outer: Vec4| {
                let (near, far) = (plane.dot(inner), plane.dot(outer));
                inner + (outer - inner) * (near / (near - far))
            };
            match (plane.dot(from) >= 0.0, plane.dot(to) >= 0.0) {
                (true, true) => polygon.push(from),
                (true, false) => polygon.extend([from, cut(from, to)]),
                (false, true) => polygon.push(cut(to, from)),
                (false, false) => {}
            }
        }
    }
    polygon
}
