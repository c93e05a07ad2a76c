mod reader;

use accesskit::{
    Action, ActionData, ActionRequest, Live as Politeness, Role, SortDirection, TextPosition,
    TextSelection, Toggled, TreeId,
};
use reader::Reader;
use strata::{prelude::*, testing::Harness};

use super::mount;

fn form() -> View {
    rsx! {
        <h2 id="heading">Alert <i>rules</i></h2>
        <label for="name">Rule name</label>
        <input id="name" value="cpu" required aria-describedby="hint" />
        <p id="hint" hidden>Must be unique</p>
        <input id="secret" type="password" value="añb" placeholder="Token" />
        <label><input id="mute" type="checkbox" checked /> Mute</label>
        <input id="level" type="range" min="10" max="20" step="2" value="14" aria-label="Level" />
        <select id="unit" title="Unit"><option>ms</option><option id="seconds">s</option></select>
        <progress id="progress" value="0.25" />
        <details><summary id="more">More</summary><p id="extra">Extra</p></details>
        <input id="go" type="submit" />
        <button id="off" disabled>Off</button>
        <div id="sorted" role="columnheader" aria-sort="descending" aria-colindex="3">Load</div>
        <div id="alarm" role="alert" />
        <p id="decoration" aria-hidden="true">***</p>
    }
}

#[test]
fn elements_have_their_roles_names_states_and_values() {
    let (mut app, ()) = mount(|| ((), form()));
    let reader = Reader::attach(&mut app);
    for (id, role, name) in [
        ("heading", Role::Heading, Some("Alert rules")),
        ("name", Role::TextInput, Some("Rule name")),
        ("secret", Role::PasswordInput, Some("Token")),
        ("mute", Role::CheckBox, Some("Mute")),
        ("level", Role::Slider, Some("Level")),
        ("unit", Role::ComboBox, Some("Unit")),
        ("seconds", Role::MenuListOption, Some("s")),
        ("progress", Role::ProgressIndicator, None),
        ("more", Role::DisclosureTriangle, Some("More")),
        ("go", Role::Button, Some("Submit")),
        ("sorted", Role::ColumnHeader, Some("Load")),
    ] {
        assert_eq!((reader.node(id).role(), reader.node(id).label()), (role, name), "#{id}");
    }
    assert_eq!(reader.node("heading").level(), Some(1));
    assert_eq!(reader.node("name").description(), Some("Must be unique"));
    assert!(reader.node("name").is_required());
    assert_eq!([reader.text("name"), reader.text("secret")], ["cpu", "•••"]);
    assert!(!reader.outline().contains("añb"));
    assert_eq!(reader.node("mute").toggled(), Some(Toggled::True));
    let level = reader.node("level");
    assert_eq!(
        [level.min_numeric_value(), level.numeric_value(), level.max_numeric_value()],
        [10.0, 14.0, 20.0].map(Some)
    );
    assert_eq!(reader.node("unit").value(), Some("ms"));
    assert_eq!(reader.node("progress").numeric_value(), Some(0.25));
    assert!(reader.node("off").is_disabled() && !reader.node("off").supports_action(Action::Click));
    assert_eq!(reader.node("sorted").sort_direction(), Some(SortDirection::Descending));
    assert_eq!(reader.node("sorted").column_index(), Some(2));
    assert_eq!(reader.node("alarm").live(), Some(Politeness::Assertive));
    assert_eq!(["hint", "extra", "decoration"].map(|id| reader.find(id)), [None; 3]);
}

#[test]
fn a_reader_works_the_controls_and_the_app_hears_of_it() {
    let (mut app, changes) = mount(|| {
        let changes = signal(Vec::new());
        let note = move |event: InputEvent| changes.update(|all| all.push(event.value.clone()));
        (changes, rsx! { <div on:change={note}>{form()}</div> })
    });
    let mut reader = Reader::attach(&mut app);
    reader.ask(&mut app, reader.id("mute"), Action::Click, None);
    assert_eq!(reader.node("mute").toggled(), Some(Toggled::False));
    assert_eq!(reader.focus, reader.id("mute"));
    reader.ask(&mut app, reader.id("level"), Action::Increment, None);
    reader.ask(
        &mut app,
        reader.id("level"),
        Action::SetValue,
        Some(ActionData::NumericValue(99.0)),
    );
    reader.ask(
        &mut app,
        reader.id("name"),
        Action::SetValue,
        Some(ActionData::Value("disk".into())),
    );
    assert_eq!(reader.text("name"), "disk");
    reader.ask(&mut app, reader.id("unit"), Action::Expand, None);
    app.press("ArrowDown");
    reader.listen(&mut app);
    assert_eq!(reader.node("unit").active_descendant(), reader.find("seconds"));
    reader.ask(&mut app, reader.id("seconds"), Action::Click, None);
    assert_eq!(reader.node("unit").is_expanded(), Some(false));
    assert_eq!(reader.node("unit").value(), Some("s"));
    assert_eq!(reader.node("seconds").is_selected(), Some(true));
    reader.ask(&mut app, reader.id("more"), Action::Expand, None);
    assert!(reader.find("extra").is_some() && reader.node("more").is_expanded() == Some(true));
    assert_eq!(changes.peek(), ["on", "16", "20", "disk", "s"]);
}

