//! Dates, colours, suggestions, patterns and boxes of options.

use strata::{event::Button, prelude::*, testing::Harness};

use super::{Log, mount};

fn press_all(app: &mut Harness, keys: &str) {
    keys.split(' ').for_each(|key| app.press(key));
}

#[test]
fn a_date_has_a_value_only_while_it_is_whole_and_real() {
    let day = signal(String::new());
    let mut app = mount(|| rsx! { <input type="date" bind:value={day} /> });
    press_all(&mut app, "Tab 2 2 9 2 0 2");
    assert_eq!(day.get(), "", "the year 202 had no leap day");
    app.press("4");
    assert_eq!(day.get(), "2024-02-29");
    press_all(&mut app, "ArrowLeft ArrowDown");
    assert_eq!(day.get(), "2024-02-28");
    app.press("Backspace");
    assert_eq!(day.get(), "");
}

#[test]
fn a_time_is_typed_on_a_clock_of_twelve() {
    let time = signal("00:15".to_owned());
    let mut app = mount(|| rsx! { <input type="time" bind:value={time} /> });
    press_all(&mut app, "Tab Tab Tab p");
    assert_eq!(time.get(), "12:15");
    press_all(&mut app, "ArrowLeft ArrowLeft 7");
    assert_eq!(time.get(), "19:15");
}

#[test]
fn the_icon_opens_a_calendar_that_keeps_to_the_limits() {
    let day = signal("2024-03-15".to_owned());
    let mut app =
        mount(|| rsx! { <input id="day" type="date" max="2024-03-23" bind:value={day} /> });
    let field = app.bounds("#day").unwrap();
    app.move_mouse(field.right() - 8.0, field.center().y);
    app.mouse_down(Button::Primary);
    app.mouse_up(Button::Primary);
    press_all(&mut app, "ArrowDown ArrowDown ArrowRight Enter");
    assert_eq!(day.get(), "2024-03-23");
}

#[test]
fn a_colour_is_chosen_from_swatches() {
    let color = signal("#000000".to_owned());
    let mut app =
        mount(|| rsx! { <input id="ink" type="color" class="block" bind:value={color} /> });
    app.click("#ink");
    press_all(&mut app, "ArrowUp Enter");
    assert_eq!(color.get(), "#404040");
    assert_eq!(app.screenshot().pixel(25, 13), [64, 64, 64, 255]);
}

#[test]
fn a_list_suggests_what_contains_the_text() {
    let city = signal(String::new());
    let mut app = mount(|| {
        rsx! {
            <input id="city" list="cities" bind:value={city} />
            <datalist id="cities"><option value="Oslo" /><option>Lima</option><option>Limerick</option></datalist>
        }
    });
    app.click("#city");
    app.type_text("lim");
    press_all(&mut app, "ArrowDown ArrowDown Enter");
    assert_eq!(city.get(), "Limerick");
}

#[test]
fn a_pattern_must_match_the_whole_value_and_every_chosen_option_is_sent() {
    let log = Log::default();
    let mut app = mount(|| {
        rsx! {
            <form on:submit={move |data| log.add(format!("{:?}", data.entries))}>
                <input id="code" pattern="[0-9]{2}|x" />
                <select name="n" multiple><option selected>a</option><option id="b">b</option><option selected>c</option></select>
            </form>
        }
    });
    app.click("#code");
    app.type_text("123");
    app.press("Enter");
    assert_eq!(log.take(), "");
    press_all(&mut app, "Backspace Enter");
    assert_eq!(log.take(), r#"[("n", "a"), ("n", "c")]"#);
    app.click("#b");
    app.click("#code");
    app.press("Enter");
    assert_eq!(log.take(), r#"[("n", "b")]"#);
}

#[test]
fn a_command_opens_a_dialog_and_a_press_outside_closes_it() {
    let mut app = mount(|| {
        rsx! {
            <button id="open" command="show-modal" commandfor="note">Open</button>
            <dialog id="note" closedby="any" class="m-auto size-20" />
        }
    });
    app.click("#open");
    app.click("#note");
    assert!(app.attribute("#note", "open").is_some());
    app.move_mouse(390.0, 290.0);
    app.mouse_down(Button::Primary);
    assert!(app.attribute("#note", "open").is_none());
}

#[test]
fn the_cross_empties_a_search_field() {
    let query = signal("racks".to_owned());
    let mut app = mount(|| rsx! { <input id="query" type="search" bind:value={query} /> });
    let field = app.bounds("#query").unwrap();
    app.move_mouse(field.right() - 8.0, field.center().y);
    app.mouse_down(Button::Primary);
    assert_eq!(query.get(), "");
}
