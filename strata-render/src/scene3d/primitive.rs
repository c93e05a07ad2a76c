//! The built-in shapes, with the vertices and normals of their namesakes in three.js.
//!
//! Each is built at unit size and scaled, so that all boxes, say, are one batch, and resizing one
//! builds nothing.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::geometry::Shape;
use super::{Geometry, Topology, Vertex};

/// Bounds a primitive to about two million triangles.
const MAX_SEGMENTS: u32 = 1024;

/// Describes a shape at unit size. Lengths are the bits of an `f32`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Recipe {
    Cuboid { size: [u32; 3] },
    Plane,
    Sphere { columns: u32, rows: u32 },
    Cylinder { top: u32, bottom: u32, height: u32, columns: u32 },
    Torus { radius: u32, tube: u32, columns: u32, rows: u32 },
}

/// Splits a length into a scale and what is left for the shape itself: 1, or 0 for a flat shape,
/// because a zero scale would hide it.
fn split(length: f32) -> (f32, u32) {
    if length == 0.0 { (1.0, 0) } else { (length.abs(), 1f32.to_bits()) }
}

/// Splits two radii into a common scale and each one's share of it.
fn split_radii(a: f32, b: f32) -> (f32, [u32; 2]) {
    let scale = if (a + b).is_nan() { f32::NAN } else { a.abs().max(b.abs()) };
    (scale, [a, b].map(|radius| (radius.abs() / scale).max(0.0).to_bits()))
}

impl Geometry {
    /// A box around the origin.
    pub fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        let sides = [width, height, depth].map(split);
        Recipe::Cuboid { size: sides.map(|side| side.1) }.scaled(sides.map(|side| side.0).into())
    }

    /// A rectangle in XY that faces +Z.
    pub fn plane(width: f32, height: f32) -> Self {
        Recipe::Plane.scaled(Vec3::new(width, height, 1.0).abs())
    }

    /// A sphere with its poles on Y.
    pub fn sphere(radius: f32, width_segments: u32, height_segments: u32) -> Self {
        let columns = width_segments.clamp(3, MAX_SEGMENTS);
        let rows = height_segments.clamp(2, MAX_SEGMENTS);
        Recipe::Sphere { columns, rows }.scaled(Vec3::splat(radius.abs()))
    }

    /// A capped cylinder along Y. A top radius of 0 makes a cone.
    pub fn cylinder(
        radius_top: f32,
        radius_bottom: f32,
        height: f32,
        radial_segments: u32,
    ) -> Self {
        let (radius, [top, bottom]) = split_radii(radius_top, radius_bottom);
        let (length, height) = split(height);
        let columns = radial_segments.clamp(3, MAX_SEGMENTS);
        Recipe::Cylinder { top, bottom, height, columns }.scaled(Vec3::new(radius, length, radius))
    }

    /// A ring in XY.
    pub fn torus(radius: f32, tube: f32, radial_segments: u32, tubular_segments: u32) -> Self {
        let (scale, [radius, tube]) = split_radii(radius, tube);
        let columns = tubular_segments.clamp(3, MAX_SEGMENTS);
        let rows = radial_segments.clamp(2, MAX_SEGMENTS);
        Recipe::Torus { radius, tube, columns, rows }.scaled(Vec3::splat(scale))
    }
}

impl Recipe {
    fn scaled(self, scale: Vec3) -> Geometry {
        static IN_USE: LazyLock<Mutex<FxHashMap<Recipe, Weak<Shape>>>> =
            LazyLock::new(Mutex::default);
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let shape = in_use.get(&self).and_then(Weak::upgrade).unwrap_or_else(|| {
            if in_use.len() == in_use.capacity() {
                in_use.retain(|_, shape| shape.strong_count() > 0);
            }
            let Builder { vertices, indices } = self.build();
            let shape = Geometry::new(Topology::Triangles, vertices, Arc::new(indices)).shape;
            in_use.insert(self, Arc::downgrade(&shape));
            shape
        });
        Geometry { shape, scale }
    }

