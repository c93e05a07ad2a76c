//! glTF models, and bindings to their named parts.

use std::{
    cell::{Cell, RefCell},
    path::PathBuf,
    rc::Rc,
};

use glam::Vec3;
use strata_render::scene3d::{
    self, AlphaMode, Bounds, Material, ModelError, Object, ObjectId, PartTransform, PlacedModel,
};
use strata_style::types::Color;

use super::{
    Animation, Outline, Source,
    asset::{self, Asset, Request},
    material::MaterialSlot,
    object::{Finish, Placing, object_component},
    stage::{Anchor, Landmark, Stage},
    values::{alpha, radiance, rgb},
};
use crate::{
    View3D, component,
    reactive::{
        Live, Signal, binding, effect, memo, on_cleanup, provide_context, signal, use_context,
    },
    report::report,
    rsx,
    view::Callback,
};

/// What a [`Model`] tells of itself once it is in the scene.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelInfo {
    /// The names of its parts, each after its parent's.
    pub parts: Vec<String>,
    /// Each clip's name, if it has one, and its duration in seconds.
    pub clips: Vec<(Option<String>, f32)>,
    /// The box around it, in world space.
    pub bounds: Bounds,
    /// The extensions that the file uses, and that it is drawn without.
    pub ignored_extensions: Vec<String>,
}

/// How a [`Node`] changes the meshes at and below its part. The nearest one above a mesh wins.
#[derive(Clone, Default)]
struct Look {
    material: Option<Material>,
    color: Option<Color>,
    emissive: Option<Vec3>,
    opacity: Option<f32>,
    outline: Option<scene3d::Outline>,
}

impl Look {
    fn over(self, outer: &Self) -> Self {
        let recolors = self.material.is_none();
        Self {
            material: self.material.or_else(|| outer.material.clone()),
            color: self.color.or(outer.color.filter(|_| recolors)),
            emissive: self.emissive.or(outer.emissive.filter(|_| recolors)),
            opacity: self.opacity.or(outer.opacity),
            outline: self.outline.or(outer.outline),
        }
    }

    fn apply(self, own: &Material) -> Material {
        let mut material = self.material.unwrap_or_else(|| own.clone());
        material.color = self.color.map_or(material.color, rgb);
        material.emissive = self.emissive.unwrap_or(material.emissive);
        let opacity = self.opacity.unwrap_or(1.0) * self.color.map_or(1.0, alpha);
        if opacity < 1.0 {
            material.opacity *= opacity;
            material.alpha_mode = AlphaMode::Blend { depth_write: false };
        }
        material
    }
}

/// A loaded model in a scene, as its [`Node`]s see it.
pub(super) struct PartsOfModel {
    placed: RefCell<PlacedModel>,
    /// Each look with its part, oldest first.
    looks: RefCell<Vec<(usize, Rc<Look>)>>,
    outline: Cell<Option<scene3d::Outline>>,
    /// Written when a part's transform is overridden.
    overridden: Signal<()>,
}

impl PartsOfModel {
    pub fn root(&self) -> ObjectId {
        self.placed.borrow().root()
    }

    pub fn find(&self, name: &str) -> Option<(usize, ObjectId)> {
        self.placed.borrow().part(name)
    }

    pub fn name_above(&self, mesh: ObjectId) -> Option<String> {
        self.placed.borrow().name_above(mesh).map(str::to_owned)
    }

    /// Brings the materials and outlines at and below a part, or all of them, up to date.
    fn restyle(&self, stage: &Stage, part: Option<usize>) {
        let (placed, looks) = (self.placed.borrow(), self.looks.borrow());
        stage.edit(|graph| {
            for (part, mesh, own) in placed.meshes(part) {
                let parts = std::iter::successors(Some(part), |&part| placed.parent(part));
                let above =
                    parts.flat_map(|part| looks.iter().rev().filter(move |look| look.0 == part));
                let look = above.fold(Look::default(), |inner, (_, outer)| inner.over(outer));
                graph.set_mesh(mesh, |mesh| &mut mesh.outline, look.outline.or(self.outline.get()));
                graph.set_mesh(mesh, |mesh| &mut mesh.material, look.apply(own));
            }
        });
    }

    fn set_transform(&self, part: usize, transform: PartTransform) {
        if self.placed.borrow_mut().set_transform(part, transform) && self.overridden.is_alive() {
            self.overridden.set(());
        }
    }
}

