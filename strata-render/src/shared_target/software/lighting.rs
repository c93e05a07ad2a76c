//! Lights eight fragments at once: the twin of `lighting.wgsl`.

use std::f32::consts::FRAC_1_PI;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};
use glam::{Vec2, Vec3, Vec3A, Vec4, Vec4Swizzles};

use super::formulas::*;
use super::lanes::{Float, LANES, Triple, gather, mix, saturate};
use crate::scene3d::ToneMapping;
use crate::scene3d::environment::{LEVELS, MIN_LEVEL_SIZE, Prefiltered, octahedral_uv};
use crate::scene3d::microfacet::ALBEDO_SIZE;
use crate::scene3d::prepare::{Lamp, PreparedScene};
use crate::scene3d::tables::Surface;

/// A point of a surface, with its textures applied.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fragment {
    pub position: Vec3A,
    pub normal: Vec3A,
    /// The normal before any normal map.
    pub smooth_normal: Vec3A,
    pub color: Vec4,
    pub emissive: Vec3A,
    /// Head-on in RGB, and then edge-on.
    pub reflectance: Vec4,
    pub roughness: f32,
    pub metalness: f32,
    pub occlusion: f32,
    pub flags: u32,
    pub coat: Coat,
}

/// The clear varnish over a fragment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Coat {
    pub normal: Vec3A,
    pub amount: f32,
    pub roughness: f32,
}

/// The light of one lamp on a surface.
struct Incident<S: Simd> {
    /// Towards the lamp.
    light: Triple<S>,
    n_dot_l: Float<S>,
    /// The share of the lamp's colour that falls on the surface.
    strength: Float<S>,
}

/// All that a frame's fragments are lit by.
pub(super) struct Lighting<'a> {
    pub prepared: &'a PreparedScene,
    /// The depths of each shadow view, with room to read one past the last.
    pub shadow_maps: &'a [Vec<f32>],
    pub environment: Option<&'a Prefiltered>,
    pub albedo_table: &'a [Vec2],
}

