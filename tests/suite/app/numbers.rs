//! Number fields and sliders. The expected values are what Chromium 156 gives for the same input.

use strata::prelude::*;

use super::{Log, mount};

/// Tabs into a control, types `text` and presses `key`. Returns its value, and whether it is valid.
fn after(control: View, text: &str, key: &str) -> (String, bool) {
    let mut app = mount(|| rsx! { <div class="h-screen has-invalid:bg-black">{control}</div> });
    app.type_text(&format!("\t{text}"));
    app.press(key);
    (app.value("input"), app.screenshot().pixel(390, 290) == [255; 4])
}

#[test]
fn steps_count_from_the_first_value_where_there_is_no_minimum() {
    let number = rsx! { <input type="number" value="1.5" /> };
    assert_eq!(after(number.clone(), "", "End"), ("1.5".into(), true));
    assert_eq!(after(number, "", "ArrowUp"), ("2.5".into(), true));
    assert_eq!(after(rsx! { <input type="range" value="1.5" /> }, "", "ArrowUp").0, "2.5");
}

#[test]
fn a_step_goes_to_the_next_allowed_value_in_its_direction() {
    let (plain, capped) =
        (rsx! { <input type="number" /> }, rsx! { <input type="number" max=5 /> });
    assert_eq!(after(plain.clone(), "1.6", "ArrowUp").0, "2");
    assert_eq!(after(plain, "1.4", "ArrowDown").0, "1");
    assert_eq!(after(capped.clone(), "9", "ArrowUp"), ("9".into(), false));
    assert_eq!(after(capped, "9", "ArrowDown"), ("5".into(), true));
    for key in ["ArrowUp", "ArrowDown"] {
        assert_eq!(after(rsx! { <input type="number" min=5 /> }, "", key).0, "5");
    }
}

#[test]
fn long_numbers_and_zero_stay_exact() {
    let long = rsx! { <input type="number" maxlength=2 /> };
    assert_eq!(after(long, "1700000000123", "ArrowUp"), ("1700000000124".into(), true));
    let tenths = rsx! { <input type="number" min="-0.3" step="0.1" value="-0.1" /> };
    assert_eq!(after(tenths, "", "ArrowUp"), ("0".into(), true));
}

#[test]
fn change_is_sent_once_and_only_for_another_value() {
    let log = Log::default();
    let mut app = mount(|| {
        rsx! {
            <div on:change={move |event| log.add(&event.value)}>
                <input type="number" /> <input value="a" /> <input id="s" type="range" value=50 />
            </div>
        }
    });
    app.type_text("\t1");
    ["ArrowUp", "Tab", "End", "b", "Backspace"].iter().for_each(|key| app.press(key));
    app.click("#s");
    assert_eq!(log.take(), "2");
}
