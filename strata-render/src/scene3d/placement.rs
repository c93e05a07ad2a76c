//! Works out where each instance of a mesh is in the world.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3A, Vec3, Vec4};

use super::{Bounds, Instance, Mesh, Topology};

/// Fewer instances than this are not worth another thread.
const INSTANCES_PER_TASK: usize = 4096;

/// Where one instance is.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Placement {
    /// The columns of its world transform, with the translation in their fourth lanes.
    pub columns: [Vec4; 3],
    pub tint: Vec3,
    /// The index of its mesh, and so of its surface.
    pub mesh: u32,
}

impl Placement {
    #[inline]
    pub fn transform(&self) -> Affine3A {
        let [x, y, z] = self.columns.map(glam::Vec3A::from_vec4);
        let translation = self.columns.map(|column| column.w).into();
        Affine3A { matrix3: Mat3A::from_cols(x, y, z), translation }
    }
}

/// A run of rows, in each table that has one for every instance.
pub(super) struct Rows<'a> {
    pub placements: &'a mut [Placement],
    pub stamps: &'a mut [u64],
    pub spheres: &'a mut [Vec4],
    pub mirrored: &'a mut [bool],
}

impl Rows<'_> {
    fn split_at(self, at: usize) -> (Self, Self) {
        let (placements, stamps) = (self.placements.split_at_mut(at), self.stamps.split_at_mut(at));
        let (spheres, mirrored) = (self.spheres.split_at_mut(at), self.mirrored.split_at_mut(at));
        (
            Self {
                placements: placements.0,
                stamps: stamps.0,
                spheres: spheres.0,
                mirrored: mirrored.0,
            },
            Self {
                placements: placements.1,
                stamps: stamps.1,
                spheres: spheres.1,
                mirrored: mirrored.1,
            },
        )
    }
}

/// What came of writing some rows.
pub(super) struct Placed {
    /// Around the visible ones.
    pub bounds: Bounds,
    /// Whether any moved, appeared or vanished.
    pub moved: bool,
}

/// Writes the rows of one mesh.
pub(super) struct Placer<'a> {
    index: u32,
    world: &'a Affine3A,
    scale: Vec3,
    shape_bounds: Bounds,
    /// Pixel widths and custom shaders reach past the vertices by an unknown distance.
    unbounded: bool,
    now: u64,
}

impl<'a> Placer<'a> {
    pub fn new(
        index: u32,
        Mesh { geometry, material, .. }: &Mesh,
        world: &'a Affine3A,
        now: u64,
    ) -> Self {
        let unbounded = geometry.topology() != Topology::Triangles || material.shader.is_some();
        Self {
            index,
            world,
            scale: geometry.scale,
            shape_bounds: geometry.shape.bounds,
            unbounded,
            now,
        }
    }

    /// Fills a row for each instance, or the one row of a mesh that has none.
    pub fn place(&self, mut rows: Rows, instances: Option<&[Instance]>) -> Placed {
        if let Some(instances) =
            instances.filter(|instances| instances.len() >= 2 * INSTANCES_PER_TASK)
        {
            let (rows, instances) =
                (rows.split_at(instances.len() / 2), instances.split_at(instances.len() / 2));
            let (a, b) = crate::workers::run(|| {
                rayon::join(
                    || self.place(rows.0, Some(instances.0)),
                    || self.place(rows.1, Some(instances.1)),
                )
            });
            return Placed { bounds: a.bounds.union(b.bounds), moved: a.moved || b.moved };
        }
        let mut placed = Placed { bounds: Bounds::EMPTY, moved: false };
        for row in 0..rows.placements.len() {
            let (transform, tint) = match instances {
                Some(instances) => (*self.world * instances[row].transform(), instances[row].tint),
                None => (*self.world, Vec3::ONE),
            };
            self.write(&mut rows, row, transform, tint, &mut placed);
        }
        placed
    }

    #[inline(always)]
    fn write(
        &self,
        rows: &mut Rows,
        row: usize,
        transform: Affine3A,
        tint: Vec3,
        placed: &mut Placed,
    ) {
        let (linear, at) = (transform.matrix3, transform.translation);
        let (x, y, z) = (
            linear.x_axis * self.scale.x,
            linear.y_axis * self.scale.y,
            linear.z_axis * self.scale.z,
        );
        let transform = Affine3A { matrix3: Mat3A::from_cols(x, y, z), translation: at };
        let around = self.shape_bounds.transformed(&transform);
        let (radius, volume) = (around.radius(), transform.matrix3.determinant());
        let was_shown = !rows.spheres[row].x.is_nan();
        if !(radius.is_finite() && volume.is_finite() && volume != 0.0) {
            placed.moved |= was_shown;
            rows.spheres[row] = Vec4::NAN;
            return;
        }
        let (old, columns) =
            (&mut rows.placements[row], [x.extend(at.x), y.extend(at.y), z.extend(at.z)]);
        let moved = !was_shown || old.columns != columns;
        if moved || old.tint != tint {
            (*old, rows.stamps[row]) = (Placement { columns, tint, mesh: self.index }, self.now);
        }
        rows.spheres[row] =
            around.center().extend(if self.unbounded { f32::INFINITY } else { radius });
        rows.mirrored[row] = volume < 0.0;
        *placed = Placed { bounds: placed.bounds.union(around), moved: placed.moved || moved };
    }
}
