//! Reads the node hierarchy, with its lights, instances and skins (glTF 2.0, sections 3.5 and 3.7.3).

use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json;
use serde_json::Value;

use super::file::{File, index, item, number, numbers};
use super::mesh::Primitive;
use super::{Fault, within};
use crate::scene3d::{Falloff, Instance, Light, LightKind};

/// What an animation can change about a node.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub weights: Vec<f32>,
}

pub(super) struct Node {
    pub name: Option<String>,
    pub parent: Option<usize>,
    /// One past its last descendant.
    pub end: usize,
    /// Other nodes are kept because they may be joints.
    pub in_scene: bool,
    pub rest: Pose,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub light: Option<Light>,
    pub instances: Option<Vec<Instance>>,
}

/// Each joint's node and inverse bind matrix.
pub(super) type Skin = Vec<(usize, Affine3A)>;

/// The nodes in depth-first order, and the place in that order of each node of the file.
pub(super) fn read_nodes(file: &File) -> Result<(Vec<Node>, Vec<usize>), Fault> {
    let stored = &file.root.nodes;
    let children = |node: usize| stored[node].children.iter().flatten().map(json::Index::value);
    let mut has_parent = vec![false; stored.len()];
    for (parent, child) in
        (0..stored.len()).flat_map(|node| children(node).map(move |child| (node, child)))
    {
        within("node", parent, || item(stored, "node", child))?;
        if std::mem::replace(&mut has_parent[child], true) {
            return Err(format!("node {child} has two parents, or is part of a cycle"));
        }
    }
    let mut in_scene = vec![file.root.scenes.is_empty(); stored.len()];
    if file.root.scene.is_some() || !file.root.scenes.is_empty() {
        let scene =
            item(&file.root.scenes, "scene", file.root.scene.map_or(0, |scene| scene.value()))?;
        for root in scene.nodes.iter().map(json::Index::value) {
            if *item(&has_parent, "the scene's node", root)? {
                return Err(format!(
                    "node {root} is a root of the scene, but has a parent or is part of a cycle"
                ));
            }
            in_scene[root] = true;
        }
    }

    let (mut nodes, mut places) = (Vec::<Node>::new(), vec![usize::MAX; stored.len()]);
    let mut stack: Vec<_> = (0..stored.len())
        .rev()
        .filter(|&node| !has_parent[node])
        .map(|root| (root, None))
        .collect();
    while let Some((index, parent)) = stack.pop() {
        let in_scene = parent.map_or(in_scene[index], |parent: usize| nodes[parent].in_scene);
        places[index] = nodes.len();
        stack.extend(children(index).rev().map(|child| (child, Some(nodes.len()))));
        let node = within("node", index, || read_node(file, index))?;
        nodes.push(Node { parent, end: nodes.len() + 1, in_scene, ..node });
    }
    if let Some(unreached) = places.iter().position(|&place| place == usize::MAX) {
        return Err(format!("node {unreached} is part of a cycle, or lies below one"));
    }
    for place in (0..nodes.len()).rev() {
        if let Some(parent) = nodes[place].parent {
            nodes[parent].end = nodes[parent].end.max(nodes[place].end);
        }
    }
    Ok((nodes, places))
}

fn read_node(file: &File, node: usize) -> Result<Node, Fault> {
    let (stored, extensions) = (&file.root.nodes[node], &file.raw["nodes"][node]["extensions"]);
    let mesh = stored.mesh.map(|mesh| item(&file.root.meshes, "mesh", mesh.value())).transpose()?;
    let (scale, rotation, position) = match &stored.matrix {
        Some(matrix) => affine(matrix).to_scale_rotation_translation(),
        None => (
            stored.scale.map_or(Vec3::ONE, Vec3::from),
            stored.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
            stored.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    };
    let weights = stored
        .weights
        .as_ref()
        .or(mesh.and_then(|mesh| mesh.weights.as_ref()))
        .cloned()
        .unwrap_or_default();
    file.spend::<f32>(weights.len() as u64)?;
    Ok(Node {
        name: stored.name.clone(),
        parent: None,
        end: 0,
        in_scene: false,
        rest: Pose { position, rotation, scale, weights },
        mesh: stored.mesh.map(|mesh| mesh.value()),
        skin: stored
            .skin
            .map(|skin| item(&file.root.skins, "skin", skin.value()).map(|_| skin.value()))
            .transpose()?,
        light: index(&extensions["KHR_lights_punctual"]["light"])
            .map(|light| read_light(file, light))
            .transpose()?,
        instances: read_instances(file, &extensions["EXT_mesh_gpu_instancing"]["attributes"])?,
    })
}

fn affine(columns: &[f32; 16]) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_array(columns))
}

