//! The GPU's copies of shapes, textures and environments. Each lasts as long as its original.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3A, Vec4};
use half::f16;
use rustc_hash::FxHashMap;
use wgpu::{BindingResource, BufferUsages, TextureFormat};

use super::device::{Gpu, WeakCache};
use super::pipelines::Pipelines;
use crate::scene3d::environment::{LEVELS, Prefiltered};
use crate::scene3d::geometry::Shape;
use crate::scene3d::microfacet::{ALBEDO_SIZE, SPECULAR_ALBEDO};
use crate::scene3d::texture::Mipmaps;
use crate::scene3d::{Encoding, EnvironmentMap, Filter, Maps, Sampler, Wrap};

/// How the maps of a material lie on it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MapLayout {
    /// The two columns of each map's transform.
    pub linear: [Vec4; Maps::SLOTS],
    /// Its translation, and then 1 if it uses the second coordinates.
    pub offset: [Vec4; Maps::SLOTS],
    /// A bit for each map that there is.
    pub present: u32,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub clearcoat_normal_scale: f32,
}

#[derive(Debug)]
pub(super) struct UploadedShape {
    pub vertices: wgpu::Buffer,
    pub indices: Option<wgpu::Buffer>,
}

#[derive(Debug)]
pub(super) struct Assets {
    shapes: WeakCache<Shape, UploadedShape>,
    indices: WeakCache<Vec<u32>, wgpu::Buffer>,
    maps: WeakCache<Maps, wgpu::BindGroup>,
    environments: WeakCache<Prefiltered, wgpu::TextureView>,
    images: Images,
    no_maps: wgpu::BindGroup,
    pub specular_albedo: wgpu::TextureView,
    pub table_sampler: wgpu::Sampler,
    pub shadow_sampler: wgpu::Sampler,
}

#[derive(Debug)]
struct Images {
    textures: WeakCache<Mipmaps, wgpu::TextureView>,
    samplers: FxHashMap<Sampler, wgpu::Sampler>,
    /// Fills bindings that a shader does not read.
    blank: wgpu::TextureView,
}

impl Assets {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines) -> Self {
        let blank = gpu.image(TextureFormat::Rgba8Unorm, &[([1, 1], &[0_u32])]);
        let mut images =
            Images { textures: WeakCache::default(), samplers: FxHashMap::default(), blank };
        let albedo = SPECULAR_ALBEDO.map(|albedo| albedo.to_array().map(f16::from_f32));
        let smooth = describe_sampler(Sampler { wrap: [Wrap::Clamp; 2], ..Sampler::default() });
        let compare = Some(wgpu::CompareFunction::GreaterEqual);
        Self {
            shapes: WeakCache::default(),
            indices: WeakCache::default(),
            maps: WeakCache::default(),
            environments: WeakCache::default(),
            no_maps: images.bind(gpu, pipelines, &Maps::default()),
            images,
            specular_albedo: gpu
                .image(TextureFormat::Rg16Float, &[([ALBEDO_SIZE as u32; 2], &albedo)]),
            table_sampler: gpu.device.create_sampler(&smooth),
            shadow_sampler: gpu
                .device
                .create_sampler(&wgpu::SamplerDescriptor { compare, ..smooth }),
        }
    }

    /// `None` if the shape is too large for the device.
    pub fn shape(&mut self, gpu: &Gpu, shape: &Arc<Shape>) -> Option<&UploadedShape> {
        let (vertices, indices): (&[u8], &[u8]) =
            (bytemuck::cast_slice(&shape.vertices), bytemuck::cast_slice(&shape.indices));
        if vertices.len().max(indices.len()) as u64 > gpu.limits.max_buffer_size {
            return None;
        }
        Some(self.shapes.get(shape, || UploadedShape {
            vertices: gpu.buffer(vertices, BufferUsages::VERTEX),
            indices: (!indices.is_empty()).then(|| {
                self.indices
                    .get(&shape.indices, || gpu.buffer(indices, BufferUsages::INDEX))
                    .clone()
            }),
        }))
    }

    pub fn maps(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        maps: Option<&Arc<Maps>>,
    ) -> &wgpu::BindGroup {
        match maps {
            Some(maps) => self.maps.get(maps, || self.images.bind(gpu, pipelines, maps)),
            None => &self.no_maps,
        }
    }

    pub fn environment(&mut self, gpu: &Gpu, map: Option<&EnvironmentMap>) -> &wgpu::TextureView {
        let Some(EnvironmentMap(map)) = map else { return &self.images.blank };
        self.environments.get(map, || {
            let size = map.levels[0].size;
            let mut texels = vec![[f16::ZERO; 4]; size * size * LEVELS];
            for (level, square) in map.levels.iter().zip(texels.chunks_mut(size * size)) {
                for (source, row) in level.texels.chunks(level.size).zip(square.chunks_mut(size)) {
                    let halved = |texel: &Vec3A| texel.extend(1.0).to_array().map(f16::from_f32);
                    row.iter_mut().zip(source).for_each(|(to, from)| *to = halved(from));
                }
            }
            gpu.image(
                TextureFormat::Rgba16Float,
                &[([size as u32, (size * LEVELS) as u32], &texels)],
            )
        })
    }

    pub fn drop_unused(&mut self) {
        self.shapes.drop_unused();
        self.indices.drop_unused();
        self.maps.drop_unused();
        self.environments.drop_unused();
        self.images.textures.drop_unused();
    }
}

