use strata::{
    event::Button,
    prelude::*,
    testing::{Harness, by_text},
};

use super::{drag, mount};

struct Host {
    name: String,
    load: f64,
}

struct Fixture {
    app: Harness,
    hosts: Store<u32, Host>,
    filter: Signal<RowFilter<Host>>,
    selected: Signal<Option<u32>>,
}

fn table(count: u32) -> Fixture {
    let (hosts, filter, selected) = (store(), signal(RowFilter::default()), signal(None));
    hosts.extend(
        (0..count).map(|n| (n, Host { name: format!("Node{n}"), load: f64::from(n * 7 % 10) })),
    );
    let columns = vec![
        TableColumn::text("Name", |host: &Host| host.name.clone()),
        TableColumn::number("Load", Unit::NONE, |host: &Host| host.load),
    ];
    let app = mount(300, 200, || {
        rsx! { <DataTable id="table" class="h-screen" rows={hosts} columns={columns} filter={filter} selected={selected} /> }
    });
    Fixture { app, hosts, filter, selected }
}

fn first_names<const N: usize>(app: &mut Harness) -> [String; N] {
    std::array::from_fn(|index| {
        app.text(format!("[aria-rowindex='{}'] [aria-colindex=1]", index + 2).as_str())
    })
}

#[test]
fn headings_sort_and_the_order_follows_the_data() {
    let Fixture { mut app, hosts, .. } = table(12);
    app.click(by_text("Load"));
    assert_eq!(first_names(&mut app), ["Node7", "Node4", "Node1", "Node11"]);
    hosts.update(&7, |host| host.load = f64::NAN);
    hosts.update(&3, |host| host.load = 50.0);
    hosts.remove(&1);
    assert_eq!(first_names(&mut app), ["Node3", "Node4", "Node11"]);
    app.click(by_text("Load"));
    assert_eq!(first_names(&mut app), ["Node0", "Node10"]);
    app.click(by_text("Name"));
    app.click(by_text("Name"));
    assert_eq!(first_names(&mut app), ["Node11", "Node10", "Node9"]);
    assert_eq!(app.text("[aria-sort=descending]"), "Name↓");
}

#[test]
fn a_filter_takes_words_and_tests() {
    let Fixture { mut app, hosts, filter, .. } = table(30);
    filter.set(RowFilter::text(" 2 NODE").and(|host: &Host| host.load >= 7.0));
    assert_eq!(first_names(&mut app), ["Node21", "Node24", "Node27"]);
    hosts.update(&2, |host| host.load = 9.0);
    assert_eq!(first_names(&mut app), ["Node2", "Node21"]);
    filter.set("nothing".into());
    assert_eq!(app.count("[aria-rowindex]"), 0);
}

#[test]
fn the_selection_stays_with_its_item_while_rows_move() {
    let Fixture { mut app, hosts, selected, .. } = table(5);
    app.click(by_text("Load"));
    app.click(by_text("Node2"));
    assert_eq!(app.attribute("[aria-selected=true]", "aria-rowindex").unwrap(), "4");
    hosts.update(&2, |host| host.load = 99.0);
    assert_eq!((app.text("[aria-selected=true]"), selected.get()), ("Node299".to_owned(), Some(2)));
    assert_eq!(app.attribute("[aria-selected=true]", "aria-rowindex").unwrap(), "2");
    app.press("ArrowDown");
    assert_eq!(selected.get(), Some(4));
    hosts.remove(&4);
    assert_eq!(app.count("[aria-selected=true]"), 0);
}

#[test]
fn a_large_table_builds_only_what_shows_under_a_header_that_stays() {
    let Fixture { mut app, hosts, selected, .. } = table(100_000);
    let header = app.screenshot();
    selected.set(Some(90_000));
    let row = app.bounds("[aria-selected=true]").unwrap();
    assert!(row.y >= 32.0 && row.bottom() <= 200.0 && app.count("[role=row]") < 30, "{row:?}");
    let scrolled = app.screenshot();
    assert!((0..31).all(|y| (0..300).all(|x| scrolled.pixel(x, y) == header.pixel(x, y))));

    hosts.update(&5, |host| host.load = 0.5);
    assert!(!app.frame().presented);
    hosts.update(&90_000, |host| host.load = 0.5);
    // Its two cells, and the order.
    assert_eq!(app.frame().bindings_run, 3);
}

#[test]
fn dragging_a_heading_s_edge_resizes_its_column() {
    let Fixture { mut app, .. } = table(3);
    drag(&mut app, Button::Primary, (157.0, 16.0), (107.0, 90.0));
    assert_eq!(app.bounds("[role=gridcell]").unwrap().width, 110.0);
    drag(&mut app, Button::Primary, (107.0, 16.0), (-500.0, 16.0));
    assert_eq!(app.bounds("[role=columnheader]").unwrap().width, 32.0);
    assert_eq!(app.count("[aria-sort]"), 0);
}
