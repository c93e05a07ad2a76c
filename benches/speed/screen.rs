//! An app that draws off screen, and the times of its frames.

use std::{
    fmt,
    time::{Duration, Instant},
};

use strata::{
    embed::{
        App, FrameStats, GpuContext, Input, Settings, SoftwareSurfacePresenter, SurfacePresenter,
        SwapchainFormat, WgpuSurfacePresenter,
    },
    event::PointerType::Mouse,
    prelude::*,
    testing::{CountingAllocator, HeapUse},
};

pub const FRAME: Duration = Duration::from_micros(16_667);

pub enum Target {
    Software,
    Gpu(GpuContext),
}

impl Target {
    pub fn presenter(&self) -> Box<dyn SurfacePresenter> {
        let format = SwapchainFormat::Rgba8Unorm;
        match self {
            Self::Software => Box::new(SoftwareSurfacePresenter::new(0, 0, format)),
            Self::Gpu(gpu) => Box::new(WgpuSurfacePresenter::new(gpu, format)),
        }
    }

    /// Waits until all that was submitted is drawn.
    pub fn finish(&self) {
        if let Self::Gpu(gpu) = self {
            gpu.device().poll(wgpu::PollType::wait_indefinitely()).expect("the GPU finished");
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Software => write!(f, "Software"),
            Self::Gpu(gpu) => write!(f, "GPU: {}", gpu.device().adapter_info().name),
        }
    }
}

pub struct Screen<'a> {
    pub app: App,
    pub frames: Vec<Frame>,
    target: &'a Target,
    presenter: Box<dyn SurfacePresenter>,
}

pub struct Frame {
    pub before_submit: Duration,
    pub until_drawn: Duration,
    pub stats: FrameStats,
    pub heap: HeapUse,
}

impl<'a> Screen<'a> {
    /// Mounts a view, and draws the first frames, which are not counted.
    pub fn new(target: &'a Target, [width, height]: [u32; 2], view: impl FnOnce() -> View) -> Self {
        let app = App::new(Settings { width, height, ..Settings::default() }, view);
        let mut screen = Self { app, frames: Vec::new(), target, presenter: target.presenter() };
        (0..3).for_each(|_| screen.frame(|_| ()));
        screen.frames.clear();
        screen
    }

    /// Times `change` and the frame that follows it.
    pub fn frame(&mut self, change: impl FnOnce(&mut App)) {
        let (started, heap) = (Instant::now(), CountingAllocator::thread());
        change(&mut self.app);
        self.app.encode(&mut *self.presenter).expect("the frame was encoded");
        let before_submit = started.elapsed();
        let stats = self.app.submit(&mut *self.presenter).expect("the frame was submitted");
        self.target.finish();
        let (until_drawn, heap) = (started.elapsed(), CountingAllocator::thread() - heap);
        self.frames.push(Frame { before_submit, until_drawn, stats, heap });
    }

    /// The frames in a second when, as in a window, the GPU draws one while the next is made.
    pub fn rate(&mut self, frames: u32, mut change: impl FnMut(&mut App, u32)) -> f64 {
        let (started, mut in_flight) = (Instant::now(), None);
        for frame in 0..frames {
            change(&mut self.app, frame);
            self.app.encode(&mut *self.presenter).expect("the frame was encoded");
            self.app.submit(&mut *self.presenter).expect("the frame was submitted");
            if let Target::Gpu(gpu) = self.target
                && let submission_index @ Some(_) = in_flight.replace(gpu.queue().submit([]))
            {
                let previous = wgpu::PollType::Wait { submission_index, timeout: None };
                gpu.device().poll(previous).expect("the GPU finished");
            }
        }
        self.target.finish();
        f64::from(frames) / started.elapsed().as_secs_f64()
    }

    pub fn percentile<T: Ord>(&self, percent: usize, figure: fn(&Frame) -> T) -> T {
        let mut figures: Vec<_> = self.frames.iter().map(figure).collect();
        figures.sort();
        figures.swap_remove((figures.len() - 1) * percent / 100)
    }

    /// Prints the medians of the frames so far, and forgets them.
    pub fn report(&mut self, name: &str) {
        let ms = |percent, time| milliseconds(self.percentile(percent, time));
        println!(
            "{name}: {:.2} ms before the submit (p95 {:.2}), {:.2} until drawn (p95 {:.2}); \
             bindings {:.2}, style {:.2}, layout {:.2}, paint {:.2}, encode {:.2}; {} allocations",
            ms(50, |frame| frame.before_submit),
            ms(95, |frame| frame.before_submit),
            ms(50, |frame| frame.until_drawn),
            ms(95, |frame| frame.until_drawn),
            ms(50, |frame| frame.stats.times.bindings),
            ms(50, |frame| frame.stats.times.style),
            ms(50, |frame| frame.stats.times.layout),
            ms(50, |frame| frame.stats.times.paint),
            ms(50, |frame| frame.stats.times.encode),
            self.percentile(50, |frame| frame.heap.allocations),
        );
        self.frames.clear();
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

pub fn point(app: &mut App, x: f32, y: f32) {
    app.input(Input::PointerMove(Mouse, Point::new(x, y)));
}

pub fn wheel(app: &mut App, down: f32) {
    app.input(Input::Wheel(Point::new(0.0, down)));
}
