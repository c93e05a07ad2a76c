//! Zooming and panning a plot with the pointer, the wheel and the keys.

use strata_style::{geom::Point, px};

use super::Chart;
use crate::{
    View,
    charts::{axis::Extent, timeline::set_if_changed},
    event::{Button, KeyboardEvent, PointerEvent, PointerType, WheelEvent},
    reactive::{Live, Signal, effect, memo, on_cleanup, signal},
    rsx,
};

/// A press that moves less than this many pixels is a click.
const SLOP: f32 = 4.0;
/// The wheel's pixels that halve or double the view.
const PIXELS_TO_DOUBLE: f64 = 300.0;

#[derive(Clone, Copy)]
pub(super) struct Input {
    chart: Chart,
    enabled: Live<bool>,
    drag: Signal<Option<Drag>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Drag {
    /// Where the press was, in pixels and on the x axis.
    from: f32,
    anchor: f64,
    to: f32,
    /// The view at the press, if the drag pans. Otherwise it selects a range to zoom to.
    pans: Option<Extent>,
    has_moved: bool,
}

impl Input {
    pub fn new(chart: Chart, enabled: Live<bool>) -> Self {
        // The data may scroll under a pointer that is at rest.
        effect(move || {
            let Some(pointer) = chart.pointer.get().filter(|_| enabled.get()) else { return };
            let x = chart.cursor_for(pointer);
            if chart.has_range.get() {
                chart.timeline.set_cursor(Some(x));
                on_cleanup(move || chart.timeline.release_cursor(x));
            }
        });
        Self { chart, enabled, drag: signal(None) }
    }

    fn is_on(self) -> bool {
        self.enabled.peek() && self.chart.has_range.peek()
    }

    fn point_at(self, event: &PointerEvent) -> f32 {
        let size = self.chart.size.peek();
        let (x, y) = (event.offset_x.min(size.width), event.offset_y.min(size.height));
        self.chart.pointer.set(Some(Point::new(x.max(0.0), y.max(0.0))));
        x.max(0.0)
    }

    pub fn press(self, event: &PointerEvent) {
        if !self.is_on() || !matches!(event.button, Button::Primary | Button::Middle) {
            return;
        }
        let pans = event.button == Button::Middle
            || event.modifiers.shift
            || event.pointer_type != PointerType::Mouse;
        let from = self.point_at(event);
        let (anchor, pans) = (self.chart.position_at(from), pans.then(|| self.chart.view.peek()));
        self.drag.set(Some(Drag { from, anchor, to: from, pans, has_moved: false }));
        event.capture_pointer();
    }

    pub fn moved(self, event: &PointerEvent) {
        if !self.enabled.peek() {
            return;
        }
        let to = self.point_at(event);
        let Some(drag) = self.drag.peek() else { return };
        let distance = event.offset_x - drag.from;
        let has_moved = drag.has_moved || distance.abs() >= SLOP;
        self.drag.set(Some(Drag { to, has_moved, ..drag }));
        if let Some(view) = drag.pans.filter(|_| has_moved) {
            self.chart.hold(view.moved(self.part(-distance)));
        }
    }

    pub fn release(self, event: &PointerEvent) {
        self.moved(event);
        let Some(drag) = self.drag.peek() else { return };
        self.drag.set(None);
        if drag.pans.is_none() && (drag.to - drag.from).abs() >= SLOP {
            self.chart.hold(Extent { start: drag.anchor, end: self.chart.position_at(drag.to) });
        }
    }

    pub fn cancel(self) {
        set_if_changed(self.drag, None);
        self.leave();
    }

    pub fn leave(self) {
        set_if_changed(self.chart.pointer, None);
    }

    pub fn reset(self) {
        if self.enabled.peek() {
            self.chart.timeline.reset();
        }
    }

    pub fn wheel(self, event: &WheelEvent) {
        let (across, down) = (event.delta_x, event.delta_y);
        if !self.is_on() || !(across + down).is_finite() {
            return;
        }
        event.prevent_default();
        let view = self.chart.view.peek();
        self.chart.hold(if event.pointer.modifiers.shift || across.abs() > down.abs() {
            view.moved(self.part(if across.abs() > down.abs() { across } else { down }))
        } else {
            let factor = (f64::from(down) / PIXELS_TO_DOUBLE).clamp(-4.0, 4.0).exp2();
            view.zoomed(factor, self.part(event.pointer.offset_x).clamp(0.0, 1.0))
        });
    }

    pub fn key(self, event: &KeyboardEvent) {
        if !self.is_on() || event.modifiers.command() || event.modifiers.alt {
            return;
        }
        let (chart, view) = (self.chart, self.chart.view.peek());
        match event.key.as_str() {
            "ArrowLeft" => chart.hold(view.moved(-0.1)),
            "ArrowRight" => chart.hold(view.moved(0.1)),
            "+" | "=" => chart.hold(view.zoomed(0.5, 0.5)),
            "-" => chart.hold(view.zoomed(2.0, 0.5)),
            "p" => chart.timeline.toggle(),
            "End" => chart.timeline.resume(),
            "0" | "Home" => chart.timeline.reset(),
            "Escape" if self.drag.peek().is_some() => self.drag.set(None),
            _ => return,
        }
        event.prevent_default();
    }

    /// What part of the area's width these pixels are.
    fn part(self, pixels: f32) -> f64 {
        f64::from(pixels / self.chart.size.peek().width.max(1.0))
    }

    /// Shades the range that a drag is selecting.
    pub fn selection(self) -> View {
        let Self { chart, drag, .. } = self;
        let ends = memo(move || {
            let drag = drag.get().filter(|drag| drag.pans.is_none() && drag.has_moved)?;
            let from = chart.left(drag.anchor).max(0.0);
            Some((from.min(drag.to), from.max(drag.to)))
        });
        rsx! {
            {if let Some((left, right)) = ends.get() {
                <div class="absolute inset-y-0 border-x border-sky-500/60 bg-sky-500/15"
                     style:left={px(left.get())} style:width={px(right.get() - left.get())} />
            }}
        }
    }
}
