//! Reads materials, and decodes the images that they use (glTF 2.0, sections 3.8 and 3.9).

use std::borrow::Cow;
use std::io::Cursor;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};
use gltf::json;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::file::{File, index, item, number, numbers, valid};
use super::{Fault, within};
use crate::scene3d::{AlphaMode, Encoding, Filter, Map, Maps, Material, Sampler, Texture, Wrap};

/// Where each texture slot lies in a material's JSON, in the order of the fields of [`Maps`].
const SLOTS: [(&str, Encoding); Maps::SLOTS] = [
    ("/pbrMetallicRoughness/baseColorTexture", Encoding::Srgb),
    ("/pbrMetallicRoughness/metallicRoughnessTexture", Encoding::Linear),
    ("/normalTexture", Encoding::Linear),
    ("/occlusionTexture", Encoding::Linear),
    ("/emissiveTexture", Encoding::Srgb),
    ("/extensions/KHR_materials_specular/specularTexture", Encoding::Linear),
    ("/extensions/KHR_materials_specular/specularColorTexture", Encoding::Srgb),
    ("/extensions/KHR_materials_clearcoat/clearcoatTexture", Encoding::Linear),
    ("/extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture", Encoding::Linear),
    ("/extensions/KHR_materials_clearcoat/clearcoatNormalTexture", Encoding::Linear),
];

type Textures = FxHashMap<(usize, Encoding), Texture>;

/// The numbers of the `TEXCOORD` attributes that become a vertex's first and second coordinates.
#[derive(Clone, Copy)]
pub(super) struct UvSets(pub [usize; 2]);

impl UvSets {
    pub const FIRST: Self = Self([0, 1]);

    /// A later set takes the place of one that the material does not use.
    fn of(material: &Value) -> Result<Self, Fault> {
        let used = SLOTS.map(|(slot, _)| material.pointer(slot).map(uv_set_of));
        let Self(mut sets) = Self::FIRST;
        for set in used.into_iter().flatten() {
            if !sets.contains(&set) {
                let spare = sets.iter_mut().rfind(|spare| !used.contains(&Some(**spare)));
                *spare.ok_or("it uses more than two sets of texture coordinates")? = set;
            }
        }
        Ok(Self(sets))
    }
}

fn uv_set_of(info: &Value) -> usize {
    let transform = &info["extensions"]["KHR_texture_transform"];
    index(&transform["texCoord"]).or(index(&info["texCoord"])).unwrap_or(0)
}

pub(super) fn read_materials(file: &File) -> Result<Vec<(Material, UvSets)>, Fault> {
    let mut wanted = Vec::new();
    for material in 0..file.root.materials.len() {
        for (slot, encoding) in SLOTS {
            if let Some(info) = file.raw["materials"][material].pointer(slot) {
                wanted.push((within("material", material, || source_of(file, info))?.0, encoding));
            }
        }
    }
    wanted.sort_unstable_by_key(|&(image, encoding)| (image, encoding as u8));
    wanted.dedup();
    let decode = |&(image, encoding): &(usize, Encoding)| {
        Ok(((image, encoding), decode_image(file, image, encoding)?))
    };
    // Collecting every result first makes the error the same whichever thread fails first.
    let decoded: Vec<Result<_, Fault>> = wanted.par_iter().map(decode).collect();
    let textures: Textures = decoded.into_iter().collect::<Result<_, _>>()?;
    let read = |material| {
        let uv_sets = UvSets::of(&file.raw["materials"][material])?;
        Ok((read_material(file, material, uv_sets, &textures)?, uv_sets))
    };
    (0..file.root.materials.len())
        .map(|material| within("material", material, || read(material)))
        .collect()
}

fn read_material(
    file: &File,
    index: usize,
    uv_sets: UvSets,
    textures: &Textures,
) -> Result<Material, Fault> {
    let (material, raw) = (&file.root.materials[index], &file.raw["materials"][index]);
    let (pbr, extensions) = (&material.pbr_metallic_roughness, &raw["extensions"]);
    let coat = &extensions["KHR_materials_clearcoat"];
    let map = |slot: usize| {
        let (slot, encoding) = SLOTS[slot];
        raw.pointer(slot).map(|info| read_map(file, info, encoding, uv_sets, textures)).transpose()
    };
    let maps = Maps {
        color: map(0)?,
        metal_roughness: map(1)?,
        normal: map(2)?,
        occlusion: map(3)?,
        emissive: map(4)?,
        specular: map(5)?,
        specular_color: map(6)?,
        clearcoat: map(7)?,
        clearcoat_roughness: map(8)?,
        clearcoat_normal: map(9)?,
        normal_scale: material.normal_texture.as_ref().map_or(1.0, |normal| normal.scale),
        occlusion_strength: material
            .occlusion_texture
            .as_ref()
            .map_or(1.0, |occlusion| occlusion.strength.0),
        clearcoat_normal_scale: number(&coat["clearcoatNormalTexture"]["scale"]).unwrap_or(1.0),
    };
    let ior = number(&extensions["KHR_materials_ior"]["ior"]).unwrap_or(1.5);
    let specular = &extensions["KHR_materials_specular"];
    let specular_strength = number(&specular["specularFactor"]).unwrap_or(1.0);
    let specular_color = numbers(&specular["specularColorFactor"]).map_or(Vec3::ONE, Vec3::from);
    let emissive_strength =
        number(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"]);
    let [red, green, blue, opacity] = pbr.base_color_factor.0;
    Ok(Material {
        color: Vec3::new(red, green, blue),
        opacity,
        alpha_mode: match valid(&material.alpha_mode, "alpha mode")? {
            json::material::AlphaMode::Opaque => AlphaMode::Opaque,
            json::material::AlphaMode::Mask => {
                AlphaMode::Mask(material.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0))
            }
            json::material::AlphaMode::Blend => AlphaMode::Blend { depth_write: false },
        },
        roughness: pbr.roughness_factor.0,
        metalness: pbr.metallic_factor.0,
        emissive: Vec3::from(material.emissive_factor.0) * emissive_strength.unwrap_or(1.0),
        reflectance: (specular_color * ((ior - 1.0) / (ior + 1.0)).powi(2)).min(Vec3::ONE)
            * specular_strength,
        grazing_reflectance: specular_strength,
        clearcoat: number(&coat["clearcoatFactor"]).unwrap_or(0.0),
        clearcoat_roughness: number(&coat["clearcoatRoughnessFactor"]).unwrap_or(0.0),
        unlit: extensions["KHR_materials_unlit"].is_object(),
        double_sided: material.double_sided,
        maps: maps.slots().iter().any(Option::is_some).then(|| Arc::new(maps)),
        ..Material::default()
    })
}

