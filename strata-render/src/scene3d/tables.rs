//! A scene's meshes as flat tables, laid out as the shaders read them.
//!
//! Each mesh has one [`Surface`], at its node's index, and a run of rows with one [`Placement`] for
//! each of its instances. Meshes that one draw call can draw together form a [`Family`].

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::color::encoded_rgb;
use super::placement::{Placement, Placer, Rows};
use super::tracked::{RunAllocator, Tracked};
use super::{AlphaMode, Bounds, Maps, Mesh, Topology};

/// As many placements as fit in the smallest storage buffer that WebGPU guarantees.
const MAX_ROWS: usize = 1 << 21;

/// A mesh's material, less its textures.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Surface {
    pub color: Vec4,
    pub emissive: Vec3,
    /// Below zero where the surface has no holes.
    pub alpha_cutoff: f32,
    pub reflectance: Vec3,
    pub grazing_reflectance: f32,
    /// sRGB-encoded.
    pub outline_color: Vec3,
    pub outline_width: f32,
    pub roughness: f32,
    pub metalness: f32,
    pub stroke_width: f32,
    pub flags: u32,
    pub clearcoat: f32,
    pub clearcoat_roughness: f32,
    padding: [u32; 2],
}

impl Surface {
    pub const UNLIT: u32 = 1;
    pub const RECEIVES_SHADOW: u32 = 2;
    pub const BLENDS: u32 = 4;
    /// In logical pixels.
    pub const WIDEST_STROKE: f32 = 4096.0;
    /// What a clear coat reflects head-on: its index of refraction is 1.5.
    pub const COAT_REFLECTANCE: f32 = 0.04;

    fn new(mesh: &Mesh) -> Self {
        // `max` and `min`, unlike `clamp`, drop a NaN.
        let within = |value: f32, limit: f32| value.max(0.0).min(limit);
        let radiance = |color: Vec3| color.map(|channel| within(channel, 1e9));
        let material = &mesh.material;
        let flags = [
            (material.unlit || mesh.geometry.topology() != Topology::Triangles, Self::UNLIT),
            (mesh.receive_shadow, Self::RECEIVES_SHADOW),
            (matches!(material.alpha_mode, AlphaMode::Blend { .. }), Self::BLENDS),
        ];
        Self {
            color: radiance(material.color).extend(within(material.opacity, 1.0)),
            emissive: radiance(material.emissive),
            alpha_cutoff: if let AlphaMode::Mask(cutoff) = material.alpha_mode {
                cutoff
            } else {
                -1.0
            },
            reflectance: material.reflectance.map(|channel| within(channel, 1.0)),
            grazing_reflectance: within(material.grazing_reflectance, 1.0),
            outline_color: mesh.outline.map_or(Vec3::ZERO, |outline| encoded_rgb(outline.color)),
            outline_width: mesh.outline.map_or(0.0, |outline| within(outline.width, 64.0)),
            roughness: within(material.roughness, 1.0),
            metalness: within(material.metalness, 1.0),
            stroke_width: within(material.stroke_width, Self::WIDEST_STROKE),
            flags: flags.iter().filter(|(on, _)| *on).map(|(_, flag)| flag).sum(),
            clearcoat: within(material.clearcoat, 1.0),
            clearcoat_roughness: within(material.clearcoat_roughness, 1.0),
            padding: [0; 2],
        }
    }
}

/// What meshes must share to be drawn together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Traits {
    shape: u64,
    maps: u64,
    shader: usize,
    point_count: Option<u32>,
    pub double_sided: bool,
    /// Whether, when it blends, its back faces are drawn before its front faces.
    pub two_passes: bool,
    pub masked: bool,
    coated: bool,
    pub blends: bool,
    pub depth_write: bool,
    pub outlined: bool,
    pub casts_shadow: bool,
}

