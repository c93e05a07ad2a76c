//! The element that shows a scene, and what applies to all of it.

use std::rc::Rc;

use glam::Vec3;
use strata_layout::ControlSize;
use strata_render::{
    compositor::Content,
    scene3d::{self, Surroundings, ToneMapping},
};
use strata_style::{geom::Size, types::Color};

use super::{
    Environment,
    asset::{self, Asset, Request},
    pointer,
    stage::{Anchor, Stage},
    values::{radiance, rgb},
};
use crate::{
    View, View3D, component,
    event::{node_ref, on},
    reactive::{Live, binding, effect, on_cleanup},
    rsx,
    view::Attrs,
};

/// A box that shows a 3D scene over its own background. It takes a `div`'s attributes, and is 300 by
/// 150 pixels unless sized. With no camera it shows nothing.
#[component]
pub fn Canvas3D(
    /// The light from all around, which is not drawn. The default is `"studio"`.
    #[prop(into, default)]
    environment: Live<Environment>,
    /// `"none"`, `"neutral"` (the default) or `"aces"`.
    #[prop(into, default)]
    tone_mapping: Live<ToneMapping>,
    #[prop(attrs)] rest: Attrs,
    children: View3D,
) -> View {
    let canvas = node_ref();
    let stage = Stage::new(canvas);
    Anchor::under(stage.clone(), None).provide();
    follow_environment(stage.clone(), environment);
    binding({
        let stage = stage.clone();
        move || {
            let tone_mapping = tone_mapping.get();
            stage.edit(|graph| graph.set_tone_mapping(tone_mapping));
        }
    });

    let (edited, changed) = (stage.edited, stage.changed);
    binding(move || {
        let Some((host, node)) = canvas.target() else { return };
        // Unlike a replaced element, a control lays out its children, which `Html` needs.
        host.edit().tree.set_control_size(node, Some(ControlSize::Fixed(Size::new(300.0, 150.0))));
        pointer::listen(&stage, &host, node);
        // New padding moves the picture in a box that keeps its size.
        host.listen(node, on::restyled, move |_| edited.set(()));
        let stage = stage.clone();
        let mut shown = None;
        effect(move || {
            edited.get();
            let scene = stage.publish();
            if shown.replace(scene.version()) != Some(scene.version()) {
                host.edit().compositor.set_content(node, Some(Content::Scene(scene)));
            }
            changed.set(());
            pointer::refresh_hover(&stage);
        });
    });
    let content = children.embed();
    rsx! { <canvas {..rest} ref={canvas} on:resize={move |_| edited.set(())}>{content}</canvas> }
}

fn follow_environment(stage: Rc<Stage>, environment: Live<Environment>) {
    let panorama = asset::watch(move || match environment.get() {
        Environment::Panorama(source) => Some(Request::Panorama(source)),
        _ => None,
    });
    binding(move || {
        let surroundings = match (environment.get(), panorama.get()) {
            (Environment::None, _) => Surroundings::Uniform(Vec3::ZERO),
            (Environment::Uniform(color), _) => Surroundings::Uniform(radiance(color, 1.0)),
            (_, Some(Ok(Asset::Panorama(map)))) => Surroundings::Map(map),
            _ => Surroundings::Studio,
        };
        stage.edit(|graph| graph.set_surroundings(surroundings));
    });
}

/// A haze that thickens with the distance from the camera.
#[component]
pub fn Fog(
    /// It is not tone mapped, so the canvas's background colour blends in exactly.
    #[prop(into, default = Color::WHITE)]
    color: Live<Color>,
    /// Where it starts.
    #[prop(default = 1.0)]
    near: Live<f32>,
    /// Where it hides everything.
    #[prop(default = 1000.0)]
    far: Live<f32>,
) -> View3D {
    let stage = Anchor::here().stage;
    let turn = stage.fog_turn.get().wrapping_add(1);
    stage.fog_turn.set(turn);
    on_cleanup({
        let stage = stage.clone();
        move || {
            if stage.fog_turn.get() == turn {
                stage.edit(|graph| graph.set_fog(None));
            }
        }
    });
    binding(move || {
        let fog = scene3d::Fog { color: rgb(color.get()), near: near.get(), far: far.get() };
        stage.edit(|graph| graph.set_fog(Some(fog)));
    });
    View3D::default()
}
