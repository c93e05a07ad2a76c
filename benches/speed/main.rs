//! Times Strata's features through the interfaces that apps use. `docs/performance.md` has the figures.
//!
//! `cargo bench --bench speed [-- NAME…]` runs the named benchmarks, or all of them. The names `gpu`
//! and `software` choose a backend.

mod charts;
mod editing;
mod launch;
mod scenes;
mod screen;
mod scroll;
mod wide;

#[expect(dead_code, reason = "only the tests use its ready-made models")]
#[path = "../../tests/suite/three/gltf.rs"]
mod gltf;

#[path = "../../examples"]
mod examples {
    #[path = "cluster/app.rs"]
    pub mod app;
    #[path = "cluster/simulation.rs"]
    pub mod simulation;
    #[path = "dashboard/towers.rs"]
    pub mod towers;
}

use std::process::ExitCode;

use strata::{embed::GpuContext, testing::CountingAllocator};

use screen::Target;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

type Benchmark = (&'static str, fn(&Target));

const BENCHMARKS: [Benchmark; 11] = [
    ("scroll", scroll::run),
    ("typing", editing::run),
    ("zoom", charts::zoom),
    ("flood", charts::flood),
    ("cluster", charts::cluster),
    ("meshes", scenes::meshes),
    ("instances", scenes::instances),
    ("model", scenes::model),
    ("orbit", scenes::orbit),
    ("wide", wide::run),
    ("launch", launch::run),
];

fn main() -> ExitCode {
    launch::open_window_if_asked();
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let (backends, names): (Vec<_>, Vec<_>) =
        words.iter().map(String::as_str).partition(|word| ["gpu", "software"].contains(word));
    let known = BENCHMARKS.map(|(name, _)| name);
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        eprintln!("no benchmark is named {name}; there are {}", known.join(", "));
        return ExitCode::FAILURE;
    }
    let is_chosen = |chosen: &[&str], name| chosen.is_empty() || chosen.contains(&name);
    let software = is_chosen(&backends, "software").then_some(Target::Software);
    let gpu = is_chosen(&backends, "gpu").then(GpuContext::new);
    let gpu = gpu.and_then(|gpu| gpu.map_err(|why| eprintln!("No GPU: {why}")).ok());
    for target in software.into_iter().chain(gpu.map(Target::Gpu)) {
        println!("\n{target}");
        for (_, run) in BENCHMARKS.iter().filter(|(name, _)| is_chosen(&names, name)) {
            run(&target);
        }
    }
    ExitCode::SUCCESS
}
