//! Decides what a frame draws and in what order, so that both rasterisers only fill pixels.

use std::mem;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, UVec2, Vec2, Vec3, Vec4};

use super::bounds::Frustum;
use super::color::encoded_rgb;
use super::shadow::{self, Beam, MAX_LAYERS, ShadowView};
use super::tables::{Family, Tables, Traits};
use super::{Bounds, Light, LightKind, SceneGraph, Surroundings, Viewpoint};

/// Moves the picture left and down by this share of a pixel. Chromium's software WebGL rounds edges to
/// sixteenths and gives a sample on an edge to the triangle right of or above it; finer rasterisers
/// cover the same samples after a shift of half that step.
const EDGE_BIAS: Vec2 = Vec2::splat(-1.0 / 32.0);

/// What all the pixels of a frame share.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Globals {
    pub view_projection: Mat4,
    pub view: Mat4,
    /// Homogeneous, so that an orthographic camera is a direction.
    pub eye: Vec4,
    pub diffuse_harmonics: [Vec4; 9],
    /// Radiance that is the same from every direction.
    pub ambient: Vec3,
    /// The width of the sharpest level of the environment map, or 0 for none.
    pub environment_size: u32,
    /// sRGB-encoded.
    pub fog_color: Vec3,
    pub tone_mapping: u32,
    /// The depth at which fog starts, and the reciprocal of the depth that it takes to close.
    pub fog_ramp: Vec2,
    /// In device pixels.
    pub size: Vec2,
    /// Device pixels in a logical one.
    pub scale: f32,
    pub light_count: u32,
    pub padding: [u32; 2],
}

/// A light, placed in the world.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lamp {
    pub position: Vec3,
    pub kind: u32,
    /// Against its rays, or towards the sky.
    pub axis: Vec3,
    /// The reciprocal of the distance at which it has faded out.
    pub inverse_range: f32,
    pub color: Vec3,
    pub decay: f32,
    pub ground: Vec3,
    pub first_shadow: u32,
    /// The cosine at which a cone starts, and the reciprocal of the cosine that it takes to open.
    pub cone_ramp: Vec2,
    /// 0, 1, or 6 for a cube.
    pub shadow_count: u32,
    pub padding: u32,
}

impl Lamp {
    pub const HEMISPHERE: u32 = 0;
    pub const DIRECTIONAL: u32 = 1;
    /// A spot light, or a point light as one whose cone is always open.
    pub const LOCAL: u32 = 2;
}

/// A row to draw. The top byte says in which way an outline shifts it (1 to 8), or which shadow
/// view sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Draw(u32);

impl Draw {
    fn new(row: u32, variant: u32) -> Self {
        Self(variant << 24 | row)
    }

    pub fn row(self) -> usize {
        (self.0 & 0xff_ffff) as usize
    }

    pub fn variant(self) -> u32 {
        self.0 >> 24
    }
}

/// The faces that a batch draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Faces {
    Front,
    Back,
    Both,
}

/// What a batch writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pass {
    /// Only depth.
    Shadow,
    Opaque,
    /// A flat colour and no depth. The mesh itself then covers all but the rim.
    Outline,
    Blend,
}

/// The state that a batch is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DrawState {
    pub pass: Pass,
    pub faces: Faces,
    /// Whether front faces are clockwise.
    pub mirrored: bool,
    pub masked: bool,
    pub depth_write: bool,
}

impl DrawState {
    fn new(pass: Pass, traits: &Traits) -> Self {
        Self {
            pass,
            faces: if traits.double_sided { Faces::Both } else { Faces::Front },
            mirrored: false,
            masked: traits.masked,
            depth_write: pass == Pass::Shadow || pass != Pass::Outline && traits.depth_write,
        }
    }
}

/// One draw call.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    /// The mesh that has the shape, textures and shader.
    pub mesh: u32,
    pub state: DrawState,
    /// A range of [`PreparedScene::draws`].
    pub draws: Range<u32>,
}

/// A frame, ready for either rasteriser. It is kept between frames, for its memory and to know
/// which shadow maps are still good.
#[derive(Debug, Default)]
pub(crate) struct PreparedScene {
    pub globals: Globals,
    pub projection: Mat4,
    pub lamps: Vec<Lamp>,
    pub shadows: Vec<ShadowView>,
    pub draws: Vec<Draw>,
    pub batches: Vec<Batch>,
    /// How many of the batches, from the first, make the picture.
    pub visible: usize,
    /// The shadow maps to redraw, each as its index and its range of batches.
    pub stale_shadows: Vec<(usize, Range<usize>)>,
    /// The version and the box of the casters that the shadow maps show.
    casters: Option<(u64, Bounds)>,
    drawn_shadows: Vec<ShadowView>,
    mirrored: Vec<u32>,
    /// The view depth, row and family of each blended row in view.
    blended: Vec<(f32, u32, usize)>,
}

