//! Real windows, under Xvfb and under headless Weston.
//!
//! Each test runs this binary again, where the same test shows its view and prints what happens.

#![cfg(target_os = "linux")]

mod desktop;
mod faults;
mod portal;
mod swapchain;

use std::{io::Write, process::Stdio, thread, time::Duration};

use strata::{prelude::*, testing::Backend};

use crate::support::backends;
use desktop::{Desktop, is_child, wait_until};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const GREEN: [u8; 3] = [0, 255, 0];

#[component]
fn Page() -> View {
    let text = signal(String::new());
    effect(move || println!("text {}.", text.get()));
    rsx! {
        <div class="h-screen" on:resize={|size| println!("size {}x{}", size.width, size.height)}>
            <button class="block size-20 bg-[#f00] hover:bg-[#00f]" on:click={|event| println!("click {}", event.x)} />
            <input class="block h-10 w-40" bind:value={text} />
            <div class="h-20 overflow-auto" on:scroll={|event| println!("scrolled down: {}", event.top >= 120.0)}><div class="h-200" /></div>
            <div class="fixed right-0 bottom-0 size-10 bg-[#0f0]" />
        </div>
    }
}

fn show_page() {
    Window::new().title("under test").size(400, 300).launch(|| rsx! { <Page /> }).unwrap();
}

#[test]
fn a_window_takes_clicks_keys_the_wheel_a_paste_and_a_resize() {
    if is_child() {
        return show_page();
    }
    for backend in backends() {
        let Some(desktop) = Desktop::x11() else { return };
        let app = desktop.start(&[("STRATA_BACKEND", &format!("{backend:?}"))]);
        app.expect("size 400x300");
        desktop.expect_pixel(40, 40, RED);
        desktop.xdotool("mousemove 30 40 click 1");
        app.expect("click 30");
        desktop.expect_pixel(40, 40, BLUE);

        desktop.xdotool("search --name under.test windowfocus --sync mousemove 30 100 click 1");
        desktop.xdotool("type Hi!");
        app.expect("text Hi!.");
        let mut xclip = desktop.spawn(
            desktop
                .command("xclip")
                .args(["-selection", "clipboard", "-quiet"])
                .stdin(Stdio::piped()),
        );
        xclip.stdin.take().unwrap().write_all(" größer".as_bytes()).unwrap();
        wait_until("xclip to own the clipboard", || !desktop.clipboard().is_empty());
        desktop.xdotool("key ctrl+v");
        app.expect("text Hi! größer.");
        desktop.xdotool("key ctrl+a ctrl+c");
        wait_until("the copy", || desktop.clipboard() == "Hi! größer");

        desktop.xdotool("mousemove 30 160 click 5");
        app.expect("scrolled down: true");
        desktop.xdotool("search --name under.test windowsize 600 500");
        app.expect("size 600x500");
        desktop.expect_pixel(590, 490, GREEN);
        desktop.expect_pixel(390, 290, [255; 3]);
    }
}

#[test]
fn with_no_driver_a_window_draws_in_software_at_the_displays_scale_and_sleeps() {
    if is_child() {
        return show_page();
    }
    let Some(desktop) = Desktop::x11() else { return };
    let app = desktop.start(&[("WGPU_BACKEND", "metal"), ("WINIT_X11_SCALE_FACTOR", "2")]);
    app.expect("size 400x300");
    desktop.expect_pixel(159, 159, RED);
    desktop.expect_pixel(799, 599, GREEN);
    desktop.xdotool("mousemove 60 80 click 1");
    app.expect("click 30");
    desktop.expect_pixel(159, 159, BLUE);
    wait_until("a second without a wake-up", || {
        let before = app.wake_ups();
        thread::sleep(Duration::from_secs(1));
        app.wake_ups() == before
    });
}

#[test]
fn an_animation_gets_one_frame_for_each_refresh() {
    if is_child() {
        let view = || {
            let (frames, elapsed) = (signal(0), stored(Duration::ZERO));
            on_frame(move |delta| {
                frames.update(|n| *n += 1);
                elapsed.update(|total| *total += delta);
                if frames.get() == 60 {
                    println!("paced {}", elapsed.get() >= Duration::from_millis(900));
                }
            });
            rsx! { {frames} }
        };
        return Window::new().size(60, 30).launch(view).unwrap();
    }
    let Some(desktop) = Desktop::x11() else { return };
    desktop.start(&[("STRATA_BACKEND", "software")]).expect("paced true");
}

#[test]
fn windows_share_signals_and_a_transparent_one_takes_input_only_where_it_drew() {
    if is_child() {
        let view = || {
            let (on, window) = (signal(false), use_window());
            let disc = move || rsx! { <div class="size-25 rounded-full bg-[#0f0]" on:click={move |_| on.set(true)} /> };
            // The emulated GPU of Mesa 22 cannot present to a window that has an alpha channel.
            let transparent = Backend::from_env().unwrap() == Some(Backend::Software);
            Window::new().size(100, 100).transparent(transparent).decorations(false).open(disc);
            rsx! { <div class="h-screen bg-[#f00]" class:"bg-[#00f]"={on} on:click={move |_| window.close()} /> }
        };
        Window::new().size(300, 200).launch(view).unwrap();
        return println!("ended");
    }
    for backend in backends() {
        let Some(desktop) = Desktop::x11() else { return };
        let app = desktop.start(&[("STRATA_BACKEND", &format!("{backend:?}"))]);
        desktop.expect_pixel(200, 150, RED);
        desktop.expect_pixel(50, 50, GREEN);
        desktop.xdotool("mousemove 50 50 click 1");
        desktop.expect_pixel(200, 150, BLUE);
        // The disc's corner belongs to the window behind, whose closing takes the other with it.
        desktop.xdotool(if backend == Backend::Software {
            "mousemove 4 4 click 1"
        } else {
            "mousemove 200 4 click 1"
        });
        app.expect("ended");
    }
}

#[test]
fn dragging_a_window_ends_the_press_whose_release_the_desktop_keeps() {
    if is_child() {
        let view = || {
            rsx! { <div class="h-screen bg-[#f00] active:bg-[#00f]" on:pointerdown={|_| use_window().drag()} on:pointercancel={|_| println!("cancelled")} /> }
        };
        return Window::new().size(100, 100).launch(view).unwrap();
    }
    let Some(desktop) = Desktop::x11() else { return };
    let app = desktop.start(&[("STRATA_BACKEND", "software")]);
    desktop.expect_pixel(50, 50, RED);
    desktop.xdotool("mousemove 50 50 mousedown 1");
    app.expect("cancelled");
    desktop.expect_pixel(50, 50, RED);
}

#[test]
fn a_window_runs_on_wayland() {
    if is_child() {
        let view = || {
            let frames = signal(0);
            on_frame(move |_| {
                frames.update(|n| *n += 1);
                if frames.get() == 10 {
                    use_window().close();
                }
            });
            rsx! { <p class="w-fit rounded-full bg-white p-4">{frames}</p> }
        };
        // A fall back to software, or a shape that the desktop refused, would only be reported.
        strata::report::on_report(|report| panic!("{report}"));
        Window::new().size(200, 100).transparent(true).launch(view).unwrap();
        return println!("ended");
    }
    for backend in backends() {
        let Some(desktop) = Desktop::wayland() else { return };
        desktop.start(&[("STRATA_BACKEND", &format!("{backend:?}"))]).expect("ended");
    }
}
