//! Turns a canvas's pointer events into events on its objects.
//!
//! An event goes to the nearest mesh under the pointer and then bubbles through that mesh's
//! ancestors, as in the DOM.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;
use strata_layout::NodeId;
use strata_render::scene3d::ObjectId;

use super::stage::{Landmark, Stage};
use crate::{
    document::Host,
    event::{Pointer, PointerEvent, WheelEvent, on},
    reactive::on_cleanup,
    view::Callback,
};

/// A press that strays farther than this, in logical pixels, is a drag and makes no click.
const CLICK_SLOP: f32 = 4.0;

/// Where the pointer meets a mesh.
#[derive(Clone, Debug)]
pub struct Hit {
    /// In world space.
    pub point: Vec3,
    /// The triangle's unit normal in world space, on the camera's side.
    pub normal: Vec3,
    /// From the camera.
    pub distance: f32,
    /// Which one, if it is one of many instances.
    pub instance: Option<usize>,
    /// The name of the nearest named part, if it is on a model.
    pub part: Option<String>,
    /// The pointer, with its offsets measured from the canvas.
    pub pointer: Pointer,
    stopped: Rc<Cell<bool>>,
}

impl Hit {
    /// Keeps the event from bubbling to further objects, and to the canvas's ancestors. On
    /// `pointerdown`, it also keeps `OrbitControls` from starting a drag.
    pub fn stop_propagation(&self) {
        self.stopped.set(true);
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Handlers {
    pub click: Option<Callback<Hit>>,
    pub dblclick: Option<Callback<Hit>>,
    pub down: Option<Callback<Hit>>,
    pub up: Option<Callback<Hit>>,
    pub moved: Option<Callback<Hit>>,
    pub enter: Option<Callback<Hit>>,
    pub leave: Option<Callback<Hit>>,
}

impl Handlers {
    /// Hears an object's events until the current owner ends.
    pub fn register(self, stage: &Rc<Stage>, object: ObjectId) {
        if self == Self::default() {
            return;
        }
        let (stage, hovers) =
            (stage.clone(), usize::from(self.moved.or(self.enter).or(self.leave).is_some()));
        stage.pointers.handlers.borrow_mut().entry(object).or_default().push(self);
        stage.pointers.hover_listeners.update(|count| count + hovers);
        on_cleanup(move || {
            let mut all = stage.pointers.handlers.borrow_mut();
            all.entry(object).or_default().retain(|other| *other != self);
            if all[&object].is_empty() {
                all.remove(&object);
            }
            stage.pointers.hover_listeners.update(|count| count - hovers);
        });
    }
}

/// What the camera's controls are told.
pub(super) enum Gesture<'a> {
    Down(&'a PointerEvent),
    Move(&'a PointerEvent),
    Up(&'a PointerEvent),
    Wheel(&'a WheelEvent),
}

pub(super) type Controls = Rc<dyn Fn(Gesture)>;

/// A mesh and its ancestors, nearest first. Only the mesh itself can have an instance.
type Path = Vec<(ObjectId, Option<usize>)>;

#[derive(Default)]
pub(super) struct Pointers {
    pub controls: RefCell<Option<Controls>>,
    /// Set while an event from a pinned label bubbles to the canvas.
    pub on_label: Cell<bool>,
    handlers: RefCell<FxHashMap<ObjectId, Vec<Handlers>>>,
    hover_listeners: Cell<usize>,
    /// The pointer, while it is over the canvas.
    over: Cell<Option<Pointer>>,
    hovered: RefCell<Option<(Path, Hit)>>,
    /// Whether the last change of the scene sent hover events.
    rehovered: Cell<bool>,
    /// Where the button went down, until the pointer strays from there.
    press: Cell<Option<Vec2>>,
}

pub(super) fn listen(stage: &Rc<Stage>, host: &Host, canvas: NodeId) {
    let listen = |kind, handle: fn(&Stage, &PointerEvent)| {
        let stage = stage.clone();
        host.listen(canvas, kind, move |event| match stage.pointers.on_label.take() {
            true => _ = hover(&stage, None),
            false => handle(&stage, &event),
        });
    };
    listen(on::pointerdown, |stage, event| {
        stage.pointers.press.set(Some(Vec2::new(event.x, event.y)));
        if !dispatch(stage, event, |handlers| handlers.down) {
            steer(stage, Gesture::Down(event));
        }
    });
    listen(on::pointermove, |stage, event| {
        let press = &stage.pointers.press;
        let dragged = |from: &Vec2| {
            event.held.is_some() && from.distance(Vec2::new(event.x, event.y)) > CLICK_SLOP
        };
        press.set(press.get().filter(|from| !dragged(from)));
        steer(stage, Gesture::Move(event));
        hover(stage, Some(**event));
        let hovered = stage.pointers.hovered.borrow().clone();
        if hovered.is_some_and(|(path, hit)| bubble(stage, &path, &hit, |handlers| handlers.moved))
        {
            event.stop_propagation();
        }
    });
    listen(on::pointerup, |stage, event| {
        steer(stage, Gesture::Up(event));
        dispatch(stage, event, |handlers| handlers.up);
    });
    listen(on::pointercancel, |stage, event| steer(stage, Gesture::Up(event)));
    listen(on::pointerleave, |stage, _| _ = hover(stage, None));
    listen(on::click, |stage, event| {
        // A click from the keyboard has no place.
        if event.clicks > 0 && stage.pointers.press.get().is_some() {
            dispatch(stage, event, |handlers| handlers.click);
        }
    });
    listen(on::dblclick, |stage, event| _ = dispatch(stage, event, |handlers| handlers.dblclick));
    let stage = stage.clone();
    host.listen(canvas, on::wheel, move |event| steer(&stage, Gesture::Wheel(&event)));
}

/// Follows a change of the scene under a still pointer.
pub(super) fn refresh_hover(stage: &Stage) {
    // A handler that moves its object away from the pointer would otherwise undo itself for ever.
    if !stage.pointers.rehovered.take() && hover(stage, stage.pointers.over.get()) {
        stage.pointers.rehovered.set(true);
        // The pass that is skipped comes at once, whether or not the handlers changed the scene.
        stage.edited.set(());
    }
}

fn steer(stage: &Stage, gesture: Gesture) {
    let controls = stage.pointers.controls.borrow().clone();
    if let Some(controls) = controls {
        controls(gesture);
    }
}

fn pick(stage: &Stage, pointer: Pointer) -> Option<(Path, Hit)> {
    let (picture, viewpoint) = (stage.picture()?, stage.viewpoint()?);
    let point = Vec2::new(pointer.offset_x - picture.x, pointer.offset_y - picture.y);
    if point.clamp(Vec2::ZERO, viewpoint.size) != point {
        return None;
    }
    let (found, path) = stage.read(|graph| {
        let found = graph.pick(viewpoint.ray_through(point))?;
        let ancestors =
            std::iter::successors(graph.parent(found.object), |&object| graph.parent(object));
        Some((
            found,
            [(found.object, found.instance)]
                .into_iter()
                .chain(ancestors.map(|object| (object, None)))
                .collect(),
        ))
    })?;
    let part = stage.landmarks.peek_with(|landmarks| {
        landmarks.iter().find_map(|landmark| match landmark {
            Landmark::Model(model) => model.name_above(found.object),
            Landmark::Object(..) => None,
        })
    });
    let distance = found.point.distance(viewpoint.pose.translation.into());
    let (point, normal, instance) = (found.point, found.normal, found.instance);
    Some((path, Hit { point, normal, distance, instance, part, pointer, stopped: Rc::default() }))
}

type Kind = fn(&Handlers) -> Option<Callback<Hit>>;

/// Sends an event to what is under the pointer, and says whether a handler stopped it.
fn dispatch(stage: &Stage, event: &PointerEvent, kind: Kind) -> bool {
    let anyone_listens = !stage.pointers.handlers.borrow().is_empty();
    let found = anyone_listens.then(|| pick(stage, **event)).flatten();
    let stopped = found.is_some_and(|(path, hit)| bubble(stage, &path, &hit, kind));
    if stopped {
        event.stop_propagation();
    }
    stopped
}

fn bubble(stage: &Stage, path: &Path, hit: &Hit, kind: Kind) -> bool {
    hit.stopped.set(false);
    path.iter().any(|&(object, _)| {
        call(stage, object, hit, kind);
        hit.stopped.get()
    })
}

/// Says whether the object has such a handler.
fn call(stage: &Stage, object: ObjectId, hit: &Hit, kind: Kind) -> bool {
    let handlers = stage.pointers.handlers.borrow().get(&object).cloned().unwrap_or_default();
    handlers.iter().filter_map(kind).map(|handler| handler.call(hit.clone())).count() > 0
}

/// Sends leave and enter events for a pointer that is now here, and says whether any were heard.
fn hover(stage: &Stage, pointer: Option<Pointer>) -> bool {
    stage.pointers.over.set(pointer);
    let now = pointer
        .filter(|_| stage.pointers.hover_listeners.get() > 0)
        .and_then(|pointer| pick(stage, pointer));
    let before = stage.pointers.hovered.replace(now.clone());
    let lacks = |side: &Option<(Path, Hit)>, step| {
        side.as_ref().is_none_or(|(path, _)| !path.contains(step))
    };
    let mut heard = false;
    if let Some((path, hit)) = &before {
        for step in path.iter().filter(|step| lacks(&now, step)) {
            heard |= call(stage, step.0, hit, |handlers| handlers.leave);
        }
    }
    if let Some((path, hit)) = &now {
        for step in path.iter().rev().filter(|step| lacks(&before, step)) {
            heard |= call(stage, step.0, hit, |handlers| handlers.enter);
        }
    }
    heard
}
