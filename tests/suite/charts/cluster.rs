#[path = "../../../examples/cluster"]
mod example {
    pub mod app;
    pub mod simulation;
}

use strata::{
    event::Button,
    prelude::*,
    testing::{Harness, by_text},
};

use super::keep;
use crate::support::backends;
use example::{app::Cluster, simulation::Simulation};

#[test]
fn the_hall_the_table_and_the_plots_are_linked() {
    let time = |step: u32| 1_714_564_800.0 + f64::from(step);
    let mut simulation = Simulation::new(time(0));
    let (history, snapshot) = (simulation.history(), signal(simulation.step(time(0))));
    (1..=30).for_each(|step| snapshot.set(simulation.step(time(step))));
    let builder = Harness::builder().size(1280, 800).dark(true).backend(backends().pop().unwrap());
    let mut app =
        builder.mount(|| rsx! { <Cluster history={history} snapshot={snapshot} /> }).unwrap();
    assert_eq!(app.count(by_text("Simulated data")), 1);

    let hall = app.bounds("#hall").unwrap().center();
    let is_on_a_node = |step: u8| {
        app.move_mouse(hall.x, hall.y + f32::from(step) * 5.0);
        app.count("#tag") == 1
    };
    assert!((0..10).any(is_on_a_node));
    app.mouse_down(Button::Primary);
    app.mouse_up(Button::Primary);
    let name = app.text("[aria-selected=true] [aria-colindex=1]");
    assert!(app.text("#tag").starts_with(&name));
    assert!(app.text("#marked [data-part=legend]").starts_with(&name));

    let now = app.text("#tag");
    app.hover("#overall [data-part=area]");
    assert_ne!(app.text("#tag"), now, "the cursor scrubs the hall");
    keep(&mut app, "cluster");

    app.click("input[placeholder]");
    app.type_text("c07-u1");
    app.hover(by_text("c07-u12"));
    assert!(app.text("#tag").starts_with("c07-u12"));
}