impl Lighting<'_> {
    /// The premultiplied sRGB bytes of each fragment, red lowest. No lane affects another.
    #[inline(always)]
    pub fn shade<S: Simd>(&self, simd: S, fragments: &[Fragment; LANES]) -> [u32; LANES] {
        let flags = u32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| fragments[lane].flags,
        );
        let position = Triple::gather(simd, fragments, |f| f.position);
        let mut radiance = Triple::gather(simd, fragments, |f| Vec3A::from_vec4(f.color));
        let lit = (flags & Surface::UNLIT).simd_eq(0);
        if lit.any_true() {
            let outgoing = self.outgoing_radiance(simd, fragments, flags, position, radiance);
            radiance = radiance.replace(lit, outgoing);
            let coated = lit & gather(simd, fragments, |f| f.coat.amount).simd_gt(0.0);
            if coated.any_true() {
                let outgoing = self.coated_radiance(simd, fragments, flags, position, radiance);
                radiance = radiance.replace(coated, outgoing);
            }
        }
        let opacity = saturate(gather(simd, fragments, |f| f.color.w));
        let alpha =
            (flags & Surface::BLENDS).simd_eq(0).select(Float::splat(simd, 1.0), opacity) * 255.0;
        let color = self.display_color(simd, radiance, position) * alpha + 0.5;
        let bytes = color.x.to_int::<i32x8<S>>()
            | color.y.to_int::<i32x8<S>>() << 8
            | color.z.to_int::<i32x8<S>>() << 16
            | (alpha + 0.5).to_int::<i32x8<S>>() << 24;
        bytes.bitcast::<u32x8<S>>().to_array()
    }

    #[inline(always)]
    fn outgoing_radiance<S: Simd>(
        &self,
        simd: S,
        fragments: &[Fragment; LANES],
        flags: u32x8<S>,
        position: Triple<S>,
        color: Triple<S>,
    ) -> Triple<S> {
        let globals = &self.prepared.globals;
        let normal = Triple::gather(simd, fragments, |f| f.normal);
        let reflectance = Triple::gather(simd, fragments, |f| Vec3A::from_vec4(f.reflectance));
        let roughness = gather(simd, fragments, |f| f.roughness);
        let metalness = gather(simd, fragments, |f| f.metalness);
        let view = (Triple::splat(simd, globals.eye.xyz()) - position * globals.eye.w).normalize();
        let n_dot_v = saturate(normal.dot(view));
        let alpha = roughness * roughness;
        let albedo = self.specular_albedo(roughness, n_dot_v);
        let diffuse_color = color * (1.0 - metalness);
        let head_on = reflectance.mix(color, metalness);
        let grazing = mix(gather(simd, fragments, |f| f.reflectance.w), 1.0, metalness);
        let rebound = head_on * (1.0 / (albedo[0] + albedo[1]) - 1.0) + 1.0;
        let lobe = lobe_direction(normal, view, alpha);

        let mut diffuse_light = Triple::splat(simd, globals.ambient);
        let mut specular_light = diffuse_light;
        if let Some(environment) = self.environment {
            diffuse_light = diffuse_light + diffuse_radiance(&globals.diffuse_harmonics, normal);
            specular_light = specular_light + environment_radiance(environment, lobe, roughness);
        }

        let mut direct = Triple::splat(simd, Vec3::ZERO);
        for lamp in &self.prepared.lamps {
            let lamp_color = Triple::splat(simd, lamp.color);
            if lamp.kind == Lamp::HEMISPHERE {
                let ground = Triple::splat(simd, lamp.ground);
                let sky = [
                    normal.dot_uniform(lamp.axis).mul_add(0.5, 0.5),
                    sky_share(alpha, lobe.dot_uniform(lamp.axis)),
                ];
                diffuse_light = diffuse_light + ground.mix(lamp_color, sky[0]) * FRAC_1_PI;
                specular_light = specular_light + ground.mix(lamp_color, sky[1]) * FRAC_1_PI;
                continue;
            }
            let Some(Incident { light, n_dot_l, strength }) =
                self.incident(lamp, fragments, flags, position, normal)
            else {
                continue;
            };
            let half = (light + view).normalize();
            let v_dot_h = saturate(view.dot(half));
            let facets =
                d_ggx(alpha, saturate(normal.dot(half))) * v_smith(alpha, n_dot_l, n_dot_v);
            let specular = f_schlick(head_on, grazing, v_dot_h) * rebound * facets;
            let diffuse =
                diffuse_color * f_schlick(reflectance, grazing, v_dot_h).complement() * FRAC_1_PI;
            direct = direct + lamp_color * (specular + diffuse) * strength;
        }

        let occlusion = gather(simd, fragments, |f| f.occlusion);
        let occluded = occlusion.simd_lt(1.0);
        if occluded.any_true() {
            let (open, share) =
                (Triple::splat(simd, Vec3::ONE), saturate((1.0 - occlusion) * 1e30));
            let specular = specular_occlusion(n_dot_v, occlusion, roughness);
            diffuse_light =
                diffuse_light * open.mix(bounced_occlusion(occlusion, diffuse_color), share);
            specular_light = specular_light * open.mix(bounced_occlusion(specular, head_on), share);
        }
        let dielectric = specular_energy(reflectance, grazing, albedo);
        let reflected = dielectric.mix(specular_energy(color, grazing, albedo), metalness);
        let indirect =
            diffuse_light * diffuse_color * dielectric.complement() + specular_light * reflected;
        Triple::gather(simd, fragments, |f| f.emissive) + direct + indirect
    }

    #[inline(always)]
    fn coated_radiance<S: Simd>(
        &self,
        simd: S,
        fragments: &[Fragment; LANES],
        flags: u32x8<S>,
        position: Triple<S>,
        beneath: Triple<S>,
    ) -> Triple<S> {
        let globals = &self.prepared.globals;
        let normal = Triple::gather(simd, fragments, |f| f.coat.normal);
        let roughness = gather(simd, fragments, |f| f.coat.roughness);
        let view = (Triple::splat(simd, globals.eye.xyz()) - position * globals.eye.w).normalize();
        let n_dot_v = saturate(normal.dot(view));
        let alpha = roughness * roughness;
        let lobe = lobe_direction(normal, view, alpha);
        let head_on = Triple::splat(simd, Vec3::splat(Surface::COAT_REFLECTANCE));
        let grazing = Float::splat(simd, 1.0);

        let mut surrounding = Triple::splat(simd, globals.ambient);
        if let Some(environment) = self.environment {
            surrounding = surrounding + environment_radiance(environment, lobe, roughness);
        }
        let mut direct = Triple::splat(simd, Vec3::ZERO);
        for lamp in &self.prepared.lamps {
            let lamp_color = Triple::splat(simd, lamp.color);
            if lamp.kind == Lamp::HEMISPHERE {
                let sky = sky_share(alpha, lobe.dot_uniform(lamp.axis));
                surrounding =
                    surrounding + Triple::splat(simd, lamp.ground).mix(lamp_color, sky) * FRAC_1_PI;
            } else if let Some(ray) = self.incident(lamp, fragments, flags, position, normal) {
                let half = (ray.light + view).normalize();
                let facets =
                    d_ggx(alpha, saturate(normal.dot(half))) * v_smith(alpha, ray.n_dot_l, n_dot_v);
                let fresnel = f_schlick(head_on, grazing, saturate(view.dot(half)));
                direct = direct + lamp_color * fresnel * (facets * ray.strength);
            }
        }

        let albedo = self.specular_albedo(roughness, n_dot_v);
        let open = specular_occlusion(n_dot_v, gather(simd, fragments, |f| f.occlusion), roughness);
        let reflected =
            direct + surrounding * (albedo[0].mul_add(Surface::COAT_REFLECTANCE, albedo[1]) * open);
        let amount = gather(simd, fragments, |f| f.coat.amount);
        beneath + (reflected - beneath * f_schlick(head_on, grazing, n_dot_v)) * amount
    }

    /// `None` if the lamp reaches no lane.
    #[inline(always)]
    fn incident<S: Simd>(
        &self,
        lamp: &Lamp,
        fragments: &[Fragment; LANES],
        flags: u32x8<S>,
        position: Triple<S>,
        normal: Triple<S>,
    ) -> Option<Incident<S>> {
        let simd = flags.simd;
        let (mut light, mut strength) = (Triple::splat(simd, lamp.axis), Float::splat(simd, 1.0));
        if lamp.kind == Lamp::LOCAL {
            let offset = Triple::splat(simd, lamp.position) - position;
            let distance = offset.dot(offset).sqrt().max(1e-9);
            light = offset * (1.0 / distance);
            strength = distance_falloff(distance, lamp.inverse_range, lamp.decay)
                * smooth_ramp(lamp.cone_ramp, light.dot_uniform(lamp.axis));
        }
        let n_dot_l = saturate(normal.dot(light));
        strength *= n_dot_l;
        if strength.simd_gt(0.0).all_false() {
            return None;
        }
        if lamp.shadow_count > 0 {
            let shaded = (flags & Surface::RECEIVES_SHADOW).simd_ne(0) & strength.simd_gt(0.0);
            let normal = Triple::gather(simd, fragments, |f| f.smooth_normal);
            strength *= self.lit_share(lamp, position, normal, shaded.to_bitmask());
        }
        Some(Incident { light, n_dot_l, strength })
    }

    #[inline(always)]
    fn display_color<S: Simd>(
        &self,
        simd: S,
        radiance: Triple<S>,
        position: Triple<S>,
    ) -> Triple<S> {
        let globals = &self.prepared.globals;
        let mut color = radiance.max(0.0).min(1e9);
        if globals.tone_mapping == ToneMapping::Neutral as u32 {
            color = tone_map_neutral(color);
        } else if globals.tone_mapping == ToneMapping::Aces as u32 {
            color = tone_map_aces(color);
        }
        let depth = -position.project(globals.view.row(2));
        srgb_encode(color)
            .mix(Triple::splat(simd, globals.fog_color), smooth_ramp(globals.fog_ramp, depth))
    }

    #[inline(always)]
    fn specular_albedo<S: Simd>(&self, roughness: Float<S>, n_dot_v: Float<S>) -> [Float<S>; 2] {
        let (simd, size) = (roughness.simd, ALBEDO_SIZE as f32);
        let cells = Cells::new(
            roughness.mul_sub(size, 0.5),
            n_dot_v.mul_sub(size, 0.5),
            Float::splat(simd, size),
        );
        let numbers: &[f32] = bytemuck::cast_slice(self.albedo_table);
        let mut albedos = [Vec4::ZERO; LANES];
        for (lane, albedo) in albedos.iter_mut().enumerate() {
            // Four numbers are two neighbours in a row.
            let first = 2 * cells.first[lane] as usize;
            let [upper, lower] = [
                Vec4::from_slice(&numbers[first..]),
                Vec4::from_slice(&numbers[first + 2 * ALBEDO_SIZE..]),
            ];
            let pair = upper + (lower - upper) * cells.down[lane];
            *albedo = pair + (pair.zwzw() - pair) * cells.across[lane];
        }
        [gather(simd, &albedos, |albedo| albedo.x), gather(simd, &albedos, |albedo| albedo.y)]
    }

    /// Looks up only the lanes whose bits are set in `wanted`. The others are lit.
    #[inline(always)]
    fn lit_share<S: Simd>(
        &self,
        lamp: &Lamp,
        position: Triple<S>,
        normal: Triple<S>,
        mut wanted: u64,
    ) -> Float<S> {
        let face_of = |lane: usize| cube_face(position.lane(lane) - lamp.position);
        let mut shares = [1.0; LANES];
        while wanted != 0 {
            let (mut face, mut lanes) = (0, wanted);
            if lamp.shadow_count > 1 {
                face = face_of(wanted.trailing_zeros() as usize);
                lanes &=
                    (0..LANES).map(|lane| u64::from(face_of(lane) == face) << lane).sum::<u64>();
            }
            self.filter_shadow(
                lamp.first_shadow as usize + face,
                position,
                normal,
                lanes,
                &mut shares,
            );
            wanted &= !lanes;
        }
        Float::load_array(position.x.simd, shares)
    }

    #[inline(always)]
    fn filter_shadow<S: Simd>(
        &self,
        index: usize,
        position: Triple<S>,
        normal: Triple<S>,
        lanes: u64,
        shares: &mut [f32; LANES],
    ) {
        let (view, map) = (&self.prepared.shadows[index], &self.shadow_maps[index][..]);
        let rows = view.view_projection.transpose();
        let point = position + normal * (position.project(rows.w_axis) * view.normal_offset);
        let (w, half) = (point.project(rows.w_axis), view.size / 2.0);
        let (x, y) = (point.project(rows.x_axis) / w, point.project(rows.y_axis) / w);
        let inside = w.simd_gt(0.0) & x.abs().simd_le(1.0) & y.abs().simd_le(1.0);
        let depth = saturate(point.project(rows.z_axis) / w);
        // The GPU's four bilinear taps, half a texel from the point, cover three rows and columns.
        let corner = [
            x.mul_add(half, half - 1.0).min(view.size - 2.01),
            y.mul_add(-half, half - 1.0).min(view.size - 2.01),
        ];
        let cells = Cells::new(corner[0], corner[1], Float::splat(w.simd, view.size));
        let (lanes, size) = (lanes & inside.to_bitmask(), view.size as usize);
        for lane in (0..LANES).filter(|lane| lanes >> lane & 1 != 0) {
            let (first, across, down) =
                (cells.first[lane] as usize, cells.across[lane], cells.down[lane]);
            let lit = |row: usize, weight: f32| {
                let stored = Vec4::from_slice(&map[first + row * size..]);
                Vec4::select(
                    Vec4::splat(depth[lane]).cmpge(stored),
                    Vec4::splat(weight),
                    Vec4::ZERO,
                )
            };
            let columns = lit(0, 1.0 - down) + lit(1, 1.0) + lit(2, down);
            shares[lane] = columns.dot(Vec4::new(1.0 - across, 1.0, across, 0.0)) / 4.0;
        }
    }
}

