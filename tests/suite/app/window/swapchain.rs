//! Windows whose swapchain refuses its images. The fault is injected below wgpu.

use std::{fs, path::PathBuf, process::Command, time::Duration};

use strata::prelude::*;

use super::{
    BLUE, GREEN, RED,
    desktop::{App, Desktop, is_child},
    faults::{expect_gpu, show},
};
use crate::support::{gpu, left_out};

// Values of Vulkan's `VkResult`.
const TIMEOUT: i32 = 2;
const SURFACE_LOST: i32 = -1_000_000_000;
const OUT_OF_DATE: i32 = -1_000_001_004;

/// The waits that `docs/limits.md` gives, in milliseconds.
const BACK_OFF: [f64; 9] = [8.0, 16.0, 32.0, 64.0, 128.0, 250.0, 250.0, 250.0, 250.0];

/// An app that runs on `faulty_vulkan.c`.
struct Faulty {
    app: App,
    fault: PathBuf,
}

impl Faulty {
    fn start(desktop: &Desktop) -> Option<Self> {
        let found = Command::new("cc").arg("-print-file-name=libvulkan.so.1").output().unwrap();
        let loader = PathBuf::from(String::from_utf8(found.stdout).unwrap().trim());
        if gpu()?.adapter()?.get_info().backend != wgpu::Backend::Vulkan || !loader.is_absolute() {
            left_out("a swapchain test", "there is no Vulkan");
            return None;
        }
        let (folder, fault) = (desktop.folder(), desktop.folder().join("fault"));
        fs::write(folder.join("faulty.c"), include_str!("faulty_vulkan.c")).unwrap();
        let built = Command::new("cc")
            .args(["-shared", "-fPIC", "faulty.c", "-o", "libvulkan.so.1", "-ldl"])
            .args([format!("-DLOADER={loader:?}"), format!("-DFAULT={fault:?}")])
            .current_dir(folder)
            .status();
        assert!(built.unwrap().success());
        let app = desktop.start(&[
            ("STRATA_BACKEND", "gpu"),
            ("WGPU_BACKEND", "vulkan"),
            ("LD_LIBRARY_PATH", folder.to_str().unwrap()),
        ]);
        app.expect("acquired");
        Some(Self { app, fault })
    }

    fn answer(&self, result: i32) {
        fs::write(&self.fault, result.to_string()).unwrap();
    }

    /// Waits for a frame that is refused `requests` times, and returns when it began.
    fn refused_frame(&self, requests: usize) -> f64 {
        let lines: Vec<_> = (0..requests).map(|_| self.app.expect("refused")).collect();
        lines[0].split(' ').next().unwrap().parse().unwrap()
    }

    /// A busy machine only makes the waits longer.
    #[track_caller]
    fn expect_waits(&self, requests: usize, waits: &[f64]) {
        let mut last = self.refused_frame(requests);
        for (attempt, &wait) in waits.iter().enumerate() {
            let next = self.refused_frame(requests);
            assert!(next - last >= wait, "retry {attempt} came after {} ms", next - last);
            last = next;
        }
    }

    /// Checks that a second of further retries leaves the processor mostly idle.
    #[track_caller]
    fn expect_no_spinning(&self, requests: usize) {
        let before = self.app.processor_time();
        self.expect_waits(requests, &[250.0; 4]);
        let spent = self.app.processor_time() - before;
        assert!(spent < Duration::from_millis(250), "waiting took {spent:?} of the processor");
    }
}

#[test]
fn an_outdated_or_busy_swapchain_is_retried_ever_less_often_and_keeps_its_damage() {
    if is_child() {
        return show(Window::new().size(200, 120), || ());
    }
    let Some(desktop) = Desktop::x11() else { return };
    let Some(faulty) = Faulty::start(&desktop) else { return };
    desktop.expect_pixel(20, 20, RED);
    // An outdated swapchain is configured again, and asked once more, within each frame.
    for (x, result, requests) in [(10, OUT_OF_DATE, 2), (30, TIMEOUT, 1)] {
        expect_gpu(&desktop, &faulty.app, true);
        faulty.answer(result);
        desktop.xdotool("mousemove 20 20 click 1");
        faulty.expect_waits(requests, &BACK_OFF);
        faulty.expect_no_spinning(requests);
        desktop.expect_pixel(x, 60, BLUE);
        faulty.answer(0);
        desktop.expect_pixel(x, 60, GREEN);
    }
}

#[test]
fn an_animation_on_wayland_backs_off_too_and_goes_on() {
    if is_child() {
        let view = || {
            let frames = signal(0);
            on_frame(move |_| frames.update(|frames| *frames += 1));
            rsx! { {frames} }
        };
        return Window::new().size(100, 50).launch(view).unwrap();
    }
    let Some(desktop) = Desktop::wayland() else { return };
    let Some(faulty) = Faulty::start(&desktop) else { return };
    faulty.answer(TIMEOUT);
    faulty.expect_waits(1, &BACK_OFF);
    faulty.expect_no_spinning(1);
    faulty.answer(0);
    (0..10).for_each(|_| _ = faulty.app.expect("acquired"));
}

#[test]
fn a_lost_surface_gets_three_attempts_and_then_software_draws_its_damage() {
    if is_child() {
        return show(Window::new().size(200, 120), || ());
    }
    let Some(desktop) = Desktop::x11() else { return };
    let Some(faulty) = Faulty::start(&desktop) else { return };
    desktop.expect_pixel(20, 20, RED);
    faulty.answer(SURFACE_LOST);
    desktop.xdotool("mousemove 20 20 click 1");
    faulty.expect_waits(1, &[100.0, 2000.0]);
    assert_eq!(faulty.app.expect(""), "drawing in software from now on");
    desktop.expect_pixel(10, 60, GREEN);
    expect_gpu(&desktop, &faulty.app, false);
}
