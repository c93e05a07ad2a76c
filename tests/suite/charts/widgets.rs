//! Sparklines, gauges and heatmaps.

use strata::{
    prelude::*,
    testing::{by_role, by_text},
};

use super::{RED, WHITE, mount, red_rows};

const WHITE_TO_RED: ColorMap = ColorMap::new(&[Color::WHITE, Color::rgb(255, 0, 0)]);

#[test]
fn a_sparkline_fills_its_box_with_its_window_and_costs_nothing_out_of_view() {
    let [near, far] = [(); 2].map(|()| Series::from_iter([(0.0, 99.0), (10.0, 0.0), (20.0, 1.0)]));
    let mut app = mount(100, 40, || {
        rsx! {
            <Sparkline class="text-[#f00]" series={near} window=9.0 />
            <div class="h-[5000px]" /> <Sparkline series={far} />
        }
    });
    assert_eq!(app.bounds("canvas").unwrap().size(), Size::new(96.0, 24.0));
    let shot = app.screenshot();
    assert!(red_rows(&shot, 1).unwrap().0 >= 21 && red_rows(&shot, 94).unwrap().1 <= 2);
    far.push(30.0, 0.0);
    assert_eq!(app.frame().commands_rebuilt, 0);
    near.push(25.0, 0.0);
    assert_eq!(app.frame().commands_rebuilt, 1);
}

#[test]
fn a_gauge_sweeps_to_its_value_and_a_dead_one_is_grey() {
    let (value, health) = (signal(Some(60.0)), signal(Health::Live));
    let mut app = mount(128, 128, || {
        rsx! { <Gauge class="accent-[#f00]" value={value} range={0.0..=100.0} unit="°C" health={health} /> }
    });
    let (left, top, right) = ((6, 64), (64, 6), (121, 64));
    let mut is_lit = || {
        let shot = app.screenshot();
        [left, top, right].map(|(x, y)| shot.pixel(x, y) == RED)
    };
    assert_eq!(is_lit(), [true, true, false]);
    value.set(Some(1e9));
    assert_eq!(is_lit(), [true; 3]);
    value.set(Some(60.0));
    health.set(Health::Stale);
    assert_eq!(is_lit(), [false; 3]);
    assert_eq!(app.count(by_text("Stale")), 1);
    assert_eq!(app.attribute(by_role("meter"), "aria-valuetext").unwrap(), "60 °C");
    value.set(Some(f64::NAN));
    assert_eq!(app.attribute(by_role("meter"), "aria-valuenow"), None);
}

#[test]
fn a_heatmap_colours_names_and_picks_its_cells() {
    let picked = signal(None);
    let mut app = mount(300, 100, || {
        rsx! {
            <Heatmap class="h-screen" values={vec![0.0, 0.2, 1.0, f64::NAN, 0.6]} columns=3 colors={WHITE_TO_RED}
                     unit={Unit::RATIO} on:pick={move |cell| picked.set(Some(cell))} />
        }
    });
    let shot = app.screenshot();
    let cells = [(150, 25), (250, 25), (50, 75), (250, 75)].map(|(x, y)| shot.pixel(x, y));
    assert_eq!(cells, [[255, 204, 204, 255], RED, WHITE, WHITE]);
    app.click("[data-part=area]");
    assert_eq!(picked.get(), Some(HeatmapCell { row: 1, column: 1 }));
    assert_eq!(app.text(by_role("tooltip")), "Row 1, column 160%");
    app.move_mouse(250.0, 75.0);
    assert_eq!(app.count(by_role("tooltip")), 0);
}

#[test]
fn a_heatmap_with_more_cells_than_pixels_keeps_its_hot_cell() {
    let mut values = vec![0.0; 400 * 400];
    values[123 * 400 + 301] = 1.0;
    let mut app = mount(
        40,
        40,
        || rsx! { <Heatmap class="h-screen" values={values} columns=400 colors={WHITE_TO_RED} /> },
    );
    let shot = app.screenshot();
    assert_eq!((shot.pixel(30, 12), shot.pixel(29, 12)), (RED, WHITE));
}
