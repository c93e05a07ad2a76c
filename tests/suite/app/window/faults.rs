//! Windows whose device fails, whose size is absurd, or that are out of sight.

use std::thread;

use strata::{prelude::*, report::on_report};

use super::{
    BLUE, GREEN, RED,
    desktop::{App, Desktop, is_child},
};
use crate::support::{backends, gpu};

const ON_GPU: [(&str, &str); 1] = [("STRATA_BACKEND", "gpu")];

fn lose_device() {
    use_window().gpu().unwrap().device().destroy();
}

/// Asks the device for terabytes.
fn exhaust_memory() {
    let gpu = use_window().gpu().unwrap();
    let limits = gpu.device().limits();
    _ = gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: limits.max_texture_dimension_2d,
            height: limits.max_texture_dimension_2d,
            depth_or_array_layers: limits.max_texture_array_layers,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
}

/// Prints each report without its cause.
fn print_reports() {
    on_report(|report| println!("{}", report.message.split(':').next().unwrap()));
}

/// A click on the red square injects `fault`, and makes the green bar under it 20 pixels longer.
/// A click elsewhere prints what draws the window.
pub fn show(window: Window, fault: fn()) {
    let view = move || {
        print_reports();
        let clicks = signal(0.0);
        rsx! {
            <div class="h-screen bg-[#00f]" on:click={|_| println!("gpu: {}", use_window().gpu().is_some())}>
                <div class="size-10 bg-[#f00]" on:click={move |event| {
                    event.stop_propagation();
                    fault();
                    clicks.update(|clicks| *clicks += 1.0);
                }} />
                <div class="h-10 bg-[#0f0]" style:width={px(20.0 * clicks.get())} />
                <p>{clicks} faults</p>
            </div>
        }
    };
    window.title("under test").launch(view).unwrap();
}

#[track_caller]
pub fn expect_gpu(desktop: &Desktop, app: &App, is_gpu: bool) {
    desktop.xdotool("mousemove 150 20 click 1");
    app.expect(&format!("gpu: {is_gpu}"));
}

#[test]
fn a_lost_device_is_rebuilt_with_the_state_kept_until_software_takes_over() {
    if is_child() {
        return show(Window::new().size(200, 120), lose_device);
    }
    let Some(desktop) = gpu().and_then(|_| Desktop::x11()) else { return };
    let app = desktop.start(&ON_GPU);
    desktop.expect_pixel(20, 20, RED);
    for (loss, is_rebuilt) in [true, true, false].into_iter().enumerate() {
        desktop.xdotool("mousemove 20 20 click 1");
        app.expect(if is_rebuilt { "rebuilding the window's surface" } else { "from now on" });
        desktop.expect_pixel(20 * loss + 10, 60, GREEN);
        desktop.expect_pixel(20 * loss + 30, 60, BLUE);
        expect_gpu(&desktop, &app, is_rebuilt);
    }
}

#[test]
fn a_wayland_window_outlives_its_devices_too() {
    if is_child() {
        let view = || {
            print_reports();
            let frames = signal(0);
            on_frame(move |_| {
                frames.update(|frames| *frames += 1);
                match frames.get() {
                    5 | 10 | 15 => lose_device(),
                    25 => println!("gpu: {}", use_window().gpu().is_some()),
                    _ => {}
                }
            });
            rsx! { {frames} }
        };
        return Window::new().size(100, 50).launch(view).unwrap();
    }
    let Some(desktop) = gpu().and_then(|_| Desktop::wayland()) else { return };
    let app = desktop.start(&ON_GPU);
    for line in ["window's surface", "window's surface", "from now on", "gpu: false"] {
        app.expect(line);
    }
}

#[test]
fn a_gpu_out_of_memory_gives_way_to_software() {
    if is_child() {
        return show(Window::new().size(200, 120), exhaust_memory);
    }
    let Some(desktop) = gpu().and_then(|_| Desktop::x11()) else { return };
    let app = desktop.start(&ON_GPU);
    desktop.expect_pixel(20, 20, RED);
    desktop.xdotool("mousemove 20 20 click 1");
    app.expect("drawing in software from now on");
    desktop.expect_pixel(10, 60, GREEN);
    expect_gpu(&desktop, &app, false);
}

