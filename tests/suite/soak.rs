//! A long run of a busy dashboard leaves memory as it was.
//!
//! `STRATA_SOAK_FRAMES=1000000` is the full run.

use std::time::Duration;

use strata::{
    embed::{
        GpuContext, SoftwareSurfacePresenter, SurfacePresenter, SwapchainFormat,
        WgpuSurfacePresenter,
    },
    prelude::*,
    reactive,
    testing::{CountingAllocator, Harness},
};

use crate::{
    random_edits::page::png,
    support::{Reports, alone, gpu},
    three::gltf::Gltf,
};

/// The page has the same shape after each this many frames.
const CYCLE: u32 = 20;

/// With `novelty`, no text, size, picture or model ever comes back, so every cache fills to its
/// budget. Without it they repeat, so that a short run can tell a leak from a cache.
#[component]
fn Dashboard(frame: Live<u32>, novelty: bool) -> View {
    let n = move || if novelty { frame.get() } else { frame.get() % (2 * CYCLE) };
    let (series, hosts, cycle) = (Series::new(40), store::<u32, u32>(), memo(move || n() / CYCLE));
    let filled = series.clone();
    effect(move || {
        filled.push(
            f64::from(if novelty { frame.get() } else { frame.get() % 10_000 }),
            f64::from(n() % 7),
        );
        hosts.insert(frame.get(), n());
        hosts.remove(&frame.get().wrapping_sub(4));
    });
    let url: String = png(128, 128, 0).iter().map(|byte| format!("%{byte:02x}")).collect();
    // A PNG ends with its last chunk, whatever follows.
    let picture = move || format!("data:,{url}{}", cycle.get());
    let model = move || {
        Gltf::animated()
            .with(|json| json["asset"]["generator"] = cycle.get().to_string().into())
            .glb()
    };
    rsx! {
        <p style:font-size={px(10.0 + (n() / 5 % 4000) as f32 / 500.0)}>frame {n()} w{n():x}z q{n():x}jy k{n():x}vw</p>
        <ul class="flex h-6 gap-2">{for host in hosts.rows(), key = *host.key() { <Chip number={host.with_value(|n| *n)} /> }}</ul>
        <div class="flex h-24">
            <img class="size-8" src={picture()}>
            {if novelty { <img src={png(24, 24, 0).into_iter().chain(cycle.get().to_le_bytes()).collect::<Vec<_>>()}> }}
            <svg class="size-20"><circle cx="16" cy="16" r={5.0 + (n() / 4 % 100_000) as f32 / 1e4} /></svg>
            {if frame.get() % CYCLE < 5 {
                <input value={n()}>
                <Canvas3D class="h-12 w-16">
                    <PerspectiveCamera position={[0.0, 0.0, 8.0]} />
                    <Model src={model()} animation="skin" time={n() as f32 / 7.0} />
                </Canvas3D>
            }}
            <Canvas3D class="h-12 w-16">
                <PerspectiveCamera position={[0.0, 0.0, 8.0]} />
                {for key in [frame.get() / 4], key = *key {
                    <Mesh><TorusGeometry tube={0.2 + (cycle.get() % 9000) as f32 / 1e4} tubular_segments=6 radial_segments=3 /></Mesh>
                }}
            </Canvas3D>
        </div>
        <Plot class="h-24" axes={novelty}><Trace series={series} /></Plot>
    }
}

