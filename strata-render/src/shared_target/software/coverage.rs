//! Finds the samples of a tile that a triangle covers.
//!
//! Edge functions are exact integers, so that two triangles that share an edge never both cover a
//! sample and never both miss it.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8};
use glam::{I64Vec2, IVec2, Vec3};

use super::lanes::{Float, LANES};
use crate::scene3d::prepare::Draw;

/// The width and height of a tile. Its depth, owners and colours fit in a first-level cache.
pub(super) const TILE: usize = 32;
/// With [`MAX_SIZE`] and the guard band, as many as leave an edge function within 31 bits in a tile.
pub(super) const SUBPIXEL_BITS: u32 = 7;
/// The widest and tallest picture.
pub(crate) const MAX_SIZE: u32 = 8192;
/// Samples lie on a grid of eighths of a pixel.
const GRID_BITS: u32 = 3;

/// A triangle on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle {
    /// In fixed point, clockwise as seen.
    pub corners: [IVec2; 3],
    /// How depth changes with each pixel across and down, and its value at the first corner.
    pub depth: Vec3,
    pub front: bool,
    /// The batch, the draw and the shape's triangle that it is, or is a clipped part of.
    pub batch: u32,
    pub draw: Draw,
    pub index: u32,
}

/// `step · sample + offset` is not negative inside, for a sample on the grid of one tile.
#[derive(Clone, Copy)]
struct Edge {
    step: IVec2,
    offset: i32,
}

impl Triangle {
    #[inline(always)]
    pub fn from_source(batch: u32, draw: Draw, index: u32) -> Self {
        Self { corners: [IVec2::ZERO; 3], depth: Vec3::ZERO, front: true, batch, draw, index }
    }

    /// The first and the last pixel of the box around it.
    #[inline(always)]
    pub fn pixel_bounds(&self) -> (IVec2, IVec2) {
        let [a, b, c] = self.corners;
        (a.min(b).min(c) >> SUBPIXEL_BITS, a.max(b).max(c) >> SUBPIXEL_BITS)
    }

    pub fn touches_tile(&self, column: usize, row: usize) -> bool {
        let edges = self.edges(IVec2::new(column as i32, row as i32) * TILE as i32);
        let best = |edge: &Edge| {
            edge.step.max(IVec2::ZERO).element_sum() * ((TILE << GRID_BITS) - 1) as i32
        };
        edges.iter().all(|edge| edge.offset + best(edge) >= 0)
    }

    #[inline(always)]
    fn edges(&self, origin: IVec2) -> [Edge; 3] {
        #[inline(always)]
        fn edge(from: IVec2, to: IVec2, origin: IVec2) -> Edge {
            let step = (to - from).perp();
            let owns_its_samples = step.x > 0 || step.x == 0 && step.y > 0;
            let exact = I64Vec2::from(step).dot(((origin << SUBPIXEL_BITS) - from).into());
            let offset = (exact - i64::from(!owns_its_samples)) >> (SUBPIXEL_BITS - GRID_BITS);
            Edge { step, offset: offset.clamp(-(1 << 30), 1 << 30) as i32 }
        }
        let [a, b, c] = self.corners;
        [edge(a, b, origin), edge(b, c, origin), edge(c, a, origin)]
    }

    /// Visits each group of eight samples that the triangle touches in the tile at `origin`, with
    /// the index of the first, which of them are inside, and their depths. A tile's samples lie
    /// pixel by pixel and row by row, with `SAMPLES`, 1 or 4, in a pixel.
    #[inline(always)]
    pub fn cover<S: Simd, const SAMPLES: usize>(
        &self,
        simd: S,
        origin: IVec2,
        mut visit: impl FnMut(usize, mask32x8<S>, Float<S>),
    ) {
        // Four samples lie in the standard pattern of Vulkan, Metal and Direct3D.
        let (lane_x, lane_y) = match SAMPLES {
            1 => ([4, 12, 20, 28, 36, 44, 52, 60], [4; LANES]),
            _ => ([3, 7, 1, 5, 11, 15, 9, 13], [1, 3, 5, 7, 1, 3, 5, 7]),
        };
        let stride = (LANES / SAMPLES) as i32;
        let (first, last) = self.pixel_bounds();
        let (first, last) =
            ((first - origin).max(IVec2::ZERO), (last - origin).min(IVec2::splat(TILE as i32 - 1)));
        let left = first.x & -stride;
        let grid_x = i32x8::load_array(simd, lane_x) + (left << GRID_BITS);
        let grid_y = i32x8::load_array(simd, lane_y) + (first.y << GRID_BITS);

        let [a, b, c] = self.edges(origin);
        let mut row_a = grid_x * a.step.x + grid_y * a.step.y + a.offset;
        let mut row_b = grid_x * b.step.x + grid_y * b.step.y + b.offset;
        let mut row_c = grid_x * c.step.x + grid_y * c.step.y + c.offset;
        let from_corner =
            ((origin << SUBPIXEL_BITS) - self.corners[0]).as_vec2() / (1 << SUBPIXEL_BITS) as f32;
        let at_origin = self.depth.dot(from_corner.extend(1.0));
        let slope = self.depth.truncate() / (1 << GRID_BITS) as f32;
        let in_group =
            grid_x.to_float::<Float<S>>() * slope.x + grid_y.to_float::<Float<S>>() * slope.y;

        for y in first.y..last.y + 1 {
            let (mut edge_a, mut edge_b, mut edge_c) = (row_a, row_b, row_c);
            let row_depth = in_group + (at_origin + self.depth.y * (y - first.y) as f32);
            let mut x = left;
            while x <= last.x {
                let inside = (edge_a | edge_b | edge_c).simd_ge(0);
                if inside.any_true() {
                    let depth = row_depth + self.depth.x * (x - left) as f32;
                    visit((y as usize * TILE + x as usize) * SAMPLES, inside, depth);
                }
                edge_a += a.step.x * (stride << GRID_BITS);
                edge_b += b.step.x * (stride << GRID_BITS);
                edge_c += c.step.x * (stride << GRID_BITS);
                x += stride;
            }
            row_a += a.step.y << GRID_BITS;
            row_b += b.step.y << GRID_BITS;
            row_c += c.step.y << GRID_BITS;
        }
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn a_fan_around_a_tile_covers_each_sample_once() {
        let mut rng = fastrand::Rng::with_seed(3);
        for round in 0..200 {
            // Coarse coordinates put edges right on samples, and distant ones test the range.
            let reach = if round % 2 == 0 { 40 } else { MAX_SIZE as i32 } << SUBPIXEL_BITS;
            let hub = IVec2::new(rng.i32(0..256), rng.i32(0..256)) << (SUBPIXEL_BITS - GRID_BITS);
            let rim =
                [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|corner| IVec2::from(corner) * reach);
            let mut counts = vec![0; TILE * TILE * 4];
            for side in 0..4 {
                let corners = [hub, rim[side], rim[(side + 1) % 4]];
                let triangle = Triangle { corners, ..Triangle::from_source(0, Draw::zeroed(), 0) };
                dispatch!(Level::new(), simd => triangle.cover::<_, 4>(simd, IVec2::ZERO, |at, inside, _| {
                    (0..LANES).for_each(|lane| counts[at + lane] += i32::from(inside.test(lane)));
                }));
            }
            assert!(counts.iter().all(|&count| count == 1), "hub at {hub}");
        }
    }

    #[test]
    fn a_triangle_stays_small() {
        assert_eq!(size_of::<Triangle>(), 52);
    }
}
