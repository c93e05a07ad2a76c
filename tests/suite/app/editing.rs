//! Text fields, and selecting the page's text.

use std::time::Duration;

use strata::{
    embed::Input,
    event::{Button, Keystroke, Modifiers},
    prelude::*,
    testing::Harness,
};

use super::{Log, mount};

fn press(app: &mut Harness, keys: &str) {
    keys.split(' ').for_each(|key| app.press(key));
}

#[test]
fn keys_select_by_word_and_cut_paste_undo_and_redo() {
    let mut app = mount(|| rsx! { <input id="f" autofocus /> });
    app.type_text("one two three");
    press(&mut app, "Mod+Shift+ArrowLeft Mod+x Home Mod+v");
    assert_eq!(app.value("#f"), "threeone two ");
    press(&mut app, "Mod+z Mod+z");
    assert_eq!(app.value("#f"), "one two three");
    press(&mut app, "Mod+Shift+z Mod+Backspace");
    assert_eq!(app.value("#f"), "one ");
}

#[test]
fn the_mouse_places_the_caret_and_selects() {
    // The monospace font's characters are 0.6 em wide: 12 px here.
    let mut app =
        mount(|| rsx! { <input id="f" class="font-mono text-[20px]" value="alpha beta" /> });
    app.move_mouse(25.0, 15.0);
    app.mouse_down(Button::Primary);
    app.move_mouse(59.0, 15.0);
    app.mouse_up(Button::Primary);
    app.type_text("l");
    assert_eq!(app.value("#f"), "all beta");
    app.move_mouse(70.0, 15.0);
    for _ in 0..2 {
        app.mouse_down(Button::Primary);
        app.mouse_up(Button::Primary);
    }
    app.type_text("in");
    assert_eq!(app.value("#f"), "all in");
}

#[test]
fn the_caret_runs_leftwards_through_right_to_left_text() {
    let mut app = mount(|| rsx! { <input id="f" dir="rtl" value="שלום" autofocus /> });
    let start = app.app().caret_bounds().unwrap();
    press(&mut app, "ArrowLeft Backspace ArrowLeft");
    assert_eq!(app.value("#f"), "לום");
    assert!(app.app().caret_bounds().unwrap().x < start.x);
}

#[test]
fn limits_and_passwords_are_kept() {
    let mut app = mount(
        || rsx! { <input id="short" maxlength=3 /> <input id="fixed" readonly value="x" /> <input id="secret" type="password" /> },
    );
    app.type_text("\tabcde\tyz\thunter2");
    press(&mut app, "Mod+a Mod+c");
    assert_eq!(["#short", "#fixed", "#secret"].map(|id| app.value(id)), ["abc", "x", "hunter2"]);
    let shown = app.screenshot();
    app.type_text("WWWWWWW");
    press(&mut app, "Mod+a");
    assert_eq!(app.screenshot(), shown, "every character is the same bullet");
    press(&mut app, "Shift+Tab Shift+Tab Mod+v");
    assert_eq!(app.value("#short"), "abc", "the password was not copied");
}

#[test]
fn backspace_in_a_composition_leaves_committed_text() {
    let mut app = mount(|| rsx! { <input id="f" autofocus /> });
    app.type_text("ab");
    app.app().input(Input::Composition("に".into(), None));
    assert_eq!(app.value("#f"), "abに");
    app.press("Backspace");
    app.app().input(Input::Composition(String::new(), None));
    app.app().input(Input::Composition("にほ".into(), None));
    app.app().input(Input::Text("日本".into()));
    assert_eq!(app.value("#f"), "ab日本");
}

#[test]
fn a_textarea_moves_by_lines_and_keeps_its_column() {
    let mut app = mount(
        || rsx! { <textarea id="f" class="font-mono" autofocus>"first\r\nx\nthird"</textarea> },
    );
    press(&mut app, "End ArrowLeft ArrowDown ArrowDown");
    app.type_text("-\n");
    press(&mut app, "ArrowUp Backspace");
    assert_eq!(app.value("#f"), "first\nxthir-\nd");
}

#[test]
fn a_keystroke_in_a_long_textarea_lays_out_one_line() {
    let text = signal("a line of the log\n".repeat(2000));
    let mut app = mount(|| rsx! { <textarea class="h-60 w-80" autofocus bind:value={text} /> });
    app.type_text("x");
    app.frame();
    app.type_text("y");
    let stats = app.frame();
    assert!(stats.nodes_laid_out <= 2 && stats.nodes_styled == 0, "{stats:?}");
    assert!(text.get().starts_with("xya line"));
}

#[test]
fn a_blinking_caret_damages_only_itself() {
    let mut app = Harness::builder()
        .caret(true)
        .mount(|| rsx! { <input class="m-2 p-2" value="text" autofocus /> })
        .unwrap();
    let lit = app.screenshot();
    app.advance(Duration::from_millis(500));
    let stats = app.frame();
    assert!((1..100).contains(&stats.pixels_damaged), "{stats:?}");
    assert_ne!(app.screenshot(), lit);
    app.advance(Duration::from_millis(500));
    assert_eq!(app.screenshot(), lit);
}

