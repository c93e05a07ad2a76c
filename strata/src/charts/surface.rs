//! Elements that paint themselves.

use std::{cell::RefCell, rc::Rc};

use strata_layout::Replaced;
use strata_render::compositor::{Content, DrawCommand, Painter};
use strata_style::{
    ComputedStyle, SharedStyle,
    geom::{EdgeInsets, Point, Rect, Size},
    types::{BorderRadius, Color},
};

use crate::{
    document::Host,
    event::{NodeRef, on},
    reactive::{Live, binding, effect, on_cleanup, untrack, use_context},
};

/// The content box of an element that is being painted.
pub(super) struct Surface<'a> {
    pub area: Rect,
    pub style: &'a ComputedStyle,
    pub out: &'a mut Vec<DrawCommand>,
}

impl Surface<'_> {
    pub fn rect(&mut self, bounds: Rect, color: Color) {
        self.out.push(DrawCommand::DrawRect { bounds, color });
    }

    pub fn rounded_rect(&mut self, bounds: Rect, radius: f32, color: Color) {
        self.out.push(DrawCommand::DrawRoundedRect {
            bounds,
            color,
            border_radius: BorderRadius::all(radius),
            border_width: EdgeInsets::ZERO,
            border_color: None,
        });
    }

    pub fn dot(&mut self, center: Point, radius: f32, color: Color) {
        self.rounded_rect(
            Rect::from_origin_size(center, Size::ZERO).inflate(radius),
            radius,
            color,
        );
    }
}

/// Has `paint` draw the element, after each change of `inputs` and of the element's size or style.
///
/// `inputs` is where signals are read. `paint` runs only while the element is in view, and with the
/// document borrowed.
pub(super) fn paint<I: 'static>(
    element: NodeRef,
    mut inputs: impl FnMut() -> I + 'static,
    mut paint: impl FnMut(&I, Surface) + 'static,
) {
    type Paint<I> = Box<dyn FnMut(&I, Surface)>;
    let paint: Paint<I> = Box::new(move |inputs, surface| untrack(|| paint(inputs, surface)));
    let state = Rc::new(RefCell::new(Some((None, paint))));
    let painter: Painter = Rc::new({
        let state = state.clone();
        move |layout, style, out| {
            let area = layout.content_box();
            if let Some((Some(inputs), paint)) = &mut *state.borrow_mut()
                && !area.is_empty()
            {
                paint(inputs, Surface { area, style, out });
            }
        }
    });
    on_cleanup({
        // The compositor may keep the painter for a while, but need not keep its data.
        let state = state.clone();
        move || drop(state.take())
    });
    effect(move || {
        let Some((host, node)) = element.target() else { return };
        let inputs = inputs();
        if let Some((slot, _)) = &mut *state.borrow_mut() {
            *slot = Some(inputs);
        }
        host.edit().compositor.set_content(node, Some(Content::Painter(painter.clone())));
    });
}

/// Gives a `<canvas>` the size that it has when no class sets one.
pub(super) fn natural_size(element: NodeRef, width: f32, height: f32) {
    binding(move || {
        if let Some((host, node)) = element.target() {
            let size = Replaced { width: Some(width), height: Some(height), ratio: None };
            host.edit().tree.set_replaced(node, Some(size));
        }
    });
}

/// The element's content box within its border box, as of the latest layout.
pub(super) fn content_box(element: NodeRef) -> Option<Rect> {
    let (host, node) = element.target()?;
    Some(host.document().tree.layout_node(node)?.content_box())
}

/// Calls `f` with the size of the element's content box and its style, in any frame that may have
/// changed either, and before that frame is painted.
pub(super) fn on_layout(element: NodeRef, f: impl Fn(Size, SharedStyle) + Copy + 'static) {
    let tell = move || {
        let Some((host, node)) = element.target() else { return };
        let style = host.document().tree.style(node).clone();
        f(content_box(element).map_or(Size::ZERO, Rect::size), style);
    };
    binding(move || {
        if let Some((host, node)) = element.target() {
            host.listen(node, on::resize, move |_| tell());
            host.listen(node, on::restyled, move |_| tell());
        }
    });
}

/// The device pixels in a logical one.
pub(super) fn device_scale() -> Live<f32> {
    use_context::<Host>().map_or_else(|| Live::constant(1.0), |host| host.scale().live())
}
