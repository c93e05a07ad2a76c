//! Moves the camera around a point, by pointer, by signal, or to frame an object.

mod motion;

use std::{cell::RefCell, rc::Rc};

use glam::{Vec2, Vec3};
use strata_render::scene3d::{CameraPose, ObjectId};

use super::{
    pointer::{Controls, Gesture},
    stage::{Anchor, Landmark, Stage},
};
use crate::{
    View3D, component,
    event::{Button, PointerType},
    reactive::{Live, Signal, effect, memo, on_cleanup, on_frame, signal, untrack},
    report::report,
};
use motion::Orbit;

/// The seconds in which a flight covers two thirds of its way.
const FLIGHT_DAMPING: f32 = 0.15;
/// A notch of the wheel, about 100 pixels, changes the distance by a tenth.
const ZOOM_PER_PIXEL: f32 = 0.001;

/// The name of what to frame, from a string, or from an `Option` of one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Focus(pub Option<String>);

super::values::converts! { Focus:
    name = &str => Self(Some(name.to_owned()));
    name = String => Self(Some(name));
    name = Option<&str> => Self(name.map(str::to_owned));
    name = Option<String> => Self(name);
}

/// Lets the user move the camera: drag to orbit; drag with the secondary button, Shift or two fingers
/// to pan; and turn the wheel or pinch to zoom. It starts from the camera's `position` and `target`,
/// and jumps there again when those change. At rest it asks for no frames.
#[component]
pub fn OrbitControls(
    /// Holds the camera's pose as it moves, and moves it when set. It overrides the camera's own props.
    pose: Option<Signal<CameraPose>>,
    /// Whether it frames the whole scene: at the start, when a model loads, and when `focus` is cleared.
    #[prop(default)]
    fit: Live<bool>,
    /// The name of a mesh, a group or a model's part to fly to and frame.
    #[prop(into, default)]
    focus: Live<Focus>,
    /// The seconds in which the camera makes up two thirds of its lag. With 0 it never glides.
    #[prop(default = 0.06)]
    damping: Live<f32>,
    /// Whether dragging orbits.
    #[prop(default = true)]
    rotate: Live<bool>,
    /// Whether the user can pan.
    #[prop(default = true)]
    pan: Live<bool>,
    /// Whether the user can zoom. If not, the wheel scrolls the page.
    #[prop(default = true)]
    zoom: Live<bool>,
    /// The nearest that the user can zoom to the target.
    #[prop(default)]
    min_distance: Live<f32>,
    /// The farthest that the user can zoom from it.
    #[prop(default = f32::INFINITY)]
    max_distance: Live<f32>,
) -> View3D {
    let rig = Rc::new(Rig {
        stage: Anchor::here().stage,
        state: RefCell::default(),
        moving: signal(false),
        pose,
        options: Options { damping, rotate, pan, zoom, min_distance, max_distance },
    });
    rig.take_over();
    rig.clone().follow_pose();
    rig.clone().follow_focus(fit, focus);
    effect(move || {
        if rig.moving.get() {
            let rig = rig.clone();
            on_frame(move |elapsed| rig.glide(elapsed.as_secs_f32()));
        }
    });
    View3D::default()
}

struct Options {
    damping: Live<f32>,
    rotate: Live<bool>,
    pan: Live<bool>,
    zoom: Live<bool>,
    min_distance: Live<f32>,
    max_distance: Live<f32>,
}

struct Rig {
    stage: Rc<Stage>,
    state: RefCell<State>,
    moving: Signal<bool>,
    pose: Option<Signal<CameraPose>>,
    options: Options,
}

#[derive(Default)]
struct State {
    shown: Orbit,
    goal: Orbit,
    damping: f32,
    /// What the camera was last given, to tell our own writes to `pose` from the app's.
    written: Option<CameraPose>,
    /// The pointers that are down, each with where it was last.
    drags: Vec<(PointerType, Vec2)>,
}

impl Rig {
    /// Hears the canvas's pointer until the current component ends.
    fn take_over(self: &Rc<Self>) {
        let (rig, stage) = (self.clone(), self.stage.clone());
        let controls: Controls = Rc::new(move |gesture| rig.steer(gesture));
        stage.pointers.controls.replace(Some(controls.clone()));
        on_cleanup(move || {
            if stage
                .pointers
                .controls
                .borrow_mut()
                .take_if(|current| Rc::ptr_eq(current, &controls))
                .is_some()
            {
                stage.edit(|graph| graph.set_camera_pose(None));
            }
        });
    }

    /// Jumps to the bound pose or else to the camera's own, whenever the app changes that.
    fn follow_pose(self: Rc<Self>) {
        let (stage, bound) = (self.stage.clone(), self.pose);
        let wanted = memo(move || {
            bound.map(Signal::get).or_else(|| {
                stage.changed.get();
                stage.read(|graph| {
                    let (id, camera) = graph.camera()?;
                    let position = graph.world_transform(id)?.translation;
                    Some(CameraPose::new(position, camera.target.unwrap_or(Vec3::ZERO)))
                })
            })
        });
        effect(move || {
            let written = self.state.borrow().written.filter(|_| bound.is_some());
            if let Some(pose) =
                wanted.get().filter(|&pose| Some(pose) != written && pose.is_finite())
            {
                let mut state = self.state.borrow_mut();
                (state.shown, state.goal, state.written) = (pose.into(), pose.into(), Some(pose));
                self.stage.edit(|graph| graph.set_camera_pose(Some(pose)));
            }
        });
    }

