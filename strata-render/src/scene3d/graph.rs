//! The tree of objects, and the queue of what changed in it.

use std::mem;
use std::sync::{Mutex, PoisonError};

use glam::{Affine3A, Vec2};

use super::tables::Tables;
use super::{
    Bounds, Camera, CameraPose, Fog, Instance, Light, Mesh, Object, Surroundings, ToneMapping,
    Viewpoint,
};

/// Names an object of one scene. Once that is removed, every use of the name does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId {
    index: u32,
    generation: u32,
}

#[derive(Debug, Default)]
struct Node {
    generation: u32,
    parent: Option<u32>,
    /// Its place among its parent's children, which makes removal O(1).
    rank: u32,
    children: Vec<u32>,
    local: Affine3A,
    world: Affine3A,
    hidden: bool,
    /// Whether it and all its ancestors are visible.
    shown: bool,
    /// `world` and `shown` are out of date, here and below.
    moved: bool,
    /// `object` differs from what the tables hold.
    altered: bool,
    object: Object,
}

/// The contents of a [`Scene3D`](super::Scene3D). A setter that changes nothing causes no redraw.
#[derive(Debug, Default)]
pub struct SceneGraph {
    nodes: Vec<Node>,
    vacant: Vec<u32>,
    queue: Vec<u32>,
    stack: Vec<u32>,
    /// The lights and cameras, oldest first.
    rig: Vec<u32>,
    version: u64,
    camera_pose: Option<CameraPose>,
    reporter: Option<fn(&str)>,
    reported: Mutex<Vec<String>>,
    pub(crate) tables: Tables,
    pub(crate) surroundings: Surroundings,
    pub(crate) tone_mapping: ToneMapping,
    pub(crate) fog: Option<Fog>,
}

/// Assigns, and says whether that changed anything.
fn assign<T: PartialEq>(place: &mut T, value: T) -> bool {
    let differs = *place != value;
    *place = value;
    differs
}