impl Traits {
    fn new(Mesh { geometry, material, cast_shadow, outline, point_count, .. }: &Mesh) -> Self {
        // The depth and outline passes know only the built-in vertex stage for triangles.
        let solid = geometry.topology() == Topology::Triangles;
        Self {
            shape: geometry.shape.id,
            maps: material.maps.as_deref().map_or(0, fingerprint),
            shader: material.shader.as_ref().map_or(0, |shader| Arc::as_ptr(shader) as usize),
            point_count: *point_count,
            double_sided: material.double_sided || !solid,
            two_passes: material.double_sided && solid && material.shader.is_none(),
            masked: matches!(material.alpha_mode, AlphaMode::Mask(_)),
            coated: material.clearcoat > 0.0,
            blends: matches!(material.alpha_mode, AlphaMode::Blend { .. }),
            depth_write: material.alpha_mode != AlphaMode::Blend { depth_write: false },
            outlined: outline.is_some() && solid,
            casts_shadow: *cast_shadow && solid,
        }
    }

    /// The part that bears on shadow maps.
    fn silhouette(&self) -> Option<(u64, bool, bool)> {
        self.casts_shadow.then_some((self.shape, self.double_sided, self.masked))
    }
}

fn fingerprint(maps: &Maps) -> u64 {
    let mut hasher = DefaultHasher::new();
    [maps.normal_scale, maps.occlusion_strength, maps.clearcoat_normal_scale]
        .map(f32::to_bits)
        .hash(&mut hasher);
    for slot in maps.slots() {
        slot.map(|map| {
            let transform = map.transform.to_cols_array().map(f32::to_bits);
            (Arc::as_ptr(&map.texture.0), map.sampler, map.second_uv, transform)
        })
        .hash(&mut hasher);
    }
    hasher.finish()
}

#[derive(Debug)]
struct Record {
    traits: Traits,
    rows: Range<u32>,
    /// Around its visible instances, in world space. `None` after one of many has moved.
    bounds: Option<Bounds>,
    shape_bounds: Bounds,
}

/// Meshes with equal [`Traits`].
#[derive(Debug)]
pub(crate) struct Family {
    pub traits: Traits,
    /// The first of them, whose shape, textures and shader stand for all.
    pub mesh: u32,
    /// Their rows, as a range of [`Tables::members`].
    pub members: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Tables {
    pub surfaces: Tracked<Surface>,
    pub placements: Tracked<Placement>,
    /// For each row, the centre and radius of a sphere around it. NaN where it is hidden or unused.
    pub spheres: Vec<Vec4>,
    /// For each row, whether its transform turns it inside out.
    pub mirrored: Vec<bool>,
    pub families: Vec<Family>,
    pub members: Vec<u32>,
    /// Grows whenever a shadow may have changed.
    pub casters_version: u64,
    records: Vec<Option<Record>>,
    allocator: RunAllocator,
    family_by_traits: FxHashMap<Traits, usize>,
    regroup: bool,
    overflowed: bool,
}

impl Tables {
    /// Records all of a mesh but where it is, at version `now`.
    pub(super) fn describe(&mut self, index: u32, mesh: &Mesh, now: u64) {
        self.surfaces.set(index as usize, Surface::new(mesh), now);
        let traits = Traits::new(mesh);
        let count = mesh.instances.as_ref().map_or(1, Vec::len);
        let count = if mesh.geometry.shape.primitive_count() == 0 { 0 } else { count };
        if self.records.len() <= index as usize {
            self.records.resize_with(index as usize + 1, || None);
        }
        match &mut self.records[index as usize] {
            Some(record) if record.rows.len() == count => {
                // The holes of a masked caster depend on most of its material.
                let reshaped = record.traits.silhouette() != traits.silhouette();
                self.casters_version += u64::from(reshaped || traits.casts_shadow && traits.masked);
                self.regroup |= record.traits != traits;
                record.traits = traits;
            }
            _ => {
                self.remove(index);
                let mut rows = self.allocator.allocate(count.min(MAX_ROWS) as u32);
                let kept = rows.end.min(MAX_ROWS as u32).max(rows.start);
                self.allocator.release(kept..rows.end);
                rows.end = kept;
                self.overflowed |= rows.len() < count;
                if self.spheres.len() < rows.end as usize {
                    self.spheres.resize(rows.end as usize, Vec4::NAN);
                    self.mirrored.resize(rows.end as usize, false);
                }
                self.records[index as usize] =
                    Some(Record { traits, rows, bounds: None, shape_bounds: Bounds::EMPTY });
                self.regroup = true;
            }
        }
    }