/// Where each lane's point lies among the texels of a square table.
struct Cells {
    /// The index of the top left one of the four around it.
    first: [u32; LANES],
    /// How far it is towards the next column and the next row.
    across: [f32; LANES],
    down: [f32; LANES],
}

impl Cells {
    /// The centre of the first texel is at (0, 0). A point outside, or a NaN, moves to an edge.
    #[inline(always)]
    fn new<S: Simd>(x: Float<S>, y: Float<S>, size: Float<S>) -> Self {
        let (zero, last) = (Float::splat(x.simd, 0.0), size - 1.001);
        let (x, y) =
            (x.simd_gt(0.0).select(x.min(last), zero), y.simd_gt(0.0).select(y.min(last), zero));
        let (column, row) = (x.floor(), y.floor());
        let first = row.mul_add(size, column).to_int::<i32x8<S>>().bitcast::<u32x8<S>>();
        Self {
            first: first.to_array(),
            across: (x - column).to_array(),
            down: (y - row).to_array(),
        }
    }
}

#[inline(always)]
fn environment_radiance<S: Simd>(
    environment: &Prefiltered,
    direction: Triple<S>,
    roughness: Float<S>,
) -> Triple<S> {
    let simd = roughness.simd;
    let mut uvs = [Vec2::ZERO; LANES];
    for (lane, uv) in uvs.iter_mut().enumerate() {
        *uv = octahedral_uv(direction.lane(lane));
    }
    let (u, v) = (gather(simd, &uvs, |uv| uv.x), gather(simd, &uvs, |uv| uv.y));
    let blur = saturate(roughness * (2.0 - roughness)) * (LEVELS - 1) as f32;
    let level = blur.floor().min((LEVELS - 2) as f32);
    let shares = [(level + 1.0 - blur).to_array(), (blur - level).to_array()];
    let mut radiances = [Vec3A::ZERO; LANES];
    for (step, shares) in (0..).zip(shares) {
        let level = level.to_int::<i32x8<S>>() + step;
        let size = (i32x8::splat(simd, environment.levels[0].size as i32) >> level)
            .max(MIN_LEVEL_SIZE as i32);
        let size = size.to_float::<Float<S>>();
        let (cells, level) =
            (Cells::new(u * (size - 1.0), v * (size - 1.0), size), level.to_array());
        for (lane, radiance) in radiances.iter_mut().enumerate() {
            let (first, within) =
                (cells.first[lane] as usize, Vec2::new(cells.across[lane], cells.down[lane]));
            *radiance +=
                environment.levels[level[lane] as usize].blend(first, within) * shares[lane];
        }
    }
    Triple::gather(simd, &radiances, |radiance| *radiance)
}
