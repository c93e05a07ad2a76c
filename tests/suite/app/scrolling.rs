//! Scrolling by wheel, keys, touch and scrollbars.

use std::time::Duration;

use strata::{
    embed::Input,
    event::{Button, PointerType},
    prelude::*,
    testing::Harness,
};

use super::{Log, mount};

#[test]
fn the_wheel_chains_outwards_unless_contained() {
    let (inner, contained) = (node_ref(), signal(true));
    let mut app = mount(|| {
        rsx! {
            <div id="inner" ref={inner} class="h-40 overflow-auto" class:overscroll-contain={contained}><div class="h-50" /></div>
            <div class="h-200" />
        }
    });
    app.hover("#inner");
    (0..3).for_each(|_| app.wheel(0.0, 30.0));
    assert_eq!((inner.scroll_offset().y, app.bounds("#inner").unwrap().y), (40.0, 0.0));
    contained.set(false);
    app.wheel(0.0, 30.0);
    assert_eq!(app.bounds("#inner").unwrap().y, -30.0);
}

#[test]
fn a_scroll_frame_restyles_and_lays_out_nothing() {
    let log = Log::default();
    let mut app = mount(|| {
        rsx! {
            <div id="list" class="h-40 overflow-auto" on:scroll={move |event| log.add(event.top)}>{for n in 0..20 { <p>{n}</p> }}</div>
        }
    });
    app.scroll_to("#list", 0.0, 37.0);
    let stats = app.frame();
    assert_eq!((stats.presented, stats.nodes_styled, stats.nodes_laid_out), (true, 0, 0));
    assert_eq!(log.take(), "37");
}

#[test]
fn keys_scroll_the_page() {
    let mut app = mount(|| rsx! { <div id="tall" class="h-[2000px]" /> });
    let tops = ["ArrowDown", "End", "ArrowUp", "Home"].map(|key| {
        app.press(key);
        -app.bounds("#tall").unwrap().y
    });
    assert_eq!(tops, [40.0, 1700.0, 1660.0, 0.0]);
}

#[test]
fn a_finger_pans_without_clicking_and_flings_on() {
    let (list, log, finger) = (node_ref(), Log::default(), PointerType::Touch(0));
    let mut app = mount(|| {
        rsx! {
            <div ref={list} class="h-60 overflow-auto" on:click={move |_| log.add("click")} on:pointercancel={move |_| log.add("cancel")}>
                <div class="h-[5000px]" />
            </div>
        }
    });
    app.app().input(Input::PointerMove(finger, Point::new(50.0, 200.0)));
    app.app().input(Input::PointerDown(finger, Button::Primary));
    for y in [180.0, 160.0, 140.0] {
        app.advance(Duration::from_millis(16));
        app.app().input(Input::PointerMove(finger, Point::new(50.0, y)));
    }
    app.app().input(Input::PointerUp(finger, Button::Primary));
    assert_eq!((list.scroll_offset().y, log.take()), (60.0, "cancel".into()));
    app.settle();
    assert!(list.scroll_offset().y > 200.0 && app.is_idle());
}

#[test]
fn dragging_the_thumb_to_the_end_scrolls_to_the_end() {
    let list = node_ref();
    let view =
        || rsx! { <div ref={list} class="size-50 overflow-auto"><div class="h-200" /></div> };
    let mut app = Harness::builder().scrollbars(true).mount(view).unwrap();
    app.move_mouse(196.0, 20.0);
    app.mouse_down(Button::Primary);
    app.move_mouse(196.0, 400.0);
    assert_eq!(list.scroll_offset().y, 600.0);
}

#[test]
fn smooth_scrolling_arrives_gradually_at_the_scroll_margin() {
    let (list, target) = (node_ref(), node_ref());
    let mut app = mount(|| {
        rsx! {
            <div ref={list} class="h-25 overflow-auto scroll-smooth">
                <div class="h-100" /><div ref={target} class="h-5 scroll-mb-2" /><div class="h-100" />
            </div>
        }
    });
    target.scroll_into_view();
    app.advance(Duration::from_millis(50));
    assert!((1.0..327.0).contains(&list.scroll_offset().y));
    app.settle();
    assert_eq!(list.scroll_offset().y, 328.0);
}

#[test]
fn touch_action_keeps_a_finger_to_its_axis() {
    let finger = PointerType::Touch(0);
    let dragged = |path: [(f32, f32); 2]| {
        let list = node_ref();
        let mut app = mount(|| {
            rsx! { <div ref={list} class="size-60 overflow-auto"><div class="size-500 touch-pan-x" /></div> }
        });
        app.app().input(Input::PointerMove(finger, Point::new(200.0, 200.0)));
        app.app().input(Input::PointerDown(finger, Button::Primary));
        for (x, y) in path {
            app.app().input(Input::PointerMove(finger, Point::new(x, y)));
            app.frame();
        }
        list.scroll_offset()
    };
    assert_eq!(dragged([(180.0, 200.0), (150.0, 200.0)]), Point::new(50.0, 0.0));
    assert_eq!(dragged([(200.0, 180.0), (100.0, 180.0)]), Point::ZERO);
}

#[test]
fn each_of_two_equal_scrollers_starts_at_a_snap() {
    let lists = [node_ref(), node_ref()];
    let mut app = mount(|| {
        rsx! {
            {for list in lists {
                <div ref={list} class="h-25 snap-y snap-mandatory overflow-auto">
                    <div class="h-10" /><div class="h-25 snap-start" /><div class="h-25" />
                </div>
            }}
        }
    });
    app.settle();
    assert_eq!(lists.map(|list| list.scroll_offset().y), [40.0; 2]);
}

#[test]
fn a_scroll_goes_on_to_the_next_snap_and_stops_where_it_must() {
    let list = node_ref();
    let mut app = mount(|| {
        rsx! {
            <div ref={list} id="list" class="h-25 snap-y snap-mandatory overflow-auto *:h-25 *:snap-start">
                <div /><div /><div class="snap-always" /><div /><div /><div />
            </div>
        }
    });
    app.hover("#list");
    let rests = [10.0, 280.0, 190.0, -10.0].map(|delta| {
        app.wheel(0.0, delta);
        app.settle();
        list.scroll_offset().y
    });
    assert_eq!(rests, [100.0, 200.0, 400.0, 300.0]);
    assert!(app.is_idle());
}
