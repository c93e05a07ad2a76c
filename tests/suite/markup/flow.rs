use std::{cell::RefCell, rc::Rc};

use strata::prelude::*;

use super::{mount, text_of};

/// Counts mounts and clean-ups.
#[derive(Clone, Copy)]
struct Life(Stored<(u32, u32)>);

#[component]
fn Counted(life: Life, children: View) -> View {
    life.0.update(|counts| counts.0 += 1);
    on_cleanup(move || life.0.update(|counts| counts.1 += 1));
    children
}

#[derive(Clone, PartialEq)]
enum Link {
    Up,
    Down(String),
    Slow { millis: u32 },
}

#[derive(Clone, PartialEq)]
struct Row {
    id: u32,
    name: String,
}

fn rows(ids: impl IntoIterator<Item = u32>) -> Vec<Row> {
    ids.into_iter().map(|id| Row { id, name: format!("r{id}") }).collect()
}

#[test]
fn a_branch_stays_mounted_while_it_stays_chosen() {
    let (level, life) = (signal(1), Life(stored((0, 0))));
    let mut app = mount(move || {
        rsx! {
            [{if level.get() > 5 { <Counted life={life}>high</Counted> } else if level.get() > 0 { "low" }}]
        }
    });
    for (value, text, counts) in
        [(1, "[low]", (0, 0)), (6, "[high]", (1, 0)), (7, "[high]", (1, 0)), (0, "[]", (1, 1))]
    {
        level.set(value);
        assert_eq!((app.text("#root").as_str(), life.0.get()), (text, counts));
    }
}

#[test]
fn an_arm_has_live_bindings_and_can_have_a_guard() {
    let (link, life) = (signal(Link::Up), Life(stored((0, 0))));
    let mut app = mount(move || {
        rsx! {
            {match link.get() {
                Link::Up => "up",
                Link::Down(why) => <Counted life={life}>{why} {why.get().len()}</Counted>,
                Link::Slow { millis } if millis > 100 => { <b>very</b> slow }
                Link::Slow { millis } => millis.get() + 1,
            }}
        }
    });
    assert_eq!(app.text("#root"), "up");
    for why in ["cut", "no power"] {
        link.set(Link::Down(why.into()));
        assert_eq!(app.text("#root"), format!("{why} {}", why.len()));
    }
    assert_eq!(life.0.get(), (1, 0));
    link.set(Link::Slow { millis: 200 });
    assert_eq!(app.text("#root"), "very slow");
    link.set(Link::Slow { millis: 20 });
    assert_eq!(app.text("#root"), "21");
}

#[test]
fn if_let_ends_its_content_before_that_sees_the_change() {
    let name = signal(Some(String::from("a")));
    let mut app = mount(move || {
        rsx! {
            {if let Some(text) = &name.get() && !text.is_empty() {
                <p>{text}{name.get().unwrap()}</p>
            } else {
                <p>none</p>
            }}
        }
    });
    assert_eq!(app.text("#root"), "aa");
    name.set(None);
    assert_eq!(app.text("#root"), "none");
}

#[test]
fn bodies_can_be_rust() {
    let (value, view) = (signal(Some(2)), rsx! { <b>view</b> });
    let mut app = mount(move || {
        rsx! {
            {match value.get() { Some(n) => n * 10, None => "nothing".to_string() }}
            {match value.get() { Some(n) => format!("{n}"), None => view }}
            {if value.get().is_none() { view }}
            {for n in 0..4 { if n % 2 == 0 { <i>{n}</i> } }}
            {for n in 1..3 { let square = n * n; rsx! { {square} } }}
        }
    });
    assert_eq!(app.text("#root"), "2020214");
    value.set(None);
    assert_eq!(app.text("#root"), "nothingviewview0214");
    value.set(Some(3));
    assert_eq!(app.text("#root"), "3030214");
}

#[test]
fn a_rust_body_can_take_its_bindings_as_live() {
    fn page(id: Live<u32>, life: Life) -> View {
        rsx! { <Counted life={life}>{id}</Counted> }
    }
    let (route, life) = (signal(Some(1)), Life(stored((0, 0))));
    let mut app = mount(move || {
        rsx! {
            {if let Some(id) = route.get() { page(id, life) }}
            {if let Some(id) = route.get() { rsx! { <Counted life={life}>{id}</Counted> } }}
        }
    });
    route.set(Some(2));
    assert_eq!((app.text("#root").as_str(), life.0.get()), ("22", (2, 0)));
}

