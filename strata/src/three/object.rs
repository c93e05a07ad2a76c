//! Groups and meshes, and the props that all objects share.

use std::rc::Rc;

use glam::{Affine3A, Quat, Vec3};
use strata_render::scene3d::{self, Geometry, Material, Object, ObjectId, SceneGraph};

use super::{
    InstanceList, Outline, Rotation, Scale,
    material::MaterialSlot,
    pointer::Handlers,
    stage::{Anchor, Landmark, Stage},
};
use crate::{
    View3D,
    reactive::{Live, binding},
};

/// Declares a component with its own props and then those of every object, which arrive together as
/// a [`Placing`] under the name between the bars. Those are `Option`s because one that is left out
/// then costs nothing, and a scene may have thousands of meshes.
macro_rules! object_component {
    ($(#[$doc:meta])* fn $name:ident($($props:tt)*) |$placing:ident| $body:block) => {
        $(#[$doc])*
        #[$crate::component]
        pub fn $name(
            $($props)*
            /// In the parent's space.
            #[prop(into)]
            position: Option<Live<Vec3>>,
            /// Euler angles or a quaternion.
            #[prop(into)]
            rotation: Option<Live<$crate::three::Rotation>>,
            /// One factor, or one for each axis. Zero hides it.
            #[prop(into)]
            scale: Option<Live<$crate::three::Scale>>,
            /// Whether it and its children are shown.
            visible: Option<Live<bool>>,
            /// The primary button went down and up on it, without a drag.
            on_click: Option<$crate::view::Callback<$crate::three::Hit>>,
            /// Follows the second of two quick clicks.
            on_dblclick: Option<$crate::view::Callback<$crate::three::Hit>>,
            /// A button or a finger went down on it.
            on_pointerdown: Option<$crate::view::Callback<$crate::three::Hit>>,
            /// A button or a finger came up on it.
            on_pointerup: Option<$crate::view::Callback<$crate::three::Hit>>,
            /// The pointer moved over it.
            on_pointermove: Option<$crate::view::Callback<$crate::three::Hit>>,
            /// The pointer came over it or its children, or over another of its instances.
            on_pointerenter: Option<$crate::view::Callback<$crate::three::Hit>>,
            /// The pointer left. The hit is the last one that was on it.
            on_pointerleave: Option<$crate::view::Callback<$crate::three::Hit>>,
        ) -> View3D {
            let handlers = $crate::three::pointer::Handlers {
                click: on_click,
                dblclick: on_dblclick,
                down: on_pointerdown,
                up: on_pointerup,
                moved: on_pointermove,
                enter: on_pointerenter,
                leave: on_pointerleave,
            };
            let $placing = $crate::three::object::Placing { position, rotation, scale, visible, handlers };
            $body
        }
    };
}
pub(super) use object_component;

/// The props that every object has.
#[derive(Clone, Copy, Default)]
pub(super) struct Placing {
    pub position: Option<Live<Vec3>>,
    pub rotation: Option<Live<Rotation>>,
    pub scale: Option<Live<Scale>>,
    pub visible: Option<Live<bool>>,
    pub handlers: Handlers,
}

impl Placing {
    /// Adds an object under the current anchor, and keeps it in step with the props.
    pub fn add(self, object: impl Into<Object>) -> (Rc<Stage>, ObjectId) {
        let anchor = Anchor::here();
        let id = anchor.add(object);
        self.handlers.register(&anchor.stage, id);
        let (Self { position, rotation, scale, visible, .. }, stage) = (self, anchor.stage.clone());
        binding(move || {
            let transform = Affine3A::from_scale_rotation_translation(
                scale.map_or(Vec3::ONE, |scale| scale.get().0),
                rotation.map_or(Quat::IDENTITY, |rotation| rotation.get().0),
                position.map_or(Vec3::ZERO, Live::get),
            );
            let visible = visible.is_none_or(Live::get);
            stage.edit(|graph| {
                graph.set_transform(id, transform);
                graph.set_visible(id, visible);
            });
        });
        (anchor.stage, id)
    }

    /// Adds a mesh with no shape yet.
    pub fn add_mesh(self) -> (Rc<Stage>, ObjectId) {
        self.add(scene3d::Mesh::new(Geometry::default(), Material::default()))
    }
}

/// How a mesh takes part in shadows, and whether it is outlined.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub cast_shadow: Option<Live<bool>>,
    pub receive_shadow: Option<Live<bool>>,
    pub outline: Option<Live<Outline>>,
}

#[derive(Clone, Copy)]
pub(super) struct Shadows {
    casts: bool,
    receives: bool,
}

impl Shadows {
    pub fn apply(self, graph: &mut SceneGraph, mesh: ObjectId) {
        graph.set_mesh(mesh, |mesh| &mut mesh.cast_shadow, self.casts);
        graph.set_mesh(mesh, |mesh| &mut mesh.receive_shadow, self.receives);
    }
}

impl Finish {
    pub fn get(self) -> (Shadows, Option<scene3d::Outline>) {
        let [casts, receives] =
            [self.cast_shadow, self.receive_shadow].map(|on| on.is_none_or(Live::get));
        (Shadows { casts, receives }, self.outline.and_then(|outline| outline.get().drawn()))
    }

    /// Makes a mesh of `placing` that takes its geometry and material from its children.
    fn add_mesh(self, placing: Placing, name: Option<Live<String>>) -> (Rc<Stage>, ObjectId) {
        let (stage, id) = placing.add_mesh();
        add_name(&stage, id, name);
        let anchor = Anchor::under(stage.clone(), Some(id));
        Anchor { is_mesh: true, material: Some(MaterialSlot::Mesh(id)), ..anchor }.provide();
        if self.cast_shadow.or(self.receive_shadow).is_some() || self.outline.is_some() {
            let stage = stage.clone();
            binding(move || {
                let (shadows, outline) = self.get();
                stage.edit(|graph| {
                    shadows.apply(graph, id);
                    graph.set_mesh(id, |mesh| &mut mesh.outline, outline);
                });
            });
        }
        (stage, id)
    }
}

fn add_name(stage: &Rc<Stage>, id: ObjectId, name: Option<Live<String>>) {
    let Some(name) = name else { return };
    let stage = stage.clone();
    binding(move || {
        let is_it =
            move |other: &Landmark| matches!(other, Landmark::Object(_, object) if *object == id);
        stage.add_landmark(Landmark::Object(name.get(), id), is_it);
    });
}

object_component! {
    /// Moves its children together, and hears their events.
    fn Group(
        /// A name that `OrbitControls` can focus on.
        #[prop(into)]
        name: Option<Live<String>>,
        children: View3D,
    ) |placing| {
        let (stage, id) = placing.add(Object::Group);
        add_name(&stage, id, name);
        Anchor::under(stage, Some(id)).provide();
        children
    }
}

object_component! {
    /// A shape. Its children are one geometry, one material, and anything that a [`Group`] takes.
    /// Without a material it is matte white.
    fn Mesh(
        /// A name that `OrbitControls` can focus on.
        #[prop(into)]
        name: Option<Live<String>>,
        /// Whether it blocks lights that cast shadows. It does by default.
        cast_shadow: Option<Live<bool>>,
        /// Whether shadows fall on it. They do by default.
        receive_shadow: Option<Live<bool>>,
        /// Marks it as selected: `true`, or a colour.
        #[prop(into)]
        outline: Option<Live<Outline>>,
        children: View3D,
    ) |placing| {
        Finish { cast_shadow, receive_shadow, outline }.add_mesh(placing, name);
        children
    }
}

object_component! {
    /// Many copies of one geometry and material, which are its children. A `Hit` on one has its index.
    fn Instances(
        /// Each copy's transform and tint: a `Vec`, an array or a slice of `Instance`, or an [`InstanceList`].
        #[prop(into)]
        instances: Live<InstanceList>,
        /// A name that `OrbitControls` can focus on.
        #[prop(into)]
        name: Option<Live<String>>,
        /// Whether they block lights that cast shadows. They do by default.
        cast_shadow: Option<Live<bool>>,
        /// Whether shadows fall on them. They do by default.
        receive_shadow: Option<Live<bool>>,
        /// Marks them all as selected: `true`, or a colour.
        #[prop(into)]
        outline: Option<Live<Outline>>,
        children: View3D,
    ) |placing| {
        let (stage, id) = Finish { cast_shadow, receive_shadow, outline }.add_mesh(placing, name);
        let mut seen = None;
        binding(move || instances.with(|list| stage.edit(|graph| list.send(graph, id, &mut seen))));
        children
    }
}
