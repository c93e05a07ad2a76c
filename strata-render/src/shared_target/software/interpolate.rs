//! Turns a pixel of a triangle into a [`Fragment`]: the twin of `fragment.wgsl`.

use std::ops::{Add, Mul};

use glam::{IVec2, Mat3A, UVec2, Vec2, Vec3A, Vec4, Vec4Swizzles};

use super::coverage::Triangle;
use super::formulas::{filtered_roughness, normal_matrix, tangent_frame};
use super::lighting::{Coat, Fragment};
use super::vertex::Shot;
use crate::scene3d::tables::Surface;
use crate::scene3d::{Map, Maps, Vertex};

/// The corners of one triangle in world space, ready to be read at the pixels of one tile.
#[derive(Debug)]
pub(super) struct Interpolant {
    /// From a homogeneous point of the tile to the corners' weights, up to a factor (Olano and
    /// Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates"). This holds for corners
    /// behind the camera too, so clipping need not touch the attributes.
    to_weights: Mat3A,
    positions: Mat3A,
    /// Turned to the side that is seen.
    normals: Mat3A,
    tangents: [Vec4; 3],
    uvs: [Vec4; 3],
    /// With the material's and the instance's colours multiplied in.
    colors: [Vec4; 3],
    /// 1 on the front, and -1 on the back.
    side: f32,
    curved: bool,
    textured: bool,
    mesh: u32,
    pub surface: Surface,
}

/// The corners' weights at a pixel, and at the pixels right of and below it.
type Footprint = [Vec3A; 3];

#[inline(always)]
fn weigh<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(corners: &[T; 3], weights: Vec3A) -> T {
    corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z
}

#[inline(always)]
fn unit(vector: Vec3A) -> Vec3A {
    vector / (vector.length_squared() + 1e-36).sqrt()
}

impl Interpolant {
    pub fn new(shot: &Shot, triangle: &Triangle, origin: IVec2) -> Self {
        let batch = &shot.batches[triangle.batch as usize];
        let (clip, vertices) = shot.project(batch, triangle.draw).triangle(triangle.index as usize);
        let placement = &shot.graph.tables.placements[triangle.draw.row()];
        let surface = shot.graph.tables.surfaces[placement.mesh as usize];
        let half = UVec2::from(shot.size).as_vec2() / 2.0;
        let [a, b, c] = clip.map(|corner| {
            let place =
                corner.xy() * half * Vec2::new(1.0, -1.0) + (half - origin.as_vec2()) * corner.w;
            Vec3A::new(place.x, place.y, corner.w)
        });
        let world = placement.transform();
        let side = if triangle.front { 1.0 } else { -1.0 };
        let to_normal = normal_matrix(world.matrix3) * side;
        let columns = |[a, b, c]: [Vec3A; 3]| Mat3A::from_cols(a, b, c);
        let tangent = |vertex: &Vertex| {
            let tangent = Vec4::from(vertex.tangent);
            unit(world.matrix3 * Vec3A::from_vec4(tangent)).extend(tangent.w)
        };
        let textured = shot.graph.mesh_at(batch.mesh).material.maps.is_some();
        let [first, second, third] = vertices.map(|vertex| vertex.normal);
        Self {
            to_weights: columns([b.cross(c), c.cross(a), a.cross(b)]).transpose(),
            positions: columns(
                vertices.map(|vertex| world.transform_point3a(vertex.position.into())),
            ),
            normals: columns(vertices.map(|vertex| unit(to_normal * Vec3A::from(vertex.normal)))),
            tangents: if textured { vertices.map(tangent) } else { [Vec4::ZERO; 3] },
            uvs: vertices.map(|vertex| Vec4::from((vertex.uv, vertex.second_uv))),
            colors: vertices.map(|vertex| {
                Vec4::from(vertex.color) * placement.tint.extend(1.0) * surface.color
            }),
            side,
            curved: first != second || first != third,
            textured,
            mesh: batch.mesh,
            surface,
        }
    }

    #[inline(always)]
    fn weights(&self, pixel: Vec2) -> Vec3A {
        let weights = self.to_weights.x_axis * pixel.x
            + self.to_weights.y_axis * pixel.y
            + self.to_weights.z_axis;
        weights / weights.element_sum()
    }

    #[inline(always)]
    fn footprint(&self, pixel: Vec2) -> Footprint {
        [self.weights(pixel), self.weights(pixel + Vec2::X), self.weights(pixel + Vec2::Y)]
    }