/// Comes and goes with a timer, a spring, a transition and a handler.
#[component]
fn Chip(number: Live<u32>) -> View {
    let target = signal(0.0);
    interval(Duration::from_millis(20), move || target.set(8.0));
    let width = spring(move || target.get());
    rsx! {
        <li class="rounded bg-sky-200 shadow transition starting:opacity-0" on:click={move |_| target.set(0.0)}>
            {number}<div class="h-1 bg-black" style:width={px(width.get())} />
        </li>
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Use {
    heap: usize,
    gpu: u64,
    nodes: usize,
    signals: usize,
}

/// Runs the dashboard: on a presenter, or else hidden.
fn soak(mut presenter: Option<&mut dyn SurfacePresenter>, gpu: Option<&GpuContext>) {
    let asked =
        std::env::var("STRATA_SOAK_FRAMES").ok().map(|frames| frames.parse::<u32>().unwrap());
    let (frames, novelty) = (asked.unwrap_or(800), asked.is_some());
    // How many buffers wgpu pools depends on how far the GPU lags, which only a long run evens out.
    let in_flight = if novelty { 4 } else { 1 };
    let (reports, frame) = (Reports::listen(), signal(0));
    let view = move || rsx! { <Dashboard frame={frame} novelty={novelty} /> };
    let mut harness = Harness::builder().size(400, 300).mount(view).unwrap();
    // The most that each quarter of the run has used.
    let mut peaks = [Use::default(); 4];
    for now in 0..frames {
        let app = harness.app();
        frame.set(now);
        app.set_time(Duration::from_millis(16) * now);
        match &mut presenter {
            Some(presenter) => {
                _ = app.encode(*presenter).and_then(|()| app.submit(*presenter)).unwrap()
            }
            None => app.update(),
        }
        // As a display's refresh does, this keeps frames and decoding from queueing up.
        if let Some(gpu) = gpu.filter(|_| now % in_flight == in_flight - 1) {
            gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
        }
        reactive::wait_for_background_work();
        if now % CYCLE == CYCLE - 1 {
            let peak = &mut peaks[(u64::from(now) * 4 / u64::from(frames)) as usize];
            let allocated = gpu.and_then(|gpu| gpu.device().generate_allocator_report());
            *peak = Use {
                gpu: peak.gpu.max(allocated.map_or(0, |report| report.total_allocated_bytes)),
                heap: peak.heap.max(CountingAllocator::total().live_bytes as usize),
                nodes: peak.nodes.max(app.node_count()),
                signals: peak.signals.max(reactive::node_count()),
            };
            if (now + 1) % 5000 == 0 {
                println!("after {} frames: {peak:?}", now + 1);
            }
        }
    }
    println!("{frames} frames, the peaks of each quarter: {peaks:?}");
    let [_, _, before, last] = peaks;
    assert_eq!((last.nodes, last.signals, reports.take()), (before.nodes, before.signals, vec![]));
    // Full caches are emptied in steps, so their peaks differ a little.
    let (heap_slack, gpu_slack) =
        if novelty { (before.heap / 20, before.gpu / 20) } else { (1024, 0) };
    assert!(last.heap <= before.heap + heap_slack && last.gpu <= before.gpu + gpu_slack);
}

#[test]
fn memory_stays_flat_in_software() {
    alone(None, || {
        soak(Some(&mut SoftwareSurfacePresenter::new(0, 0, SwapchainFormat::Rgba8Unorm)), None)
    });
}

#[test]
fn memory_stays_flat_on_the_gpu() {
    alone(None, || {
        let Some(gpu) = gpu() else { return };
        soak(Some(&mut WgpuSurfacePresenter::new(gpu, SwapchainFormat::Rgba8Unorm)), Some(gpu));
    });
}

#[test]
fn memory_stays_flat_while_hidden() {
    alone(None, || soak(None, None));
}

#[test]
fn motion_is_as_fine_after_a_year_as_at_the_start() {
    let frames_after = |age| {
        let shown = signal(false);
        let view = move || {
            rsx! { {if shown.get() { <div class="size-8 animate-spin bg-black transition duration-1000 starting:opacity-0" /> }} }
        };
        let mut app = Harness::builder().size(40, 40).mount(view).unwrap();
        app.advance(age);
        shown.set(true);
        [(); 3].map(|()| {
            app.advance(Duration::from_millis(125));
            app.screenshot()
        })
    };
    let young = frames_after(Duration::ZERO);
    assert!(young[0] != young[1] && young[1] != young[2]);
    assert_eq!(frames_after(Duration::from_secs(365 * 86_400)), young);
}
