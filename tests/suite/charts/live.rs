//! Stores and readings.

use std::{cell::Cell, rc::Rc, time::Duration};

use strata::{prelude::*, reactive::flush};

use super::mount;

/// Neither `Clone` nor `PartialEq`, so nothing can clone or compare it.
struct Load(u32);

#[test]
fn one_changed_item_reruns_one_binding_in_a_for() {
    let loads = store::<u32, Load>();
    loads.extend((0..200).map(|key| (key, Load(0))));
    let mut app = mount(100, 100, || {
        rsx! { {for row in loads.rows(), key = *row.key() { <p>{row.with_value(|load| load.0)}</p> }} }
    });
    loads.update(&1, |load| load.0 = 7);
    assert_eq!(app.frame().bindings_run, 1);
    loads.update(&0, |load| load.0 = 5);
    loads.remove(&0);
    loads.insert(0, Load(9));
    assert_eq!(app.text("html"), format!("7{}9", "0".repeat(198)));
}

#[test]
fn a_virtual_list_and_instances_follow_one_item_of_100_000() {
    let (loads, made) = (store::<u32, Load>(), Rc::new(Cell::new(0)));
    loads.extend((0..100_000).map(|key| (key, Load(0))));
    let (height, counter) = (signal(0.0), made.clone());
    let instances = loads.instances_with(
        move || height.get(),
        move |&height, &key, load| {
            counter.set(counter.get() + 1);
            Instance::at([key as f32, height, load.0 as f32])
        },
    );
    let mut app = mount(100, 100, || {
        let load = move |index| loads.row_at(index).map(|row| row.with_value(|load| load.0));
        rsx! { <VirtualList count={loads.len()} row_height=20.0 row={move |index| rsx! { <p>{load(index.get())}</p> }} /> }
    });
    made.set(0);
    loads.update(&0, |load| load.0 = 1);
    loads.update(&0, |load| load.0 = 2);
    loads.update(&77_777, |load| load.0 = 3);
    // The row's text, and the instances.
    assert_eq!((app.frame().bindings_run, made.get(), app.text("p")), (2, 2, "2".to_owned()));
    assert_eq!(instances.with(|all| all[77_777].position), Vec3::new(77_777.0, 0.0, 3.0));

    loads.remove(&0);
    height.set(4.0);
    app.frame();
    assert_eq!(
        instances.with(|all| (all.len(), all[77_776].position.to_array())),
        (99_999, [77_777.0, 4.0, 3.0])
    );
}

#[test]
fn a_reader_of_one_key_hears_it_come_change_and_go() {
    let (names, seen) = (store::<String, u8>(), signal(Vec::new()));
    effect(move || {
        let value = names.get("a");
        seen.update(|seen| seen.push(value));
    });
    let steps: [&dyn Fn(); 5] = [
        &|| (),
        &|| names.insert("a".into(), 1),
        &|| names.insert("b".into(), 9),
        &|| names.insert("a".into(), 2),
        &|| names.retain(|_, value| *value != 2),
    ];
    for step in steps {
        step();
        flush();
    }
    assert_eq!(seen.get(), [None, Some(1), Some(2), None]);
}

#[test]
fn a_reading_goes_stale_on_time_and_a_dead_source_is_disconnected() {
    let mut handle = None;
    let mut app = mount(300, 60, || {
        let heat = *handle.insert(reading::<f64>(Duration::from_secs(5)));
        rsx! { <p>{heat:.1}</p> <HealthBadge health={heat.health()} /> }
    });
    let heat = handle.unwrap();
    assert_eq!([app.text("p"), app.text("[role=status]")], ["–", "Waiting"]);
    let sender = heat.sender();
    for _ in 0..3 {
        sender.set(71.26);
        app.advance(Duration::from_secs(4));
        assert_eq!((app.text("p"), heat.get()), ("71.3".to_owned(), Some(71.26)));
    }
    app.advance(Duration::from_secs(1));
    assert_eq!(
        (app.text("p"), heat.get(), heat.last()),
        ("71.3 (stale)".to_owned(), None, Some(71.26))
    );
    app.frame();
    assert_eq!(app.app().next_frame(), None);

    sender.set(1.0);
    sender.disconnect("unplugged");
    assert_eq!(
        [app.text("p"), app.text("[role=status]")],
        ["1.0 (disconnected)", "Disconnected: unplugged"]
    );
    std::thread::spawn(move || sender.set(2.0)).join().unwrap();
    assert_eq!(app.text("[role=status]"), "Disconnected: the source has ended");
    assert_eq!(heat.last(), Some(2.0));
}
