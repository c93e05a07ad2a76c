//! Random display lists that use every command.

use std::sync::Arc;

use fastrand::Rng;
use strata_render::canvas2d::kurbo::{BezPath, Stroke};
use strata_render::canvas2d::{CanvasCommand, CanvasPaint, FillRule};
use strata_render::compositor::DrawCommand::*;
use strata_render::compositor::*;
use strata_render::image::Image;
use strata_render::math3d::{Affine2, vec2};
use strata_style::geom::{EdgeInsets, Point, Rect, Size};
use strata_style::types::{
    BlendMode, BorderRadius, BorderStyle, BoxShadow, Color, Filter, MaskComposite,
};

use super::glyphs;

/// The logical size that the lists fill.
pub const SIDE: f32 = 96.0;

pub struct Random {
    pub rng: Rng,
    /// The share of numbers that are NaN, infinite, huge or negative.
    pub wildness: f32,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), wildness: 0.0 }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn number(&mut self, low: f32, high: f32) -> f32 {
        if self.rng.f32() < self.wildness {
            return self.pick(&[
                f32::NAN,
                f32::INFINITY,
                f32::NEG_INFINITY,
                f32::MAX,
                1e9,
                -1e9,
                3e4,
                -7.0,
                0.0,
                1e-20,
            ]);
        }
        low + self.rng.f32() * (high - low)
    }

    fn point(&mut self, low: f32, high: f32) -> Point {
        Point::new(self.number(low, high), self.number(low, high))
    }

    pub fn rect(&mut self) -> Rect {
        let (origin, size) = (self.point(-10.0, SIDE - 20.0), self.point(2.0, 70.0));
        Rect::new(origin.x, origin.y, size.x, size.y)
    }

    fn color(&mut self) -> Color {
        Color::rgba(
            self.rng.u8(..),
            self.rng.u8(..),
            self.rng.u8(..),
            self.pick(&[255, 255, 200, 90]),
        )
    }

    fn radius(&mut self) -> BorderRadius {
        match self.rng.u8(..4) {
            0 => BorderRadius::ZERO,
            1 | 2 => BorderRadius::all(self.number(1.0, 30.0)),
            _ => BorderRadius {
                x: [(); 4].map(|()| self.number(0.0, 30.0)),
                y: [(); 4].map(|()| self.number(0.0, 30.0)),
                shape: if self.rng.bool() { 1.0 } else { self.number(-3.0, 4.0) },
            },
        }
    }

    fn shape(&mut self) -> Shape {
        Shape::new(self.rect(), self.radius())
    }

    fn shadow(&mut self) -> BoxShadow {
        let offset = self.point(-6.0, 6.0);
        let blur_radius = if self.rng.bool() { self.number(0.0, 20.0) } else { 0.0 };
        BoxShadow {
            offset_x: offset.x,
            offset_y: offset.y,
            blur_radius,
            spread_radius: self.number(-3.0, 5.0),
            color: self.color(),
        }
    }

    fn border(&mut self) -> Border {
        use BorderStyle::*;
        let sides = EdgeInsets::all(());
        match self.rng.u8(..3) {
            0 => Border::default(),
            1 => Border::solid(sides.map(|()| self.number(0.0, 5.0)), self.color()),
            _ => Border {
                widths: sides.map(|()| self.number(0.0, 8.0)),
                colors: sides.map(|()| self.color()),
                styles: sides.map(|()| self.pick(&[Solid, Solid, Dashed, Dotted, Double, None])),
            },
        }
    }

    fn tile(&mut self, shape: &Shape) -> Tile {
        if self.rng.bool() {
            shape.bounds.into()
        } else {
            Tile { bounds: self.rect(), repeat_x: self.rng.bool(), repeat_y: self.rng.bool() }
        }
    }

    fn gradient(&mut self) -> Gradient {
        let (start, end) = (self.point(0.0, 20.0), self.point(25.0, 60.0));
        let geometry = match self.rng.u8(..4) {
            0 => GradientGeometry::Linear { start, end },
            1 => GradientGeometry::Linear { start, end: Point::new(start.x, end.y) },
            2 => GradientGeometry::Radial { center: start, radii: Size::new(end.x, end.y) },
            _ => GradientGeometry::Conic { center: start, angle: self.number(0.0, 6.0) },
        };
        let stops = [0.0, 0.4, 0.8]
            .map(|low| GradientStop { offset: self.number(low, low + 0.2), color: self.color() });
        Gradient { geometry, stops: stops.into(), repeating: self.rng.bool() }
    }

    fn canvas_command(&mut self) -> CanvasCommand {
        let mut point = || {
            let point = self.point(-10.0, 60.0);
            (f64::from(point.x), f64::from(point.y))
        };
        let mut path = BezPath::new();
        path.move_to(point());
        path.line_to(point());
        path.curve_to(point(), point(), point());
        path.close_path();
        let (path, rule) = (Arc::new(path), self.pick(&[FillRule::NonZero, FillRule::EvenOdd]));
        let paint: CanvasPaint =
            if self.rng.u8(..4) == 0 { self.gradient().into() } else { self.color().into() };
        match self.rng.u8(..9) {
            0 => CanvasCommand::Save,
            1 => CanvasCommand::Restore,
            2 => CanvasCommand::Transform(self.transform()),
            3 => CanvasCommand::Clip { path, rule },
            4 => CanvasCommand::FillRect { bounds: self.rect(), color: self.color() },
            5 | 6 => CanvasCommand::Fill { path, rule, paint },
            _ => {
                let [width, offset, dash, gap] = [(); 4].map(|()| f64::from(self.number(1.0, 6.0)));
                CanvasCommand::Stroke {
                    path,
                    stroke: Stroke::new(width).with_dashes(offset, [dash, gap]).into(),
                    paint,
                }
            }
        }
    }

    fn columns(&mut self) -> Vec<TraceColumn> {
        let mut exit = self.number(0.0, 40.0);
        let column = |_| {
            let enter = exit;
            exit = if self.rng.u8(..20) == 0 { f32::NAN } else { self.number(10.0, 20.0) };
            let turn = if self.rng.u8(..5) == 0 { self.number(-10.0, 60.0) } else { enter };
            TraceColumn {
                enter,
                top: enter.min(exit).min(turn),
                bottom: enter.max(exit).max(turn),
                exit,
            }
        };
        (0..60).map(column).collect()
    }

    pub fn drawing(&mut self) -> DrawCommand {
        let (shape, color) = (self.shape(), self.color());
        match self.rng.u8(..13) {
            0 => DrawRect { bounds: shape.bounds, color },
            1..=3 => DrawBox { shape, color, border: self.border() },
            4 => DrawShadow { bounds: shape.bounds, shadow: self.shadow() },
            5 => DrawBoxShadow {
                shape,
                shadow: self.shadow(),
                kind: self.pick(&[ShadowKind::Outer, ShadowKind::BehindOpaque, ShadowKind::Inset]),
            },
            6 => {
                DrawGradient { shape, tile: self.tile(&shape), gradient: Arc::new(self.gradient()) }
            }
            7 => {
                let [width, height] = [(); 2].map(|()| self.pick(&[1, 7, 40, 150]));
                let bytes = (0..width * height).flat_map(|_| self.color().to_array()).collect();
                let image = Image::from_rgba(width, height, bytes).unwrap().into();
                DrawImage {
                    shape,
                    tile: self.tile(&shape),
                    image,
                    pixelated: self.rng.u8(..4) == 0,
                }
            }
            9 => DrawCanvas2D {
                bounds: shape.bounds,
                commands: (0..7).map(|_| self.canvas_command()).collect(),
            },
            10 => {
                let (width, baseline) = (self.number(0.3, 5.0), self.number(-5.0, 60.0));
                let area = TraceStyle::Area { baseline, color, baseline_color: self.color() };
                let style = self.pick(&[TraceStyle::Line { width, color }, area]);
                DrawTrace {
                    bounds: shape.bounds,
                    columns: self.columns().into(),
                    column_width: self.number(0.5, 2.0),
                    style,
                }
            }
            8 => DrawWave {
                bounds: shape.bounds,
                thickness: self.number(1.0, 3.0),
                wavelength: self.number(8.0, 20.0),
                color,
            },
            _ => {
                let (width, blur_radius) = (self.number(0.5, 2.0), self.number(0.0, 16.0));
                let style = self.pick(&[
                    GlyphStyle::Fill,
                    GlyphStyle::Fill,
                    GlyphStyle::Stroke { width },
                    GlyphStyle::Shadow { blur_radius },
                ]);
                glyphs("Jig 42", self.number(8.0, 30.0), self.point(0.0, 70.0), color, style)
            }
        }
    }

    fn filters(&mut self) -> Vec<Filter> {
        use Filter::*;
        let filter = |random: &mut Self| match random.rng.u8(..4) {
            0 | 1 => Blur(random.number(0.0, 7.0)),
            2 => DropShadow(random.shadow()),
            _ => random.pick(&[
                Brightness, Contrast, Grayscale, HueRotate, Invert, Opacity, Saturate, Sepia,
            ])(random.number(0.2, 1.3)),
        };
        (0..self.rng.u8(1..3)).map(|_| filter(self)).collect()
    }

    fn effects(&mut self) -> Effects {
        use MaskComposite::*;
        let mut effects = Effects::default();
        for _ in 0..self.rng.u8(..3) {
            match self.rng.u8(..4) {
                0 => effects.filters = self.filters(),
                1 => {
                    effects.backdrop =
                        Some(Backdrop { shape: self.shape(), filters: self.filters() })
                }
                2 => {
                    effects.blend = self.pick(&[
                        BlendMode::Multiply,
                        BlendMode::Screen,
                        BlendMode::Difference,
                        BlendMode::PlusLighter,
                    ])
                }
                _ => effects.masks.push(Mask {
                    commands: vec![self.drawing(), self.drawing()],
                    luminance: self.rng.bool(),
                    composite: self.pick(&[Add, Subtract, Intersect, Exclude]),
                }),
            }
        }
        effects
    }

    fn transform(&mut self) -> Affine2 {
        let (stretch, centre) = (self.point(0.6, 1.5), vec2(SIDE, SIDE) / 2.0);
        let about_centre = match self.rng.u8(..5) {
            0 => Affine2::from_translation(self.point(-9.0, 9.0).into()),
            1 => Affine2::from_scale(vec2(stretch.x, stretch.x)),
            2 => Affine2::from_scale(vec2(self.pick(&[-1.0, 1.25]), 1.25)),
            3 => Affine2::from_angle(self.pick(&[12f32, 45.0, 90.0]).to_radians()),
            _ => Affine2::from_angle(self.number(-3.0, 3.0)) * Affine2::from_scale(stretch.into()),
        };
        Affine2::from_translation(centre) * about_centre * Affine2::from_translation(-centre)
    }

    /// Drawings, in groups up to `depth` deep.
    pub fn commands(&mut self, count: u32, depth: u32) -> Vec<DrawCommand> {
        let mut commands = Vec::new();
        for _ in 0..count {
            let (push, pop) = match self.rng.u8(..if depth > 0 { 6 } else { 1 }) {
                0..=2 => {
                    commands.push(self.drawing());
                    continue;
                }
                3 => (PushClip { bounds: self.rect(), radius: self.radius() }, PopClip),
                4 => (PushTransform { transform: self.transform() }, PopTransform),
                _ => (
                    PushLayer {
                        opacity: self.number(0.5, 1.5),
                        effects: Some(Arc::new(self.effects())),
                    },
                    PopLayer,
                ),
            };
            commands.push(push);
            commands.extend(self.commands(3, depth - 1));
            commands.push(pop);
        }
        commands
    }
}
