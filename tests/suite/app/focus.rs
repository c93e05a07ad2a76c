//! The focus. The orders are those of HTML §6.6.

use strata::{
    embed::Input,
    event::Keystroke,
    prelude::*,
    testing::{by_role, by_text},
};

use super::{Log, mount};

#[test]
fn tab_takes_positive_indices_first_and_skips_what_cannot_be_focused() {
    let log = Log::default();
    let stop = |name: &'static str| {
        let log = log.clone();
        move |_: FocusEvent| log.add(name)
    };
    let [link, second, first, plain] = ["link", "second", "first", "plain"].map(stop);
    let mut app = mount(|| {
        rsx! {
            <a href="#" on:focus={link}>link</a> <a>no link</a>
            <button disabled>off</button> <button class="hidden">gone</button> <p tabindex="-1">skipped</p>
            <p tabindex="2" on:focus={second}>2</p> <p tabindex="1" on:focus={first}>1</p>
            <fieldset disabled><input /></fieldset> <input on:focus={plain} />
        }
    });
    (0..5).for_each(|_| app.press("Tab"));
    app.press("Shift+Tab");
    assert_eq!(log.take(), "first, second, link, plain, first, plain");
}

#[test]
fn the_ring_shows_for_keys_and_not_for_clicks() {
    let mut app = mount(
        || rsx! { <button id="b" class="block size-10 focus:bg-[#00f] focus-visible:bg-[#f00]" /> },
    );
    app.click("#b");
    assert_eq!(app.screenshot().pixel(20, 20), [0, 0, 255, 255]);
    app.press("Tab");
    assert_eq!(app.screenshot().pixel(20, 20), [255, 0, 0, 255]);
}

#[test]
fn enter_and_space_press_a_button_that_autofocus_chose() {
    let presses = signal(0);
    let mut app = mount(
        || rsx! { <input /> <button autofocus on:click={move |_| presses.update(|n| *n += 1)}>Go</button> },
    );
    assert!(app.is_focused(by_role("button").named("Go")));
    ["Enter", "Space", "a"].iter().for_each(|key| app.press(key));
    assert_eq!(presses.get(), 2);
}

#[test]
fn a_window_that_loses_the_focus_lets_go_of_the_space_bar() {
    let mut app = mount(|| rsx! { <button autofocus class="block size-10 active:bg-black" /> });
    let key = Keystroke { key: " ".into(), ..Keystroke::default() };
    app.app().input(Input::KeyDown(key, None));
    assert_eq!(app.screenshot().pixel(20, 20), [0, 0, 0, 255]);
    app.app().input(Input::WindowFocus(false));
    assert_eq!(app.screenshot().pixel(20, 20), [255; 4]);
}

#[test]
fn a_label_focuses_and_names_its_control() {
    let mut app = mount(|| rsx! { <label for="host">Host name</label> <input id="host" /> });
    app.click(by_text("Host name"));
    assert!(app.is_focused(by_role("textbox").named("Host name")));
}

#[test]
fn tab_scrolls_its_target_into_view() {
    let mut app = mount(
        || rsx! { <div class="h-20 overflow-auto"><div class="h-96" /><button id="far" class="block size-5" /></div> },
    );
    app.press("Tab");
    assert_eq!(app.bounds("#far"), Some(Rect::new(0.0, 60.0, 20.0, 20.0)));
}

#[test]
fn removing_the_focused_element_clears_focus_within() {
    let shown = signal(true);
    let mut app = mount(
        || rsx! { <div class="h-20 focus-within:bg-black">{if shown.get() { <input autofocus /> }}</div> },
    );
    assert_eq!(app.screenshot().pixel(390, 70), [0, 0, 0, 255]);
    shown.set(false);
    assert_eq!(app.screenshot().pixel(390, 70), [255; 4]);
}

#[test]
fn tab_goes_on_from_where_a_removed_element_was() {
    for (key, expected) in [("Tab", "#row3"), ("Shift+Tab", "#row1")] {
        let rows = signal(vec![0, 1, 2, 3]);
        let mut app = mount(|| {
            rsx! {
                {for row in rows.get(), key = row {
                    <p><button id={format!("row{row}")} on:click={move |_| rows.update(|rows| rows.retain(|other| *other != row.get()))}>Remove</button></p>
                }}
            }
        });
        app.click("#row2");
        app.press(key);
        assert!(app.is_focused(expected), "{key}");
    }
}
