use std::{cell::RefCell, rc::Rc};

use strata::{
    event::Button,
    prelude::*,
    report::on_report,
    testing::{Harness, by_role, by_text},
};

use super::{WHITE, drag, is_red, mount, red_rows};
use crate::support::backends;

const AREA: &str = "[data-part=area]";

fn ramp(count: u32) -> Series {
    (0..=count).map(|n| (f64::from(n), f64::from(n))).collect()
}

/// A red trace that fills the window, from 0 at its bottom to 1 at its top.
fn bare(series: Series, kind: TraceKind, timeline: Option<Timeline>) -> View {
    rsx! {
        <Plot class="h-screen" axes=false y={Axis::linear().range(0.0..=1.0)} timeline={timeline}>
            <Trace series={series} kind={kind} color="#f00" />
        </Plot>
    }
}

#[track_caller]
fn assert_range(time: Timeline, start: f64, end: f64) {
    let range = time.range().unwrap();
    let is_near = |a: f64, b: f64| (a - b).abs() < (end - start) / 50.0;
    assert!(is_near(*range.start(), start) && is_near(*range.end(), end), "{range:?}");
}

#[test]
fn each_kind_of_trace_is_where_its_samples_are() {
    let series = Series::from_iter([(0.0, 0.2), (1.0, 0.8), (2.0, 0.5)]);
    let near = |rows: Option<(u32, u32)>, top: u32, bottom: u32| {
        rows.is_some_and(|(first, last)| first.abs_diff(top) <= 2 && last.abs_diff(bottom) <= 2)
    };
    let shoot = |kind| mount(300, 100, || bare(series.clone(), kind, None)).screenshot();
    assert!(near(red_rows(&shoot(TraceKind::Line), 75), 50, 50));
    assert!(near(red_rows(&shoot(TraceKind::Step), 75), 79, 79));
    let (bars, dots) = (shoot(TraceKind::Bar), shoot(TraceKind::Scatter));
    assert!(near(red_rows(&bars, 50), 79, 98) && near(red_rows(&bars, 150), 20, 98));
    assert_eq!((red_rows(&bars, 100), red_rows(&dots, 75)), (None, None));
    assert!(near(red_rows(&dots, 150), 18, 22));
    let area = shoot(TraceKind::Area);
    assert!(area.pixel(150, 10) == WHITE && area.pixel(150, 40) != WHITE);
}

#[test]
fn one_spike_in_a_million_samples_shows_at_any_scale() {
    let series: Series =
        (0..1_000_000).map(|n| (f64::from(n), if n == 654_321 { 0.9 } else { 0.1 })).collect();
    for backend in backends() {
        for (scale, kind) in
            [(1.0, TraceKind::Line), (2.0, TraceKind::Bar), (1.5, TraceKind::Scatter)]
        {
            let builder = Harness::builder().size(200, 100).scale(scale).backend(backend);
            let shot = builder.mount(|| bare(series.clone(), kind, None)).unwrap().screenshot();
            let spike = (0..shot.width()).filter(|&x| is_red(shot.pixel(x, (12.0 * scale) as u32)));
            let spike: Vec<_> = spike.map(|x| x as f32 / scale).collect();
            let is_placed = spike.iter().all(|x| (x - 130.9).abs() < 4.0);
            assert!(!spike.is_empty() && is_placed, "{backend:?} {kind:?}: {spike:?}");
        }
    }
}

#[test]
fn a_scrolling_trace_keeps_its_pixels() {
    let (series, mut rng) = (Series::new(5000), fastrand::Rng::with_seed(2));
    let mut add = |range: std::ops::Range<u32>| {
        series.extend(range.map(|n| (1.8e9 + f64::from(n) / 1000.0, rng.f64())));
    };
    add(0..3000);
    let mut app = mount(200, 60, || bare(series.clone(), TraceKind::Line, Some(timeline(2.0))));
    let before = app.screenshot();
    add(3000..3137);
    let after = app.screenshot();
    let is_shifted =
        |by| (3..170).all(|x| (0..60).all(|y| after.pixel(x, y) == before.pixel(x + by, y)));
    // 137 ms are 13.6 of the 200 columns.
    assert!(is_shifted(13) || is_shifted(14));
}

#[test]
fn gaps_break_the_line() {
    let values = [0.5, 0.5, f64::NAN, 0.5, 0.5];
    let series = Series::from_iter(
        [0.0, 1.0, 2.0, 3.0, 4.0].into_iter().zip(values).chain([(9.0, 0.5), (10.0, 0.5)]),
    );
    let mut app = mount(200, 40, || {
        rsx! { <Plot class="h-screen" axes=false><Trace series={series} max_gap=2.0 color="#f00" /></Plot> }
    });
    let shot = app.screenshot();
    let drawn = [10, 40, 70, 130, 190].map(|x| red_rows(&shot, x).is_some());
    assert_eq!(drawn, [true, false, true, false, true]);
}

