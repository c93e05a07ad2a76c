//! Typing in the middle of a 1 MB `<textarea>`.

use strata::{
    embed::{App, Input},
    event::Keystroke,
    prelude::*,
};

use crate::screen::{Screen, Target};

const LINE: &str = "12:00:00.017 primary coolant valve reports 412.75 kPa, nominal\n";
const KEYS: &str = "the quick brown fox jumps over the lazy dog\n";

fn strike(app: &mut App, name: &str) {
    let key = Keystroke { key: name.replace('\n', "Enter"), ..Keystroke::default() };
    let text = (key.key.len() == 1).then(|| key.key.clone());
    app.input(Input::KeyDown(key.clone(), text));
    app.input(Input::KeyUp(key));
}

pub fn run(target: &Target) {
    let text = signal(LINE.repeat((1 << 20) / LINE.len()));
    let view = || rsx! { <textarea class="size-full h-screen" autofocus bind:value={text} /> };
    let mut screen = Screen::new(target, [1280, 800], view);
    (0..200).for_each(|_| screen.frame(|app| strike(app, "PageDown")));
    screen.report("Page Down in 1 MB of text");
    for key in KEYS.repeat(5).split_inclusive(|_| true) {
        screen.frame(|app| strike(app, key));
    }
    screen.report("a keystroke in 1 MB of text");
}
