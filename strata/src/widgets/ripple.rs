//! The wave that spreads from a press.

use std::{cell::RefCell, rc::Rc, time::Duration};

use strata_layout::NodeId;
use strata_render::compositor::{Border, DrawCommand, Shape};
use strata_style::{
    ElementState,
    geom::{Point, Rect},
    types::{BorderRadius, Color},
};

use super::motion::Ticker;
use crate::{
    document::Host,
    event::{Button, NodeRef, Pointer, node_ref, on},
    reactive::binding,
    report::report,
};

const GROWTH: Duration = Duration::from_millis(450);
const FADE: Duration = Duration::from_millis(350);
/// A quick click still shows its wave at full strength for this long.
const SHORTEST_PRESS: Duration = Duration::from_millis(150);
const TEXT_COLOR_OPACITY: f32 = 0.2;
/// A key that repeats would otherwise pile waves up until the element is opaque.
const MOST_WAVES: usize = 4;

/// Gives the element that takes it as `ref={ripple()}` a wave that spreads from each press, in a
/// fifth of its text colour. The wave is drawn over the element's children and cut to its shape.
///
/// # Panics
/// Outside an app.
#[track_caller]
pub fn ripple() -> NodeRef {
    attach(None)
}

/// Like [`ripple`], in this colour, which should be translucent.
#[track_caller]
pub fn tinted_ripple(color: Color) -> NodeRef {
    attach(Some(color))
}

#[track_caller]
fn attach(color: Option<Color>) -> NodeRef {
    let element = node_ref();
    binding(move || {
        let Some((host, node)) = element.target() else { return };
        let pond = Pond { host: host.clone(), node, color, waves: Vec::new(), drawn: Vec::new() };
        let ripples = Rc::new(Ripples { pond: pond.into(), ticker: Ticker::new().into() });
        let listen = |event, react: fn(&mut Pond, &Pointer, Duration)| {
            let ripples = ripples.clone();
            host.listen(node, event, move |event| {
                ripples.stir(|pond, now| react(pond, &event, now))
            });
        };
        listen(on::pointerdown, |pond, pointer, now| {
            if pointer.button == Button::Primary {
                pond.press(Some(Point::new(pointer.offset_x, pointer.offset_y)), now);
            }
        });
        listen(on::click, |pond, pointer, now| {
            if pointer.clicks == 0 {
                pond.press(None, now);
            }
            pond.release(now);
        });
        for ending in [on::pointerup, on::pointerleave, on::pointercancel] {
            listen(ending, |pond, _, now| pond.release(now));
        }
    });
    element
}

struct Ripples {
    pond: RefCell<Pond>,
    ticker: RefCell<Ticker>,
}

impl Ripples {
    fn stir(self: &Rc<Self>, change: impl FnOnce(&mut Pond, Duration)) {
        let (mut ticker, ripples) = (self.ticker.borrow_mut(), self.clone());
        change(&mut self.pond.borrow_mut(), ticker.now());
        if !self.pond.borrow().waves.is_empty() {
            ticker.run(move |now| ripples.pond.borrow_mut().draw(now));
        }
    }
}

struct Wave {
    /// `None` is the element's middle.
    center: Option<Point>,
    pressed: Duration,
    fades_from: Option<Duration>,
}

/// An element and its waves.
struct Pond {
    host: Host,
    node: NodeId,
    color: Option<Color>,
    waves: Vec<Wave>,
    drawn: Vec<DrawCommand>,
}

impl Pond {
    fn press(&mut self, center: Option<Point>, now: Duration) {
        let document = self.host.document();
        if document.state(self.node).contains(ElementState::DISABLED) {
            return;
        }
        if document.tree.layout_node(self.node).is_none() {
            drop(document);
            return report("a ripple needs an element with a box of its own: add `inline-block`");
        }
        if self.waves.len() == MOST_WAVES {
            self.waves.remove(0);
        }
        self.waves.push(Wave { center, pressed: now, fades_from: None });
    }

    fn release(&mut self, now: Duration) {
        for wave in &mut self.waves {
            wave.fades_from.get_or_insert(now.max(wave.pressed + SHORTEST_PRESS));
        }
    }

    /// Returns whether the next frame will differ. A wave that is held at its full size does not.
    fn draw(&mut self, now: Duration) -> bool {
        let document = &mut *self.host.edit();
        let layout = document.tree.layout_node(self.node);
        self.waves.retain(|wave| {
            layout.is_some() && wave.fades_from.is_none_or(|start| now < start + FADE)
        });
        self.drawn.clear();
        if let Some(layout) = layout.filter(|_| !self.waves.is_empty()) {
            let (style, size) = (document.tree.style(self.node), layout.rect.size());
            let color = self.color.unwrap_or(style.color().with_opacity(TEXT_COLOR_OPACITY));
            // An overlay scrolls with the element's content, and the waves should not.
            let bounds = Rect::from_origin_size(document.tree.scroll(self.node), size);
            self.drawn.push(DrawCommand::PushClip { bounds, radius: style.border_radius(size) });
            self.drawn.extend(self.waves.iter().map(|wave| wave.command(bounds, color, now)));
            self.drawn.push(DrawCommand::PopClip);
        }
        document.compositor.set_overlay(self.node, &self.drawn);
        self.waves.iter().any(|wave| wave.fades_from.is_some() || now < wave.pressed + GROWTH)
    }
}

impl Wave {
    fn command(&self, bounds: Rect, color: Color, now: Duration) -> DrawCommand {
        let left_of = |length: Duration, start: Duration| {
            1.0 - now.saturating_sub(start).div_duration_f32(length).min(1.0)
        };
        let center = self.center.map_or(bounds.center(), |center| center + bounds.origin());
        let across = (center.x - bounds.x).max(bounds.right() - center.x);
        let down = (center.y - bounds.y).max(bounds.bottom() - center.y);
        // One pixel more keeps the circle's soft edge out of the furthest corner.
        let radius = (across.hypot(down) + 1.0) * (1.0 - left_of(GROWTH, self.pressed).powi(3));
        let circle = Rect::new(center.x - radius, center.y - radius, 2.0 * radius, 2.0 * radius);
        DrawCommand::DrawBox {
            shape: Shape::new(circle, BorderRadius::all(radius)),
            color: color.with_opacity(self.fades_from.map_or(1.0, |start| left_of(FADE, start))),
            border: Border::default(),
        }
    }
}