#[test]
fn samples_from_other_threads_wake_the_app_and_none_is_lost() {
    let series = Series::new(40_000);
    let mut app = mount(
        300,
        200,
        || rsx! { <Plot><Trace series={series} label="All" /></Plot> <p>{series.len()}</p> },
    );
    assert!(app.is_idle());
    assert_eq!(app.count(by_text("No data")), 1);
    std::thread::scope(|threads| {
        for thread in 0..4 {
            let series = &series;
            threads.spawn(move || {
                series.extend((0..10_000).map(|n| (f64::from(n * 4 + thread), 1.0)))
            });
        }
    });
    assert!(!app.is_idle());
    assert_eq!(app.text("p"), "40000");
    let samples = series.samples(f64::NEG_INFINITY..=f64::INFINITY);
    assert!(samples.iter().map(|sample| sample.x).eq((0..40_000).map(f64::from)));
    app.frame();
    assert!(app.is_idle());
}

#[test]
fn streaming_into_a_bare_plot_restyles_and_lays_out_nothing() {
    let series = ramp(1000);
    let mut app = mount(300, 100, || bare(series.clone(), TraceKind::Line, None));
    series.push(1001.0, 0.5);
    let stats = app.frame();
    assert_eq!((stats.nodes_styled, stats.nodes_laid_out, stats.commands_rebuilt), (0, 0, 1));
}

#[test]
fn the_pointer_and_the_keys_zoom_pan_and_reset() {
    let (series, time) = (ramp(100), timeline(None));
    let mut app = mount(400, 100, || bare(series.clone(), TraceKind::Line, Some(time)));
    drag(&mut app, Button::Primary, (300.0, 50.0), (100.0, 50.0));
    assert_range(time, 25.0, 75.0);
    drag(&mut app, Button::Middle, (200.0, 50.0), (120.0, 50.0));
    assert_range(time, 35.0, 85.0);
    app.move_mouse(0.0, 50.0);
    app.wheel(0.0, -300.0);
    assert_range(time, 35.0, 60.0);
    app.press("ArrowRight");
    assert_range(time, 37.5, 62.5);

    series.push(120.0, 0.0);
    assert_range(time, 37.5, 62.5);
    app.click(by_text("Live"));
    assert_range(time, 95.0, 120.0);
    app.double_click(AREA);
    assert_range(time, 1.0, 120.0);
    assert_eq!(app.count("button"), 0);
}

#[test]
fn zooming_without_end_keeps_sane_axes() {
    for x in [Axis::linear(), Axis::log(), Axis::utc()] {
        let (series, time) = (ramp(100), timeline(None));
        let mut app = mount(
            500,
            160,
            || rsx! { <Plot x={x} timeline={time}><Trace series={series} /></Plot> },
        );
        app.hover(AREA);
        for (delta, turns) in [(-1e9, 20), (1e9, 300), (f32::NAN, 1), (-1e9, 600)] {
            (0..turns).for_each(|_| app.wheel(0.0, delta));
            app.frame();
            let range = time.range().unwrap();
            assert!(range.start() < range.end() && range.end().is_finite(), "{x:?}: {range:?}");
            assert!(app.count("[data-part=y-axis] div") >= 2, "{x:?}: {range:?}");
            assert!(app.count("[data-part=x-axis] div") <= 20, "{x:?}: {range:?}");
        }
    }
}

#[test]
fn the_y_axis_fits_what_is_shown_and_in_view() {
    let (small, large, time) = (ramp(10), Series::from_iter([(0.0, 1000.0)]), timeline(None));
    let mut app = mount(400, 200, || {
        rsx! { <Plot timeline={time}><Trace series={small} label="Small" /><Trace series={large} label="Large" /></Plot> }
    });
    let labels = |app: &mut Harness| app.text("[data-part=y-axis]");
    assert_eq!(labels(&mut app), ["0", "200", "400", "600", "800", "1000"].concat());
    app.click(by_text("Large"));
    assert_eq!(labels(&mut app), ["0", "2", "4", "6", "8", "10"].concat());
    time.set_range(4.2..=5.8);
    assert_eq!(labels(&mut app), ["4.0", "4.5", "5.0", "5.5", "6.0"].concat());
}