impl SceneGraph {
    /// Adds an object under `parent`, or at the top. `transform` is in the parent's space.
    pub fn add(
        &mut self,
        parent: Option<ObjectId>,
        transform: Affine3A,
        object: impl Into<Object>,
    ) -> ObjectId {
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.nodes.push(Node::default());
            self.nodes.len() as u32 - 1
        });
        let id = self.id(index);
        self.nodes[index as usize].local = transform;
        self.touch(id, |node| &mut node.moved);
        self.set_object(id, object);
        match parent.map(|parent| (parent.index, self.node_mut(parent))) {
            Some((parent, Some(Node { children, .. }))) => {
                let rank = children.len() as u32;
                children.push(index);
                let node = &mut self.nodes[index as usize];
                (node.parent, node.rank) = (Some(parent), rank);
            }
            // It shares the fate of its parent.
            Some((_, None)) => self.remove(id),
            None => {}
        }
        id
    }

    /// Removes an object and all below it.
    pub fn remove(&mut self, id: ObjectId) {
        let Some(&Node { parent, rank, .. }) = self.node(id) else { return };
        if let Some(parent) = parent {
            let siblings = &mut self.nodes[parent as usize].children;
            siblings.swap_remove(rank as usize);
            if let Some(&filler) = siblings.get(rank as usize) {
                self.nodes[filler as usize].rank = rank;
            }
        }
        self.version += 1;
        self.stack.push(id.index);
        while let Some(index) = self.stack.pop() {
            let slot = &mut self.nodes[index as usize];
            let generation = slot.generation.wrapping_add(1);
            let node = mem::replace(slot, Node { generation, ..Node::default() });
            if node.object.is_rig() {
                self.rig.retain(|&other| other != index);
            }
            self.tables.remove(index);
            self.stack.extend(node.children);
            self.vacant.push(index);
        }
    }

    /// Moves an object, in its parent's space. A NaN or a zero scale hides it and all below it.
    pub fn set_transform(&mut self, id: ObjectId, transform: Affine3A) {
        if self.node_mut(id).is_some_and(|node| assign(&mut node.local, transform)) {
            self.touch(id, |node| &mut node.moved);
        }
    }

    /// Shows or hides an object and all below it.
    pub fn set_visible(&mut self, id: ObjectId, visible: bool) {
        if self.node_mut(id).is_some_and(|node| assign(&mut node.hidden, !visible)) {
            self.touch(id, |node| &mut node.moved);
        }
    }

    /// Replaces what an object is.
    pub fn set_object(&mut self, id: ObjectId, object: impl Into<Object>) {
        let mut object = object.into();
        if let Object::Mesh(mesh) = &mut object {
            mesh.suit_shader();
        }
        let Some(node) = self.node_mut(id) else { return };
        let (was_rig, is_rig) = (node.object.is_rig(), object.is_rig());
        if assign(&mut node.object, object) {
            self.touch(id, |node| &mut node.altered);
        }
        match (was_rig, is_rig) {
            (false, true) => self.rig.push(id.index),
            (true, false) => self.rig.retain(|&other| other != id.index),
            _ => {}
        }
    }

    /// Sets one field of a mesh, as in `set_mesh(id, |mesh| &mut mesh.cast_shadow, false)`.
    pub fn set_mesh<T: PartialEq>(
        &mut self,
        id: ObjectId,
        field: impl FnOnce(&mut Mesh) -> &mut T,
        value: T,
    ) {
        let Some(mesh) = self.mesh_mut(id) else { return };
        if assign(field(mesh), value) {
            mesh.suit_shader();
            self.touch(id, |node| &mut node.altered);
        }
    }

    /// Sets the instances of a mesh, in the memory of the old ones.
    pub fn set_instances(&mut self, id: ObjectId, instances: &[Instance]) {
        let Some(mesh) = self.mesh_mut(id) else { return };
        if mesh.instances.as_deref() != Some(instances) {
            instances.clone_into(mesh.instances.get_or_insert_default());
            self.touch(id, |node| &mut node.altered);
        }
    }

    /// Replaces one of the instances that a mesh has, at a cost that does not depend on how many those are.
    pub fn set_instance(&mut self, id: ObjectId, index: usize, instance: Instance) {
        let place = self.mesh_mut(id).and_then(|mesh| mesh.instances.as_mut()?.get_mut(index));
        if !place.is_some_and(|place| assign(place, instance)) {
            return;
        }
        self.version += 1;
        // A queued node has all its rows written anyway, and so has one whose ancestor has moved.
        if let Node {
            moved: false, altered: false, object: Object::Mesh(mesh), shown, world, ..
        } = &self.nodes[id.index as usize]
        {
            self.tables.place(id.index, mesh, shown.then_some(world), Some(index), self.version);
        }
    }

    /// Sets the light that comes from all around. The default is the studio.
    pub fn set_surroundings(&mut self, surroundings: Surroundings) {
        self.version += u64::from(assign(&mut self.surroundings, surroundings));
    }

    /// Sets how light becomes colour.
    pub fn set_tone_mapping(&mut self, tone_mapping: ToneMapping) {
        self.version += u64::from(assign(&mut self.tone_mapping, tone_mapping));
    }

    /// Puts whichever camera is in use somewhere else than its object is, or back there.
    pub fn set_camera_pose(&mut self, pose: Option<CameraPose>) {
        self.version += u64::from(assign(&mut self.camera_pose, pose));
    }

    /// Sets or clears the fog.
    pub fn set_fog(&mut self, fog: Option<Fog>) {
        self.version += u64::from(assign(&mut self.fog, fog));
    }

    /// Sets who is told, once each, of things that cannot be drawn as asked. The default is stderr.
    pub fn set_reporter(&mut self, reporter: fn(&str)) {
        self.reporter = Some(reporter);
    }

    /// The object above this one.
    pub fn parent(&self, id: ObjectId) -> Option<ObjectId> {
        self.node(id)?.parent.map(|parent| self.id(parent))
    }

    /// From an object's space to the world, if it is shown. Edits count once they are over.
    pub fn world_transform(&self, id: ObjectId) -> Option<Affine3A> {
        self.node(id).filter(|node| node.shown).map(|node| node.world)
    }

    /// The box, in world space, around the visible meshes at or below `root`, or around all of them.
    /// Edits count once they are over.
    pub fn bounds(&self, root: Option<ObjectId>) -> Bounds {
        let Some(root) = root else { return self.tables.bounds(|_| true) };
        let mut bounds = Bounds::EMPTY;
        let mut stack: Vec<u32> = self.node(root).map(|_| root.index).into_iter().collect();
        while let Some(index) = stack.pop() {
            bounds = bounds.union(self.tables.bounds_of(index));
            stack.extend(&self.nodes[index as usize].children);
        }
        bounds
    }

    /// Whether any mesh has something to draw.
    pub fn has_meshes(&self) -> bool {
        !self.tables.members.is_empty()
    }

    /// The camera in use.
    pub fn camera(&self) -> Option<(ObjectId, &Camera)> {
        self.rig.iter().rev().find_map(|&index| match &self.nodes[index as usize] {
            Node { shown: true, object: Object::Camera(camera), .. } => {
                Some((self.id(index), camera))
            }
            _ => None,
        })
    }

    /// The view of the camera in use, for a picture of this size.
    pub fn viewpoint(&self, size: Vec2) -> Option<Viewpoint> {
        let (id, camera) = self.camera()?;
        Viewpoint::new(camera, &self.nodes[id.index as usize].world, self.camera_pose, size)
    }

    /// The visible lights, each with its world transform.
    pub(super) fn lights(&self) -> impl Iterator<Item = (&Light, &Affine3A)> {
        self.rig.iter().filter_map(|&index| match &self.nodes[index as usize] {
            Node { shown: true, object: Object::Light(light), world, .. } => Some((light, world)),
            _ => None,
        })
    }

    /// The mesh that a row of the tables belongs to.
    #[inline]
    pub(crate) fn mesh_at(&self, index: u32) -> &Mesh {
        match &self.nodes[index as usize].object {
            Object::Mesh(mesh) => mesh,
            _ => unreachable!("the tables hold only meshes"),
        }
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn report(&self, problem: &str) {
        let mut reported = self.reported.lock().unwrap_or_else(PoisonError::into_inner);
        if !reported.iter().any(|earlier| earlier == problem) {
            reported.push(problem.to_owned());
            self.reporter.unwrap_or(|problem| eprintln!("strata: {problem}"))(problem);
        }
    }

    /// Brings the world transforms and the tables up to date.
    pub(super) fn update(&mut self) {
        while let Some(queued) = self.queue.pop() {
            let node = &self.nodes[queued as usize];
            let parents =
                std::iter::successors(node.parent, |&index| self.nodes[index as usize].parent);
            // An ancestor that moved is still in the queue, and will come down to this node.
            if (node.moved || node.altered)
                && !parents.into_iter().any(|index| self.nodes[index as usize].moved)
            {
                self.stack.push(queued);
            }
            while let Some(index) = self.stack.pop() {
                self.refresh(index);
            }
        }
        if self.tables.finish() {
            self.report(
                "a scene has more than two million meshes and instances; the rest are not drawn",
            );
        }
    }

    fn refresh(&mut self, index: u32) {
        let node = &self.nodes[index as usize];
        if node.moved {
            let (world, parent_shown) = match node.parent.map(|parent| &self.nodes[parent as usize])
            {
                Some(parent) => (parent.world * node.local, parent.shown),
                None => (node.local, true),
            };
            let node = &mut self.nodes[index as usize];
            node.shown = parent_shown
                && !node.hidden
                && world.is_finite()
                && world.matrix3.determinant() != 0.0;
            node.world = world;
            let first = self.stack.len();
            self.stack.extend(&node.children);
            self.stack[first..].iter().for_each(|&child| self.nodes[child as usize].moved = true);
        }
        let node = &mut self.nodes[index as usize];
        node.moved = false;
        let altered = mem::take(&mut node.altered);
        match &node.object {
            Object::Mesh(mesh) => {
                if altered {
                    self.tables.describe(index, mesh, self.version);
                }
                self.tables.place(
                    index,
                    mesh,
                    node.shown.then_some(&node.world),
                    None,
                    self.version,
                );
            }
            _ if altered => self.tables.remove(index),
            _ => {}
        }
    }

    /// Raises one of a node's flags, and queues the node.
    fn touch(&mut self, id: ObjectId, flag: fn(&mut Node) -> &mut bool) {
        let node = &mut self.nodes[id.index as usize];
        if !node.moved && !node.altered {
            self.queue.push(id.index);
        }
        *flag(node) = true;
        self.version += 1;
        // A scene that is never drawn would otherwise collect the entries of removed nodes for ever.
        if self.queue.len() > 2 * self.nodes.len() {
            self.queue.sort_unstable();
            self.queue.dedup();
        }
    }

    pub(super) fn id(&self, index: u32) -> ObjectId {
        ObjectId { index, generation: self.nodes[index as usize].generation }
    }

    fn node(&self, id: ObjectId) -> Option<&Node> {
        self.nodes.get(id.index as usize).filter(|node| node.generation == id.generation)
    }

    fn node_mut(&mut self, id: ObjectId) -> Option<&mut Node> {
        self.nodes.get_mut(id.index as usize).filter(|node| node.generation == id.generation)
    }

    fn mesh_mut(&mut self, id: ObjectId) -> Option<&mut Mesh> {
        match &mut self.node_mut(id)?.object {
            Object::Mesh(mesh) => Some(mesh),
            _ => None,
        }
    }
}

impl Object {
    fn is_rig(&self) -> bool {
        matches!(self, Self::Light(_) | Self::Camera(_))
    }
}
