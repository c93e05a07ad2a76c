//! What is under the pointer.

use std::{cell::Cell, rc::Rc};

use strata::{event::Button, prelude::*, testing::Harness};

use super::mount;

/// The name of the innermost `Target` that a click reached.
type Clicked = Rc<Cell<&'static str>>;

#[component]
fn Target(name: &'static str, class: Classes, children: View) -> View {
    let clicked = use_context::<Clicked>().expect("`assert_hits` provides it");
    let note = move |event: PointerEvent| {
        clicked.set(name);
        event.stop_propagation();
    };
    rsx! { <div class={class} on:click={note}>{children}</div> }
}

#[component]
fn Provider(clicked: Clicked, children: View) -> View {
    provide_context(clicked);
    children
}

fn click(app: &mut Harness, x: f32, y: f32) {
    app.move_mouse(x, y);
    app.mouse_down(Button::Primary);
    app.mouse_up(Button::Primary);
}

#[track_caller]
fn assert_hits(view: View, expected: &[(f32, f32, &str)]) {
    let clicked = Clicked::default();
    let shared = clicked.clone();
    let mut app = mount(rsx! { <Provider clicked={shared}>{view}</Provider> });
    for &(x, y, name) in expected {
        click(&mut app, x, y);
        assert_eq!(clicked.take(), name, "at ({x}, {y})");
    }
}

#[test]
fn the_box_painted_last_is_hit_even_if_it_draws_nothing() {
    let view = rsx! {
        <Target name="top" class="absolute z-10 size-5 opacity-0" />
        <Target name="middle" class="absolute size-10" />
        <Target name="bottom" class="size-20 bg-black" />
    };
    assert_hits(
        view,
        &[(10.0, 10.0, "top"), (30.0, 30.0, "middle"), (60.0, 60.0, "bottom"), (90.0, 9.0, "")],
    );
}

#[test]
fn hidden_and_inert_boxes_are_passed_through_but_not_their_children() {
    let view = rsx! {
        <Target name="below" class="absolute size-40" />
        <Target name="inert" class="pointer-events-none relative size-10">
            <Target name="eager" class="pointer-events-auto size-5" />
        </Target>
        <Target name="hidden" class="invisible relative size-10">
            <Target name="shown" class="visible size-5" />
        </Target>
    };
    assert_hits(
        view,
        &[(9.0, 9.0, "eager"), (30.0, 30.0, "below"), (9.0, 49.0, "shown"), (30.0, 70.0, "below")],
    );
}

#[test]
fn corners_and_clips_are_missed() {
    let view = rsx! {
        <Target name="disc" class="size-20 rounded-full" />
        <div class="size-20 overflow-hidden rounded-full"><Target name="clipped" class="size-40" /></div>
    };
    let disc = [(40.0, 40.0, "disc"), (14.0, 14.0, "disc"), (9.0, 9.0, "")];
    let clipped = [(40.0, 120.0, "clipped"), (9.0, 89.0, ""), (100.0, 120.0, "")];
    assert_hits(view, &[disc, clipped].concat());
}

#[test]
fn a_turned_box_is_hit_where_it_shows() {
    let view = rsx! { <Target name="bar" class="mt-20 ml-10 h-5 w-30 rotate-45" /> };
    assert_hits(
        view,
        &[(135.0, 125.0, "bar"), (65.0, 55.0, "bar"), (150.0, 90.0, ""), (135.0, 55.0, "")],
    );
}

#[test]
fn a_span_is_hit_on_each_of_its_lines_and_not_between() {
    let view = rsx! {
        <Target name="text" class="w-30 font-mono text-[20px] leading-10">
            aaaaa <Target name="span" class="inline">bbb ccc</Target> ddd
        </Target>
    };
    let expected = [
        (9.0, 20.0, "text"),
        (90.0, 20.0, "span"),
        (9.0, 60.0, "span"),
        (9.0, 40.0, "text"),
        (70.0, 60.0, "text"),
    ];
    assert_hits(view, &expected);
}

#[test]
fn bounds_follow_transforms() {
    let mut app = mount(rsx! {
        <div class="size-20 origin-top-left translate-x-30 scale-50 rotate-90">
            <div id="inner" class="ml-4 h-5 w-10" />
        </div>
    });
    assert_eq!(app.bounds("#inner"), Some(Rect::new(110.0, 8.0, 10.0, 20.0)));
}

#[test]
fn what_a_clip_path_cuts_away_is_missed() {
    let view = rsx! {
        <Target name="wedge" class="ml-10 size-10 bg-black [clip-path:polygon(0_0,100%_0,0_100%)]" />
        <Target name="disc" class="size-10 bg-black [clip-path:circle()]" />
    };
    assert_hits(
        view,
        &[(50.0, 10.0, "wedge"), (70.0, 30.0, ""), (20.0, 60.0, "disc"), (3.0, 43.0, "")],
    );
}
