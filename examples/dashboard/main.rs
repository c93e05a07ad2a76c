//! This machine's processors, memory, network and processes, live.
//!
//! With no display, or with `--png FILE`, it writes a picture instead of opening a window.

mod cards;
mod history;
mod processes;
mod sampler;
mod towers;

use std::{error::Error, path::PathBuf, process::ExitCode, thread, time::Duration};

use strata::{
    prelude::*,
    testing::{Backend, Harness},
};

use cards::Cards;
use history::{History, Plots};
use processes::Processes;
use sampler::{Machine, Sample, Sampler};
use towers::Towers;

const SIZE: (u32, u32) = (1280, 880);
const PERIOD: Duration = Duration::from_millis(500);
/// A picture waits for this many samples, so that its plots have a history.
const SAMPLES_IN_PICTURE: usize = 12;

#[component]
fn Dashboard(machine: Machine, sample: Live<Sample>, history: History) -> View {
    let uptime = memo(move || sample.with(|sample| sample.uptime / 60));
    rsx! {
        <div class="flex min-h-screen flex-col gap-4 bg-slate-950 p-6 text-slate-100 scheme-dark lg:h-screen">
            <header class="flex items-center justify-between gap-4">
                <div class="min-w-0">
                    <h1 class="text-xl font-semibold tracking-tight">System monitor</h1>
                    <p class="truncate text-sm text-slate-400">{machine.system} " · " {machine.processor}</p>
                </div>
                <p class="flex shrink-0 items-center gap-2 rounded-full bg-emerald-400/10 px-3 py-1 text-sm text-emerald-300 ring-1 ring-emerald-400/25">
                    <span class="size-2 rounded-full bg-emerald-400" />
                    Up {uptime.get() / 60} h {uptime.get() % 60} min
                </p>
            </header>
            <Cards sample={sample} history={history} />
            <main class="grid min-h-0 flex-1 gap-4 lg:grid-cols-[3fr_2fr] lg:grid-rows-1">
                <Towers cores={memo(move || sample.with(|sample| sample.cores.clone()))} />
                <Processes busiest={sample.with(|sample| sample.busiest.clone())} />
            </main>
            <Plots history={history} />
        </div>
    }
}

/// The dashboard, fed by a thread that samples until the view is gone.
fn live_view(mut sampler: Sampler) -> View {
    let (machine, history) = (sampler.machine(), History::new());
    let sample = signal(history.record(sampler.sample()));
    let (sender, recorder) = (sample.sender(), history.clone());
    thread::spawn(move || {
        while !sender.is_closed() {
            thread::sleep(PERIOD);
            sender.set(recorder.record(sampler.sample()));
        }
    });
    rsx! { <Dashboard machine={machine} sample={sample} history={history} /> }
}

fn write_picture(path: PathBuf) -> Result<(), Box<dyn Error>> {
    let (sampler, backend) = (Sampler::new()?, Backend::from_env()?.unwrap_or(Backend::Software));
    let mut app = Harness::builder()
        .size(SIZE.0, SIZE.1)
        .dark(true)
        .backend(backend)
        .mount(|| live_view(sampler))?;
    for _ in 0..SAMPLES_IN_PICTURE {
        thread::sleep(PERIOD);
        app.advance(PERIOD);
    }
    app.settle();
    app.screenshot().save_png(&path)?;
    println!("Wrote {}", std::path::absolute(path)?.display());
    Ok(())
}

fn run() -> Result<(), Box<dyn Error>> {
    match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => {}
        [flag, path] if flag == "--png" => return write_picture(path.into()),
        _ => return Err("usage: dashboard [--png FILE]".into()),
    }
    let sampler = Sampler::new()?;
    match Window::new()
        .title("System monitor")
        .size(SIZE.0, SIZE.1)
        .dark(true)
        .launch(|| live_view(sampler))
    {
        Err(error @ strata::Error::NoDisplay(_)) => {
            eprintln!("{error}");
            write_picture("dashboard.png".into())
        }
        result => Ok(result?),
    }
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("dashboard: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
