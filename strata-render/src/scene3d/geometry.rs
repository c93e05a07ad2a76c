//! Vertices, and the triangles, lines or points that they make.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use bytemuck::{Pod, Zeroable};
use glam::{Mat3A, Vec2, Vec3};

use super::Bounds;
use crate::custom_shader::PointBuffer;

/// A corner of a triangle, an end of a line, or a point.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// The way that the surface faces. Zero leaves it to be worked out.
    pub normal: Vec3,
    /// Texture coordinates.
    pub uv: Vec2,
    /// Second texture coordinates.
    pub second_uv: Vec2,
    /// The direction of growing `u`, and the sign of the bitangent. Zero leaves it to be worked out.
    pub tangent: [f32; 4],
    /// Linear RGBA, which multiplies the material's.
    pub color: [f32; 4],
}

impl Vertex {
    /// A white vertex with nothing but a position.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), color: [1.0; 4], ..Self::zeroed() }
    }
}

/// What the vertices of a [`Geometry`] make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topology {
    /// Each three indices are a triangle, whose front is counter-clockwise.
    Triangles,
    /// Each two vertices are a line with round ends.
    Lines,
    /// Each vertex is a round dot.
    Points,
}

/// Why vertices and indices make no [`Geometry`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GeometryError {
    /// An index names no vertex.
    #[error("index {index} is out of range for {count} vertices")]
    IndexOutOfRange {
        /// The index.
        index: u32,
        /// The number of vertices.
        count: usize,
    },
    /// The last triangle lacks a corner.
    #[error("{0} corners do not make whole triangles")]
    PartialTriangle(usize),
}

/// A shape. Clones share the vertices, and meshes that share them are drawn together.
#[derive(Clone, Debug)]
pub struct Geometry {
    pub(crate) shape: Arc<Shape>,
    /// Lets primitives of every size share the vertices of one.
    pub(crate) scale: Vec3,
}

pub(crate) struct Shape {
    /// Unlike its address, never used again.
    pub id: u64,
    pub topology: Topology,
    pub vertices: Vec<Vertex>,
    /// Empty for lines and points. The poses of a deforming shape share them.
    pub indices: Arc<Vec<u32>>,
    pub bounds: Bounds,
    /// What the GPU reads in place of `vertices`, which are its first contents.
    pub buffer: Option<PointBuffer>,
    /// Speeds picking up. `None` inside where testing every triangle is quicker than building it.
    pub tree: OnceLock<Option<obvhs::bvh2::Bvh2>>,
}