#[test]
fn a_reader_follows_and_moves_the_caret_by_whole_characters() {
    let (mut app, ()) = mount(|| ((), rsx! { <textarea id="notes" /> }));
    let mut reader = Reader::attach(&mut app);
    let notes = reader.id("notes");
    reader.ask(&mut app, notes, Action::Focus, None);
    app.type_text("one\ne\u{301}t\u{e9} two");
    app.press("ArrowLeft");
    reader.listen(&mut app);
    let line = reader[notes].children()[1];
    assert_eq!(reader[line].character_lengths(), [3, 1, 2, 1, 1, 1, 1]);
    assert_eq!(reader[line].word_starts(), [0, 4]);
    let at = |character_index| TextPosition { node: line, character_index };
    assert_eq!(reader[notes].text_selection().unwrap().focus, at(6));
    let selection = ActionData::SetTextSelection(TextSelection { anchor: at(3), focus: at(1) });
    reader.ask(&mut app, notes, Action::SetTextSelection, Some(selection));
    reader.ask(&mut app, notes, Action::ReplaceSelectedText, Some(ActionData::Value("!".into())));
    assert_eq!(app.value("#notes"), "one\ne\u{301}! two");

    let long = "word ".repeat(200);
    reader.ask(&mut app, notes, Action::SetValue, Some(ActionData::Value(long.as_str().into())));
    assert_eq!((reader.text("notes"), reader[notes].children().len()), (long, 4));
}

#[test]
fn an_update_holds_only_what_changed() {
    let (mut app, value) = mount(|| {
        let value = signal(1);
        let view = rsx! {
            <p class="h-6">{value}</p>
            <ul id="list" class="h-40 overflow-auto">
                {for n in 0..300 { <li id={n} class="hover:bg-sky-100"><b>Row</b> {n}</li> }}
            </ul>
        };
        (value, view)
    });
    app.frame();
    assert!(app.app().accessibility_update().is_none());
    let mut reader = Reader::attach(&mut app);
    assert_eq!(reader.listen(&mut app), 0);
    value.set(2);
    assert_eq!(reader.listen(&mut app), 1);
    app.hover("#2");
    assert_eq!(reader.listen(&mut app), 0);
    app.wheel(0.0, 100.0);
    assert_eq!(reader.listen(&mut app), 2);
    reader.ask(&mut app, reader.id("list"), Action::ScrollDown, None);
    assert_eq!(reader.node("list").scroll_y(), Some(260.0));
    reader.ask(&mut app, reader.id("250"), Action::ScrollIntoView, None);
    assert_eq!(reader.bounds(reader.id("250")).map(|row| row.bottom()), Some(184.0));
    app.app().accessibility_detach();
    value.set(3);
    assert_eq!(reader.listen(&mut app), 0);
}

#[test]
fn the_focus_never_names_a_node_that_is_gone_and_a_modal_dialog_hides_the_rest() {
    let (mut app, (shown, dialog, clicks)) = mount(|| {
        let (shown, dialog, clicks) = (signal(true), node_ref(), signal(0));
        let view = rsx! {
            {if shown.get() { <button id="brief">Brief</button> }}
            <button id="page" on:click={move |_| clicks.update(|n| *n += 1)}>Page</button>
            <div id="veil" aria-hidden="true"><button id="veiled">Veiled</button></div>
            <dialog id="dialog" ref={dialog}><button id="ok">OK</button></dialog>
        };
        ((shown, dialog, clicks), view)
    });
    let mut reader = Reader::attach(&mut app);
    let (root, brief, page) = (reader.focus, reader.id("brief"), reader.id("page"));
    reader.ask(&mut app, brief, Action::Focus, None);
    shown.set(false);
    reader.listen(&mut app);
    assert_eq!(reader.focus, root);
    app.click("#veiled");
    reader.listen(&mut app);
    assert_eq!(reader.focus, root);

    dialog.show_modal();
    reader.listen(&mut app);
    assert!(reader.node("dialog").is_modal() && reader.find("page").is_none());
    assert_eq!(reader.focus, reader.id("ok"));
    for target_node in [brief, page] {
        let request = ActionRequest {
            action: Action::Click,
            target_tree: TreeId::ROOT,
            target_node,
            data: None,
        };
        app.app().accessibility_action(request);
    }
    assert_eq!(clicks.peek(), 0);
    app.press("Escape");
    reader.listen(&mut app);
    assert!(reader.find("page").is_some() && reader.find("ok").is_none());
}

