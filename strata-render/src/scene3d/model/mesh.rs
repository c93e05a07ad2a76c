//! Reads meshes, and deforms them by morph targets and joints (glTF 2.0, section 3.7).

use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec3, Vec3A, Vec4};
use gltf::json;
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked::Valid;
use rayon::prelude::*;

use super::accessor::Component;
use super::file::{File, item, valid};
use super::node::Node;
use super::{Fault, within};
use crate::scene3d::geometry::{check_indices, fill_normals};
use crate::scene3d::{Geometry, Material, Topology, Vertex};

const MAX_TRIANGLES: u64 = 50_000_000;

pub(super) struct Primitive {
    /// At rest.
    pub geometry: Geometry,
    pub material: Material,
    /// For each vertex, its joints and their weights. Empty without a skin.
    influences: Vec<([u32; 4], Vec4)>,
    targets: Vec<MorphTarget>,
    /// Whether its normals are those of its triangles, which then share no vertices.
    flat: bool,
}

/// What to add to each vertex. Either list may be empty.
struct MorphTarget {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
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
    materials: &[Material],
) -> Result<Vec<Vec<Primitive>>, Fault> {
    let read = |(index, mesh): (usize, &json::Mesh)| {
        within("mesh", index, || {
            mesh.primitives
                .iter()
                .map(|primitive| read_primitive(file, primitive, materials))
                .collect()
        })
    };
    let meshes: Vec<Result<_, Fault>> = file.root.meshes.par_iter().enumerate().map(read).collect();
    meshes.into_iter().collect()
}

/// Reads the attributes of one primitive, in the order of the vertices that are made of them.
struct Attributes<'a> {
    file: &'a File<'a>,
    stored_count: u64,
    /// The stored vertex that each one is a copy of, unless they are all as stored.
    copies: Option<Vec<u32>>,
}

impl Attributes<'_> {
    /// Empty where there is no accessor.
    fn read<T: Component, const N: usize>(
        &self,
        accessor: Option<usize>,
    ) -> Result<Vec<[T; N]>, Fault> {
        let Some(accessor) = accessor else { return Ok(Vec::new()) };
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
}

