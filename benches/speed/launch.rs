//! From starting a process to its window's first frame. It needs a display.

use std::{
    env,
    io::{BufRead, BufReader},
    process::{Command, Stdio, exit},
    time::Instant,
};

use strata::prelude::*;

use crate::screen::{Target, milliseconds};

const ASKED: &str = "STRATA_BENCH_WINDOW";

/// Opens a counter, and prints a line when its second frame begins.
pub fn open_window_if_asked() {
    if env::var_os(ASKED).is_none() {
        return;
    }
    let outcome = strata::launch(|| {
        let (count, mut is_drawn) = (signal(0), false);
        on_frame(move |_| {
            if std::mem::replace(&mut is_drawn, true) {
                println!("drawn");
                exit(0);
            }
        });
        rsx! {
            <button class="m-8 rounded-lg bg-sky-600 px-4 py-2 font-medium text-white shadow"
                    on:click={move |_| count.update(|n| *n += 1)}>Clicked {count} times</button>
        }
    });
    eprintln!("launch: {outcome:?}");
    exit(1);
}

pub fn run(target: &Target) {
    let backend = if matches!(target, Target::Software) { "software" } else { "gpu" };
    let launch = |_| {
        let mut command = Command::new(env::current_exe().ok()?);
        command.env(ASKED, "1").env("STRATA_BACKEND", backend).stdout(Stdio::piped());
        let started = Instant::now();
        let mut child = command.spawn().ok()?;
        let line = BufReader::new(child.stdout.take()?).lines().next();
        let elapsed = started.elapsed();
        child.wait().ok().and(line).map(|_| elapsed)
    };
    if let Some(mut times) = (0..11).map(launch).collect::<Option<Vec<_>>>() {
        times.sort();
        println!("launch, until the second frame begins: {:.1} ms", milliseconds(times[5]));
    }
}
