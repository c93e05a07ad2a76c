//! Ordinary markup, pinned to a point of the scene.

use glam::Vec3;
use strata_render::scene3d::{Object, Ray};
use strata_style::px;

use super::object::Placing;
use crate::{
    View, View3D, component,
    event::PointerEvent,
    reactive::{Live, effect, signal},
    rsx,
};

/// Shows its children over the canvas, with their top left corner on a point of the scene. They are
/// hidden while that point is out of view.
#[component]
pub fn Html(
    /// The point, in the parent's space.
    #[prop(into)]
    position: Option<Live<Vec3>>,
    /// Whether their middle is on the point instead.
    #[prop(default)]
    center: Live<bool>,
    /// Whether they are also hidden while a mesh lies in front of the point.
    #[prop(default)]
    occlude: Live<bool>,
    children: View,
) -> View3D {
    let (stage, id) = Placing { position, ..Placing::default() }.add(Object::Group);
    let (place, shown) = (signal(glam::Vec2::ZERO), signal(false));
    effect({
        let stage = stage.clone();
        move || {
            stage.changed.get();
            let (viewpoint, occlude) = (stage.viewpoint(), occlude.get());
            let now = stage.read(|graph| {
                let (viewpoint, point) =
                    (viewpoint?, Vec3::from(graph.world_transform(id)?.translation));
                let seen = viewpoint
                    .project(point)
                    .filter(|seen| seen.clamp(glam::Vec2::ZERO, viewpoint.size) == *seen)?;
                // Stopping short lets a point on a surface be seen.
                let sight = Ray::between(viewpoint.ray_through(seen).origin, point);
                let blocked =
                    occlude && graph.pick(Ray { length: sight.length * 0.999, ..sight }).is_some();
                (!blocked).then_some(seen)
            });
            if let Some(now) = now.filter(|&now| now != place.peek()) {
                place.set(now);
            }
            if now.is_some() != shown.peek() {
                shown.set(now.is_some());
            }
        }
    });
    let shield =
        crate::view::Callback::new(move |_: PointerEvent| stage.pointers.on_label.set(true));
    // The outer box takes no space, so that every label starts at the picture's corner.
    let label = rsx! {
        <div class="relative size-0" class:hidden={!shown.get()}
             style:left={px(place.get().x)} style:top={px(place.get().y)}
             on:pointerdown={shield} on:pointermove={shield} on:pointerup={shield}
             on:click={shield} on:dblclick={shield}>
            <div class="absolute w-max" class:"-translate-1/2"={center}>{children}</div>
        </div>
    };
    View3D::overlay(label)
}
