//! The vertex stage: where the corners of each drawn triangle lie in clip space.

use glam::{Mat4, Vec2, Vec4};

use super::formulas::{nudge, stroke_corner};
use crate::scene3d::geometry::Shape;
use crate::scene3d::prepare::{Batch, Draw, Pass, PreparedScene};
use crate::scene3d::tables::Surface;
use crate::scene3d::{SceneGraph, Topology, Vertex};

/// The triangles in the strip that draws a line or a point.
const STROKE_TRIANGLES: usize = 8;

/// One picture of a scene: the camera's, or a shadow map.
#[derive(Clone, Copy)]
pub(super) struct Shot<'a> {
    pub graph: &'a SceneGraph,
    pub prepared: &'a PreparedScene,
    pub batches: &'a [Batch],
    pub view_projection: Mat4,
    pub size: [u32; 2],
}

/// One instance of a shape, as a [`Shot`] sees it.
pub(super) struct Projected<'a> {
    shape: &'a Shape,
    to_clip: Mat4,
    /// The width of a stroke, or twice the shift of an outline, in logical pixels.
    width: f32,
    /// Half a logical pixel, in clip units.
    half_pixel: Vec2,
    /// The direction in which an outline shifts, or 0.
    shift: u32,
}

impl<'a> Shot<'a> {
    /// The triangles in each of a batch's draws.
    pub fn triangle_count(&self, batch: &Batch) -> usize {
        let mesh = self.graph.mesh_at(batch.mesh);
        mesh.primitive_count()
            * if mesh.geometry.topology() == Topology::Triangles { 1 } else { STROKE_TRIANGLES }
    }

    #[inline]
    pub fn project(&self, batch: &Batch, draw: Draw) -> Projected<'a> {
        let placement = &self.graph.tables.placements[draw.row()];
        let surface = &self.graph.tables.surfaces[placement.mesh as usize];
        let (width, shift) = match batch.state.pass {
            Pass::Outline => (2.0 * surface.outline_width, draw.variant()),
            _ => (surface.stroke_width, 0),
        };
        Projected {
            shape: &self.graph.mesh_at(batch.mesh).geometry.shape,
            to_clip: self.view_projection * placement.transform(),
            width,
            half_pixel: self.prepared.globals.scale / self.prepared.globals.size,
            shift,
        }
    }
}

impl<'a> Projected<'a> {
    /// The corners of a triangle in clip space, and the vertices that they come from.
    #[inline(always)]
    pub fn triangle(&self, index: usize) -> ([Vec4; 3], [&'a Vertex; 3]) {
        if self.shape.topology != Topology::Triangles {
            return self.stroke_triangle(index);
        }
        let [a, b, c] = self.shape.triangle(index);
        let mut corners = [self.clip(a), self.clip(b), self.clip(c)];
        if self.shift != 0 {
            let reach = self.width * self.half_pixel;
            corners = corners.map(|corner| nudge(corner, Vec2::X, self.shift as f32, reach));
        }
        (corners, [a, b, c])
    }

    fn stroke_triangle(&self, index: usize) -> ([Vec4; 3], [&'a Vertex; 3]) {
        let (stroke, first) = (index / STROKE_TRIANGLES, (index % STROKE_TRIANGLES) as u32);
        let ends = if self.shape.topology == Topology::Lines {
            [2 * stroke, 2 * stroke + 1]
        } else {
            [stroke; 2]
        };
        let [start, end] = ends.map(|end| &self.shape.vertices[end]);
        let (a, b) = (self.clip(start), self.clip(end));
        let size = self.shape.buffer.as_ref().map_or(1.0, |buffer| buffer.first_size(stroke));
        let reach = (self.width * size).clamp(0.0, Surface::WIDEST_STROKE) * self.half_pixel;
        let corners = [first, first + 1, first + 2];
        (
            corners.map(|corner| stroke_corner(a, b, corner, reach)),
            corners.map(|corner| if corner >= 5 { end } else { start }),
        )
    }

    #[inline(always)]
    fn clip(&self, vertex: &Vertex) -> Vec4 {
        self.to_clip * vertex.position.extend(1.0)
    }
}