/// The image and the sampler of the texture that a slot names.
fn source_of(file: &File, info: &Value) -> Result<(usize, Sampler), Fault> {
    let texture = index(&info["index"]).ok_or("a texture slot has no index")?;
    let sampler = item(&file.root.textures, "texture", texture)?.sampler;
    within("texture", texture, || {
        let raw = &file.raw["textures"][texture];
        let (webp, plain) =
            (index(&raw["extensions"]["EXT_texture_webp"]["source"]), index(&raw["source"]));
        let image = if cfg!(feature = "image-formats") { webp.or(plain) } else { plain.or(webp) };
        let sampler = sampler
            .map(|sampler| read_sampler(item(&file.root.samplers, "sampler", sampler.value())?));
        Ok((image.ok_or("it has no image")?, sampler.transpose()?.unwrap_or_default()))
    })
}

fn read_map(
    file: &File,
    info: &Value,
    encoding: Encoding,
    uv_sets: UvSets,
    textures: &Textures,
) -> Result<Map, Fault> {
    let (image, sampler) = source_of(file, info)?;
    let transform = &info["extensions"]["KHR_texture_transform"];
    let second_uv = uv_set_of(info) == uv_sets.0[1];
    let transform = Affine2::from_scale_angle_translation(
        numbers(&transform["scale"]).map_or(Vec2::ONE, Vec2::from),
        -number(&transform["rotation"]).unwrap_or(0.0),
        numbers(&transform["offset"]).map_or(Vec2::ZERO, Vec2::from),
    );
    Ok(Map { texture: textures[&(image, encoding)].clone(), sampler, second_uv, transform })
}

fn read_sampler(sampler: &json::texture::Sampler) -> Result<Sampler, Fault> {
    use Filter::{Linear, Nearest};
    let wrap = |mode| {
        valid(mode, "wrapping mode").map(|mode| match mode {
            WrappingMode::Repeat => Wrap::Repeat,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::ClampToEdge => Wrap::Clamp,
        })
    };
    let magnify =
        match sampler.mag_filter.as_ref().map(|filter| valid(filter, "filter")).transpose()? {
            Some(MagFilter::Nearest) => Nearest,
            Some(MagFilter::Linear) | None => Linear,
        };
    let (minify, mipmap) =
        match sampler.min_filter.as_ref().map(|filter| valid(filter, "filter")).transpose()? {
            Some(MinFilter::Nearest) => (Nearest, None),
            Some(MinFilter::Linear) => (Linear, None),
            Some(MinFilter::NearestMipmapNearest) => (Nearest, Some(Nearest)),
            Some(MinFilter::LinearMipmapNearest) => (Linear, Some(Nearest)),
            Some(MinFilter::NearestMipmapLinear) => (Nearest, Some(Linear)),
            Some(MinFilter::LinearMipmapLinear) | None => (Linear, Some(Linear)),
        };
    Ok(Sampler { wrap: [wrap(&sampler.wrap_s)?, wrap(&sampler.wrap_t)?], magnify, minify, mipmap })
}

fn decode_image(file: &File, index: usize, encoding: Encoding) -> Result<Texture, Fault> {
    let image = item(&file.root.images, "image", index)?;
    within("image", index, || {
        let bytes: Cow<[u8]> = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => file.fetch(uri)?.into(),
            (None, Some(view)) => file.view(view)?.0.into(),
            (None, None) => return Err("it has neither a URI nor a buffer view".into()),
        };
        let header = image::ImageReader::new(Cursor::new(&bytes)).with_guessed_format();
        if let Some((width, height)) = header.ok().and_then(|header| header.into_dimensions().ok())
        {
            file.spend::<[u8; 4]>(u64::from(width) * u64::from(height))?;
        }
        Texture::decode(&bytes, encoding).map_err(|error| error.to_string())
    })
}
