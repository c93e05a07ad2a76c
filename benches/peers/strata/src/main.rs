//! Strata's entry in the peer benchmark. Variants: `gpu` and `software`.

#[path = "../../harness/src/gpu.rs"]
mod gpu;
mod screens;

use harness::{Args, Change, Clock, HEIGHT, Peer, WIDTH, block_on};
use strata::{
    embed::{
        App, Fonts, GpuContext, Settings, SoftwareSurfacePresenter, SwapchainFormat,
        TargetContents, WgpuSurfacePresenter,
    },
    prelude::*,
};

use screens::{Screens, State};

enum Output {
    Gpu(Box<(gpu::Gpu, WgpuSurfacePresenter)>),
    Software(Box<SoftwareSurfacePresenter>),
}

struct Strata {
    app: App,
    state: State,
    output: Output,
    width: u32,
}

impl Strata {
    fn new(args: &Args) -> Self {
        let output = if args.variant == "gpu" {
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
                backends: wgpu::Backends::VULKAN,
                ..wgpu::InstanceDescriptor::new_without_display_handle()
            });
            let gpu = gpu::Gpu::new(block_on(instance.enumerate_adapters(wgpu::Backends::VULKAN)));
            let context = GpuContext::from_device(gpu.device.clone(), gpu.queue.clone());
            let mut presenter = WgpuSurfacePresenter::new(&context, SwapchainFormat::Rgba8Unorm);
            presenter.set_target(gpu.target(WIDTH), TargetContents::Kept);
            Output::Gpu(Box::new((gpu, presenter)))
        } else {
            Output::Software(
                SoftwareSurfacePresenter::new(WIDTH, HEIGHT, SwapchainFormat::Rgba8Unorm).into(),
            )
        };
        let fonts = Fonts::new();
        fonts.set_default(args.font.clone()).expect("--font is a font");
        let state = State::new();
        let settings = Settings { width: WIDTH, height: HEIGHT, fonts, ..Settings::default() };
        Self {
            app: App::new(settings, || rsx! { <Screens state={state} /> }),
            state,
            output,
            width: WIDTH,
        }
    }
}

impl Peer for Strata {
    fn adapter(&self) -> String {
        match &self.output {
            Output::Gpu(output) => output.0.name(),
            Output::Software(_) => "software".into(),
        }
    }

    fn apply(&mut self, change: Change) {
        let Change::Resize(width) = change else { return self.state.apply(change) };
        self.width = width;
        self.app.resize(width, HEIGHT, 1.0);
        if let Output::Gpu(output) = &mut self.output {
            output.1.set_target(output.0.target(width), TargetContents::Kept);
        }
    }

    fn frame(&mut self, clock: &mut Clock) {
        let presenter: &mut dyn strata::embed::SurfacePresenter = match &mut self.output {
            Output::Gpu(output) => &mut output.1,
            Output::Software(presenter) => &mut **presenter,
        };
        self.app.encode(presenter).expect("encode a frame");
        clock.encoded();
        let stats = self.app.submit(presenter).expect("submit a frame");
        clock.submitted();
        if let Output::Gpu(output) = &self.output {
            output.0.wait();
        }
        if *SHOWS_STATS {
            eprintln!("{stats:?}");
        }
    }

    fn pixels(&mut self) -> (u32, Vec<u8>) {
        match &self.output {
            Output::Gpu(output) => output
                .0
                .read(self.width, |buffer| buffer.get_mapped_range(..).expect("a mapped buffer")),
            Output::Software(presenter) => (self.width, presenter.bytes().to_vec()),
        }
    }
}

/// With `STRATA_STATS` set, each frame's work and phase times go to standard error.
static SHOWS_STATS: std::sync::LazyLock<bool> =
    std::sync::LazyLock::new(|| std::env::var_os("STRATA_STATS").is_some());

fn main() {
    harness::run("strata", &["gpu", "software"], Strata::new);
}
