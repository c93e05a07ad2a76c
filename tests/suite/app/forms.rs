//! Controls and forms, as HTML §4.10 defines them.

use std::{fmt, str::FromStr};

use strata::{
    event::Button,
    prelude::*,
    testing::{by_role, by_text},
};

use super::{Log, mount};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Fast,
    Safe,
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl FromStr for Mode {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        [Self::Fast, Self::Safe].into_iter().find(|mode| mode.to_string() == name).ok_or(())
    }
}

#[test]
fn a_checkbox_follows_clicks_its_label_and_its_signal() {
    let (on, locked) = (signal(false), signal(false));
    let mut app = mount(|| {
        rsx! {
            <label><input id="box" type="checkbox" bind:checked={on} on:click={move |event| if locked.get() { event.prevent_default() }} /> <span>Alarm</span></label>
        }
    });
    app.click(by_text("Alarm"));
    assert!(on.get());
    app.press("Space");
    locked.set(true);
    app.click("#box");
    assert!(!on.get());
    on.set(true);
    assert!(app.attribute("#box", "checked").is_some());
}

#[test]
fn a_radio_group_is_one_stop_and_one_value() {
    let (mode, safe) = (signal(Mode::Safe), signal(true));
    let mut app = mount(|| {
        rsx! {
            <input id="fast" type="radio" name="mode" value="Fast" bind:value={mode} />
            <input id="safe" type="radio" name="mode" value="Safe" bind:value={mode} bind:checked={safe} />
            <button id="next" />
        }
    });
    app.press("Tab");
    assert!(app.is_focused("#safe"));
    app.press("ArrowDown");
    app.press("Tab");
    assert!(app.is_focused("#next"));
    assert_eq!((mode.get(), safe.get()), (Mode::Fast, false));
}

#[test]
fn a_slider_follows_the_pointer_and_keys_in_steps() {
    let (level, log) = (signal(0.0_f64), Log::default());
    let mut app = mount(|| {
        rsx! {
            <input id="s" type="range" class="block w-[116px]" max="1" step="0.1" bind:value={level} on:change={move |event| log.add(&event.value)} />
        }
    });
    app.hover("#s");
    app.mouse_down(Button::Primary);
    assert_eq!(level.get(), 0.5);
    app.move_mouse(29.0, 200.0);
    app.mouse_up(Button::Primary);
    ["ArrowRight", "End", "ArrowUp"].iter().for_each(|key| app.press(key));
    assert_eq!(log.take(), "0.2, 0.3, 1");
}

#[test]
fn a_select_opens_outside_its_clip_and_binds_an_enum() {
    let mode = signal(Mode::Fast);
    let mut app = mount(|| {
        rsx! {
            <div class="h-7 overflow-hidden">
                <select id="s" bind:value={mode}><option>Fast</option><option disabled>Slow</option><option>Safe</option></select>
            </div>
        }
    });
    app.click("#s");
    app.click(by_text("Safe"));
    assert_eq!(mode.get(), Mode::Safe);
    assert!(app.is_focused("#s"));
    app.press("ArrowUp");
    assert_eq!(mode.get(), Mode::Fast);
    ["Enter", "s", "Escape"].iter().for_each(|key| app.press(key));
    assert_eq!(mode.get(), Mode::Fast);
    ["Space", "End", "Enter"].iter().for_each(|key| app.press(key));
    assert_eq!(mode.get(), Mode::Safe);
}

#[test]
fn a_form_submits_valid_values_and_resets() {
    let log = Log::default();
    let mut app = mount(|| {
        rsx! {
            <form on:submit={move |event| log.add(format!("{:?}", event.entries))}>
                <input id="mail" name="mail" type="email" required />
                <input name="off" value="x" disabled /> <input name="news" type="checkbox" checked />
                <button name="by" value="send">Send</button> <input type="reset" />
            </form>
        }
    });
    app.click(by_text("Send"));
    assert!(app.is_focused("#mail"), "the invalid field gets the focus");
    app.type_text("ops\n@example.org\n");
    assert_eq!(log.take(), r#"[("mail", "ops@example.org"), ("news", "on"), ("by", "send")]"#);
    app.click(by_role("button").named("Reset"));
    assert_eq!(app.value("#mail"), "");
}

#[test]
fn a_disabled_button_takes_no_click() {
    let (off, clicks) = (signal(true), signal(0));
    let mut app = mount(
        || rsx! { <button disabled={off} on:click={move |_| clicks.update(|n| *n += 1)}><b id="b">Go</b></button> },
    );
    app.click("#b");
    off.set(false);
    app.click("#b");
    assert_eq!(clicks.get(), 1);
}

#[test]
fn progress_fills_its_share() {
    let done = signal(25);
    let mut app = mount(
        || rsx! { <progress class="block h-4 w-100 accent-[#f00]" max="100" value={done} /> },
    );
    let mut is_filled = |x| app.screenshot().pixel(x, 8) == [255, 0, 0, 255];
    assert_eq!([is_filled(98), is_filled(102)], [true, false]);
    done.set(26);
    assert!(is_filled(102));
}
