//! Finds what a ray hits.
//!
//! Rows are scanned by their bounding spheres, which needs no upkeep however many of them move. The
//! triangles of a large shape are found through a tree that is built once.

use std::time::Duration;

use glam::{Vec3, Vec3A};
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::ray::RayHit;

use super::geometry::Shape;
use super::{ObjectId, Ray, SceneGraph, Topology};

/// Shapes with fewer triangles are tested whole.
const SMALLEST_TREE: usize = 256;

/// Where a ray meets a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intersection {
    /// The mesh.
    pub object: ObjectId,
    /// Which of its instances, if it has any.
    pub instance: Option<usize>,
    /// The point, in world space.
    pub point: Vec3,
    /// The triangle's unit normal in world space, on the side that the ray came from.
    pub normal: Vec3,
    /// How far along the ray the point is.
    pub distance: f32,
}

impl SceneGraph {
    /// The nearest visible triangle along a ray. It passes through lines, points and the backs of
    /// one-sided meshes.
    pub fn pick(&self, ray: Ray) -> Option<Intersection> {
        let tables = &self.tables;
        let (origin, direction) = (Vec3A::from(ray.origin), Vec3A::from(ray.direction));
        let mut nearest: Option<Intersection> = None;
        for (row, sphere) in tables.spheres.iter().enumerate() {
            let (offset, radius) = (Vec3A::from_vec4(*sphere) - origin, sphere.w);
            let reach = nearest.map_or(ray.length, |hit| hit.distance);
            let passes_near = offset.cross(direction).length_squared() <= radius * radius;
            if !passes_near || !(-radius..=reach + radius).contains(&offset.dot(direction)) {
                continue;
            }
            let placement = &tables.placements[row];
            let (object, mesh) = (self.id(placement.mesh), self.mesh_at(placement.mesh));
            if mesh.geometry.topology() != Topology::Triangles {
                continue;
            }
            // The direction keeps its stretch, so that distances along it stay those of the world.
            let to_local = placement.transform().inverse();
            let start = to_local.transform_point3a(origin);
            let local =
                obvhs::ray::Ray::new(start, to_local.transform_vector3a(direction), 0.0, reach);
            if let Some((distance, normal)) =
                mesh.geometry.shape.intersect(local, mesh.material.double_sided)
            {
                let normal = to_local.matrix3.transpose_mul_vec3a(normal).normalize_or_zero();
                nearest = Some(Intersection {
                    object,
                    instance: mesh.instances.is_some().then(|| tables.instance_at(row)),
                    point: ray.origin + ray.direction * distance,
                    normal: (normal * -normal.dot(direction).signum()).into(),
                    distance,
                });
            }
        }
        nearest
    }
}

impl Shape {
    /// The tree over its triangles, if it is worth having. The first call builds it.
    pub(super) fn tree(&self) -> Option<&Bvh2> {
        let build = || {
            let around = |index| {
                let corners = self.corners(index);
                let sound = corners.iter().all(|corner| corner.is_finite());
                if sound { Aabb::from_points(&corners) } else { Aabb::from_point(self.bounds.min) }
            };
            let boxes: Vec<Aabb> = (0..self.primitive_count()).map(around).collect();
            obvhs::bvh2::builder::build_bvh2(
                &boxes,
                BvhBuildParams::fastest_build(),
                &mut Duration::default(),
            )
        };
        // The builder compares surface areas, which must not overflow.
        let worthwhile = self.indices.len() >= 3 * SMALLEST_TREE && self.bounds.radius() < 1e15;
        self.tree.get_or_init(|| worthwhile.then(build)).as_ref()
    }

    fn corners(&self, triangle: usize) -> [Vec3A; 3] {
        self.triangle(triangle).map(|vertex| vertex.position.into())
    }

    /// The distance to the nearest triangle, and its normal at any length.
    fn intersect(&self, ray: obvhs::ray::Ray, double_sided: bool) -> Option<(f32, Vec3A)> {
        let mut nearest: Option<(f32, Vec3A)> = None;
        // Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection".
        let mut test = |triangle: usize| {
            let [a, b, c] = self.corners(triangle);
            let (ab, ac, from_a) = (b - a, c - a, ray.origin - a);
            let (normal, sweep) = (ab.cross(ac), from_a.cross(ray.direction));
            let facing = -normal.dot(ray.direction);
            let (u, v, distance) =
                (ac.dot(sweep) / facing, -ab.dot(sweep) / facing, normal.dot(from_a) / facing);
            // The slack closes the crack that rounding leaves between two triangles.
            let inside = u >= -1e-6 && v >= -1e-6 && u + v <= 1.0 + 1e-6;
            let reach = nearest.map_or(ray.tmax, |(distance, _)| distance);
            if inside && (double_sided || facing > 0.0) && (0.0..reach).contains(&distance) {
                nearest = Some((distance, normal));
                return distance;
            }
            f32::INFINITY
        };
        match self.tree() {
            Some(tree) => {
                tree.ray_traverse(ray, &mut RayHit::none(), |_, leaf| {
                    test(tree.primitive_indices[leaf] as usize)
                });
            }
            None => (0..self.primitive_count()).for_each(|triangle| _ = test(triangle)),
        }
        nearest
    }
}
