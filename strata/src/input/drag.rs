//! What holding the primary button does by default: scroll, select, slide or resize.

use std::time::Duration;

use strata_layout::NodeId;
use strata_render::compositor::Scrollbar;
use strata_style::{
    Declaration,
    geom::{Point, Size},
    px,
    types::{Overflow, Resize, TouchAction},
};

use super::{scroll, selection};
use crate::{
    controls,
    document::{Document, Host},
    event::{Pointer, PointerType},
};

/// How far a finger moves before its press becomes a scroll.
const TOUCH_SLOP: f32 = 8.0;
/// A finger that rested this long before lifting flings nothing.
const RESTING: Duration = Duration::from_millis(80);
/// The side of the corner by which a box is resized.
const GRIP: f32 = 15.0;

pub(super) enum Drag {
    Thumb {
        bar: Scrollbar,
        grabbed_at: Point,
        offset: Point,
    },
    Resize {
        node: NodeId,
        grabbed_at: Point,
        size: Size,
    },
    Field(NodeId),
    /// With the value that it had.
    Slider(NodeId, String),
    Selection,
    Pan(Pan),
}

pub(super) struct Pan {
    target: NodeId,
    allowed: TouchAction,
    started: bool,
    scroller: Option<NodeId>,
    last: (Point, Duration),
    velocity: Point,
}

impl Drag {
    /// A press on a scrollbar or a resizing corner, which the page does not hear of.
    pub fn on_chrome(document: &mut Document, target: NodeId, point: Point) -> Option<Self> {
        let resizable = document.ancestry(target).find(|&node| {
            let style = document.tree.style(node);
            style.resize() != Resize::None
                && !matches!(style.overflow_y(), Overflow::Visible | Overflow::Clip)
        });
        if let Some(node) = resizable
            && let Some(local) = document.local_point(node, point)
            && let Some(size) = document.tree.layout_node(node).map(|layout| layout.rect.size())
            && local.x > size.width - GRIP
            && local.y > size.height - GRIP
        {
            return Some(Self::Resize { node, grabbed_at: point, size });
        }
        let bar = document.compositor.scrollbar_at(&mut document.tree, point)?;
        let offset = document.tree.scroll(bar.node);
        // A press on the track brings the thumb's middle there.
        let grabbed_at = if bar.thumb.contains(point) { point } else { bar.thumb.center() };
        Some(Self::Thumb { bar, grabbed_at, offset })
    }

    /// A press on content, whose `pointerdown` nothing prevented.
    pub fn on_content(document: &mut Document, target: NodeId, pointer: Pointer) -> Option<Self> {
        if controls::is_slider(document, target) {
            return Some(Self::Slider(target, controls::value_of(document, target).value));
        }
        let field = controls::field_around(document, target);
        if let Some(field) = field {
            document.selection.clear();
            controls::press_in_field(document, field, pointer);
        }
        if pointer.pointer_type != PointerType::Mouse {
            document
                .ancestry(target)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|node| document.glides.stop(node));
            let last = (pointer.position(), document.clock.now());
            return Some(Self::Pan(Pan {
                target,
                allowed: scroll::touch_action(document, target),
                started: false,
                scroller: None,
                last,
                velocity: Point::ZERO,
            }));
        }
        field
            .map(Self::Field)
            .or_else(|| selection::press(document, target, pointer).then_some(Self::Selection))
    }

    /// Whether the page gets no more events of this press.
    pub fn owns_pointer(&self) -> bool {
        matches!(
            self,
            Self::Thumb { .. } | Self::Resize { .. } | Self::Pan(Pan { started: true, .. })
        )
    }

    pub fn moved(&mut self, host: &Host, point: Point) {
        match self {
            Self::Slider(node, _) => controls::slide_to(host, *node, point),
            Self::Field(node) => controls::drag_in_field(&mut host.edit(), *node, point),
            Self::Selection => selection::extend_to(&mut host.edit(), point),
            Self::Pan(pan) => pan.moved(&mut host.edit(), point),
            Self::Thumb { bar, grabbed_at, offset } => {
                drag_thumb(&mut host.edit(), *bar, *offset, point - *grabbed_at)
            }
            Self::Resize { node, grabbed_at, size } => {
                resize(&mut host.edit(), *node, *size, point - *grabbed_at)
            }
        }
    }

    pub fn released(self, host: &Host) {
        match self {
            Self::Slider(node, old) if controls::value_of(&host.document(), node).value != old => {
                controls::commit(host, node)
            }
            Self::Pan(Pan { scroller: Some(node), last, velocity, .. }) => {
                let document = &mut *host.edit();
                let is_moving = document.clock.now() - last.1 < RESTING;
                if document.tree.contains(node) {
                    scroll::fling(document, node, if is_moving { velocity } else { Point::ZERO });
                }
            }
            Self::Thumb { bar, .. } if host.document().tree.contains(bar.node) => {
                scroll::fling(&mut host.edit(), bar.node, Point::ZERO);
            }
            _ => {}
        }
    }
}

impl Pan {
    fn moved(&mut self, document: &mut Document, point: Point) {
        let (delta, now) = (self.last.0 - point, document.clock.now());
        if !self.started && delta.x.hypot(delta.y) > TOUCH_SLOP {
            self.started = self.allowed.allows(-delta);
            // A gesture that starts in a forbidden direction stays the page's.
            self.allowed = TouchAction::empty();
        }
        if !self.started {
            return;
        }
        // The row that was touched may be gone by now, so the pan stays with its scroller.
        self.scroller = scroll::scroll_by(document, self.scroller.unwrap_or(self.target), delta)
            .or(self.scroller);
        // Nothing snaps under the finger.
        self.scroller.into_iter().for_each(|scroller| document.glides.stop(scroller));
        let seconds = (now - self.last.1).as_secs_f32();
        if seconds > 0.0 {
            self.velocity = (self.velocity + delta * seconds.recip()) * 0.5;
        }
        self.last = (point, now);
    }
}

fn drag_thumb(document: &mut Document, bar: Scrollbar, from: Point, moved: Point) {
    if !document.tree.contains(bar.node) {
        return;
    }
    let range = document.tree.scroll_range_along(bar.node, !bar.vertical);
    let delta = match bar.vertical {
        true => {
            Point::new(0.0, moved.y * range.height / (bar.track.height - bar.thumb.height).max(1.0))
        }
        false => {
            Point::new(moved.x * range.width / (bar.track.width - bar.thumb.width).max(1.0), 0.0)
        }
    };
    if scroll::jump_to(document, bar.node, from + delta) && bar.vertical {
        document.glides.dragged = Some(bar.node);
    }
}

fn resize(document: &mut Document, node: NodeId, from: Size, moved: Point) {
    if !document.tree.contains(node) {
        return;
    }
    let axes = document.tree.style(node).resize();
    if axes != Resize::Vertical {
        document.set_declaration(node, Declaration::width(px((from.width + moved.x).max(GRIP))));
    }
    if axes != Resize::Horizontal {
        document.set_declaration(node, Declaration::height(px((from.height + moved.y).max(GRIP))));
    }
}
