//! Styles from markup to the screen.

use std::time::Duration;

use strata::{prelude::*, testing::Harness};

fn mount(view: impl FnOnce() -> View) -> Harness {
    Harness::builder().size(400, 300).mount(view).unwrap()
}

fn width(app: &mut Harness, id: &str) -> f32 {
    app.bounds(id).unwrap().width
}

#[test]
fn a_live_variable_reaches_the_classes_below_it() {
    let mut app = mount(|| {
        let accent = signal(Color::rgb(255, 0, 0));
        rsx! {
            <div style:--accent={accent.get()} on:click={move |_| accent.set(Color::rgb(0, 0, 255))}>
                <div id="swatch" class="size-10 bg-(--accent)" />
            </div>
        }
    });
    assert_eq!(app.screenshot().pixel(5, 5), [255, 0, 0, 255]);
    app.click("#swatch");
    assert_eq!(app.screenshot().pixel(5, 5), [0, 0, 255, 255]);
}

#[test]
fn container_queries_follow_their_container_without_a_first_transition() {
    let mut app = mount(|| {
        rsx! {
            <div class="@container/outer">
                <div class="@container w-1/2">
                    <div id="near" class="h-1 w-1 transition-all @min-[150px]:w-2 @xs:w-3" />
                    <div id="far" class="h-1 w-1 @xs/outer:w-[50cqw]" />
                </div>
            </div>
        }
    });
    assert_eq!([width(&mut app, "#near"), width(&mut app, "#far")], [8.0, 100.0]);
    app.resize(800, 300);
    app.settle();
    assert_eq!([width(&mut app, "#near"), width(&mut app, "#far")], [12.0, 200.0]);
}

#[test]
fn a_transition_asks_for_frames_until_it_ends() {
    let mut app = mount(|| {
        rsx! { <div id="bar" class="h-10 w-10 transition-[width] ease-linear hover:w-30" /> }
    });
    app.hover("#bar");
    app.advance(Duration::from_millis(75));
    assert!((width(&mut app, "#bar") - 80.0).abs() < 0.1);
    assert!(!app.is_idle());
    app.settle();
    assert_eq!(width(&mut app, "#bar"), 120.0);
    assert!(app.is_idle());
}

#[test]
fn a_spinner_turns_without_layout() {
    let mut app =
        mount(|| rsx! { <div id="spinner" class="m-20 h-2 w-20 animate-spin bg-black" /> });
    app.settle();
    assert_eq!(width(&mut app, "#spinner"), 80.0);
    app.advance(Duration::from_millis(250));
    assert!((width(&mut app, "#spinner") - 8.0).abs() < 0.1);
    app.frame();
    app.advance(Duration::from_millis(10));
    let stats = app.frame();
    assert_eq!(stats.nodes_laid_out, 0);
    assert!((1..=2).contains(&stats.nodes_styled), "once for each step of the clock");
}

#[test]
fn a_closed_details_hides_its_bare_text() {
    let mut app = mount(|| {
        rsx! { <details id="details"><summary id="summary">More</summary>Text</details> }
    });
    assert_eq!(app.bounds("#details").unwrap().height, 24.0);
    app.click("#summary");
    assert_eq!(app.bounds("#details").unwrap().height, 48.0);
}