impl PreparedScene {
    /// Prepares a frame, and says whether there is anything to see. If so, it has to be drawn.
    pub fn prepare(&mut self, graph: &SceneGraph, size: [u32; 2], scale: f32) -> bool {
        self.draws.clear();
        self.batches.clear();
        let Some(viewpoint) = graph.viewpoint(UVec2::from(size).as_vec2()) else { return false };
        self.set_globals(graph, &viewpoint, scale);
        self.collect_visible(&graph.tables);
        if self.visible == 0 || size.contains(&0) {
            return false;
        }
        mem::swap(&mut self.shadows, &mut self.drawn_shadows);
        self.shadows.clear();
        self.lamps.clear();
        if self.casters.is_some_and(|(version, _)| version != graph.tables.casters_version) {
            self.forget_shadows();
        }
        for (light, world) in graph.lights() {
            self.add_light(graph, light, world);
        }
        self.globals.light_count = self.lamps.len() as u32;
        self.collect_casters(&graph.tables);
        true
    }

    pub fn draws_of(&self, batch: &Batch) -> &[Draw] {
        &self.draws[batch.draws.start as usize..batch.draws.end as usize]
    }

    /// Makes the next frame redraw every shadow map.
    pub fn forget_shadows(&mut self) {
        self.casters = None;
        self.shadows.clear();
        self.drawn_shadows.clear();
    }

    fn set_globals(&mut self, graph: &SceneGraph, viewpoint: &Viewpoint, scale: f32) {
        let (view, map) = (viewpoint.view(), graph.surroundings.map());
        let shift = EDGE_BIAS * 2.0 / viewpoint.size;
        self.projection = Mat4::from_translation(shift.extend(0.0)) * viewpoint.projection;
        self.globals = Globals {
            view_projection: self.projection * view,
            view,
            eye: match viewpoint.is_orthographic() {
                true => viewpoint.pose.z_axis.extend(0.0),
                false => viewpoint.pose.translation.extend(1.0),
            },
            diffuse_harmonics: map
                .map_or([Vec4::ZERO; 9], |map| map.0.diffuse.map(|term| term.extend(0.0))),
            ambient: match graph.surroundings {
                Surroundings::Uniform(radiance) => sane_color(radiance),
                _ => Vec3::ZERO,
            },
            environment_size: map.map_or(0, |map| map.0.levels[0].size as u32),
            fog_color: graph.fog.map_or(Vec3::ZERO, |fog| encoded_rgb(fog.color)),
            fog_ramp: graph.fog.map_or(Vec2::ZERO, |fog| ramp(fog.near, fog.far)),
            tone_mapping: graph.tone_mapping as u32,
            size: viewpoint.size,
            scale,
            ..Globals::default()
        };
    }

    fn add_light(&mut self, graph: &SceneGraph, light: &Light, world: &Affine3A) {
        let (position, color) = (Vec3::from(world.translation), sane_color(light.color));
        let axis_from = |target: Option<Vec3>| {
            target.map_or(world.z_axis.into(), |target| position - target).normalize_or(Vec3::Y)
        };
        let mut lamp = Lamp { position, color, kind: Lamp::LOCAL, ..Lamp::default() };
        if let LightKind::Point(falloff) | LightKind::Spot { falloff, .. } = light.kind {
            lamp.inverse_range =
                if falloff.distance > 0.0 { falloff.distance.recip().min(1e9) } else { 0.0 };
            lamp.decay = if falloff.decay > 0.0 { falloff.decay.min(16.0) } else { 0.0 };
        }
        let beam = match light.kind {
            LightKind::Ambient => {
                self.globals.ambient += color * std::f32::consts::FRAC_1_PI;
                return;
            }
            LightKind::Hemisphere { ground } => {
                let (axis, ground) = (position.normalize_or(Vec3::Y), sane_color(ground));
                return self.lamps.push(Lamp { kind: Lamp::HEMISPHERE, axis, ground, ..lamp });
            }
            LightKind::Directional { target } => {
                (lamp.kind, lamp.axis) = (Lamp::DIRECTIONAL, axis_from(target));
                Beam::Parallel { direction: -lamp.axis }
            }
            LightKind::Point(_) => {
                lamp.cone_ramp = ramp(-2.0, -1.0);
                Beam::Sphere { center: position }
            }
            LightKind::Spot { target, angle, penumbra, .. } => {
                let half_angle = angle.abs().min(std::f32::consts::PI);
                lamp.axis = axis_from(target);
                lamp.cone_ramp =
                    ramp(half_angle.cos(), (half_angle * (1.0 - penumbra).max(0.0)).cos());
                Beam::Cone { apex: position, direction: -lamp.axis, half_angle }
            }
        };
        if light.cast_shadow {
            let tables = &graph.tables;
            let measure = || (tables.casters_version, tables.bounds(|traits| traits.casts_shadow));
            let (first, (_, casters)) =
                (self.shadows.len(), *self.casters.get_or_insert_with(measure));
            if casters.radius().is_normal() {
                shadow::fit(beam, casters, &mut self.shadows);
            }
            if shadow::layer_count(&self.shadows) > MAX_LAYERS {
                self.shadows.truncate(first);
                graph.report("more than 16 lights cast shadows (a point light counts twice); the rest cast none");
            }
            (lamp.first_shadow, lamp.shadow_count) =
                (first as u32, (self.shadows.len() - first) as u32);
        }
        self.lamps.push(lamp);
    }

