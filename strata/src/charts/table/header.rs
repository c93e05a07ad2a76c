//! A column's heading, which sorts by it and resizes it.

use std::rc::Rc;

use strata_style::px;

use super::Sort;
use crate::{
    View, component,
    event::{Button, KeyboardEvent, PointerEvent},
    reactive::{Signal, memo, stored},
    rsx,
};

pub(super) fn sane_width(width: f32) -> f32 {
    if width.is_nan() { 100.0 } else { width.clamp(32.0, 4000.0).round() }
}

#[component]
pub(super) fn Heading(
    column: usize,
    title: Rc<str>,
    is_number: bool,
    width: Signal<f32>,
    sort: Signal<Option<Sort>>,
) -> View {
    let descending =
        memo(move || sort.get().filter(|sort| sort.column == column).map(|sort| sort.descending));
    // Numbers start with the greatest. The third click gives back the store's order.
    let next_order = move || {
        let descending = match descending.peek() {
            None => Some(is_number),
            Some(descending) => (descending == is_number).then_some(!descending),
        };
        sort.set(descending.map(|descending| Sort { column, descending }));
    };
    let grip = stored(None::<f32>);
    let press = move |event: PointerEvent| {
        if event.button == Button::Primary {
            grip.set(Some(width.peek() - event.x));
            event.capture_pointer();
        }
    };
    let drag = move |event: PointerEvent| {
        if let Some(offset) = grip.get() {
            width.set(sane_width(offset + event.x));
        }
    };
    let key = move |event: KeyboardEvent| {
        let change = match event.key.as_str() {
            "ArrowLeft" => -16.0,
            "ArrowRight" => 16.0,
            _ => return,
        };
        width.set(sane_width(width.peek() + change));
        event.prevent_default();
    };
    rsx! {
        <div role="columnheader" class="relative shrink-0" style:width={px(width.get())}
             aria-sort={descending.get().map(|down| if down { "descending" } else { "ascending" })}>
            <button type="button" class="flex size-full cursor-pointer items-center gap-1 px-3 font-medium text-current/60 hover:text-current"
                    class:flex-row-reverse={is_number} on:click={move |_| next_order()} on:keydown={key}>
                <span class="truncate">{title}</span>
                <span aria-hidden="true">{descending.get().map(|down| if down { "↓" } else { "↑" })}</span>
            </button>
            <div data-part="resizer" class="group absolute inset-y-0 right-0 flex w-2 cursor-col-resize touch-none justify-end py-1.5"
                 on:pointerdown={press} on:pointermove={drag}
                 on:pointerup={move |_| grip.set(None)} on:pointercancel={move |_| grip.set(None)}>
                <div class="w-px bg-current/15 group-hover:bg-sky-500" />
            </div>
        </div>
    }
}
