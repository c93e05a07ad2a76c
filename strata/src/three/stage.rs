//! What the elements of one canvas share, and how each finds its place there.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use glam::{Affine3A, Vec2};
use strata_layout::Rect;
use strata_render::scene3d::{Object, ObjectId, Scene3D, SceneGraph, Viewpoint};

use super::{material::MaterialSlot, model::PartsOfModel, pointer::Pointers};
use crate::{
    event::NodeRef,
    reactive::{Signal, on_cleanup, provide_context, signal, untrack, use_context},
    report::report,
};

/// A canvas, as its elements see it.
pub(super) struct Stage {
    pub canvas: NodeRef,
    pub pointers: Pointers,
    /// Written at the first edit since the canvas last took the scene, and when it is resized.
    pub edited: Signal<()>,
    /// Written once the canvas has taken a changed scene, or has been resized.
    pub changed: Signal<()>,
    /// The things that a camera can fly to.
    pub landmarks: Signal<Vec<Landmark>>,
    /// Counts the fogs, so that one that ends after its successor has begun leaves that in place.
    pub fog_turn: Cell<u32>,
    scene: RefCell<Scene3D>,
    /// Whether the canvas has yet to hear of the last write to `edited`, which makes another needless.
    announced: Cell<bool>,
}

pub(super) enum Landmark {
    Object(String, ObjectId),
    Model(Rc<PartsOfModel>),
}

impl Landmark {
    pub fn model_root(&self) -> Option<ObjectId> {
        if let Self::Model(model) = self { Some(model.root()) } else { None }
    }
}

impl Stage {
    pub fn new(canvas: NodeRef) -> Rc<Self> {
        let mut scene = Scene3D::default();
        scene.edit(|graph| graph.set_reporter(|problem| report(problem)));
        Rc::new(Self {
            canvas,
            pointers: Pointers::default(),
            edited: signal(()),
            changed: signal(()),
            landmarks: signal(Vec::new()),
            fog_turn: Cell::new(0),
            scene: RefCell::new(scene),
            announced: Cell::new(false),
        })
    }

    /// Changes the scene. `change` must not run an app's code, so read props before it.
    pub fn edit<R>(&self, change: impl FnOnce(&mut SceneGraph) -> R) -> R {
        let mut scene = self.scene.borrow_mut();
        let before = scene.version();
        let result = scene.edit(change);
        if scene.version() != before && !self.announced.get() && self.edited.is_alive() {
            self.announced.set(true);
            self.edited.set(());
        }
        result
    }

    pub fn read<R>(&self, query: impl FnOnce(&SceneGraph) -> R) -> R {
        self.scene.borrow().read(query)
    }

    /// The scene as it is now, for the canvas to show.
    pub fn publish(&self) -> Scene3D {
        self.announced.set(false);
        self.scene.borrow().clone()
    }

    /// Where the picture lies within the canvas's border box, once that is laid out.
    pub fn picture(&self) -> Option<Rect> {
        let (host, node) = untrack(|| self.canvas.target())?;
        let layout = *host.document().tree.layout_node(node)?;
        let (content, inset) = (layout.content_box(), layout.border + layout.padding);
        Some(Rect::new(inset.left, inset.top, content.width, content.height))
    }

    /// The camera's view, in logical pixels.
    pub fn viewpoint(&self) -> Option<Viewpoint> {
        let picture =
            self.picture().filter(|picture| picture.width > 0.0 && picture.height > 0.0)?;
        self.read(|graph| graph.viewpoint(Vec2::new(picture.width, picture.height)))
    }

    /// Lists a landmark until the current owner ends. `is_it` tells it from the others.
    pub fn add_landmark(&self, landmark: Landmark, is_it: impl Fn(&Landmark) -> bool + 'static) {
        let landmarks = self.landmarks;
        landmarks.update(|landmarks| landmarks.push(landmark));
        on_cleanup(move || {
            if landmarks.is_alive() {
                landmarks.update(|landmarks| {
                    _ = landmarks.iter().rposition(is_it).map(|at| landmarks.remove(at))
                });
            }
        });
    }

    /// The object or the part of a model that has this name. The caller reruns when those change.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.landmarks.with(|landmarks| {
            landmarks.iter().find_map(|landmark| match landmark {
                Landmark::Object(own, object) => (own == name).then_some(*object),
                Landmark::Model(model) => model.find(name).map(|(_, object)| object),
            })
        })
    }
}

/// The context of a 3D element: what it hangs from.
#[derive(Clone)]
pub(super) struct Anchor {
    pub stage: Rc<Stage>,
    pub parent: Option<ObjectId>,
    /// Whether the parent takes a geometry.
    pub is_mesh: bool,
    /// Where a material goes, if the parent takes one.
    pub material: Option<MaterialSlot>,
    /// Counts the geometries and the materials that the parent has had, so that one that ends
    /// after its successor has begun leaves that in place.
    pub turns: Rc<[Cell<u32>; 2]>,
}

impl Anchor {
    pub fn here() -> Self {
        use_context().expect("3D content is mounted only by a canvas")
    }

    /// The anchor of a parent that takes only objects.
    pub fn under(stage: Rc<Stage>, parent: Option<ObjectId>) -> Self {
        Self { stage, parent, is_mesh: false, material: None, turns: Rc::default() }
    }

    /// Adds an object here, until the current owner ends.
    pub fn add(&self, object: impl Into<Object>) -> ObjectId {
        let stage = self.stage.clone();
        let id = stage.edit(|graph| graph.add(self.parent, Affine3A::IDENTITY, object));
        on_cleanup(move || stage.edit(|graph| graph.remove(id)));
        id
    }

    /// Makes this the anchor of the current component's children.
    pub fn provide(self) {
        provide_context(self);
    }

    /// Calls `reset` when the current owner ends, unless another has taken the same turn since.
    pub fn take_turn(&self, turn: Turn, reset: impl FnOnce() + 'static) {
        let (turns, index) = (self.turns.clone(), turn as usize);
        let mine = turns[index].get().wrapping_add(1);
        turns[index].set(mine);
        on_cleanup(move || {
            if turns[index].get() == mine {
                reset();
            }
        });
    }
}

#[derive(Clone, Copy)]
pub(super) enum Turn {
    Geometry,
    Material,
}