#[test]
fn a_reader_pages_through_a_virtual_list_and_knows_its_size() {
    let (mut app, count) = mount(|| {
        let count = signal(5_000_000);
        let row = move |index: Live<usize>| {
            rsx! { <p id={index} role="listitem" aria-posinset={index.get() + 1} aria-setsize={count}>{index}</p> }
        };
        (
            count,
            rsx! { <VirtualList id="list" role="list" count={count} row_height=30.0 row={row} /> },
        )
    });
    let mut reader = Reader::attach(&mut app);
    reader.ask(&mut app, reader.id("list"), Action::ScrollDown, None);
    assert_eq!(reader.node("15").position_in_set(), Some(15));
    assert_eq!(reader.bounds(reader.id("15")).map(|row| row.y), Some(150.0));
    assert_eq!(reader.node("list").size_of_set(), Some(5_000_000));
    count.set(0);
    reader.listen(&mut app);
    assert_eq!((reader.node("list").size_of_set(), reader.find("15")), (None, None));
}

/// Each switch changes names, structure or geometry in a way of its own.
fn switchboard(switches: [Signal<bool>; 14], order: Signal<Vec<u8>>) -> View {
    let on = move |index: usize| switches[index].get();
    rsx! {
        <p id="title" hidden={on(0)}>{if on(1) { "Long title of it all" } else { "Title" }}</p>
        {if on(2) { <label for="field">Field <b class:hidden={on(3)}>one</b></label> }}
        <input id="field" value={on(1)} disabled={on(4)} aria-controls="box" />
        <section aria-labelledby="title" class:scale-50={on(5)} class:pl-8={on(6)}>
            <div id="box" class="h-24" class:overflow-auto={on(7)} aria-hidden={on(8)}>
                <h3 class="sticky top-0">Sticky</h3>
                <ol class="list-decimal">
                    {for item in order.get(), key = *item { <li><a href="#title">Item <i>{item}</i></a></li> }}
                </ol>
                <button class="absolute top-2 right-2">{on(9).then_some("Close")}</button>
            </div>
            <span>Text {on(9)} <span class="contents"><span class="inline-block">box</span></span><p>Block</p></span>
        </section>
        <label>{on(3)}<input type="checkbox" checked={on(10)} /></label>
        <select><option>First</option>{if on(10) { <option selected>Second {on(1)}</option> }}</select>
        <details open={on(11)}><summary>Summary</summary>Bare <p inert={on(12)}>Inside</p></details>
        <dialog modal open={on(13) && on(12)}><button>Fine</button></dialog>
        <div class="fixed bottom-0" id={if on(4) { "title" } else { "bar" }}>Bar</div>
    }
}

#[test]
fn after_random_edits_the_tree_equals_a_fresh_one_and_bounds_are_those_on_screen() {
    let mut random = fastrand::Rng::with_seed(25);
    let (switches, order) = (std::array::from_fn(|_| signal(false)), signal(vec![1, 2, 3]));
    let builder = Harness::builder().size(300, 200).scale(2.0);
    let mut app = builder.mount(|| switchboard(switches, order)).unwrap();
    let mut reader = Reader::attach(&mut app);
    for round in 0..60 {
        for _ in 0..3 {
            for _ in 0..random.u8(1..3) {
                match random.u8(..8) {
                    0 => order.set(random.choose_multiple(0..9, 6)),
                    1 => app.scroll_to(
                        ["#box", "html"][random.usize(..2)],
                        0.0,
                        random.u8(..90).into(),
                    ),
                    2 => app.press("Tab"),
                    _ => switches[random.usize(..14)].update(|on| *on = !*on),
                }
            }
            reader.listen(&mut app);
        }
        let fresh = Reader::attach(&mut app);
        let (outline, fresh_outline) = (reader.outline(), fresh.outline());
        assert_eq!(
            outline.lines().zip(fresh_outline.lines()).find(|(a, b)| a != b),
            None,
            "round {round}"
        );
        for (old, new) in reader.in_order().into_iter().zip(fresh.in_order()) {
            let edges = |rect: Rect| [rect.x, rect.y, rect.right(), rect.bottom()];
            let [a, b] =
                [reader.bounds(old), fresh.bounds(new)].map(|rect| edges(rect.unwrap_or_default()));
            assert!(
                (0..4).all(|at| (a[at] - b[at]).abs() < 0.2),
                "round {round}: {a:?} for {b:?}, {:?}",
                fresh[new]
            );
        }
        if let Some(field) = fresh.find("field") {
            let [told, real] = [fresh.bounds(field), app.bounds("#field")].map(Option::unwrap);
            assert!(
                (told.y - 2.0 * real.y).abs() < 0.2
                    && (told.right() - 2.0 * real.right()).abs() < 0.2
            );
        }
        reader = fresh;
    }
}
