//! Details, dialogs, popovers and tooltips.

use std::time::Duration;

use strata::{
    prelude::*,
    testing::{Harness, by_text},
};

use super::{Log, mount};

#[test]
fn details_with_one_name_open_one_at_a_time() {
    let log = Log::default();
    let mut app = mount(|| {
        rsx! {
            <details name="faq" open on:toggle={move |event| log.add(event.open)}><summary>A</summary><p id="a">a</p></details>
            <details name="faq"><summary>B</summary><p id="b">b</p></details>
        }
    });
    app.click(by_text("B"));
    assert_eq!([app.bounds("#a").is_some(), app.bounds("#b").is_some()], [false, true]);
    assert_eq!(log.take(), "false");
}

#[test]
fn a_modal_dialog_traps_the_focus_and_returns_it() {
    let (dialog, log) = (node_ref(), Log::default());
    let mut app = mount(|| {
        rsx! {
            <button id="open" on:click={move |_| { log.add("open"); dialog.show_modal() }}>Open</button>
            <dialog ref={dialog} class="m-auto backdrop:bg-black" on:close={move |_| log.add("closed")}>
                <button id="yes">Yes</button> <button id="no">No</button>
            </dialog>
        }
    });
    app.click("#open");
    assert!(app.is_focused("#yes"));
    assert_eq!(app.screenshot().pixel(390, 290), [0, 0, 0, 255]);
    ["Tab", "Tab", "Tab"].iter().for_each(|key| app.press(key));
    assert!(app.is_focused("#no"));
    app.click("#open");
    app.press("Escape");
    assert!(app.is_focused("#open"));
    assert_eq!(log.take(), "open, closed");
}

#[test]
fn a_popover_sits_by_its_button_flips_at_the_edge_and_closes_outside() {
    let low = signal(false);
    let mut app = mount(|| {
        rsx! {
            <button id="b" popovertarget="menu" class="absolute right-0 size-10" class:bottom-0={low} />
            <div id="menu" popover class="size-20" />
        }
    });
    assert_eq!(app.bounds("#menu"), None);
    app.click("#b");
    assert_eq!(app.bounds("#menu"), Some(Rect::new(320.0, 44.0, 80.0, 80.0)));
    low.set(true);
    assert_eq!(app.bounds("#menu"), Some(Rect::new(320.0, 176.0, 80.0, 80.0)));
    app.move_mouse(5.0, 5.0);
    app.mouse_down(strata::event::Button::Primary);
    assert_eq!(app.bounds("#menu"), None);
}

#[test]
fn a_title_shows_after_a_pause_and_goes_with_the_pointer() {
    let mut app = mount(|| rsx! { <p id="p" title="Since start">12 h</p> });
    app.hover("#p");
    assert_eq!(app.count(by_text("Since start")), 0);
    app.advance(Duration::from_millis(500));
    assert_eq!(app.count(by_text("Since start")), 1);
    app.move_mouse(5.0, 200.0);
    assert_eq!(app.count(by_text("Since start")), 0);
}

#[test]
fn a_popover_closes_its_rivals_and_takes_those_that_it_opened_with_it() {
    let outer = node_ref();
    let mut app = mount(|| {
        rsx! {
            <button id="open" popovertarget="outer">a</button> <button popovertarget="rival">b</button>
            <div id="rival" popover>1</div>
            <div id="outer" ref={outer} popover>
                <button id="more" popovertarget="inner">c</button>
                <button id="ask" command="show-modal" commandfor="question">d</button>
            </div>
            <div id="inner" popover>2</div> <dialog id="question">3</dialog>
        }
    });
    let shown = |app: &mut Harness| {
        let all = ["#rival", "#outer", "#inner", "#question"];
        all.into_iter().filter(|id| app.bounds(*id).is_some()).collect::<String>()
    };
    ["Tab", "Tab", "Enter", "Shift+Tab", "Enter"].iter().for_each(|key| app.press(key));
    assert_eq!(shown(&mut app), "#outer");
    app.click("#more");
    assert_eq!(shown(&mut app), "#outer#inner");
    outer.close();
    assert_eq!(shown(&mut app), "");
    app.click("#open");
    ["Tab", "Tab", "Tab", "Enter"].iter().for_each(|key| app.press(key));
    assert_eq!(shown(&mut app), "#question");
}
