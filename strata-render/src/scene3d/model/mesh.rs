//! Reads meshes (glTF 2.0, section 3.7).

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use gltf::json;
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked::Valid;
use rayon::prelude::*;
use serde_json::Value;

use super::accessor::Component;
use super::deform::Deformation;
use super::file::{File, index, item, valid};
use super::material::UvSets;
use super::node::Node;
use super::{Fault, within};
use crate::scene3d::geometry::{check_indices, fill_normals};
use crate::scene3d::{Geometry, Material, Topology, Vertex};

const MAX_TRIANGLES: u64 = 50_000_000;

pub(super) struct Primitive {
    /// At rest.
    pub geometry: Geometry,
    pub material: Material,
    pub deformation: Deformation,
    /// Whether its normals are those of its triangles, which then share no vertices.
    flat: bool,
}

/// Refuses too large a model before any of it is read.
pub(super) fn check_triangle_count(file: &File, nodes: &[Node]) -> Result<(), Fault> {
    let triangles = |primitive: &json::mesh::Primitive| {
        let corners =
            primitive.indices.as_ref().or(primitive.attributes.get(&Valid(Semantic::Positions)));
        let count = corners
            .and_then(|accessor| file.shape_of(accessor.value()).ok())
            .map_or(0, |shape| shape.0);
        u128::from(if primitive.mode == Valid(Mode::Triangles) { count / 3 } else { count })
    };
    let meshes: Vec<u128> =
        file.root.meshes.iter().map(|mesh| mesh.primitives.iter().map(triangles).sum()).collect();
    let copies = |node: &Node| node.instances.as_ref().map_or(1, Vec::len) as u128;
    let drawn = nodes.iter().filter_map(|node| Some(meshes[node.mesh?] * copies(node)));
    match drawn.sum::<u128>().max(meshes.iter().sum()) {
        count if count > MAX_TRIANGLES.into() => {
            Err(format!("it has {count} triangles, and the limit is 50 million"))
        }
        _ => Ok(()),
    }
}

pub(super) fn read_meshes(
    file: &File,
    materials: &[(Material, UvSets)],
) -> Result<Vec<Vec<Primitive>>, Fault> {
    let read = |(index, mesh): (usize, &json::Mesh)| {
        let raw = &file.raw["meshes"][index]["primitives"];
        let primitives = mesh.primitives.iter().enumerate();
        let primitives =
            primitives.map(|(at, primitive)| read_primitive(file, primitive, &raw[at], materials));
        within("mesh", index, || primitives.collect())
    };
    let meshes: Vec<Result<_, Fault>> = file.root.meshes.par_iter().enumerate().map(read).collect();
    meshes.into_iter().collect()
}

/// Reads the attributes of one primitive or its morph targets, in the order of the vertices that are
/// made of them. An attribute that is not there is empty.
pub(super) struct Attributes<'a> {
    file: &'a File<'a>,
    stored_count: u64,
    /// The stored vertex that each one is a copy of, unless they are all as stored.
    copies: Option<Vec<u32>>,
    uv_sets: UvSets,
}

impl Attributes<'_> {
    pub fn read<T: Component, const N: usize>(
        &self,
        accessors: &Value,
        name: &str,
    ) -> Result<Vec<[T; N]>, Fault> {
        let Some(accessor) = index(&accessors[name]) else { return Ok(Vec::new()) };
        let (count, _) = self.file.shape_of(accessor)?;
        if count != self.stored_count {
            return Err(format!(
                "accessor {accessor} has {count} elements for {} vertices",
                self.stored_count
            ));
        }
        let stored = self.file.elements(accessor)?;
        let Some(copies) = &self.copies else { return Ok(stored) };
        self.file.spend::<[T; N]>(copies.len() as u64)?;
        Ok(copies.iter().map(|&index| stored[index as usize]).collect())
    }

    pub fn uvs(&self, accessors: &Value) -> Result<[Vec<[f32; 2]>; 2], Fault> {
        let [first, second] =
            self.uv_sets.0.map(|set| self.read(accessors, &format!("TEXCOORD_{set}")));
        Ok([first?, second?])
    }

    /// Colours that are stored without alpha get `alpha`.
    pub fn colors(&self, accessors: &Value, alpha: f32) -> Result<Vec<[f32; 4]>, Fault> {
        match index(&accessors["COLOR_0"]).map(|colors| self.file.shape_of(colors)).transpose()? {
            Some((_, 3)) => Ok(self
                .read(accessors, "COLOR_0")?
                .into_iter()
                .map(|[r, g, b]| [r, g, b, alpha])
                .collect()),
            _ => self.read(accessors, "COLOR_0"),
        }
    }
}

pub(super) fn fill<T: Copy>(vertices: &mut [Vertex], values: &[T], set: impl Fn(&mut Vertex, T)) {
    vertices.iter_mut().zip(values).for_each(|(vertex, &value)| set(vertex, value));
}

