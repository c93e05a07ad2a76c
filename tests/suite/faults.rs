//! An app's own mistakes: each is named, and leaves the rest of the page standing.

use std::panic::{AssertUnwindSafe, catch_unwind};

use strata::{
    embed::{App, GpuContext, Settings, SwapchainFormat, WgpuSurfacePresenter},
    prelude::*,
    reactive::Owner,
    report::{on_report, report},
    testing::Harness,
};

use crate::support::{Reports, backends, gpu};

#[test]
fn an_ended_signal_names_the_line_that_made_it() {
    let (owner, reports) = (Owner::root(), Reports::listen());
    let (ended, line) = owner.run(|| (signal(0), line!()));
    owner.dispose();
    let made_at = format!("made at {}:{line}:", file!());
    ended.set(1);
    reports.expect_one(&made_at);
    let panic = catch_unwind(AssertUnwindSafe(|| ended.get())).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().contains(&made_at));
}

#[test]
fn two_effects_that_feed_each_other_are_stopped_and_the_app_sleeps() {
    let (reports, ping, pong) = (Reports::listen(), signal(0), signal(0));
    let line = line!() + 2;
    let view = move || {
        effect(move || pong.set(ping.get() + 1));
        effect(move || ping.set(pong.get()));
        rsx! { <p>{ping}</p> }
    };
    let mut app = Harness::builder().size(50, 50).mount(view).unwrap();
    app.frame();
    reports.expect_one(&format!("{}:{line}:", file!()));
    assert!(app.is_idle());
    assert_eq!(app.text("p"), "101");
}

#[test]
fn a_background_job_reports_to_its_app_and_a_listener_may_report() {
    let reports = Reports::listen();
    let view = || {
        spawn_background(|| report("from afar"), drop);
        View::default()
    };
    Harness::builder().size(10, 10).mount(view).unwrap().settle();
    reports.expect_one("from afar");

    on_report(|heard| report(format_args!("after {heard}")));
    report("this");
    assert_eq!(reports.take(), ["this", "after this"]);
}

#[test]
fn absurd_numbers_in_any_style_leave_the_rest_of_the_page_drawn() {
    #[component]
    fn Odd(property: &'static str, bad: Live<f32>) -> View {
        macro_rules! cards {
            ($($name:literal => $card:expr,)*) => { match property { $($name => $card,)* _ => unreachable!() } };
        }
        let color = move || Color::from_f32([bad.get(), 0.0, bad.get(), bad.get()]);
        cards! {
            "size" => rsx! { <p class="rounded border shadow" style:width={px(bad.get())} style:height={percent(bad.get())}>a b</p> },
            "space" => rsx! { <p class="flex bg-red-500" style:padding={px(bad.get())} style:margin={em(bad.get())} style:gap={px(bad.get())}>a <b>b</b></p> },
            "border" => rsx! { <p class="border-dashed" style:border-width={px(bad.get())} style:border-radius={px(bad.get())} style:corner-shape={bad.get()}>a</p> },
            "font" => rsx! { <p class="underline" style:font-size={px(bad.get())}>Ag <input value="1"></p> },
            "line" => rsx! { <p style:line-height={px(bad.get())} style:letter-spacing={px(bad.get())}>a b</p> },
            "color" => rsx! { <p style:color={color()} style:background-color={color()} style:opacity={bad.get()}>a</p> },
            "transform" => rsx! { <p class="bg-red-500" style:scale={bad.get()} style:rotate={deg(bad.get())} style:translate={(px(bad.get()), px(1.0))}>a</p> },
            "place" => rsx! { <p class="absolute border" style:left={px(bad.get())} style:aspect-ratio={bad.get()}>a</p> },
            "effects" => rsx! { <p class="shadow-[0_0_var(--r)_var(--r)_red] blur-(--r) backdrop-blur-(--r) text-shadow-[0_0_var(--r)_red]" style:--r={px(bad.get())}>a</p> },
            "controls" => rsx! { <progress value={bad} max={bad} /><meter value={bad} /><input type="range" min={bad} step={bad}><img width={bad} height={bad}> },
            "charts" => rsx! { <Gauge value={f64::from(bad.get())} range={0.0..=f64::from(bad.get())} /> },
            "3d" => rsx! {
                <Canvas3D style:width={px(bad.get())}>
                    <PerspectiveCamera fov={bad} position={[0.0, 0.0, 3.0]} />
                    <PointLight intensity={bad} />
                    <Mesh scale={bad.get()}><SphereGeometry radius={bad} /><StandardMaterial roughness={bad} /></Mesh>
                </Canvas3D>
            },
        }
    }
    let properties = "size space border font line color transform place effects controls charts 3d";
    let _reports = Reports::listen();
    for backend in backends() {
        let (property, bad) = (signal("size"), signal(1.0));
        let view = move || {
            rsx! {
                <div class="relative h-12 w-24 overflow-hidden">{for name in [property.get()] { <Odd property={name} bad={bad} /> }}</div>
                <div class="h-4 bg-[#0f0]" />
            }
        };
        let mut app = Harness::builder().size(96, 64).backend(backend).mount(view).unwrap();
        for name in properties.split(' ') {
            property.set(name);
            let sane = app.screenshot();
            for number in
                [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -7.0, 0.0, 1e-30, 1e9, f32::MAX]
            {
                bad.set(number);
                assert_eq!(app.screenshot().pixel(48, 56), [0, 255, 0, 255], "{name} {number}");
            }
            bad.set(1.0);
            assert_eq!(app.screenshot(), sane, "{name} on {backend:?} does not recover");
        }
    }
}

