//! A model's objects in a scene, and how they are posed.

use glam::{Affine3A, Quat, Vec3};

use super::Model;
use super::node::Pose;
use crate::scene3d::{Material, Mesh, Object, ObjectId, SceneGraph};

/// Replaces some of a part's own transform, whether that is at rest or animated.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartTransform {
    /// In the space of the part's parent.
    pub position: Option<Vec3>,
    /// Likewise.
    pub rotation: Option<Quat>,
    /// Along the part's own axes.
    pub scale: Option<Vec3>,
}

/// One copy of a [`Model`] in a scene. Its parts are numbered; [`part`](Self::part) finds one.
#[derive(Debug)]
pub struct PlacedModel {
    model: Model,
    root: ObjectId,
    parts: Vec<Part>,
    poses: Vec<Pose>,
    /// From each part's space to the model's, for skinning.
    in_model: Vec<Affine3A>,
    joints: Vec<Affine3A>,
}

#[derive(Debug)]
struct Part {
    /// `None` for a node that is not in the default scene.
    object: Option<ObjectId>,
    meshes: Vec<ObjectId>,
    transform: PartTransform,
    /// The morph weights and joints that its meshes show.
    deformed_by: (Vec<f32>, Vec<Affine3A>),
}

impl Model {
    /// Adds the default scene under `parent`, at rest.
    pub fn place(&self, graph: &mut SceneGraph, parent: Option<ObjectId>) -> PlacedModel {
        let root = graph.add(parent, Affine3A::IDENTITY, Object::Group);
        let mut parts: Vec<Part> = Vec::with_capacity(self.0.nodes.len());
        for node in &self.0.nodes {
            let parent = node.parent.map_or(Some(root), |parent| parts[parent].object);
            let object = node.light.map_or(Object::Group, Object::Light);
            let object = node.in_scene.then(|| graph.add(parent, Affine3A::IDENTITY, object));
            let primitives =
                node.mesh.filter(|_| node.in_scene).map_or(&[][..], |mesh| &self.0.meshes[mesh]);
            let meshes = primitives.iter().map(|primitive| {
                let mesh = Mesh::new(primitive.geometry.clone(), primitive.material.clone());
                graph.add(
                    object,
                    Affine3A::IDENTITY,
                    Mesh { instances: node.instances.clone(), ..mesh },
                )
            });
            parts.push(Part {
                object,
                meshes: meshes.collect(),
                transform: Default::default(),
                deformed_by: Default::default(),
            });
        }
        let poses = self.0.nodes.iter().map(|node| node.rest.clone()).collect();
        let mut placed = PlacedModel {
            model: self.clone(),
            root,
            parts,
            poses,
            in_model: Vec::new(),
            joints: Vec::new(),
        };
        placed.pose(graph, None);
        placed
    }
}

impl PlacedModel {
    /// The object that holds all the others. Remove it to remove the model.
    pub fn root(&self) -> ObjectId {
        self.root
    }

    /// The number and the object of the first part with this name.
    pub fn part(&self, name: &str) -> Option<(usize, ObjectId)> {
        let part = self
            .model
            .0
            .nodes
            .iter()
            .position(|node| node.in_scene && node.name.as_deref() == Some(name))?;
        Some((part, self.parts[part].object?))
    }

    /// The name of the nearest named part at or above one of the model's meshes.
    pub fn name_above(&self, mesh: ObjectId) -> Option<&str> {
        let (nodes, part) =
            (&self.model.0.nodes, self.parts.iter().position(|part| part.meshes.contains(&mesh)));
        std::iter::successors(part, |&part| nodes[part].parent)
            .find_map(|part| nodes[part].name.as_deref())
    }

    /// The meshes at or below a part, or all of them. Each comes with its own part's number and the
    /// material that the file gave it.
    pub fn meshes(
        &self,
        part: Option<usize>,
    ) -> impl Iterator<Item = (usize, ObjectId, &Material)> {
        let contents = &*self.model.0;
        part.map_or(0..self.parts.len(), |part| part..contents.nodes[part].end).flat_map(
            move |part| {
                let primitives =
                    contents.nodes[part].mesh.map_or(&[][..], |mesh| &contents.meshes[mesh]);
                self.parts[part]
                    .meshes
                    .iter()
                    .zip(primitives)
                    .map(move |(&mesh, primitive)| (part, mesh, &primitive.material))
            },
        )
    }

    /// The part that another hangs from.
    pub fn parent(&self, part: usize) -> Option<usize> {
        self.model.0.nodes[part].parent
    }

    /// Overrides a part's transform from the next [`pose`](Self::pose) on, and says whether that
    /// changes anything.
    pub fn set_transform(&mut self, part: usize, transform: PartTransform) -> bool {
        std::mem::replace(&mut self.parts[part].transform, transform) != transform
    }

    /// Poses the model as a clip has it after some seconds, looping. With no clip, or one that the
    /// model lacks, it is at rest. Only what moves is touched.
    pub fn pose(&mut self, graph: &mut SceneGraph, clip_and_time: Option<(usize, f32)>) {
        let contents = &*self.model.0;
        for (pose, node) in self.poses.iter_mut().zip(&contents.nodes) {
            let mut weights = std::mem::take(&mut pose.weights);
            weights.clone_from(&node.rest.weights);
            *pose = Pose { weights, ..node.rest };
        }
        if let Some((clip, time)) =
            clip_and_time.and_then(|(clip, time)| Some((contents.clips.get(clip)?, time)))
        {
            clip.apply(time, &mut self.poses);
        }

        self.in_model.clear();
        for ((part, pose), node) in self.parts.iter().zip(&self.poses).zip(&contents.nodes) {
            let local = Affine3A::from_scale_rotation_translation(
                part.transform.scale.unwrap_or(pose.scale),
                part.transform.rotation.unwrap_or(pose.rotation),
                part.transform.position.unwrap_or(pose.position),
            );
            self.in_model.push(node.parent.map_or(local, |parent| self.in_model[parent] * local));
            part.object.into_iter().for_each(|object| graph.set_transform(object, local));
        }

        for (index, (part, node)) in self.parts.iter_mut().zip(&contents.nodes).enumerate() {
            let Some(mesh) = node.mesh else { continue };
            self.joints.clear();
            if let Some(skin) = node.skin {
                // A skinned mesh follows its joints alone, so its own node's transform is undone.
                let to_node = self.in_model[index].inverse();
                let joints = contents.skins[skin].iter();
                self.joints.extend(
                    joints.map(|&(joint, inverse_bind)| {
                        to_node * self.in_model[joint] * inverse_bind
                    }),
                );
            }
            let weights = &self.poses[index].weights;
            if (weights, &self.joints) != (&part.deformed_by.0, &part.deformed_by.1) {
                part.deformed_by.0.clone_from(weights);
                part.deformed_by.1.clone_from(&self.joints);
                for (&object, primitive) in part.meshes.iter().zip(&contents.meshes[mesh]) {
                    graph.set_mesh(
                        object,
                        |mesh| &mut mesh.geometry,
                        primitive.deformed(weights, &self.joints),
                    );
                }
            }
        }
    }
}