fn read_primitive(
    file: &File,
    primitive: &json::mesh::Primitive,
    raw: &Value,
    materials: &[(Material, UvSets)],
) -> Result<Primitive, Fault> {
    let accessors = &raw["attributes"];
    let (material, uv_sets) = match primitive.material {
        Some(material) => item(materials, "material", material.value())?.clone(),
        None => (Material { metalness: 1.0, ..Material::default() }, UvSets::FIRST),
    };
    // Section 3.7.2.1: a primitive without positions is skipped.
    let Some(positions) = index(&accessors["POSITION"]) else {
        let (geometry, deformation) = Default::default();
        return Ok(Primitive { geometry, material, deformation, flat: false });
    };
    let (stored_count, _) = file.shape_of(positions)?;
    file.spend::<Vertex>(stored_count)?;
    let stored_indices = match primitive.indices {
        Some(indices) => file.elements::<u32, 1>(indices.value())?.into_flattened(),
        None => (0..stored_count as u32).collect(),
    };
    check_indices(&stored_indices, stored_count as usize).map_err(|error| error.to_string())?;
    let (topology, mut indices) = assemble(valid(&primitive.mode, "mode")?, stored_indices);
    let flat = topology == Topology::Triangles && accessors["NORMAL"].is_null();
    let mut attributes = Attributes { file, stored_count, copies: None, uv_sets };
    if flat || topology != Topology::Triangles {
        file.spend::<Vertex>(indices.len() as u64)?;
        let own = if flat { (0..indices.len() as u32).collect() } else { Vec::new() };
        attributes.copies = Some(std::mem::replace(&mut indices, own));
    }

    let mut vertices: Vec<_> =
        attributes.read::<f32, 3>(accessors, "POSITION")?.into_iter().map(Vertex::at).collect();
    let [uvs, second_uvs] = attributes.uvs(accessors)?;
    fill(&mut vertices, &uvs, |v, uv| v.uv = uv.into());
    fill(&mut vertices, &second_uvs, |v, uv| v.second_uv = uv.into());
    fill(&mut vertices, &attributes.colors(accessors, 1.0)?, |v, color| v.color = color);
    if !flat {
        fill(&mut vertices, &attributes.read(accessors, "NORMAL")?, |v, n| {
            v.normal = Vec3::from_array(n)
        });
        fill(&mut vertices, &attributes.read(accessors, "TANGENT")?, |v, t| v.tangent = t);
    }
    let deformation = Deformation::read(&attributes, raw)?;

    fill_normals(&mut vertices, &indices);
    let geometry = Geometry::new(topology, vertices, Arc::new(indices));
    // Here the work is off the UI thread, where the first pick would not be.
    geometry.shape.tree();
    Ok(Primitive { geometry, material, deformation, flat })
}

/// Turns strips, fans and loops into lists (section 3.7.2.1).
fn assemble(mode: Mode, mut indices: Vec<u32>) -> (Topology, Vec<u32>) {
    let strip = |(index, corners): (usize, &[u32])| {
        [corners[0], corners[1 + index % 2], corners[2 - index % 2]]
    };
    match mode {
        Mode::Points => (Topology::Points, indices),
        Mode::Lines => (Topology::Lines, indices.as_chunks::<2>().0.as_flattened().to_vec()),
        Mode::LineStrip | Mode::LineLoop => {
            indices.extend(indices.first().copied().filter(|_| mode == Mode::LineLoop));
            (Topology::Lines, indices.windows(2).flatten().copied().collect())
        }
        Mode::Triangles => {
            indices.truncate(indices.len() / 3 * 3);
            (Topology::Triangles, indices)
        }
        Mode::TriangleStrip => {
            (Topology::Triangles, indices.windows(3).enumerate().flat_map(strip).collect())
        }
        Mode::TriangleFan => (
            Topology::Triangles,
            indices.windows(2).skip(1).flat_map(|edge| [edge[0], edge[1], indices[0]]).collect(),
        ),
    }
}

impl Primitive {
    /// The shape under these morph weights and joints, either of which may be empty.
    pub fn deformed(&self, weights: &[f32], joints: &[Affine3A]) -> Geometry {
        let rest = &self.geometry.shape;
        let Some(mut vertices) = self.deformation.apply(&rest.vertices, weights, joints) else {
            return self.geometry.clone();
        };
        if self.flat {
            vertices.iter_mut().for_each(|vertex| vertex.normal = Vec3::ZERO);
            fill_normals(&mut vertices, &rest.indices);
        }
        let geometry = Geometry::new(rest.topology, vertices, rest.indices.clone());
        // A pose is usually gone by the next frame, before a tree could pay for itself.
        geometry.shape.tree.get_or_init(|| None);
        geometry
    }
}
