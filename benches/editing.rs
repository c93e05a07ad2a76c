//! The time from a keystroke in a 1 MB `<textarea>` to just before the GPU submit.

use std::time::{Duration, Instant};

use strata::{
    prelude::*,
    testing::{Backend, Harness},
};

const LINE: &str = "12:00:00.017 primary coolant valve reports 412.75 kPa, nominal\n";
const KEYS: &str = "the quick brown fox jumps over the lazy dog\n";

fn main() {
    for backend in [Backend::Gpu, Backend::Software] {
        let text = signal(LINE.repeat((1 << 20) / LINE.len()));
        let view = || rsx! { <textarea class="size-full h-screen" autofocus bind:value={text} /> };
        let mut app =
            match Harness::builder().size(1280, 800).caret(true).backend(backend).mount(view) {
                Ok(app) => app,
                Err(error) => {
                    println!("{backend:?}: {error}");
                    continue;
                }
            };
        app.settle();
        (0..200).for_each(|_| app.press("PageDown"));
        app.settle();
        let strike = |key: char| {
            let started = Instant::now();
            app.type_text(key.encode_utf8(&mut [0; 4]));
            let submit = app.frame().times.submit;
            started.elapsed() - submit
        };
        let mut times: Vec<Duration> = KEYS.repeat(5).chars().map(strike).collect();
        times.sort();
        println!(
            "{backend:?}: median {:.2?}, slowest {:.2?}",
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
}