#[test]
fn a_window_past_the_texture_limit_draws_in_software_until_it_shrinks() {
    if is_child() {
        return show(Window::new().size(u32::MAX, 120), || ());
    }
    let is_passed = gpu().filter(|gpu| gpu.device().limits().max_texture_dimension_2d < 32_767);
    let Some(desktop) = is_passed.and_then(|_| Desktop::x11()) else { return };
    let app = desktop.start(&ON_GPU);
    app.expect("while the window is so large");
    desktop.expect_pixel(1000, 20, BLUE);
    expect_gpu(&desktop, &app, false);
    desktop.xdotool("search --name under.test windowsize --sync 200 120 mousemove 20 20 click 1");
    desktop.expect_pixel(10, 60, GREEN);
    expect_gpu(&desktop, &app, true);
}

#[test]
fn an_emulated_gpu_is_not_chosen_unasked() {
    if is_child() {
        return show(Window::new().size(200, 120), || ());
    }
    let Some((gpu, desktop)) = gpu().and_then(|gpu| Some((gpu, Desktop::x11()?))) else { return };
    let app = desktop.start(&[]);
    desktop.expect_pixel(20, 20, RED);
    if gpu.is_emulated() {
        expect_gpu(&desktop, &app, false);
    }
}

#[test]
fn a_window_opens_empty_keeps_up_with_resizes_and_repaints_when_uncovered() {
    if is_child() {
        return show(Window::new().size(0, 0), || ());
    }
    for backend in backends() {
        let Some(desktop) = Desktop::x11() else { return };
        let app = desktop.start(&[("STRATA_BACKEND", &format!("{backend:?}"))]);
        desktop.expect_pixel(0, 0, RED);
        // Each size outdates the swapchain of the one before.
        let sizes: String = (1..=40).map(|step| format!(" windowsize {} 120", 5 * step)).collect();
        desktop.xdotool(&format!("search --name under.test{sizes}"));
        desktop.expect_pixel(199, 20, BLUE);

        // The server keeps no pixels of a window that is off the screen or unmapped.
        for (hide, show) in [("windowmove 2000 0", "windowmove 0 0"), ("windowunmap", "windowmap")]
        {
            desktop.xdotool(&format!("search --name under.test {hide}"));
            desktop.expect_pixel(20, 20, [0; 3]);
            desktop.xdotool(&format!("search --name under.test {show}"));
            desktop.expect_pixel(20, 20, RED);
            desktop.expect_pixel(199, 20, BLUE);
        }
        expect_gpu(&desktop, &app, backend == strata::testing::Backend::Gpu);
    }
}

#[test]
fn a_covered_window_drains_its_feed_and_shows_the_result_when_uncovered() {
    if is_child() {
        let view = || {
            let received = signal(0);
            let numbers = feed(100, move |number| {
                assert_eq!(number, received.peek());
                received.set(number + 1);
            });
            effect(move || println!("received {}", received.get()));
            let cover = move || {
                let start = move |_| {
                    let numbers = numbers.clone();
                    thread::spawn(move || (0..1000).try_for_each(|n| numbers.send_blocking(n)));
                };
                rsx! { <div class="h-screen bg-[#00f]" on:click={start} on:auxclick={|_| use_window().close()} /> }
            };
            Window::new().size(300, 200).open(cover);
            rsx! { <div class="h-screen bg-[#f00]" class:"bg-[#0f0]"={received.get() == 1000} /> }
        };
        return Window::new().size(200, 100).launch(view).unwrap();
    }
    for backend in backends() {
        let Some(desktop) = Desktop::x11() else { return };
        let app = desktop.start(&[("STRATA_BACKEND", &format!("{backend:?}"))]);
        desktop.expect_pixel(250, 150, BLUE);
        desktop.xdotool("mousemove 20 20 click 1");
        app.expect("received 1000");
        desktop.xdotool("click 2");
        desktop.expect_pixel(20, 20, GREEN);
    }
}
