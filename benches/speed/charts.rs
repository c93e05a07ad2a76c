//! Plots of very long series, a flood of samples, and the `cluster` example.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use strata::{
    embed::{App, Input},
    event::{Button, PointerType::Mouse},
    prelude::*,
};
use sysinfo::{ProcessesToUpdate, System};

use crate::{
    examples::{app::Cluster, simulation::Simulation},
    screen::{FRAME, Screen, Target, milliseconds, point, wheel},
};

fn plot(traces: Vec<Series>, window: Option<f64>) -> View {
    let time = timeline(window);
    rsx! {
        <Plot class="h-screen" x={Axis::utc()} timeline={time}>
            {for (number, series) in traces.clone().into_iter().enumerate() {
                <Trace series={series} label={format!("Channel {number}")} />
            }}
        </Plot>
    }
}

/// Pans and zooms with the pointer, between all of the samples and a tenth of them.
pub fn zoom(target: &Target) {
    const SAMPLES: u32 = 10_000_000;
    let walk = |seed: u32| {
        let (series, mut rng, mut y) =
            (Series::new(SAMPLES as usize), fastrand::Rng::with_seed(seed.into()), 0.0);
        series.extend((0..SAMPLES).map(|n| {
            y = y * 0.99999 + rng.f64() - 0.5;
            (1.8e9 + f64::from(n) / 1000.0, y + f64::from(seed) * 200.0)
        }));
        series
    };
    let traces = (0..8).map(walk).collect();
    let mut screen = Screen::new(target, [1600, 600], || plot(traces, None));
    let point = |app: &mut App, x| point(app, x, 300.0);

    point(&mut screen.app, 800.0);
    (0..240).for_each(|turn| screen.frame(|app| wheel(app, if turn < 130 { -7.7 } else { 6.3 })));
    screen.report("zoom, 8 traces of 10 million");

    screen.app.input(Input::PointerDown(Mouse, Button::Middle));
    for turn in 1..=240 {
        screen.frame(|app| point(app, 800.0 + 700.0 * (turn as f32 / 20.0).sin()));
    }
    screen.report("pan, 8 traces of 10 million");
}

fn resident_megabytes(system: &mut System) -> f64 {
    let this = sysinfo::get_current_pid().expect("this process has an id");
    system.refresh_processes(ProcessesToUpdate::Some(&[this]), false);
    system.process(this).map_or(0.0, |process| process.memory() as f64 / 1e6)
}

/// Four threads share one series, so that their batches overlap and most samples are late.
pub fn flood(target: &Target) {
    const THREADS: u64 = 4;
    const RATE: f64 = 1e6;
    let (series, stop) = (Series::new(2_000_000), AtomicBool::new(false));
    let mut system = System::new().expect("the system tells of its processes");
    let mut screen = Screen::new(target, [1600, 600], || plot(vec![series.clone()], Some(1.5)));
    let (started, mut memory) = (Instant::now(), Vec::new());
    let write = |thread: u64| {
        let mut sent = 0;
        while !stop.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(1));
            let due = (started.elapsed().as_secs_f64() * RATE) as u64 / THREADS;
            let time = |n| (n * THREADS + thread) as f64 / RATE;
            series.extend((sent..due).map(time).map(|x| (x, (x * 20.0).sin())));
            sent = due;
        }
        sent
    };
    let sent: Vec<u64> = std::thread::scope(|threads| {
        let writers: Vec<_> =
            (0..THREADS).map(|thread| threads.spawn(move || write(thread))).collect();
        for seconds in [5, 10, 15] {
            while started.elapsed().as_secs() < seconds {
                let next = Instant::now() + FRAME;
                screen.frame(|_| ());
                std::thread::sleep(next.saturating_duration_since(Instant::now()));
            }
            memory.push(resident_megabytes(&mut system).round());
        }
        stop.store(true, Ordering::Relaxed);
        writers.into_iter().map(|writer| writer.join().expect("a writer finished")).collect()
    });
    let (total, seconds) = (sent.iter().sum::<u64>(), started.elapsed().as_secs_f64());
    screen.report("flood, 4 threads");

    // Up to where every thread got, the samples are consecutive.
    let complete = (sent.iter().min().unwrap_or(&0) * THREADS - 1) as f64 / RATE;
    let kept = series.samples(0.0..=complete);
    let missing =
        kept.windows(2).filter(|pair| ((pair[1].x - pair[0].x) * RATE).round() != 1.0).count();
    let lost = total - series.appended() + missing as u64;
    println!(
        "flood: {:.0} samples a second, {lost} lost; resident MB after 5, 10 and 15 s: {memory:?}",
        total as f64 / seconds
    );
    assert_eq!(lost, 0);
}

/// Every node changes in each sixth frame, while the camera turns.
pub fn cluster(target: &Target) {
    let time = |step: u32| 1.8e9 + f64::from(step) / 10.0;
    let mut simulation = Simulation::new(time(0));
    let (history, snapshot) = (simulation.history(), signal(simulation.step(time(0))));
    (1..300).for_each(|step| snapshot.set(simulation.step(time(step))));
    let mut screen = Screen::new(
        target,
        [1440, 900],
        || rsx! { <Cluster history={history} snapshot={snapshot} /> },
    );
    point(&mut screen.app, 300.0, 300.0);
    screen.app.input(Input::PointerDown(Mouse, Button::Primary));
    for frame in 0..180 {
        // The example runs the simulation on another thread, so it is not timed.
        let changed = (frame % 6 == 0).then(|| simulation.step(time(300 + frame / 6)));
        screen.frame(|app| {
            app.set_time(FRAME * frame);
            point(app, 300.0 + frame as f32, 300.0);
            changed.into_iter().for_each(|all| snapshot.set(all));
        });
    }
    let slowest = milliseconds(screen.percentile(99, |frame| frame.before_submit));
    screen.report("cluster, 10,000 nodes changing 10 times a second");
    println!("  p99 before the submit: {slowest:.2} ms");
}
