//! Morph targets and joints: how they are stored, and how they move vertices (glTF 2.0, section 3.7).

use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A, Vec4};
use serde_json::Value;

use super::Fault;
use super::mesh::{Attributes, fill};
use crate::scene3d::Vertex;
use crate::scene3d::geometry::normal_matrix;

/// What can change the vertices of one primitive.
#[derive(Default)]
pub(super) struct Deformation {
    targets: Vec<MorphTarget>,
    /// Each set has, for each vertex, four joints and their weights. A vertex's weights add up to 1.
    influences: Vec<Vec<([u32; 4], Vec4)>>,
}

/// What to add to each vertex. Any list may be empty.
struct MorphTarget {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    tangents: Vec<[f32; 3]>,
    uvs: [Vec<[f32; 2]>; 2],
    colors: Vec<[f32; 4]>,
}

impl Deformation {
    pub fn read(attributes: &Attributes, primitive: &Value) -> Result<Self, Fault> {
        let read_target = |target| {
            Ok(MorphTarget {
                positions: attributes.read(target, "POSITION")?,
                normals: attributes.read(target, "NORMAL")?,
                tangents: attributes.read(target, "TANGENT")?,
                uvs: attributes.uvs(target)?,
                colors: attributes.colors(target, 0.0)?,
            })
        };
        let targets = primitive["targets"].as_array().into_iter().flatten().map(read_target);
        let targets = targets.collect::<Result<_, Fault>>()?;

        let mut influences: Vec<Vec<_>> = Vec::new();
        for set in 0.. {
            let joints = attributes.read(&primitive["attributes"], &format!("JOINTS_{set}"))?;
            let weights =
                attributes.read::<f32, 4>(&primitive["attributes"], &format!("WEIGHTS_{set}"))?;
            if joints.is_empty() || weights.is_empty() {
                break;
            }
            influences.push(joints.into_iter().zip(weights.into_iter().map(Vec4::from)).collect());
        }
        for vertex in 0..influences.first().map_or(0, Vec::len) {
            let sum: f32 = influences.iter().map(|set| set[vertex].1.element_sum()).sum();
            let mut first_alone = Vec4::X;
            for (_, weights) in influences.iter_mut().map(|set| &mut set[vertex]) {
                *weights =
                    if sum.is_normal() { *weights / sum } else { std::mem::take(&mut first_alone) };
            }
        }
        Ok(Self { targets, influences })
    }

    /// The highest joint that moves any vertex.
    pub fn last_joint(&self) -> Option<u32> {
        self.influences.iter().flatten().flat_map(used_joints).map(|(joint, _)| joint).max()
    }

    /// The vertices under these morph weights and joints, either of which may be empty, or `None` if
    /// they stay at rest.
    pub fn apply(
        &self,
        rest: &[Vertex],
        weights: &[f32],
        joints: &[Affine3A],
    ) -> Option<Vec<Vertex>> {
        let morphs = self.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0);
        let is_skinned = !joints.is_empty() && !self.influences.is_empty();
        if !is_skinned && morphs.clone().next().is_none() {
            return None;
        }
        let mut vertices = rest.to_vec();
        morphs.clone().for_each(|(target, &weight)| target.add_to(&mut vertices, weight));
        if morphs.clone().any(|(target, _)| !target.colors.is_empty()) {
            vertices
                .iter_mut()
                .flat_map(|vertex| &mut vertex.color)
                .for_each(|c| *c = c.clamp(0.0, 1.0));
        }
        if is_skinned {
            self.skin(&mut vertices, joints);
        }
        Some(vertices)
    }

    fn skin(&self, vertices: &mut [Vertex], joints: &[Affine3A]) {
        for (index, vertex) in vertices.iter_mut().enumerate() {
            let (mut linear, mut translation) = (Mat3A::ZERO, Vec3A::ZERO);
            for set in &self.influences {
                for (joint, weight) in used_joints(&set[index]) {
                    linear += joints[joint as usize].matrix3 * weight;
                    translation += joints[joint as usize].translation * weight;
                }
            }
            let tangent = Vec4::from(vertex.tangent);
            vertex.position = linear * vertex.position + Vec3::from(translation);
            vertex.normal = (normal_matrix(linear) * vertex.normal).normalize_or_zero();
            vertex.tangent = (linear * tangent.truncate()).extend(tangent.w).into();
        }
    }
}

fn used_joints(&(joints, weights): &([u32; 4], Vec4)) -> impl Iterator<Item = (u32, f32)> {
    joints.into_iter().zip(weights.to_array()).filter(|(_, weight)| *weight != 0.0)
}

impl MorphTarget {
    fn add_to(&self, vertices: &mut [Vertex], weight: f32) {
        fill(vertices, &self.positions, |v, delta| v.position += Vec3::from(delta) * weight);
        fill(vertices, &self.normals, |v, delta| v.normal += Vec3::from(delta) * weight);
        fill(vertices, &self.uvs[0], |v, delta| v.uv += Vec2::from(delta) * weight);
        fill(vertices, &self.uvs[1], |v, delta| v.second_uv += Vec2::from(delta) * weight);
        let add = |to: &mut [f32], delta: &[f32]| {
            to.iter_mut().zip(delta).for_each(|(to, delta)| *to += delta * weight)
        };
        fill(vertices, &self.tangents, |v, delta| add(&mut v.tangent, &delta));
        fill(vertices, &self.colors, |v, delta| add(&mut v.color, &delta));
    }
}
