//! Controls and forms, as HTML §4.10 defines them.

use std::{fmt, str::FromStr};

use strata::{
    embed::Input,
    event::{Button, Modifiers},
    prelude::*,
    testing::{Harness, by_role, by_text},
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

#[test]
fn a_select_takes_a_typed_space_and_passes_options_of_one_value() {
    let mut app = mount(|| {
        rsx! {
            <select id="city"><option>Boston</option><option>New Haven</option><option>New York</option></select>
            <select id="twins"><option value="a">1</option><option value="a">2</option><option value="b">3</option></select>
        }
    });
    app.type_text("\tnew y\t");
    (0..2).for_each(|_| app.press("ArrowDown"));
    assert_eq!([app.value("#city"), app.value("#twins")], ["New York", "b"]);
}

#[test]
fn a_reset_undoes_what_the_user_did_and_not_what_the_app_did() {
    let (count, log) = (signal(0), Log::default());
    let mut app = mount(|| {
        rsx! {
            <form on:submit={move |event| log.add(format!("{:?}", event.entries))}>
                <select name="s" multiple><option selected>a</option><option id="b">b</option></select>
                <input name="h" type="hidden" value={count} /> <input name="c" type="checkbox" checked value={count} />
                <progress value={count} /> <input id="reset" type="reset" /> <input id="send" type="submit" />
            </form>
        }
    });
    count.set(1);
    app.app().input(Input::Modifiers(Modifiers { shift: true, ..Modifiers::default() }));
    ["#b", "#reset", "#send"].iter().for_each(|id| app.click(*id));
    assert_eq!(log.take(), r#"[("s", "a"), ("h", "1"), ("c", "1")]"#);
    assert_eq!(app.attribute("progress", "value").as_deref(), Some("1"));
}

#[test]
fn a_submit_button_can_skip_validation_and_close_its_dialog() {
    let mut app = mount(|| {
        rsx! { <dialog open><form><input required /> <input type="range" /> <button formnovalidate formmethod="dialog">Cancel</button></form></dialog> }
    });
    app.type_text("\t\t\n");
    assert_eq!(app.attribute("dialog", "open"), None);
}

/// A page that is black while one of the controls matches `invalid:`.
fn judged(controls: View) -> Harness {
    mount(|| rsx! { <div class="h-screen has-invalid:bg-black">{controls}</div> })
}

fn is_valid(app: &mut Harness) -> bool {
    app.screenshot().pixel(390, 290) == [255; 4]
}

#[test]
fn addresses_and_times_past_midnight_are_judged_as_chromium_does() {
    let email = |value: &'static str, multiple: bool| {
        is_valid(&mut judged(rsx! { <input type="email" multiple={multiple} value={value} /> }))
    };
    assert!(email("a@b", false) && email("a@b.c, d@e.f", true));
    assert!(!email("a@b,c@d", false));
    for wrong in ["a@b,", "a@b@c", "a@b..c", "a@-b", "a b@c"] {
        assert!(!email(wrong, true), "{wrong}");
    }
    let at_night = ["23:00", "05:00", "12:00"].map(|value| {
        is_valid(&mut judged(rsx! { <input type="time" min="22:00" max="06:00" value={value} /> }))
    });
    assert_eq!(at_night, [true, true, false]);
}

#[test]
fn validity_follows_a_radio_group_and_a_fieldset() {
    let mut app = judged(
        rsx! { <input type="radio" name="r" required /> <input id="b" type="radio" name="r" /> },
    );
    assert!(!is_valid(&mut app));
    app.click("#b");
    assert!(is_valid(&mut app));

    let off = signal(false);
    let mut app = judged(rsx! { <fieldset disabled={off}><input required /></fieldset> });
    assert!(!is_valid(&mut app));
    off.set(true);
    assert!(is_valid(&mut app));
}