    fn maps<'a>(&self, shot: &Shot<'a>) -> Option<&'a Maps> {
        shot.graph.mesh_at(self.mesh).material.maps.as_deref()
    }

    /// A map's coordinates at a pixel, and their steps across and down.
    fn map_uv(&self, map: &Map, footprint: &Footprint) -> [Vec2; 3] {
        let [uv, right, below] = footprint.map(|weights| {
            let uvs = weigh(&self.uvs, weights);
            map.transform.transform_point2(if map.second_uv { uvs.zw() } else { uvs.xy() })
        });
        [uv, right - uv, below - uv]
    }

    fn sample(&self, map: Option<&Map>, footprint: &Footprint) -> Vec4 {
        map.map_or(Vec4::ONE, |map| {
            let [uv, dx, dy] = self.map_uv(map, footprint);
            map.texture.sample(map.sampler, uv, dx, dy)
        })
    }

    /// Whether an alpha mask leaves a hole at the centre of a pixel of the tile.
    pub fn has_hole(&self, shot: &Shot, pixel: Vec2) -> bool {
        let footprint = self.footprint(pixel);
        let texel = self.sample(self.maps(shot).and_then(|maps| maps.color.as_ref()), &footprint);
        weigh(&self.colors, footprint[0]).w.max(0.0) * texel.w < self.surface.alpha_cutoff
    }

    /// The surface at the centre of a pixel of the tile.
    #[inline(always)]
    pub fn fragment(&self, shot: &Shot, pixel: Vec2, fragment: &mut Fragment) {
        let weights = self.weights(pixel);
        let surface = &self.surface;
        let normal = if self.curved { unit(self.normals * weights) } else { self.normals.x_axis };
        *fragment = Fragment {
            position: self.positions * weights,
            normal,
            smooth_normal: normal,
            color: weigh(&self.colors, weights).max(Vec4::ZERO),
            emissive: surface.emissive.into(),
            reflectance: surface.reflectance.extend(surface.grazing_reflectance),
            roughness: surface.roughness,
            metalness: surface.metalness,
            occlusion: 1.0,
            flags: surface.flags,
            coat: Coat {
                normal,
                amount: surface.clearcoat,
                roughness: surface.clearcoat_roughness,
            },
        };
        if self.textured {
            self.apply_maps(shot, pixel, fragment);
        }
        let (mut turn_x, mut turn_y) = (Vec3A::ZERO, Vec3A::ZERO);
        if self.curved {
            let view = &shot.prepared.globals.view;
            turn_x = view
                .transform_vector3a(unit(self.normals * self.weights(pixel + Vec2::X)) - normal);
            turn_y = view
                .transform_vector3a(unit(self.normals * self.weights(pixel + Vec2::Y)) - normal);
        }
        fragment.roughness = filtered_roughness(fragment.roughness, turn_x, turn_y);
        if surface.clearcoat > 0.0 {
            fragment.coat.roughness = filtered_roughness(fragment.coat.roughness, turn_x, turn_y);
        }
    }

    fn apply_maps(&self, shot: &Shot, pixel: Vec2, fragment: &mut Fragment) {
        let Some(maps) = self.maps(shot) else { return };
        let footprint = self.footprint(pixel);
        let sample = |map: &Option<Map>| self.sample(map.as_ref(), &footprint);
        let metal_roughness = sample(&maps.metal_roughness);
        fragment.color *= sample(&maps.color);
        fragment.roughness *= metal_roughness.y;
        fragment.metalness *= metal_roughness.z;
        fragment.occlusion += (sample(&maps.occlusion).x - 1.0) * maps.occlusion_strength;
        fragment.emissive *= Vec3A::from_vec4(sample(&maps.emissive));
        fragment.reflectance *= sample(&maps.specular_color).with_w(1.0) * sample(&maps.specular).w;
        if let Some(map) = &maps.normal {
            fragment.normal = self.mapped_normal(map, maps.normal_scale, fragment, &footprint);
        }
        if fragment.coat.amount > 0.0 {
            fragment.coat.amount *= sample(&maps.clearcoat).x;
            fragment.coat.roughness *= sample(&maps.clearcoat_roughness).y;
            if let Some(map) = &maps.clearcoat_normal {
                fragment.coat.normal =
                    self.mapped_normal(map, maps.clearcoat_normal_scale, fragment, &footprint);
            }
        }
    }

    fn mapped_normal(
        &self,
        map: &Map,
        scale: f32,
        fragment: &Fragment,
        footprint: &Footprint,
    ) -> Vec3A {
        let (normal, stored) = (fragment.smooth_normal, weigh(&self.tangents, footprint[0]));
        let [tangent, bitangent] = if stored.w == 0.0 {
            let [_, uv_dx, uv_dy] = self.map_uv(map, footprint);
            let [dx, dy] =
                [1, 2].map(|neighbour| self.positions * footprint[neighbour] - fragment.position);
            tangent_frame(normal, dx, dy, uv_dx, uv_dy)
        } else {
            let tangent = Vec3A::from_vec4(stored);
            [unit(tangent), unit(normal.cross(tangent) * stored.w * self.side)]
        };
        let tilt = self.sample(Some(map), footprint) * 2.0 - 1.0;
        let sideways = (tangent * tilt.x + bitangent * tilt.y) * (scale * self.side);
        unit(sideways + normal * tilt.z)
    }
}