impl Images {
    fn bind(&mut self, gpu: &Gpu, pipelines: &Pipelines, maps: &Maps) -> wgpu::BindGroup {
        let Maps { normal_scale, occlusion_strength, clearcoat_normal_scale, .. } = *maps;
        let mut layout = MapLayout {
            normal_scale,
            occlusion_strength,
            clearcoat_normal_scale,
            ..MapLayout::zeroed()
        };
        for (slot, map) in
            maps.slots().into_iter().enumerate().filter_map(|(slot, map)| Some((slot, map?)))
        {
            layout.linear[slot] = map.transform.matrix2.to_cols_array().into();
            layout.offset[slot] = (map.transform.translation, f32::from(map.second_uv), 0.0).into();
            layout.present |= 1 << slot;
        }
        let layout = gpu.buffer(bytemuck::bytes_of(&layout), BufferUsages::UNIFORM);
        let slots = maps.slots().map(|map| {
            let view = match map {
                Some(map) => {
                    self.textures.get(&map.texture.0, || upload_texture(gpu, &map.texture.0))
                }
                None => &self.blank,
            };
            let sampler = map.map_or_else(Sampler::default, |map| map.sampler);
            let sampler = self
                .samplers
                .entry(sampler)
                .or_insert_with(|| gpu.device.create_sampler(&describe_sampler(sampler)));
            (view.clone(), sampler.clone())
        });
        let resources = slots.iter().flat_map(|(view, sampler)| {
            [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]
        });
        gpu.group(
            &pipelines.maps_layout,
            (0..).zip([layout.as_entire_binding()].into_iter().chain(resources)),
        )
    }
}

/// Leaves out the levels that are too large for the device.
fn upload_texture(gpu: &Gpu, texture: &Mipmaps) -> wgpu::TextureView {
    let fits = |size: [u32; 2]| size[0].max(size[1]) <= gpu.limits.max_texture_dimension_2d;
    let levels = texture.levels.iter().filter(|level| fits(level.size));
    let levels: Vec<_> = levels.map(|level| (level.size, &level.texels[..])).collect();
    match texture.encoding {
        Encoding::Srgb => gpu.image(TextureFormat::Rgba8UnormSrgb, &levels),
        Encoding::Linear => gpu.image(TextureFormat::Rgba8Unorm, &levels),
    }
}

fn describe_sampler(sampler: Sampler) -> wgpu::SamplerDescriptor<'static> {
    let [address_mode_u, address_mode_v] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    let [mag_filter, min_filter] = [sampler.magnify, sampler.minify].map(|filter| match filter {
        Filter::Nearest => wgpu::FilterMode::Nearest,
        Filter::Linear => wgpu::FilterMode::Linear,
    });
    let (mipmap_filter, lod_max_clamp) = match sampler.mipmap {
        // A clamp at 0 would also turn every minification into a magnification.
        None => (wgpu::MipmapFilterMode::Nearest, 0.25),
        Some(Filter::Nearest) => (wgpu::MipmapFilterMode::Nearest, 32.0),
        Some(Filter::Linear) => (wgpu::MipmapFilterMode::Linear, 32.0),
    };
    wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter,
        min_filter,
        mipmap_filter,
        lod_max_clamp,
        ..Default::default()
    }
}
