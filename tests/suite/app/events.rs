//! Pointer, wheel, key and drop events. The orders are those of the Pointer Events specification.

use strata::{
    embed::{Cursor, Input},
    event::{Button, PointerType},
    prelude::*,
};

use super::{Log, mount};

#[test]
fn events_bubble_until_stopped() {
    let (log, stops) = (Log::default(), signal(false));
    let mut app = mount(|| {
        rsx! {
            <div on:click={move |_| log.add("outer")} on:dblclick={move |_| log.add("double")}>
                <p id="p" on:pointerdown={move |_| log.add("down")} on:pointerup={move |_| log.add("up")}
                   on:contextmenu={move |_| log.add("menu")}
                   on:click={move |event| { log.add("click"); if stops.get() { event.stop_propagation() } }}>text</p>
            </div>
        }
    });
    app.double_click("#p");
    assert_eq!(log.take(), "down, up, click, outer, down, up, click, outer, double");
    stops.set(true);
    app.click("#p");
    app.mouse_down(Button::Secondary);
    assert_eq!(log.take(), "down, up, click, down, menu");
}

#[test]
fn enter_and_leave_nest_and_follow_layout_under_a_still_pointer() {
    let (log, pushed) = (Log::default(), signal(false));
    let mut app = mount(|| {
        rsx! {
            <div class:h-40={pushed} />
            <div on:pointerenter={move |_| log.add("enter outer")} on:pointerleave={move |_| log.add("leave outer")}>
                <p id="p" class="h-10 cursor-grab hover:bg-black"
                   on:pointerenter={move |_| log.add("enter")} on:pointerleave={move |_| log.add("leave")} />
            </div>
        }
    });
    app.hover("#p");
    assert_eq!((app.screenshot().pixel(5, 5), app.app().cursor()), ([0, 0, 0, 255], Cursor::Grab));
    pushed.set(true);
    assert_eq!(app.screenshot().pixel(5, 165), [255; 4]);
    assert_eq!(log.take(), "enter outer, enter, leave, leave outer");
}

#[test]
fn moves_between_frames_are_coalesced() {
    let log = Log::default();
    let mut app = mount(
        || rsx! { <div class="ml-10 h-40" on:pointermove={move |event| log.add(event.offset_x)} /> },
    );
    (50..=90).for_each(|x| {
        app.app().input(Input::PointerMove(PointerType::Mouse, Point::new(x as f32, 5.0)))
    });
    app.frame();
    assert_eq!(log.take(), "50");
}

#[test]
fn a_captured_pointer_stays_with_its_element() {
    let log = Log::default();
    let mut app = mount(|| {
        rsx! {
            <div id="knob" class="size-10" on:pointerdown={|event| event.capture_pointer()}
                 on:pointermove={move |event| log.add(event.x)} on:pointerup={move |_| log.add("up")} />
        }
    });
    app.hover("#knob");
    app.mouse_down(Button::Primary);
    app.move_mouse(300.0, 200.0);
    app.mouse_up(Button::Primary);
    app.move_mouse(310.0, 200.0);
    assert_eq!(log.take(), "20, 300, up");
}

#[test]
fn hits_follow_paint_order_transforms_clips_and_pointer_events() {
    let log = Log::default();
    let mut app = mount(|| {
        rsx! {
            <div class="absolute inset-0" on:click={move |_| log.add("back")} />
            <div class="absolute size-20 translate-x-20 overflow-hidden rounded-full">
                <div class="size-20" on:click={move |_| log.add("disc")} />
            </div>
            <div class="pointer-events-none absolute inset-0" on:click={move |_| log.add("veil")} />
        }
    });
    for (x, y) in [(40.0, 40.0), (120.0, 40.0), (83.0, 3.0)] {
        app.move_mouse(x, y);
        app.mouse_down(Button::Primary);
        app.mouse_up(Button::Primary);
    }
    assert_eq!(log.take(), "back, disc, back");
}

#[test]
fn a_tap_clicks_and_a_drop_carries_its_paths() {
    let log = Log::default();
    let mut app = mount(|| {
        rsx! {
            <div id="zone" class="h-20" on:click={move |event| log.add(format!("{:?}", event.pointer_type))}
                 on:drop={move |event| log.add(event.paths[0].display())} />
        }
    });
    let finger = PointerType::Touch(3);
    app.app().input(Input::PointerMove(finger, Point::new(9.0, 9.0)));
    app.app().input(Input::PointerDown(finger, Button::Primary));
    app.app().input(Input::PointerUp(finger, Button::Primary));
    app.hover("#zone");
    app.app().input(Input::Drop(vec!["my data.CSV".into()]));
    assert_eq!(log.take(), "Touch(3), my data.CSV");
}

#[test]
fn shortcuts_work_anywhere_but_do_not_steal_typing() {
    let log = Log::default();
    let mut app = mount(|| {
        for keys in ["Ctrl+S", "/"] {
            let log = log.clone();
            on_shortcut(keys, move || log.add(keys));
        }
        rsx! { <input id="field" /> }
    });
    app.press("/");
    app.click("#field");
    ["/", "Ctrl+s", "Ctrl+Shift+s"].iter().for_each(|keys| app.press(keys));
    assert_eq!((log.take(), app.value("#field")), ("/, Ctrl+S".into(), "/".into()));
}

#[test]
fn a_ref_gives_bounds_and_resize_tells_of_changes() {
    let (log, node) = (Log::default(), node_ref());
    let mut app = mount(
        || rsx! { <div ref={node} class="mt-2 h-4 w-1/2" on:resize={move |size| log.add(size.width)} /> },
    );
    assert_eq!(node.bounds(), Some(Rect::new(0.0, 8.0, 200.0, 16.0)));
    app.resize(600, 300);
    app.frame();
    assert_eq!(log.take(), "200, 300");
}