    fn build(self) -> Builder {
        let mut builder = Builder::default();
        match self {
            Self::Plane => builder.face(Vec3::Z, Vec3::Y, 0.0, Vec3::ONE),
            Self::Cuboid { size } => {
                let size = Vec3::from(size.map(f32::from_bits));
                let sides =
                    [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|normal| (normal, Vec3::Y));
                let caps = [(Vec3::Y, Vec3::NEG_Z), (Vec3::NEG_Y, Vec3::Z)];
                for &(normal, up) in sides[..2].iter().chain(&caps).chain(&sides[2..]) {
                    builder.face(normal, up, 0.5, size);
                }
            }
            Self::Sphere { columns, rows } => {
                builder.sheet(columns, rows, Diagonal::Falling, |uv| {
                    let ring = if uv.y % 1.0 == 0.0 { 0.0 } else { (uv.y * PI).sin() };
                    let around = turn(uv.x) * ring;
                    let normal = Vec3::new(-around.x, (uv.y * PI).cos(), around.y);
                    // A pole has one vertex for each triangle, which belongs midway between the other two.
                    let shift = if ring == 0.0 { (0.5 - uv.y) / columns as f32 } else { 0.0 };
                    vertex(normal, normal, uv + Vec2::X * shift)
                })
            }
            Self::Cylinder { top, bottom, height, columns } => {
                let [top, bottom, height] = [top, bottom, height].map(f32::from_bits);
                let outwards = |u: f32| Vec3::new(turn(u).y, 0.0, turn(u).x);
                builder.sheet(columns, 1, Diagonal::Rising, |uv| {
                    let rim = outwards(uv.x) * (top + (bottom - top) * uv.y);
                    let normal = (outwards(uv.x) * height).with_y(bottom - top);
                    vertex(rim.with_y((0.5 - uv.y) * height), normal.normalize_or(Vec3::Y), uv)
                });
                for (radius, side) in [(top, 1.0), (bottom, -1.0)] {
                    builder.sheet(columns, 1, Diagonal::Rising, |uv| {
                        let spoke = outwards(uv.x) * if side > 0.0 { uv.y } else { 1.0 - uv.y };
                        let uv = Vec2::new(spoke.z, -side * spoke.x) * 0.5 + 0.5;
                        vertex((spoke * radius).with_y(side * height / 2.0), Vec3::Y * side, uv)
                    });
                }
            }
            Self::Torus { radius, tube, columns, rows } => {
                builder.sheet(columns, rows, Diagonal::Rising, |uv| {
                    let (ring, section) = (turn(uv.x), turn(1.0 - uv.y));
                    let normal = (ring * section.x).extend(section.y);
                    let core = ring.extend(0.0) * f32::from_bits(radius);
                    vertex(core + normal * f32::from_bits(tube), normal, uv)
                });
            }
        }
        builder
    }
}

/// The cosine and sine of a share of a full turn. A whole turn ends exactly where it began.
fn turn(share: f32) -> Vec2 {
    Vec2::from_angle(share % 1.0 * TAU)
}

fn vertex(position: Vec3, normal: Vec3, uv: Vec2) -> Vertex {
    Vertex { normal, uv, ..Vertex::at(position) }
}

/// How a cell is cut into two triangles, seen from the front and read from left to right.
#[derive(Clone, Copy)]
enum Diagonal {
    Rising,
    Falling,
}

#[derive(Default)]
struct Builder {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Builder {
    /// Adds a unit square that lies `offset` along its normal, scaled by `size`.
    fn face(&mut self, normal: Vec3, up: Vec3, offset: f32, size: Vec3) {
        self.sheet(1, 1, Diagonal::Rising, |uv| {
            let position = up.cross(normal) * (uv.x - 0.5) + up * (0.5 - uv.y) + normal * offset;
            vertex(position * size, normal, uv)
        });
    }

    /// Adds a grid of cells, over which `uv` runs right and down as seen from the front. Triangles
    /// with two corners in one place, as at a pole, are left out.
    fn sheet(&mut self, columns: u32, rows: u32, diagonal: Diagonal, at: impl Fn(Vec2) -> Vertex) {
        let first = self.vertices.len() as u32;
        for row in 0..=rows {
            let uv = |column| Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32);
            self.vertices.extend((0..=columns).map(uv).map(&at));
        }
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let top_left = first + row * (columns + 1) + column;
            let (top_right, left, right) =
                (top_left + 1, top_left + columns + 1, top_left + columns + 2);
            let triangles = match diagonal {
                Diagonal::Rising => [[top_left, left, top_right], [left, right, top_right]],
                Diagonal::Falling => [[top_right, top_left, right], [top_left, left, right]],
            };
            for corners in triangles {
                let [a, b, c] = corners.map(|index| self.vertices[index as usize].position);
                if a != b && b != c && c != a {
                    self.indices.extend(corners);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_have_as_many_triangles_as_in_three_js_and_face_outwards() {
        let shapes = [
            (Geometry::cuboid(1.0, 2.0, 3.0), 12),
            (Geometry::plane(1.0, 1.0), 2),
            (Geometry::sphere(1.0, 32, 16), 960),
            (Geometry::cylinder(1.0, 1.0, 1.0, 32), 128),
            (Geometry::cylinder(0.0, 1.0, 1.0, 32), 64),
            (Geometry::torus(1.0, 0.4, 12, 48), 1152),
        ];
        for (Geometry { shape, .. }, triangles) in shapes {
            assert_eq!(shape.primitive_count(), triangles);
            for [a, b, c] in (0..triangles).map(|index| shape.triangle(index)) {
                let front = (b.position - a.position).cross(c.position - a.position);
                assert!(front.dot(a.normal) > 0.0, "{shape:?}");
            }
        }
    }

    #[test]
    fn boxes_of_any_size_share_their_vertices() {
        let (small, large) = (Geometry::cuboid(1.0, 2.0, 3.0), Geometry::cuboid(9.0, 9.0, 9.0));
        assert!(Arc::ptr_eq(&small.shape, &large.shape));
        assert_eq!(Vec3::from(small.shape.bounds.max) * small.scale, Vec3::new(0.5, 1.0, 1.5));
    }
}
