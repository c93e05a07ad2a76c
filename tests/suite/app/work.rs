//! A frame costs what changed.

use std::{rc::Rc, time::Duration};

use strata::{prelude::*, testing::Harness};

use super::mount;
use crate::support::backends;

#[test]
fn one_changed_value_among_a_thousand_tiles_costs_one_tile() {
    for backend in backends() {
        let values: Vec<_> = (0..1000).map(|n| signal(n as f32)).collect();
        let changed = values[617];
        let mut app = Harness::builder().size(1920, 1200).backend(backend).mount(|| rsx! {
            <div class="grid h-270 grid-cols-40 grid-rows-25 gap-0.5">
                {for (index, value) in values.iter().copied().enumerate() {
                    <div id={format!("t{index}")} class="rounded border bg-slate-200 text-center">
                        <p class="text-[10px]">ch{index}</p>
                        <p class="text-xs">{value:.2}</p>
                    </div>
                }}
            </div>
            <Canvas3D class="h-20 w-40">
                <PerspectiveCamera position={[0.0, 0.0, 3.0]} />
                <Mesh><BoxGeometry /><StandardMaterial /></Mesh>
            </Canvas3D>
        }).unwrap();
        assert_eq!(app.frame().scenes_drawn, 1);
        let (before, tile) = (app.screenshot(), app.bounds("#t617").unwrap());

        changed.set(42.5);
        let stats = app.frame();
        assert_eq!(
            (stats.bindings_run, stats.nodes_styled, stats.runs_shaped, stats.scenes_drawn),
            (1, 0, 0, 0)
        );
        assert_eq!(stats.nodes_laid_out, 1, "only the paragraph, whose size holds");
        assert!(stats.commands_rebuilt <= 2 && stats.bytes_uploaded < 4096, "{stats:?}");
        assert!((1..=tile.area() as usize).contains(&stats.pixels_damaged), "{stats:?}");

        let after = app.screenshot();
        let differing =
            (0..).zip(before.pixels().iter().zip(after.pixels())).filter(|(_, (a, b))| a != b);
        let places: Vec<_> =
            differing.map(|(at, _)| Point::new((at % 1920) as f32, (at / 1920) as f32)).collect();
        assert!(!places.is_empty() && places.iter().all(|&place| tile.contains(place)));
    }
}

#[test]
fn faded_text_and_fills_need_no_layer() {
    let mut app = Harness::builder()
        .size(100, 100)
        .mount(|| {
            rsx! {
                <div class="size-5 bg-black opacity-20" />
                <p class="w-16 opacity-50">Two short lines</p>
                <p>A <span class="opacity-50">word</span></p>
            }
        })
        .unwrap();
    assert_eq!(app.frame().layers, 0);
    assert_eq!(app.screenshot().pixel(2, 2), [204, 204, 204, 255]);
}

#[test]
fn an_idle_app_draws_no_frame_and_asks_for_none() {
    for backend in backends() {
        let same = signal(1);
        let view = || rsx! { <button id="b" class="transition hover:bg-red-500">{same}</button> };
        let mut app = Harness::builder().backend(backend).mount(view).unwrap();
        app.hover("#b");
        app.settle();
        app.advance(Duration::from_secs(3600));
        assert!(app.is_idle());
        let stats = app.frame();
        assert!(!stats.presented);
        assert_eq!(
            [
                stats.bindings_run,
                stats.nodes_styled,
                stats.nodes_laid_out,
                stats.commands_rebuilt,
                stats.draw_calls
            ],
            [0; 5]
        );

        same.set(1);
        assert!(!app.is_idle());
        assert!(!app.frame().presented, "the same text damages nothing");
    }
}

#[test]
fn a_value_from_another_thread_wakes_the_app() {
    let load = signal(0);
    let mut app = mount(|| rsx! { <p id="load">{load}</p> });
    let sender = load.sender();
    std::thread::spawn(move || sender.set(95)).join().unwrap();
    assert!(!app.is_idle());
    assert_eq!(app.text("#load"), "95");
}

#[test]
fn timers_follow_the_virtual_clock() {
    let (ticks, elapsed) = (signal(0), signal(Duration::ZERO));
    let mut app = mount(|| {
        interval(Duration::from_millis(100), move || ticks.update(|n| *n += 1));
        on_frame(move |delta| elapsed.update(|total| *total += delta));
        View::default()
    });
    app.advance(Duration::from_millis(1050));
    assert_eq!((ticks.get(), elapsed.get()), (10, Duration::from_millis(1050)));
}

#[test]
fn dropping_an_app_frees_what_its_view_captured() {
    let held = Rc::new(7);
    let (inside, field) = (held.clone(), node_ref());
    let app = mount(|| {
        let text = signal(String::new());
        on_shortcut("F5", || {});
        rsx! { <input ref={field} bind:value={text} on:click={move |_| assert_eq!(*inside, 7)} /> }
    });
    drop((app, inside));
    assert_eq!((Rc::strong_count(&held), field.is_mounted()), (1, false));
}

#[test]
#[cfg(debug_assertions)]
fn f12_outlines_the_damage_and_keeps_no_app_awake() {
    let color = signal(Color::BLACK);
    let mut app = mount(|| rsx! { <div class="m-10 size-10" style:background-color={color} /> });
    app.press("F12");
    assert_ne!(app.screenshot().pixel(398, 2), [255; 4], "the panel of times");
    assert!(app.is_idle());

    color.set(Color::WHITE);
    let outlined = app.screenshot();
    assert!((36..44).any(|x| outlined.pixel(x, 60) == [255, 0, 255, 255]));
    assert!(app.is_idle());

    app.press("F12");
    assert!(app.screenshot().pixels().iter().all(|&pixel| pixel == [255; 4]));
}