impl PartialEq for PartsOfModel {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The context of a [`Node`]: its model, once that has loaded.
#[derive(Clone, Copy)]
struct EnclosingModel(Live<Option<Rc<PartsOfModel>>>);

object_component! {
    /// The default scene of a `.gltf` or `.glb` file, which loads off the UI thread, once for all the
    /// models that show it. A file that cannot be loaded is reported, and the rest of the scene draws.
    fn Model(
        /// A path, or the file's bytes.
        #[prop(into)]
        src: Live<Source>,
        /// The folder under which it may read other files. The default is its own.
        #[prop(into)]
        folder: Option<Live<PathBuf>>,
        /// The index or the name of a clip. Without one the model is at rest.
        #[prop(into, default)]
        animation: Live<Animation>,
        /// The seconds into the clip, which loops.
        #[prop(default)]
        time: Live<f32>,
        /// Whether it blocks lights that cast shadows. It does by default.
        cast_shadow: Option<Live<bool>>,
        /// Whether shadows fall on it. They do by default.
        receive_shadow: Option<Live<bool>>,
        /// Marks it as selected: `true`, or a colour.
        #[prop(into)]
        outline: Option<Live<Outline>>,
        /// What stands in its place while it loads, or if it fails to.
        fallback: Option<View3D>,
        /// It is in the scene.
        on_load: Option<Callback<ModelInfo>>,
        /// It could not be loaded.
        on_error: Option<Callback<ModelError>>,
        /// [`Node`]s, and anything that a `Group` takes.
        children: View3D,
    ) |placing| {
        let (stage, id) = placing.add(Object::Group);
        let loaded = asset::watch(move || Some(Request::Model(src.get(), folder.map(Live::get))));
        let parts = signal(None);
        provide_context(EnclosingModel(parts.live()));
        Anchor::under(stage.clone(), Some(id)).provide();
        binding(move || match loaded.get() {
            Some(Ok(Asset::Model(model))) => {
                let finish = Finish { cast_shadow, receive_shadow, outline };
                parts.set(Some(place(&stage, id, &model, finish, animation, time)));
                let stage = stage.clone();
                effect(move || on_load.into_iter().for_each(|on_load| on_load.call(describe(&stage, id, &model))));
            }
            failure => {
                parts.set(None);
                if let Some((on_error, Err(error))) = on_error.zip(failure) {
                    effect(move || on_error.call(error.clone()));
                }
            }
        });
        let is_missing = memo(move || parts.with(Option::is_none));
        rsx! {
            {if is_missing.get() { {fallback.clone()} }}
            {children}
        }
    }
}

fn describe(stage: &Stage, root: ObjectId, model: &scene3d::Model) -> ModelInfo {
    ModelInfo {
        parts: model.part_names().map(str::to_owned).collect(),
        clips: model.clips().iter().map(|clip| (clip.name.clone(), clip.duration)).collect(),
        bounds: stage.read(|graph| graph.bounds(Some(root))),
        ignored_extensions: model.ignored_extensions().to_vec(),
    }
}

/// Puts a model under `parent` and keeps it in step with the props, until the current owner ends.
fn place(
    stage: &Rc<Stage>,
    parent: ObjectId,
    model: &scene3d::Model,
    finish: Finish,
    animation: Live<Animation>,
    time: Live<f32>,
) -> Rc<PartsOfModel> {
    let root = Anchor::under(stage.clone(), Some(parent)).add(Object::Group);
    let placed = RefCell::new(stage.edit(|graph| model.place(graph, Some(root))));
    let parts = Rc::new(PartsOfModel {
        placed,
        looks: RefCell::default(),
        outline: Cell::new(None),
        overridden: signal(()),
    });
    let same = parts.clone();
    stage.add_landmark(
        Landmark::Model(parts.clone()),
        move |other| matches!(other, Landmark::Model(other) if *other == same),
    );

    let model = model.clone();
    let clip = memo(move || {
        let (wanted, clips) = (animation.get(), model.clips());
        let found = match &wanted {
            Animation::Rest => return None,
            Animation::Index(index) => Some(*index).filter(|&index| index < clips.len()),
            Animation::Named(name) => {
                clips.iter().position(|clip| clip.name.as_ref() == Some(name))
            }
        };
        if found.is_none() {
            report(format_args!("none of the model's {} animations is {wanted:?}", clips.len()));
        }
        found
    });
    binding({
        let (stage, parts) = (stage.clone(), parts.clone());
        move || {
            parts.overridden.get();
            let moment = clip.get().map(|clip| (clip, time.get()));
            stage.edit(|graph| parts.placed.borrow_mut().pose(graph, moment));
        }
    });
    binding({
        let (stage, parts) = (stage.clone(), parts.clone());
        move || {
            let (shadows, outline) = finish.get();
            parts.outline.set(outline);
            parts.restyle(&stage, None);
            stage.edit(|graph| {
                parts
                    .placed
                    .borrow()
                    .meshes(None)
                    .for_each(|(_, mesh, _)| shadows.apply(graph, mesh))
            });
        }
    });
    parts
}

object_component! {
    /// Binds a named part of the enclosing [`Model`], with all below it. What is left out stays as the
    /// file, or its animation, has it. A transform replaces the part's own.
    fn Node(
        /// The part's name in the file.
        #[prop(into)]
        name: Live<String>,
        /// Replaces the base colour, and keeps the textures.
        #[prop(into)]
        color: Option<Live<Color>>,
        /// Replaces the light that it gives off.
        #[prop(into)]
        emissive: Option<Live<Color>>,
        /// Below 1, it shows what lies behind.
        opacity: Option<Live<f32>>,
        /// Marks it as selected: `true`, or a colour.
        #[prop(into)]
        outline: Option<Live<Outline>>,
        /// A material to replace the part's own, and anything that should move with the part.
        children: View3D,
    ) |placing| {
        let Some(EnclosingModel(parts)) = use_context() else {
            report("a <Node> must be inside a <Model>");
            return View3D::default();
        };
        let found = memo(move || {
            let (parts, name) = (parts.get()?, name.get());
            let found = parts.find(&name);
            if found.is_none() {
                report(format_args!("the model has no part named \"{name}\""));
            }
            found.map(|(part, object)| (parts, part, object))
        });
        let look = Live::derive(move || Look {
            material: None,
            color: color.map(Live::get),
            emissive: emissive.map(|emissive| radiance(emissive.get(), 1.0)),
            opacity: opacity.map(Live::get),
            outline: outline.and_then(|outline| outline.get().drawn()),
        });
        let bound = Live::derive(move || {
            let (found, children) = (found.get()?, children.clone());
            Some(rsx! { <BoundPart found={found} placing={placing} look={look}>{children}</BoundPart> })
        });
        rsx! { {bound.get()} }
    }
}

/// A [`Node`] whose part has been found.
#[component]
fn BoundPart(
    found: (Rc<PartsOfModel>, usize, ObjectId),
    placing: Placing,
    look: Live<Look>,
    children: View3D,
) -> View3D {
    let ((parts, part, object), stage) = (found, Anchor::here().stage);
    let material = signal(None);
    placing.handlers.register(&stage, object);
    Anchor {
        material: Some(MaterialSlot::Part(material)),
        ..Anchor::under(stage.clone(), Some(object))
    }
    .provide();

    let Placing { position, rotation, scale, visible, .. } = placing;
    if position.is_some() || rotation.is_some() || scale.is_some() {
        let (parts, restored) = (parts.clone(), parts.clone());
        on_cleanup(move || restored.set_transform(part, PartTransform::default()));
        binding(move || {
            let (rotation, scale) =
                (rotation.map(|rotation| rotation.get().0), scale.map(|scale| scale.get().0));
            parts.set_transform(
                part,
                PartTransform { position: position.map(Live::get), rotation, scale },
            );
        });
    }
    if let Some(visible) = visible {
        let stage = stage.clone();
        let show = move |visible| stage.edit(|graph| graph.set_visible(object, visible));
        let restore = show.clone();
        on_cleanup(move || restore(true));
        binding(move || show(visible.get()));
    }

    let current = Rc::new(RefCell::new(None));
    let wear = move |look: Option<Look>| {
        let look = look.map(Rc::new);
        let old = current.replace(look.clone());
        parts
            .looks
            .borrow_mut()
            .retain(|(_, other)| old.as_ref().is_none_or(|old| !Rc::ptr_eq(old, other)));
        parts.looks.borrow_mut().extend(look.map(|look| (part, look)));
        parts.restyle(&stage, Some(part));
    };
    let take_off = wear.clone();
    on_cleanup(move || take_off(None));
    binding(move || wear(Some(Look { material: material.get(), ..look.get() })));
    children
}
