//! The software and wgpu backends, driven by hand-built display lists.

mod agreement;
mod bad_input;
mod canvas;
mod effects;
mod presenting;
mod random;
mod shapes;
mod text;

use std::sync::Arc;

use strata_layout::text::Fonts;
use strata_render::compositor::{DisplayList, DrawCommand, Effects, GlyphStyle};
use strata_render::gpu::GpuContext;
use strata_render::swapchain::{
    RenderStats, SoftwareSurfacePresenter, SurfacePresenter, SwapchainCompositor, SwapchainFormat,
    WgpuSurfacePresenter,
};
use strata_style::geom::{Point, Rect};
use strata_style::types::{Color, FontWeight};

use crate::support::gpu;

const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

enum Presenter {
    Software(Box<SoftwareSurfacePresenter>),
    Gpu(Box<WgpuSurfacePresenter>),
}

/// A white surface on one backend.
struct Canvas {
    swapchain: SwapchainCompositor,
    presenter: Presenter,
    width: u32,
}

impl Canvas {
    /// One for each backend that this machine has, software first. The size is in device pixels.
    fn each(width: u32, height: u32, scale: f32) -> Vec<Self> {
        let format = SwapchainFormat::Rgba8Unorm;
        let software =
            Presenter::Software(SoftwareSurfacePresenter::new(width, height, format).into());
        let gpu =
            gpu().map(|context| Presenter::Gpu(WgpuSurfacePresenter::new(context, format).into()));
        let canvas = |presenter| {
            let mut swapchain = SwapchainCompositor::new(width, height, scale);
            swapchain.set_background(Color::WHITE);
            Self { swapchain, presenter, width }
        };
        [software].into_iter().chain(gpu).map(canvas).collect()
    }

    fn draw(&mut self, commands: &[DrawCommand]) -> Picture {
        self.present(commands, true)
    }

    fn redraw(&mut self, commands: &[DrawCommand], damage: &[Rect]) -> Picture {
        damage.iter().for_each(|rect| self.swapchain.damage_tracker.add_damage(*rect));
        self.present(commands, false)
    }

    fn present(&mut self, commands: &[DrawCommand], full: bool) -> Picture {
        let presenter: &mut dyn SurfacePresenter = match &mut self.presenter {
            Presenter::Software(presenter) => &mut **presenter,
            Presenter::Gpu(presenter) => &mut **presenter,
        };
        self.swapchain.render_and_present(&list(commands), presenter, full).unwrap();
        let (backend, pixels) = match &self.presenter {
            Presenter::Software(presenter) => {
                ("software", presenter.frame_buffer().pixels().to_vec())
            }
            Presenter::Gpu(presenter) => ("gpu", presenter.read_pixels().unwrap()),
        };
        Picture { backend, width: self.width, pixels, stats: self.swapchain.stats() }
    }
}

struct Picture {
    backend: &'static str,
    width: u32,
    pixels: Vec<[u8; 4]>,
    stats: RenderStats,
}

impl Picture {
    fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.width + x) as usize]
    }

    /// Allows for the two backends' rounding.
    #[track_caller]
    fn expect(&self, x: u32, y: u32, color: Color) {
        self.expect_within(x, y, color, 1);
    }

    #[track_caller]
    fn expect_within(&self, x: u32, y: u32, color: Color, tolerance: u8) {
        let found = self.at(x, y);
        assert!(
            distance(found, color.to_array()) <= tolerance,
            "{}: {found:?} at {x},{y} is not {color:?}",
            self.backend
        );
    }

    /// The area that black ink covers, in pixels.
    fn ink(&self) -> f32 {
        self.pixels.iter().map(|pixel| f32::from(255 - pixel[1])).sum::<f32>() / 255.0
    }

    /// Fails, and saves both pictures, if more than `allowed` pixels differ by more than `tolerance`.
    #[track_caller]
    fn expect_like(&self, other: &Self, tolerance: u8, allowed: usize, name: &str) {
        let off: Vec<_> = (0..self.pixels.len())
            .filter(|&i| distance(self.pixels[i], other.pixels[i]) > tolerance)
            .collect();
        if off.len() > allowed {
            let paths = [(self, "a"), (other, "b")]
                .map(|(picture, side)| picture.save(&format!("{name}-{side}")));
            let (first, width) = (off[0], self.width as usize);
            panic!(
                "{name}: {} pixels differ; at {},{} {} has {:?} and {} has {:?}; see {paths:?}",
                off.len(),
                first % width,
                first / width,
                self.backend,
                self.pixels[first],
                other.backend,
                other.pixels[first],
            );
        }
    }

    fn save(&self, name: &str) -> String {
        let path = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
        let height = self.pixels.len() as u32 / self.width;
        image::save_buffer(
            &path,
            self.pixels.as_flattened(),
            self.width,
            height,
            image::ColorType::Rgba8,
        )
        .unwrap();
        path
    }
}

fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}

/// The commands on 100x100 white pixels, by each backend.
fn pictures(commands: &[DrawCommand]) -> Vec<Picture> {
    Canvas::each(100, 100, 1.0).iter_mut().map(|canvas| canvas.draw(commands)).collect()
}

#[track_caller]
fn expect_area(commands: &[DrawCommand], area: f32) {
    for picture in pictures(commands) {
        assert!(
            (picture.ink() - area).abs() < 4.0,
            "{}: {} pixels, not {area}",
            picture.backend,
            picture.ink()
        );
    }
}

fn list(commands: &[DrawCommand]) -> DisplayList {
    let mut list = DisplayList::new();
    commands.iter().for_each(|command| list.push(command.clone()));
    list
}

fn rect(x: f32, y: f32, width: f32, height: f32, color: Color) -> DrawCommand {
    DrawCommand::DrawRect { bounds: Rect::new(x, y, width, height), color }
}

fn glyphs(text: &str, size: f32, origin: Point, color: Color, style: GlyphStyle) -> DrawCommand {
    thread_local!(static FONTS: Fonts = Fonts::new());
    let (text, _) = FONTS.with(|fonts| fonts.shape_line(text, size, size, FontWeight::NORMAL));
    DrawCommand::DrawGlyphs { origin, text, color, style }
}

fn layer(effects: Effects) -> DrawCommand {
    DrawCommand::PushLayer { opacity: 1.0, effects: Some(Arc::new(effects)) }
}

fn gray(level: f32) -> Color {
    Color::from_f32([level, level, level, 1.0])
}