#[test]
fn plots_share_a_cursor_and_the_tooltip_keeps_milliseconds() {
    let at = |n: u32| 1_714_566_615.0 + f64::from(n) / 1000.0;
    let [a, b] = [1.0, 2.0]
        .map(|factor| (0..=10).map(|n| (at(n), f64::from(n) * factor)).collect::<Series>());
    let mut app = mount(400, 400, || {
        let time = timeline(None);
        rsx! {
            <Plot id="a" x={Axis::utc()} timeline={time}><Trace series={a} label="A" /></Plot>
            <Plot id="b" x={Axis::utc()} timeline={time}><Trace series={b} label="B" /></Plot>
            <p>{time.sample(&b)}</p>
        }
    });
    assert_eq!([app.text("#b [data-part=legend]"), app.text("p")], ["B20", "20"]);
    let area = app.bounds("#a [data-part=area]").unwrap();
    app.move_mouse(area.x + area.width * 0.32, area.center().y);
    assert_eq!(app.text(by_role("tooltip")), "2024-05-01 12:30:15.003A3");
    assert_eq!([app.text("#b [data-part=legend]"), app.text("p")], ["B6", "6"]);
    let [first, second] =
        ["#a [data-part=cursor]", "#b [data-part=cursor]"].map(|line| app.bounds(line).unwrap().x);
    assert_eq!(first, second);

    app.hover("#b [data-part=area]");
    assert_eq!(app.count("[data-part=cursor]"), 2);
    app.move_mouse(1.0, 399.0);
    assert_eq!((app.count("[data-part=cursor]"), app.text("p")), (0, "20".to_owned()));
}

#[test]
fn the_pointer_finds_a_spike_among_many_samples() {
    let value = |n| if n == 50_123 { 0.9 } else { 0.1 };
    let series: Series = (0..100_000).map(|n| (f64::from(n), value(n))).collect();
    let time = timeline(None);
    let mut app = mount(200, 100, || bare(series.clone(), TraceKind::Line, Some(time)));
    app.move_mouse(101.0, 15.0);
    assert!(app.text(by_role("tooltip")).ends_with("0.9"));
    assert_eq!(time.cursor(), Some(50_123.0));
    app.move_mouse(101.0, 60.0);
    assert!(app.text(by_role("tooltip")).ends_with("0.1"));
}

#[test]
fn a_scrubber_pauses_the_plots_and_whatever_reads_the_timeline() {
    let (series, time) = (Series::new(1000), timeline(10.0));
    series.extend((0..=100).map(|n| (f64::from(n), f64::from(n))));
    let mut app = mount(500, 300, || {
        rsx! {
            <Plot timeline={time}><Trace series={series} /></Plot>
            <Scrubber timeline={time} axis={Axis::linear()} /> <p>{time.sample(&series)}</p>
        }
    });
    app.click(by_text("Pause"));
    series.push(200.0, 200.0);
    assert_eq!((app.text("p"), time.range()), ("100".to_owned(), Some(90.0..=100.0)));
    app.click("input");
    app.press("Home");
    assert_eq!((app.text("p"), time.range()), ("0".to_owned(), Some(0.0..=10.0)));
    app.click(by_text("Resume"));
    assert_eq!((app.text("p"), time.range()), ("200".to_owned(), Some(190.0..=200.0)));
}

#[test]
fn thresholds_and_bands_lie_at_their_values() {
    let mut app = mount(200, 102, || {
        rsx! {
            <Plot class="h-screen" axes=false x={Axis::linear().range(0.0..=10.0)}>
                <Trace series={Series::from_iter([(0.0, 0.0), (10.0, 5.0)])} />
                <Threshold y=20.0 /> <Band y={f64::NEG_INFINITY..=10.0} x={5.0..=50.0} /> <Band y={f64::NAN..=1.0} />
            </Plot>
        }
    });
    assert_eq!(app.bounds("[data-part=threshold]").unwrap().center().y, 1.0);
    let band = app.bounds("[data-part=band]").unwrap();
    assert_eq!((band.y, band.bottom(), app.count("[data-part=band]")), (51.0, 102.0, 1));
    assert!((band.x - 100.0).abs() <= 1.0 && (band.right() - 200.0).abs() < 0.1, "{band:?}");
}

#[test]
fn classes_colour_a_trace_and_follow_dark_mode() {
    let series = Series::from_iter([(0.0, 1.0), (1.0, 1.0)]);
    let mut app = mount(40, 40, || {
        rsx! {
            <Plot class="h-screen" axes=false>
                <Trace series={series} class="text-[#f00] [stroke-width:6] dark:stroke-[#00f]" />
            </Plot>
        }
    });
    assert_eq!(red_rows(&app.screenshot(), 20), Some((17, 22)));
    app.app().set_dark(true);
    assert_eq!(app.screenshot().pixel(20, 20), [0, 0, 255, 255]);
}

#[test]
fn a_trace_outside_a_plot_is_reported() {
    let reports = Rc::new(RefCell::new(Vec::new()));
    mount(10, 10, || {
        let reports = reports.clone();
        on_report(move |report| reports.borrow_mut().push(report.to_string()));
        rsx! { <Trace series={ramp(1)} /> }
    });
    assert_eq!(*reports.borrow(), ["a `<Trace>` shows nothing outside a `<Plot>`"]);
}