fn read_light(file: &File, light: usize) -> Result<Light, Fault> {
    let lights = file.raw["extensions"]["KHR_lights_punctual"]["lights"].as_array();
    let stored = item(lights.map_or(&[], Vec::as_slice), "light", light)?;
    let falloff = Falloff { distance: number(&stored["range"]).unwrap_or(0.0), decay: 2.0 };
    let kind = match stored["type"].as_str() {
        Some("directional") => LightKind::Directional { target: None },
        Some("point") => LightKind::Point(falloff),
        Some("spot") => {
            let angle =
                number(&stored["spot"]["outerConeAngle"]).unwrap_or(std::f32::consts::FRAC_PI_4);
            let penumbra = 1.0 - number(&stored["spot"]["innerConeAngle"]).unwrap_or(0.0) / angle;
            LightKind::Spot { falloff, target: None, angle, penumbra }
        }
        _ => return Err(format!("light {light} has an unknown type")),
    };
    let color = numbers(&stored["color"]).map_or(Vec3::ONE, Vec3::from)
        * number(&stored["intensity"]).unwrap_or(1.0);
    Ok(Light { kind, color, cast_shadow: false })
}

fn read_instances(file: &File, attributes: &Value) -> Result<Option<Vec<Instance>>, Fault> {
    let [positions, rotations, scales] =
        ["TRANSLATION", "ROTATION", "SCALE"].map(|name| index(&attributes[name]));
    let Some(any) = positions.or(rotations).or(scales) else { return Ok(None) };
    let vectors = |accessor: Option<usize>| {
        accessor.map(|accessor| file.elements::<f32, 3>(accessor)).transpose()
    };
    let (positions, scales) = (vectors(positions)?, vectors(scales)?);
    let rotations = rotations.map(|accessor| file.elements::<f32, 4>(accessor)).transpose()?;
    let (count, _) = file.shape_of(any)?;
    file.spend::<Instance>(count)?;
    fn nth<T: Copy>(values: &Option<Vec<T>>, index: usize, default: T) -> Result<T, Fault> {
        values.as_ref().map_or(Ok(default), |values| item(values, "instance", index).copied())
    }
    let instance = |index| {
        Ok(Instance {
            rotation: Quat::from_array(nth(&rotations, index, Quat::IDENTITY.into())?),
            scale: nth(&scales, index, [1.0; 3])?.into(),
            ..Instance::at(nth(&positions, index, [0.0; 3])?)
        })
    };
    (0..count as usize).map(instance).collect::<Result<_, _>>().map(Some)
}

pub(super) fn read_skins(file: &File, places: &[usize]) -> Result<Vec<Skin>, Fault> {
    let read = |skin: &json::Skin| {
        let matrices = skin
            .inverse_bind_matrices
            .map(|accessor| file.elements::<f32, 16>(accessor.value()))
            .transpose()?;
        let joint = |(index, node): (usize, &json::Index<json::Node>)| {
            let matrix = matrices
                .as_ref()
                .map(|matrices| item(matrices, "inverse bind matrix", index))
                .transpose()?;
            Ok((*item(places, "node", node.value())?, matrix.map_or(Affine3A::IDENTITY, affine)))
        };
        skin.joints.iter().enumerate().map(joint).collect()
    };
    file.root
        .skins
        .iter()
        .enumerate()
        .map(|(index, skin)| within("skin", index, || read(skin)))
        .collect()
}

impl Node {
    pub fn check_joints(&self, meshes: &[Vec<Primitive>], skins: &[Skin]) -> Result<(), Fault> {
        let Some((mesh, skin)) = self.mesh.zip(self.skin) else { return Ok(()) };
        let last =
            meshes[mesh].iter().filter_map(|primitive| primitive.deformation.last_joint()).max();
        last.map_or(Ok(()), |joint| {
            within("mesh", mesh, || item(&skins[skin], "joint", joint as usize).map(drop))
        })
    }
}