#[test]
fn a_list_without_keys_rebuilds() {
    let (count, life) = (signal(2), Life(stored((0, 0))));
    let mut app =
        mount(move || rsx! { {for n in 0..count.get() { <Counted life={life}>{n}</Counted> }}. });
    count.set(3);
    assert_eq!((app.text("#root").as_str(), life.0.get()), ("012.", (5, 2)));
}

#[test]
fn keyed_rows_follow_random_edits_without_remounting() {
    let (list, life) = (signal(Vec::<Row>::new()), Life(stored((0, 0))));
    let mut app = mount(move || {
        rsx! {
            ({for row in list.get(), key = row.id {
                {if row.get().name.len() % 2 == 0 { <b>+</b> }}
                <Counted life={life}><i>{row.get().name}</i>,</Counted>
                {for _ in 0..row.get().name.len() % 3 { <u>-</u> }}
            }})
        }
    });
    let (mut random, mut created) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..150 {
        let mut next = rows((0..10).filter(|_| random.u8(..4) > 0));
        match random.u8(..3) {
            0 => random.shuffle(&mut next),
            1 => next.iter_mut().for_each(|row| row.name += &"x".repeat(random.usize(..3))),
            _ => {}
        }
        created +=
            next.iter().filter(|row| list.get().iter().all(|old| old.id != row.id)).count() as u32;
        let shown = next.iter().map(|Row { name, .. }| {
            format!("{}{name},{}", "+".repeat(1 - name.len() % 2), "-".repeat(name.len() % 3))
        });
        let expected = format!("({})", shown.collect::<String>());
        list.set(next.clone());
        assert_eq!(app.text("#root"), expected);
        assert_eq!(life.0.get(), (created, created - next.len() as u32));
    }
}

#[test]
fn swapping_or_removing_rows_runs_no_binding_of_any_row() {
    let list = signal(rows(0..200));
    let mut app =
        mount(move || rsx! { {for row in list.get(), key = row.id { <p>{row.get().name}</p> }} });
    app.settle();
    list.update(|list| list.swap(1, 198));
    assert_eq!(app.frame().bindings_run, 1);
    list.update(|list| drop(list.remove(4)));
    assert_eq!(app.frame().bindings_run, 1);
    list.update(|list| list[7].name.push('!'));
    assert_eq!(app.frame().bindings_run, 2);
}

#[test]
fn duplicate_keys_lose_no_row_and_are_reported_once() {
    let (list, reports) = (signal(rows([1, 2, 1])), Rc::new(RefCell::new(Vec::new())));
    let log = reports.clone();
    let mut app = mount(move || {
        strata::report::on_report(move |report| log.borrow_mut().push(report.to_string()));
        rsx! { {for row in list.get(), key = row.id { {row.get().name} }} }
    });
    assert_eq!(app.text("#root"), "r1r2r1");
    list.set(rows([1, 1, 1, 2]));
    assert_eq!(app.text("#root"), "r1r1r1r2");
    assert_eq!(reports.borrow().len(), 1);
    assert!(
        reports.borrow()[0].contains("duplicate key") && reports.borrow()[0].contains("flow.rs")
    );
}

#[test]
fn keys_and_patterns_take_many_forms() {
    let list = signal(rows(1..3));
    let view = rsx! {
        {for (index, row) in list.get().into_iter().enumerate(), key = &row.name { {index}{row.get().id} }}
        {for Row { id, name } in list.get(), key = (id, name.as_str()) { {name} }}
        {for n in 0..2, key = *n { {n} }}
        {for word in ["a", "b"], key = word { <br> }}
    };
    assert_eq!(text_of(view), "0112r1r201");
}

#[test]
fn markup_nests_512_deep() {
    #[component]
    fn Nest(depth: u32) -> View {
        rsx! { <span>{if depth > 1 { <Nest depth={depth - 1} /> } else { "end" }}</span> }
    }
    assert_eq!(text_of(rsx! { <Nest depth=500 /> }), "end");
}