impl Geometry {
    /// Triangles. Vertices with no normal get the mean of their triangles', so shared ones look smooth.
    pub fn triangles(mut vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self, GeometryError> {
        check_indices(&indices, vertices.len())?;
        if !indices.len().is_multiple_of(3) {
            return Err(GeometryError::PartialTriangle(indices.len()));
        }
        fill_normals(&mut vertices, &indices);
        Ok(Self::new(Topology::Triangles, vertices, Arc::new(indices)))
    }

    /// Separate lines, each between two vertices.
    pub fn lines(segments: impl IntoIterator<Item = [Vertex; 2]>) -> Self {
        Self::new(Topology::Lines, segments.into_iter().flatten().collect(), Arc::default())
    }

    /// A dot at each vertex.
    pub fn points(vertices: Vec<Vertex>) -> Self {
        Self::new(Topology::Points, vertices, Arc::default())
    }

    /// A dot at each point of a buffer, which the compute passes of the material's shader may move.
    /// Its bounds are those of the buffer's first contents, and the software backend draws those.
    pub fn buffered_points(buffer: PointBuffer) -> Self {
        let states = (0..buffer.count()).map(|index| buffer.first_state(index));
        let vertices =
            states.map(|(position, color)| Vertex { color: color.into(), ..Vertex::at(position) });
        let mut shape = Shape::new(Topology::Points, vertices.collect(), Arc::default());
        // Without bounds the mesh would be hidden, and points that all start as NaN never computed.
        if shape.bounds.is_empty() && buffer.count() > 0 {
            shape.bounds = Bounds::around([Vec3::ZERO]);
        }
        Self { shape: Arc::new(Shape { buffer: Some(buffer), ..shape }), scale: Vec3::ONE }
    }

    pub(super) fn new(topology: Topology, vertices: Vec<Vertex>, indices: Arc<Vec<u32>>) -> Self {
        Self { shape: Arc::new(Shape::new(topology, vertices, indices)), scale: Vec3::ONE }
    }

    /// Puts the scale into vertices of its own. One that hides the mesh stays as it is.
    pub(super) fn apply_scale(&mut self) {
        let scale = self.scale;
        if scale == Vec3::ONE || !scale.element_product().is_normal() {
            return;
        }
        // The built-in shapes have no tangents to follow.
        let vertices = self.shape.vertices.iter().map(|vertex| Vertex {
            position: vertex.position * scale,
            normal: (vertex.normal / scale).normalize_or_zero(),
            ..*vertex
        });
        *self = Self::new(self.topology(), vertices.collect(), self.shape.indices.clone());
    }

    /// What its vertices make.
    pub(crate) fn topology(&self) -> Topology {
        self.shape.topology
    }
}

impl Default for Geometry {
    /// Nothing at all.
    fn default() -> Self {
        static EMPTY: LazyLock<Geometry> =
            LazyLock::new(|| Geometry::new(Topology::Triangles, Vec::new(), Arc::default()));
        EMPTY.clone()
    }
}

impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shape, &other.shape) && self.scale == other.scale
    }
}

impl Shape {
    fn new(topology: Topology, vertices: Vec<Vertex>, indices: Arc<Vec<u32>>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let bounds = Bounds::around(vertices.iter().map(|vertex| vertex.position));
        Self { id, topology, vertices, indices, bounds, buffer: None, tree: OnceLock::new() }
    }

    /// The number of triangles, lines or points.
    pub fn primitive_count(&self) -> usize {
        match self.topology {
            Topology::Triangles => self.indices.len() / 3,
            Topology::Lines => self.vertices.len() / 2,
            Topology::Points => self.vertices.len(),
        }
    }

    #[inline]
    pub fn triangle(&self, index: usize) -> [&Vertex; 3] {
        let [a, b, c] = self.indices.as_chunks().0[index];
        [&self.vertices[a as usize], &self.vertices[b as usize], &self.vertices[c as usize]]
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.primitive_count(), self.topology)
    }
}

pub(super) fn check_indices(indices: &[u32], count: usize) -> Result<(), GeometryError> {
    match indices.iter().find(|&&index| index as usize >= count) {
        Some(&index) => Err(GeometryError::IndexOutOfRange { index, count }),
        None => Ok(()),
    }
}

/// The twin of the function in `formulas.wgsl`.
#[inline]
pub(crate) fn normal_matrix(m: Mat3A) -> Mat3A {
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = m;
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * m.determinant().signum()
}

/// Gives each vertex that has no normal the area-weighted mean of its triangles'.
pub(super) fn fill_normals(vertices: &mut [Vertex], indices: &[u32]) {
    let lacks_normal = |vertex: &Vertex| vertex.normal == Vec3::ZERO;
    if !vertices.iter().any(lacks_normal) {
        return;
    }
    let mut sums = vec![Vec3::ZERO; vertices.len()];
    for corners in indices.as_chunks::<3>().0 {
        let [a, b, c] = corners.map(|index| vertices[index as usize].position);
        let normal = (b - a).cross(c - a);
        corners.iter().for_each(|&index| sums[index as usize] += normal);
    }
    for (vertex, sum) in vertices.iter_mut().zip(sums).filter(|(vertex, _)| lacks_normal(vertex)) {
        vertex.normal = sum.normalize_or(Vec3::Y);
    }
}