    /// Records where a described mesh is, at version `now`: all its instances, or `only` one. With no
    /// transform it is hidden.
    pub(super) fn place(
        &mut self,
        index: u32,
        mesh: &Mesh,
        world: Option<&Affine3A>,
        only: Option<usize>,
        now: u64,
    ) {
        let Some(record) = &mut self.records[index as usize] else { return };
        let count = record.rows.len();
        let wanted =
            only.map_or(0..count, |instance| instance.min(count)..(instance + 1).min(count));
        let run =
            record.rows.start as usize + wanted.start..record.rows.start as usize + wanted.end;
        let (placements, stamps) = self.placements.run_mut(run.clone(), now);
        let rows = Rows {
            placements,
            stamps,
            spheres: &mut self.spheres[run.clone()],
            mirrored: &mut self.mirrored[run],
        };
        let placer = Placer::new(index, mesh, world.unwrap_or(&Affine3A::NAN), now);
        let placed =
            placer.place(rows, mesh.instances.as_ref().map(|instances| &instances[wanted]));
        record.shape_bounds = mesh.geometry.shape.bounds;
        record.bounds = only.is_none().then_some(placed.bounds);
        self.casters_version += u64::from(placed.moved && record.traits.casts_shadow);
    }

    pub(super) fn remove(&mut self, index: u32) {
        let Some(record) = self.records.get_mut(index as usize).and_then(Option::take) else {
            return;
        };
        self.spheres[record.rows.start as usize..record.rows.end as usize].fill(Vec4::NAN);
        self.allocator.release(record.rows);
        self.casters_version += u64::from(record.traits.casts_shadow);
        self.regroup = true;
    }

    /// Ends a round of changes, and says whether any rows did not fit.
    pub(super) fn finish(&mut self) -> bool {
        if std::mem::take(&mut self.regroup) {
            self.sort_into_families();
        }
        std::mem::take(&mut self.overflowed)
    }

    /// A counting sort, which keeps families and their members in the order of their meshes.
    fn sort_into_families(&mut self) {
        self.families.clear();
        self.family_by_traits.clear();
        let drawn = || {
            let records = self.records.iter().enumerate();
            records.filter_map(|(mesh, record)| Some((mesh as u32, record.as_ref()?)))
        };
        for (mesh, &Record { traits, ref rows, .. }) in drawn() {
            let family = *self.family_by_traits.entry(traits).or_insert_with(|| {
                self.families.push(Family { traits, mesh, members: 0..0 });
                self.families.len() - 1
            });
            self.families[family].members.end += rows.len();
        }
        let mut total = 0;
        for family in &mut self.families {
            let count = std::mem::replace(&mut family.members, total..total).end;
            total += count;
        }
        self.members.resize(total, 0);
        for (_, record) in drawn() {
            let members = &mut self.families[self.family_by_traits[&record.traits]].members;
            for row in record.rows.clone() {
                self.members[members.end] = row;
                members.end += 1;
            }
        }
    }

    /// The box around the visible meshes with some traits.
    pub fn bounds(&self, wanted: impl Fn(&Traits) -> bool) -> Bounds {
        let records = self.records.iter().flatten().filter(|record| wanted(&record.traits));
        records.fold(Bounds::EMPTY, |bounds, record| bounds.union(self.measure(record)))
    }

    pub(super) fn bounds_of(&self, index: u32) -> Bounds {
        self.record(index).map_or(Bounds::EMPTY, |record| self.measure(record))
    }

    fn measure(&self, record: &Record) -> Bounds {
        record.bounds.unwrap_or_else(|| {
            let shown = record
                .rows
                .clone()
                .map(|row| row as usize)
                .filter(|&row| !self.spheres[row].x.is_nan());
            let each =
                shown.map(|row| record.shape_bounds.transformed(&self.placements[row].transform()));
            each.fold(Bounds::EMPTY, Bounds::union)
        })
    }

    /// Which of its mesh's instances a row holds.
    pub(super) fn instance_at(&self, row: usize) -> usize {
        row - self.record(self.placements[row].mesh).map_or(0, |record| record.rows.start as usize)
    }

    fn record(&self, index: u32) -> Option<&Record> {
        self.records.get(index as usize)?.as_ref()
    }
}