#[test]
fn an_app_shrinks_to_nothing_and_comes_back() {
    for backend in backends() {
        let view = || rsx! { <p class="opacity-50">Here</p><Canvas3D class="size-full"><PerspectiveCamera /></Canvas3D> };
        let mut app = Harness::builder().size(60, 40).backend(backend).mount(view).unwrap();
        let before = app.screenshot();
        for (width, height) in [(0, 40), (60, 0), (0, 0)] {
            app.resize(width, height);
            assert!(!app.frame().presented && app.is_idle());
        }
        app.resize(60, 40);
        assert_eq!(app.screenshot(), before);
    }
}

/// A device that has textures of 2,048 pixels a side, the least that wgpu allows for.
fn small_device() -> Option<GpuContext> {
    let adapter = gpu()?.adapter()?;
    let required_limits = wgpu::Limits { max_texture_dimension_2d: 2048, ..adapter.limits() };
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    Some(GpuContext::from_device(device, queue))
}

type Pixels = Vec<[u8; 4]>;

fn on_small_device(view: impl Fn() -> View) -> Option<(Pixels, Pixels)> {
    let mut presenter = WgpuSurfacePresenter::new(&small_device()?, SwapchainFormat::Rgba8Unorm);
    let mut app = App::new(
        Settings { width: 2040, height: 240, scrollbars: false, ..Settings::default() },
        &view,
    );
    app.encode(&mut presenter).and_then(|()| app.submit(&mut presenter)).unwrap();
    let software = Harness::builder().size(2040, 240).mount(&view).unwrap().screenshot();
    Some((presenter.read_pixels().unwrap(), software.pixels().to_vec()))
}

/// The share of the pixels that differ by more than rounding.
fn share_that_differs((ours, theirs): (Vec<[u8; 4]>, Vec<[u8; 4]>)) -> f32 {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8);
    ours.iter().zip(&theirs).filter(differs).count() as f32 / ours.len() as f32
}

#[test]
fn layers_and_pictures_past_the_texture_limit_still_draw() {
    let view = || {
        rsx! {
            <div class="h-20 w-[5000px] bg-linear-to-r from-red-500 to-blue-500 opacity-50 blur-[2px]" />
            <svg class="h-20 w-[5000px]"><rect width="5000" height="80" fill="green" /></svg>
            <Canvas3D class="h-20 w-[5000px]" environment="none">
                <PerspectiveCamera position={[0.0, 0.0, 1.0]} />
                <Mesh><PlaneGeometry width=900.0 height=9.0 /><BasicMaterial color="#0000ff" /></Mesh>
            </Canvas3D>
        }
    };
    let Some(pictures) = on_small_device(view) else { return };
    assert_eq!(share_that_differs(pictures), 0.0);
}

#[test]
fn more_glyphs_than_an_atlas_holds_still_draw() {
    let view = || {
        rsx! { {for size in 60..260 { <p class="absolute -top-10 tracking-[-0.7em]" style:font-size={px(size as f32)}>WMQ@OG</p> }} }
    };
    let Some(pictures) = on_small_device(view) else { return };
    assert_eq!(share_that_differs(pictures), 0.0);
}
