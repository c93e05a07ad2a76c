//! Random input to every control, while the app changes them. `STRATA_FUZZ=100` runs 100 times
//! as much.

use std::time::Duration;

use strata::{
    embed::Input,
    event::{Button, PointerType},
    prelude::*,
};

use super::mount;

const TYPES: [&str; 12] = [
    "text", "password", "number", "search", "date", "time", "month", "color", "range", "checkbox",
    "radio", "hidden",
];
const KEYS: &str = "Tab Tab Tab Shift+Tab Enter Space Escape ArrowUp ArrowDown ArrowLeft ArrowRight \
    Shift+ArrowLeft Shift+ArrowUp Alt+ArrowDown Home End PageDown Backspace Delete Mod+Backspace \
    Mod+a Mod+c Mod+x Mod+v Mod+z Mod+y a é ש 0 1 9 - .";
const TEXTS: [&str; 6] = ["", "日本", "one two\nthree", "2024-02-29", "1e308", "-5"];

#[test]
fn no_input_panics_or_leaves_a_signal_apart_from_its_field() {
    let factor = std::env::var("STRATA_FUZZ").map_or(1, |factor| factor.parse().unwrap());
    let keys: Vec<_> = KEYS.split(' ').collect();
    for seed in 0..20 * factor {
        let mut random = fastrand::Rng::with_seed(seed);
        let (kind, off, shown, rows) = (signal("text"), signal(false), signal(true), signal(3));
        let (line, text, other) =
            (signal(String::new()), signal(String::new()), signal(String::new()));
        let mut app = mount(move || {
            rsx! {
                <form class="flex flex-wrap gap-1 *:min-h-6 *:max-w-32 *:min-w-12">
                    <input type={kind} bind:value={other} min="0" step="0.5" required />
                    <input id="line" list="hints" maxlength=9 bind:value={line} title="Line" />
                    <datalist id="hints"><option>a1</option><option>é</option></datalist>
                    <textarea id="text" bind:value={text} />
                    <fieldset disabled={off}><input type="datetime-local" /><input type="radio" name="r" /></fieldset>
                    {if shown.get() {
                        <select multiple={off} on:change={move |_| rows.set(2)}>{for n in 0..rows.get() { <option>{n}</option> }}</select>
                        <input type="range" on:input={move |event| shown.set(event.value != "100")} />
                        <input type="number" on:blur={move |_| shown.set(false)} />
                        <div id="menu" popover><button type="button" command="show-modal" commandfor="ask">Ask</button></div>
                    }}
                    <button type="button" popovertarget="menu">Menu</button>
                    <input type="reset" /> <details><summary>More</summary>Some text</details>
                </form>
                <dialog id="ask" closedby="any"><input type="color" /><select><option>a</option></select></dialog>
            }
        });
        for step in 0..300 {
            let sample = TEXTS[random.usize(..TEXTS.len())];
            let point = Point::new(random.f32() * 400.0, random.f32() * 200.0);
            let pointer =
                if random.u8(..5) == 0 { PointerType::Touch(1) } else { PointerType::Mouse };
            match random.u8(..32) {
                0 => kind.set(TYPES[random.usize(..TYPES.len())]),
                1 => [off, shown][random.usize(..2)].set(random.bool()),
                2 => rows.set(random.u8(..5)),
                3 => [line, text, other][random.usize(..3)].set(sample.replace('\n', " ")),
                4 => app.app().input(Input::Composition(sample.into(), Some(random.usize(..9)))),
                5 => app.app().input(Input::Text(sample.into())),
                6 => app.advance(Duration::from_millis(600)),
                7 => app.app().input(Input::WindowFocus(random.bool())),
                8..=14 => {
                    let button = Button::Primary;
                    let click = [
                        Input::PointerMove(pointer, point),
                        Input::PointerDown(pointer, button),
                        Input::PointerUp(pointer, button),
                    ];
                    click
                        .into_iter()
                        .filter(|_| random.u8(..5) > 0)
                        .for_each(|input| app.app().input(input));
                }
                _ => app.press(keys[random.usize(..keys.len())]),
            }
            if random.bool() {
                let values = [app.value("#line"), app.value("#text")];
                assert_eq!(values, [line.get(), text.get()], "seed {seed}, step {step}");
            }
        }
    }
}