    fn follow_focus(self: Rc<Self>, fit: Live<bool>, focus: Live<Focus>) {
        let stage = self.stage.clone();
        // What to frame, with the roots of the models, so that a new model counts as a change.
        let subject = memo(move || {
            let Focus(name) = focus.get();
            let object = name.as_ref().and_then(|name| stage.find(name));
            let models: Vec<ObjectId> =
                stage.landmarks.with(|all| all.iter().filter_map(Landmark::model_root).collect());
            (object.is_some() || fit.get()).then_some((object, models))
        });
        let stage = self.stage.clone();
        let can_frame = memo(move || {
            stage.changed.get();
            subject.with(Option::is_some)
                && stage.viewpoint().is_some()
                && stage.read(|graph| graph.has_meshes())
        });
        let mut framed_models = None;
        effect(move || {
            let Some((object, models)) = subject.get().filter(|_| can_frame.get()) else { return };
            let Some(viewpoint) = self.stage.viewpoint() else { return };
            let bounds = self.stage.read(|graph| graph.bounds(object));
            if bounds.is_empty() {
                return report("<OrbitControls> has nothing visible to frame");
            }
            let State { shown, goal, .. } = *self.state.borrow();
            let is_new = framed_models.replace(models.clone()) != Some(models);
            let glides =
                untrack(|| self.options.damping.get()) > 0.0 && (object.is_some() || !is_new);
            self.aim(
                goal.framing(&bounds, &viewpoint, shown.zoom),
                if glides { FLIGHT_DAMPING } else { 0.0 },
            );
        });
    }

    fn aim(&self, goal: Orbit, damping: f32) {
        if !CameraPose::from(goal).is_finite() {
            return;
        }
        let mut state = self.state.borrow_mut();
        (state.goal, state.damping) = (goal, damping);
        drop(state);
        match damping > 0.0 {
            true if !self.moving.peek() => self.moving.set(true),
            true => {}
            false => self.glide(f32::INFINITY),
        }
    }

    fn glide(&self, seconds: f32) {
        let mut state = self.state.borrow_mut();
        let share = if state.damping > 0.0 { 1.0 - (-seconds / state.damping).exp() } else { 1.0 };
        state.shown = state.shown.towards(state.goal, share);
        let (pose, arrived) = (CameraPose::from(state.shown), state.shown == state.goal);
        state.written = Some(pose);
        drop(state);
        self.stage.edit(|graph| graph.set_camera_pose(Some(pose)));
        if let Some(bound) = self.pose.filter(|bound| bound.peek() != pose) {
            bound.set(pose);
        }
        if arrived && self.moving.peek() {
            self.moving.set(false);
        }
    }

    fn steer(&self, gesture: Gesture) {
        let Some(viewpoint) = self.stage.viewpoint() else { return };
        let Options { damping, rotate, pan, zoom, min_distance, max_distance } = self.options;
        let limits = (min_distance.peek(), max_distance.peek());
        let mut state = self.state.borrow_mut();
        let (mut goal, shown) = (state.goal, state.shown);
        match gesture {
            Gesture::Down(event) => {
                state.drags.retain(|drag| drag.0 != event.pointer_type);
                state.drags.push((event.pointer_type, Vec2::new(event.offset_x, event.offset_y)));
                event.capture_pointer();
                // A finger would otherwise scroll the page.
                if event.pointer_type != PointerType::Mouse {
                    event.prevent_default();
                }
            }
            Gesture::Up(event) => state.drags.retain(|drag| drag.0 != event.pointer_type),
            Gesture::Wheel(event) if zoom.peek() && event.delta_y != 0.0 => {
                event.prevent_default();
                goal = goal.zoomed((event.delta_y * ZOOM_PER_PIXEL).exp(), &viewpoint, limits);
            }
            Gesture::Wheel(_) => {}
            Gesture::Move(event) => {
                let Some(index) = state.drags.iter().position(|drag| drag.0 == event.pointer_type)
                else {
                    return;
                };
                let now = Vec2::new(event.offset_x, event.offset_y);
                let before = std::mem::replace(&mut state.drags[index].1, now);
                let other =
                    state.drags.iter().find(|drag| drag.0 != event.pointer_type).map(|drag| drag.1);
                let pans = other.is_some()
                    || event.modifiers.shift
                    || event.held.is_some_and(|held| held != Button::Primary);
                if pans && pan.peek() {
                    goal = goal.panned(
                        (now - before) / state.drags.len() as f32,
                        &viewpoint,
                        shown.distance,
                    );
                } else if !pans && rotate.peek() {
                    goal = goal.turned((now - before) / viewpoint.size.y);
                }
                if let Some(other) = other.filter(|_| zoom.peek()) {
                    goal = goal.zoomed(
                        before.distance(other).max(1.0) / now.distance(other).max(1.0),
                        &viewpoint,
                        limits,
                    );
                }
            }
        }
        let changed = goal != state.goal;
        drop(state);
        if changed {
            self.aim(goal, damping.peek());
        }
    }
}
