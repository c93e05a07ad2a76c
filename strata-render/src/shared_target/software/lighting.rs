//! Lights eight fragments at once: the twin of `lighting.wgsl`.

use std::f32::consts::FRAC_1_PI;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};
use glam::{Vec2, Vec3, Vec3A, Vec4, Vec4Swizzles};

use super::formulas::*;
use super::lanes::{Float, LANES, Triple, gather, mix, saturate};
use crate::scene3d::ToneMapping;
use crate::scene3d::environment::{LEVELS, Prefiltered, octahedral_uv};
use crate::scene3d::microfacet::specular_albedo;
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
            let Triple { x, y, z } = self.outgoing_radiance(simd, fragments, position, radiance);
            radiance = Triple {
                x: lit.select(x, radiance.x),
                y: lit.select(y, radiance.y),
                z: lit.select(z, radiance.z),
            };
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
        let mut albedos = [Vec2::ZERO; LANES];
        for lane in 0..LANES {
            albedos[lane] = specular_albedo(self.albedo_table, roughness[lane], n_dot_v[lane]);
        }
        let albedo =
            [gather(simd, &albedos, |albedo| albedo.x), gather(simd, &albedos, |albedo| albedo.y)];
        let diffuse_color = color * (1.0 - metalness);
        let head_on = reflectance.mix(color, metalness);
        let grazing = mix(gather(simd, fragments, |f| f.reflectance.w), 1.0, metalness);
        let rebound = head_on * (1.0 / (albedo[0] + albedo[1]) - 1.0) + 1.0;
        let lobe = lobe_direction(normal, view, alpha);

        let mut diffuse_light = Triple::splat(simd, globals.ambient);
        let mut specular_light = diffuse_light;
        if let Some(environment) = self.environment {
            let mut radiances = [Vec3A::ZERO; LANES];
            for lane in 0..LANES {
                radiances[lane] =
                    environment_radiance(environment, lobe.lane(lane), roughness[lane]);
            }
            diffuse_light = diffuse_light + diffuse_radiance(&globals.diffuse_harmonics, normal);
            specular_light =
                specular_light + Triple::gather(simd, &radiances, |radiance| *radiance);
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
            let (mut light, mut strength) =
                (Triple::splat(simd, lamp.axis), Float::splat(simd, 1.0));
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
                continue;
            }
            if lamp.shadow_count > 0 {
                let mut shares = [1.0; LANES];
                for (lane, f) in fragments.iter().enumerate() {
                    if strength[lane] > 0.0 && f.flags & Surface::RECEIVES_SHADOW != 0 {
                        shares[lane] = self.lit_share(lamp, f.position, f.smooth_normal);
                    }
                }
                strength *= Float::load_array(simd, shares);
            }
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
        let backwards = globals.view.row(2);
        let depth = -(position.dot_uniform(backwards.xyz()) + backwards.w);
        srgb_encode(color)
            .mix(Triple::splat(simd, globals.fog_color), smooth_ramp(globals.fog_ramp, depth))
    }

    #[inline(always)]
    fn lit_share(&self, lamp: &Lamp, position: Vec3A, normal: Vec3A) -> f32 {
        let face =
            if lamp.shadow_count > 1 { cube_face(Vec3::from(position) - lamp.position) } else { 0 };
        let index = lamp.first_shadow as usize + face;
        let view = &self.prepared.shadows[index];
        let mut clip = view.view_projection * position.extend(1.0);
        clip += view.view_projection * (normal * (view.normal_offset * clip.w)).extend(0.0);
        let half = view.size / 2.0;
        let place =
            clip / clip.w * Vec4::new(half, -half, 1.0, 0.0) + Vec4::new(half, half, 0.0, 0.0);
        let inside = place.cmpge(Vec4::ZERO) & place.cmple(Vec4::splat(view.size));
        if !(clip.w > 0.0 && inside.bitmask() & 3 == 3) {
            return 1.0;
        }
        let place = place.clamp(
            Vec4::new(1.0, 1.0, 0.0, 0.0),
            Vec4::new(view.size - 1.01, view.size - 1.01, 1.0, 0.0),
        );
        // The GPU's four bilinear taps, half a texel from the point, weigh three rows and columns so.
        let (x, y, size) = (place.x as i32, place.y as i32, view.size as i32);
        let (across, down) = (place.x - x as f32, place.y - y as f32);
        let texels = &self.shadow_maps[index][((y - 1) * size + x - 1) as usize..];
        let lit = |row: i32, weight: f32| {
            let stored = Vec4::from_slice(&texels[(row * size) as usize..]);
            Vec4::select(place.zzzz().cmpge(stored), Vec4::splat(weight), Vec4::ZERO)
        };
        (lit(0, 1.0 - down) + lit(1, 1.0) + lit(2, down)).dot(Vec4::new(
            1.0 - across,
            1.0,
            across,
            0.0,
        )) / 4.0
    }
}

#[inline(always)]
fn environment_radiance(environment: &Prefiltered, direction: Vec3, roughness: f32) -> Vec3A {
    let uv = octahedral_uv(direction);
    let blur = roughness * (2.0 - roughness) * (LEVELS - 1) as f32;
    let level = (blur as u32).min(LEVELS as u32 - 2);
    let [sharper, softer] =
        [&environment.levels[level as usize], &environment.levels[level as usize + 1]];
    sharper.sample(uv).lerp(softer.sample(uv), blur - level as f32)
}