#[test]
fn a_half_typed_number_is_not_overwritten() {
    let (number, log) = (signal(5.0_f32), Log::default());
    let mut app = mount(
        || rsx! { <input id="f" type="number" step="0.1" bind:value={number} on:change={move |event| log.add(&event.value)} /> },
    );
    app.type_text("\t-");
    assert_eq!((app.value("#f"), number.get()), ("-".into(), 5.0));
    app.type_text("x1.");
    assert_eq!((app.value("#f"), number.get()), ("-1.".into(), -1.0));
    press(&mut app, "2 Enter ArrowUp");
    number.set(7.5);
    assert_eq!((app.value("#f"), log.take()), ("7.5".into(), "-1.2, -1.1".into()));
}

#[test]
fn page_text_is_selected_and_copied_without_what_is_unselectable() {
    let mut app = mount(|| {
        rsx! {
            <p class="font-mono text-[20px]">"one  " <b>two</b> <i class="select-none">hidden</i></p>
            <p class="font-mono text-[20px]">three</p>
            <textarea id="out" />
        }
    });
    let plain = app.screenshot();
    app.move_mouse(13.0, 15.0);
    app.mouse_down(Button::Primary);
    app.move_mouse(37.0, 45.0);
    app.mouse_up(Button::Primary);
    assert_ne!(app.screenshot().pixel(42, 15), plain.pixel(42, 15));
    app.press("Mod+c");
    app.click("#out");
    app.press("Mod+v");
    assert_eq!(app.value("#out"), "ne two\nthr");
}

#[test]
fn a_number_field_shows_its_arrows_under_the_pointer_and_steps_by_them() {
    let mut app =
        mount(|| rsx! { <input id="n" type="number" class="block w-20" value="4" max="5" /> });
    let plain = app.screenshot();
    app.hover("#n");
    assert_ne!(app.screenshot(), plain);
    let values = [6.0, 6.0, 18.0].map(|y| {
        app.move_mouse(73.0, y);
        app.mouse_down(Button::Primary);
        app.mouse_up(Button::Primary);
        app.value("#n")
    });
    assert_eq!(values, ["5", "5", "4"]);
}

#[test]
fn shortcuts_work_under_a_cyrillic_layout() {
    let log = Log::default();
    let mut app = mount(|| {
        let log = log.clone();
        on_shortcut("Mod+S", move || log.add("saved"));
        rsx! { <input id="f" value="да" autofocus /> }
    });
    let meta = cfg!(target_os = "macos");
    let modifiers = Modifiers { ctrl: !meta, meta, ..Modifiers::default() };
    for (key, code) in [("ф", "KeyA"), ("с", "KeyC"), ("м", "KeyV"), ("м", "KeyV"), ("ы", "KeyS")]
    {
        let stroke = Keystroke { key: key.into(), code: code.into(), repeat: false, modifiers };
        app.app().input(Input::KeyDown(stroke, Some(key.into())));
    }
    assert_eq!([app.value("#f"), log.take()], ["дада", "saved"]);
}

#[test]
#[cfg(not(target_os = "macos"))]
fn alt_types_nothing_unless_it_is_part_of_alt_gr() {
    let mut app = mount(|| rsx! { <input id="f" autofocus /> });
    press(&mut app, "Alt+f Ctrl+Alt+@");
    assert_eq!(app.value("#f"), "@");
}

#[test]
fn escape_empties_a_search_field_before_it_closes_a_dialog() {
    let mut app = mount(|| rsx! { <dialog open modal><input type="search" value="a" /></dialog> });
    app.press("Escape");
    assert_eq!((app.value("input"), app.attribute("dialog", "open").is_some()), ("".into(), true));
    app.press("Escape");
    assert_eq!(app.attribute("dialog", "open"), None);
}

#[test]
fn focusing_a_field_ends_the_selection_of_the_page() {
    let after = |keys| {
        let page = || rsx! { <p>Text</p> <input /> };
        let mut app = Harness::builder().size(200, 80).caret(true).mount(page).unwrap();
        press(&mut app, keys);
        app.screenshot()
    };
    assert_eq!(after("Mod+a Tab"), after("Tab"));
}

#[test]
fn the_end_of_a_wrapped_line_belongs_to_that_line() {
    // One word of 12 px characters fits each line.
    let page = || {
        mount(
            || rsx! { <textarea class="h-40 w-25 font-mono text-[20px]" autofocus>alpha beta gamma</textarea> },
        )
    };
    for (keys, expected) in [
        ("End 1", "alpha 1beta gamma"),
        ("End End Home 1", "1alpha beta gamma"),
        ("End ArrowDown Home 1", "alpha 1beta gamma"),
    ] {
        let mut app = page();
        press(&mut app, keys);
        assert_eq!(app.value("textarea"), expected, "{keys}");
    }
    let mut app = page();
    let start = app.app().caret_bounds().unwrap();
    app.move_mouse(90.0, 15.0);
    app.mouse_down(Button::Primary);
    assert_eq!(app.app().caret_bounds(), Some(start.translate(Point::new(72.0, 0.0))));
}