    fn collect_visible(&mut self, tables: &Tables) {
        let frustum = Frustum::new(self.globals.view_projection);
        let (outlined, opaque) = (|f: &&Family| f.traits.outlined, |f: &&Family| !f.traits.blends);
        for family in tables.families.iter().filter(opaque).filter(|family| !outlined(family)) {
            self.collect(tables, family, &frustum, Pass::Opaque, 0..1);
        }
        for family in tables.families.iter().filter(outlined) {
            self.collect(tables, family, &frustum, Pass::Outline, 1..9);
        }
        for family in tables.families.iter().filter(opaque).filter(outlined) {
            self.collect(tables, family, &frustum, Pass::Opaque, 0..1);
        }
        self.collect_blended(tables, &frustum);
        self.visible = self.batches.len();
    }

    fn collect_casters(&mut self, tables: &Tables) {
        self.stale_shadows.clear();
        // An atlas with another number of layers is a new one.
        let same_atlas =
            shadow::layer_count(&self.shadows) == shadow::layer_count(&self.drawn_shadows);
        for index in 0..self.shadows.len() {
            let view = self.shadows[index];
            if same_atlas && self.drawn_shadows.get(index) == Some(&view) {
                continue;
            }
            let (frustum, first) = (Frustum::new(view.view_projection), self.batches.len());
            for family in tables.families.iter().filter(|family| family.traits.casts_shadow) {
                self.collect(
                    tables,
                    family,
                    &frustum,
                    Pass::Shadow,
                    index as u32..index as u32 + 1,
                );
            }
            self.stale_shadows.push((index, first..self.batches.len()));
        }
    }

    /// Adds the members of a family that are in view, once for each variant.
    fn collect(
        &mut self,
        tables: &Tables,
        family: &Family,
        frustum: &Frustum,
        pass: Pass,
        variants: Range<u32>,
    ) {
        let mut state = DrawState::new(pass, &family.traits);
        let mut first = self.draws.len();
        for &row in &tables.members[family.members.clone()] {
            if !frustum.touches(tables.spheres[row as usize]) {
                continue;
            }
            match tables.mirrored[row as usize] {
                true => self.mirrored.push(row),
                false => self.draws.push(Draw::new(row, variants.start)),
            }
        }
        for _ in 0..2 {
            let once = first..self.draws.len();
            for (variant, draw) in
                variants.clone().skip(1).flat_map(|v| once.clone().map(move |d| (v, d)))
            {
                self.draws.push(Draw::new(self.draws[draw].row() as u32, variant));
            }
            if !once.is_empty() {
                self.batches.push(Batch {
                    mesh: family.mesh,
                    state,
                    draws: first as u32..self.draws.len() as u32,
                });
            }
            (first, state.mirrored) = (self.draws.len(), true);
            self.draws.extend(self.mirrored.drain(..).map(|row| Draw::new(row, variants.start)));
        }
    }

    /// Adds blended rows from far to near, each with its back faces first.
    fn collect_blended(&mut self, tables: &Tables, frustum: &Frustum) {
        let depth_axis = self.globals.view.row(2);
        self.blended.clear();
        for (index, family) in
            tables.families.iter().enumerate().filter(|(_, family)| family.traits.blends)
        {
            let rows = tables.members[family.members.clone()]
                .iter()
                .map(|&row| (row, tables.spheres[row as usize]));
            let seen = rows.filter(|&(_, sphere)| frustum.touches(sphere));
            self.blended
                .extend(seen.map(|(row, sphere)| (depth_axis.dot(sphere.with_w(1.0)), row, index)));
        }
        let mesh_of = |row: u32| (tables.placements[row as usize].mesh, row);
        self.blended.sort_unstable_by(|a, b| {
            a.0.total_cmp(&b.0).then_with(|| mesh_of(a.1).cmp(&mesh_of(b.1)))
        });
        for &(_, row, family) in &self.blended {
            let Family { traits, mesh, .. } = &tables.families[family];
            let state = DrawState {
                mirrored: tables.mirrored[row as usize],
                ..DrawState::new(Pass::Blend, traits)
            };
            let sides: &[Faces] =
                if traits.two_passes { &[Faces::Back, Faces::Front] } else { &[state.faces] };
            for &faces in sides {
                let (state, at) = (DrawState { faces, ..state }, self.draws.len() as u32);
                self.draws.push(Draw::new(row, 0));
                match self.batches.last_mut() {
                    Some(last) if last.mesh == *mesh && last.state == state => last.draws.end += 1,
                    _ => self.batches.push(Batch { mesh: *mesh, state, draws: at..at + 1 }),
                }
            }
        }
    }
}

/// The start and slope of a line that is 0 at `from` and 1 at `to`. Equal ends make a step.
fn ramp(from: f32, to: f32) -> Vec2 {
    let ramp = Vec2::new(from, (to - from).max(1e-6).recip());
    if ramp.is_finite() { ramp } else { Vec2::ZERO }
}

fn sane_color(color: Vec3) -> Vec3 {
    color.map(|channel| if channel > 0.0 { channel.min(1e12) } else { 0.0 })
}
