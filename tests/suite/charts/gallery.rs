//! One page with every kind of chart.

use std::f32::consts::TAU;

use strata::{prelude::*, testing::Harness};

use super::{difference, keep};
use crate::support::backends;

const NOON: f64 = 1_714_564_800.0;

fn walk(seed: u64, count: u32, seconds: f64, level: f64) -> Series {
    let (mut rng, mut value) = (fastrand::Rng::with_seed(seed), level);
    let step = move |n| {
        value += (level - value) * 0.03 + (rng.f64() - 0.5) * level * 0.15;
        (NOON + f64::from(n) * seconds / f64::from(count), value)
    };
    (0..=count).map(step).collect()
}

fn drawing(canvas: &mut Context2D) {
    let (sky, pink) = (Color::rgb(14, 165, 233), Color::rgb(236, 72, 153));
    let star = (0..5)
        .map(|n| n as f32 * 0.4 * TAU)
        .map(|a| (40.0 + 34.0 * a.sin(), 44.0 - 34.0 * a.cos()));
    let fade = Paint::linear((6.0, 0.0), (74.0, 0.0), &[(0.0, sky), (1.0, pink)]);
    canvas.fill_by(FillRule::EvenOdd, &Path2D::through(star), fade);
    let curve =
        Path2D::new().move_to(90.0, 70.0).cubic_to((110.0, -20.0), (130.0, 110.0), 160.0, 14.0);
    canvas.stroke(&curve, StrokeStyle::new(4.0).cap(LineCap::Round).dashes(&[8.0], 0.0), sky);
    canvas.scoped(|canvas| {
        canvas.translate(80.0, 108.0);
        canvas.rotate(-0.15);
        let pill = Path2D::new().rounded_rect(Rect::new(-60.0, -14.0, 120.0, 28.0), 14.0);
        canvas.clip(&pill);
        canvas.fill_rect(Rect::new(-70.0, -20.0, 90.0, 40.0), pink.with_opacity(0.3));
        canvas.stroke(&pill, 3.0, pink);
        canvas.text("Canvas2D", 0.0, 0.0, TextStyle { weight: Some(600), ..TextStyle::CENTERED });
    });
}

#[component]
fn Gallery() -> View {
    let (time, card) = (timeline(None), classes!("h-48 rounded-xl bg-white p-3 dark:bg-slate-900"));
    let [user, system, sent, dense] = [
        walk(1, 240, 600.0, 0.6),
        walk(2, 240, 600.0, 0.2),
        walk(3, 150, 600.0, 4e6),
        walk(4, 50_000, 600.0, 0.02),
    ];
    let (queue, latency) = (walk(5, 30, 600.0, 2e6), walk(6, 120, 600.0, 0.3));
    sent.push(NOON + 401.0, f64::NAN);
    dense.push(NOON + 200.0, 3.0);
    let bars = |seed| -> Series {
        let mut rng = fastrand::Rng::with_seed(seed);
        (1..=8).map(|n| (f64::from(n), rng.f64() * 60e3 - 12e3)).collect()
    };
    let (first, second) = (bars(1), bars(5));
    let heat =
        |n: u32| (f64::from(n % 24) / 4.0 - 1.8).sin() * 0.3 + 0.3 + f64::from(n / 24) * 0.06;
    let days = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"].map(String::from).to_vec();
    let hours = ["Night", "Morning", "Afternoon", "Evening"].map(String::from).to_vec();
    rsx! {
        <main class="grid h-screen grid-cols-3 gap-3 bg-slate-100 p-3 text-slate-900 dark:bg-slate-950 dark:text-slate-100">
            <Plot id="first" class={card} x={Axis::utc()} y={Axis::linear().min(0.0).unit(Unit::RATIO)} timeline={time}>
                <Band x={NOON + 420.0..=NOON + 520.0} label="Deploy" />
                <Trace series={user} label="User" kind={TraceKind::Area} />
                <Trace series={system} label="System" />
                <Threshold y=0.9 label="Limit" />
            </Plot>
            <Plot class={card} x={Axis::utc()} y={Axis::linear().min(0.0).unit(Unit::BYTES_PER_SECOND)} timeline={time}>
                <Trace series={sent} label="Sent" class="stroke-emerald-500 stroke-2" />
                <Trace series={queue} label="Quota" kind={TraceKind::Step} class="text-violet-500" />
            </Plot>
            <Plot class={card} x={Axis::utc()} y={Axis::log().unit(Unit::SECONDS)} timeline={time}>
                <Trace series={dense} label="Read" />
                <Trace series={latency} label="Write" kind={TraceKind::Scatter} />
            </Plot>
            <Plot class={card}>
                <Trace series={first} label="Before" kind={TraceKind::Bar} />
                <Trace series={second} label="After" kind={TraceKind::Bar} />
            </Plot>
            <Heatmap class={card} values={(0..168).map(heat).collect::<Vec<_>>()} columns=24 row_labels={days} column_labels={hours} />
            <Plot class={card} x={Axis::utc()} health={Health::Disconnected("timed out".into())}>
                <Trace series={user} label="User" />
            </Plot>
            <div class={card} class="flex items-center justify-around">
                <Gauge value=0.72 unit={Unit::RATIO} label="Disk" colors={ColorMap::TRAFFIC} />
                <Gauge value=61.5 range={0.0..=120.0} unit="°C" label="Core" class="size-24" />
                <Gauge value=0.3 unit={Unit::RATIO} label="Fan" health={Health::Stale} class="size-24" />
            </div>
            <div class={card} class="flex items-center gap-4">
                <Canvas2D class="h-36 w-44" draw={drawing} />
                <div class="flex grow flex-col gap-3">
                    <Sparkline series={user} class="w-full text-sky-500" kind={TraceKind::Area} />
                    <Sparkline series={queue} class="w-full text-violet-500" kind={TraceKind::Bar} />
                    <Sparkline series={system} />
                    <ColorLegend colors={ColorMap::MAGMA.over(0.0..=50.0)} />
                    <HealthBadge health={Health::Live} class="self-start" />
                </div>
            </div>
            <Plot class={card} />
            <Scrubber class="col-span-3" timeline={time} axis={Axis::utc()} />
        </main>
    }
}

#[test]
fn every_chart_looks_the_same_on_both_backends_in_light_and_dark() {
    for (mode, dark) in [("light", false), ("dark", true)] {
        let shoot = |backend| {
            let builder = Harness::builder().size(1260, 670).dark(dark).backend(backend);
            let mut app = builder.mount(|| rsx! { <Gallery /> }).unwrap();
            if dark {
                app.hover("#first");
                app.wheel(0.0, -100.0);
            }
            let shot = keep(&mut app, &format!("gallery-{mode}-{backend:?}"));
            assert!(!app.frame().presented, "a still page draws again");
            shot
        };
        let shots: Vec<_> = backends().into_iter().map(shoot).collect();
        for other in &shots[1..] {
            assert!(difference(&shots[0], other) < 0.001, "{}", difference(&shots[0], other));
        }
    }
}
