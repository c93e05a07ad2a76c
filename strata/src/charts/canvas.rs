//! An element that shows what a closure draws.

mod context;
mod paint;
mod path;

use strata_render::compositor::DrawCommand;
use strata_style::{SharedStyle, geom::Size};

pub use context::{Context2D, TextAlign, TextBaseline, TextStyle};
pub use paint::{LineCap, LineJoin, Paint, StrokeStyle};
pub use path::Path2D;

use super::{
    surface::{self, Surface},
    timeline::set_if_changed,
};
use crate::{View, component, event::node_ref, reactive::signal, rsx, view::Attrs};

/// What a drawing can learn about its canvas.
#[derive(Clone)]
struct Look {
    size: Size,
    style: SharedStyle,
}

impl PartialEq for Look {
    fn eq(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|Self { size, style }| {
            let font =
                (style.font_family(), style.font_size(), style.font_weight(), style.font_style());
            (size, style.color(), style.accent_color(), font)
        });
        a == b && self.style.font_features().eq(other.style.font_features())
    }
}

/// A box that shows what `draw` draws, sharp at any scale. It takes a `div`'s attributes, and is 300
/// by 150 pixels unless sized.
///
/// ```
/// use strata::prelude::*;
///
/// let level = signal(0.4f32);
/// let view = rsx! {
///     <Canvas2D class="size-32 text-sky-600" draw={move |canvas| {
///         let ring = Path2D::new().arc(64.0, 64.0, 48.0, 0.0, level.get() * std::f32::consts::TAU);
///         canvas.stroke(&ring, StrokeStyle::new(8.0).cap(LineCap::Round), canvas.color());
///     }} />
/// };
/// ```
#[component]
pub fn Canvas2D(
    /// Draws the whole picture. It runs again when a signal that it read changes, and when the
    /// canvas's size, colours or font does.
    draw: impl FnMut(&mut Context2D),
    #[prop(attrs)] rest: Attrs,
) -> View {
    let (canvas, look, mut draw) = (node_ref(), signal(None::<Look>), draw);
    surface::natural_size(canvas, 300.0, 150.0);
    surface::on_layout(canvas, move |size, style| set_if_changed(look, Some(Look { size, style })));
    let record = move || {
        let (Look { size, style }, (host, _)) = (look.get()?, canvas.target()?);
        let mut context = Context2D::new(size, style, host.document().tree.fonts().clone());
        draw(&mut context);
        Some(context.finish())
    };
    surface::paint(canvas, record, |recorded, Surface { area, out, .. }| {
        let draw = |commands| DrawCommand::DrawCanvas2D { bounds: area, commands };
        out.extend(recorded.clone().map(draw));
    });
    rsx! { <canvas {..rest} ref={canvas} /> }
}