fn read_primitive(
    file: &File,
    primitive: &json::mesh::Primitive,
    materials: &[Material],
) -> Result<Primitive, Fault> {
    let accessor = |semantic| primitive.attributes.get(&Valid(semantic)).map(json::Index::value);
    let material = match primitive.material {
        Some(material) => item(materials, "material", material.value())?.clone(),
        None => Material { metalness: 1.0, ..Material::default() },
    };
    let (influences, targets) = (Vec::new(), Vec::new());
    let mut read =
        Primitive { geometry: Geometry::default(), material, influences, targets, flat: false };
    // Section 3.7.2.1: a primitive without positions is skipped.
    let Some(positions) = accessor(Semantic::Positions) else { return Ok(read) };
    let (stored_count, _) = file.shape_of(positions)?;
    file.spend::<Vertex>(stored_count)?;
    let stored_indices = match primitive.indices {
        Some(indices) => file.elements::<u32, 1>(indices.value())?.into_flattened(),
        None => (0..stored_count as u32).collect(),
    };
    check_indices(&stored_indices, stored_count as usize).map_err(|error| error.to_string())?;
    let (topology, mut indices) = assemble(valid(&primitive.mode, "mode")?, stored_indices);
    read.flat = topology == Topology::Triangles && accessor(Semantic::Normals).is_none();
    let mut attributes = Attributes { file, stored_count, copies: None };
    if read.flat || topology != Topology::Triangles {
        file.spend::<Vertex>(indices.len() as u64)?;
        let own = if read.flat { (0..indices.len() as u32).collect() } else { Vec::new() };
        attributes.copies = Some(std::mem::replace(&mut indices, own));
    }

    let mut vertices: Vec<_> =
        attributes.read::<f32, 3>(Some(positions))?.into_iter().map(Vertex::at).collect();
    fn fill<T>(vertices: &mut [Vertex], values: Vec<T>, set: impl Fn(&mut Vertex, T)) {
        vertices.iter_mut().zip(values).for_each(|(vertex, value)| set(vertex, value));
    }
    fill(&mut vertices, attributes.read(accessor(Semantic::Normals))?, |v, normal: [f32; 3]| {
        v.normal = normal.into()
    });
    fill(&mut vertices, attributes.read(accessor(Semantic::TexCoords(0)))?, |v, uv: [f32; 2]| {
        v.uv = uv.into()
    });
    fill(&mut vertices, attributes.read(accessor(Semantic::TexCoords(1)))?, |v, uv: [f32; 2]| {
        v.second_uv = uv.into()
    });
    fill(
        &mut vertices,
        attributes.read(accessor(Semantic::Tangents).filter(|_| !read.flat))?,
        |v, tangent| v.tangent = tangent,
    );
    match accessor(Semantic::Colors(0)) {
        Some(colors) if file.shape_of(colors)?.1 == 3 => {
            fill(&mut vertices, attributes.read(Some(colors))?, |v, [r, g, b]| {
                v.color = [r, g, b, 1.0]
            });
        }
        colors => fill(&mut vertices, attributes.read(colors)?, |v, color| v.color = color),
    }
    let weights =
        attributes.read::<f32, 4>(accessor(Semantic::Weights(0)))?.into_iter().map(|weights| {
            let sum: f32 = weights.iter().sum();
            if sum.is_normal() { Vec4::from(weights) / sum } else { Vec4::X }
        });
    read.influences =
        attributes.read(accessor(Semantic::Joints(0)))?.into_iter().zip(weights).collect();
    for target in primitive.targets.iter().flatten() {
        let deltas = |accessor: Option<json::Index<_>>| {
            attributes.read(accessor.map(|accessor| accessor.value()))
        };
        read.targets.push(MorphTarget {
            positions: deltas(target.positions)?,
            normals: deltas(target.normals)?,
        });
    }

    fill_normals(&mut vertices, &indices);
    read.geometry = Geometry::new(topology, vertices, Arc::new(indices));
    // Here the work is off the UI thread, where the first pick would not be.
    read.geometry.shape.tree();
    Ok(read)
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
    /// The highest joint that moves any vertex.
    pub fn last_joint(&self) -> Option<u32> {
        let used =
            |&(joints, weights): &([u32; 4], Vec4)| joints.into_iter().zip(weights.to_array());
        self.influences
            .iter()
            .flat_map(used)
            .filter(|(_, weight)| *weight != 0.0)
            .map(|(joint, _)| joint)
            .max()
    }

    /// The shape under these morph weights and joints, either of which may be empty.
    pub fn deformed(&self, weights: &[f32], joints: &[Affine3A]) -> Geometry {
        let mut morphs =
            self.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0).peekable();
        let influences = if joints.is_empty() { &[][..] } else { &self.influences };
        if morphs.peek().is_none() && influences.is_empty() {
            return self.geometry.clone();
        }
        let rest = &self.geometry.shape;
        let mut vertices = rest.vertices.clone();
        for (target, &weight) in morphs {
            vertices
                .iter_mut()
                .zip(&target.positions)
                .for_each(|(v, &delta)| v.position += Vec3::from(delta) * weight);
            vertices
                .iter_mut()
                .zip(&target.normals)
                .for_each(|(v, &delta)| v.normal += Vec3::from(delta) * weight);
        }
        for (vertex, (indices, weights)) in vertices.iter_mut().zip(influences) {
            let (mut linear, mut translation) = (Mat3A::ZERO, Vec3A::ZERO);
            for (&index, weight) in
                indices.iter().zip(weights.to_array()).filter(|(_, weight)| *weight != 0.0)
            {
                linear += joints[index as usize].matrix3 * weight;
                translation += joints[index as usize].translation * weight;
            }
            let tangent = Vec4::from(vertex.tangent);
            vertex.position = linear * vertex.position + Vec3::from(translation);
            vertex.normal = linear * vertex.normal;
            vertex.tangent = (linear * tangent.truncate()).extend(tangent.w).into();
        }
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
