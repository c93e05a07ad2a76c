//! What a `Canvas2D`'s closure draws with.

use std::fmt;

use glam::{Affine2, Vec2};
use strata_layout::text::{FontMetrics, Fonts, ShapedText};
use strata_render::{
    canvas2d::{CanvasCommand, FillRule},
    image::ImageSource,
};
use strata_style::{
    SharedStyle,
    geom::{Point, Rect, Size},
    types::{Color, FontWeight},
};

use super::{Paint, Path2D, StrokeStyle};

/// Which part of a text lies at its x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextAlign {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// Which part of a text lies at its y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextBaseline {
    /// The top of its line.
    Top,
    /// The middle of its line.
    Middle,
    /// The line that its letters stand on.
    #[default]
    Alphabetic,
    /// The bottom of its line.
    Bottom,
}

/// How a text is drawn. What is left out is as in the canvas's own text, whose family it always has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextStyle {
    /// The font's size.
    pub size: Option<f32>,
    /// From 100 to 900.
    pub weight: Option<u16>,
    /// The colour.
    pub color: Option<Color>,
    /// Which part lies at the given x.
    pub align: TextAlign,
    /// Which part lies at the given y.
    pub baseline: TextBaseline,
}

impl TextStyle {
    /// With its middle on the given point.
    pub const CENTERED: Self = Self {
        size: None,
        weight: None,
        color: None,
        align: TextAlign::Center,
        baseline: TextBaseline::Middle,
    };
}

/// Records a drawing as [`CanvasCommand`]s, in logical pixels from the top left corner of the canvas's
/// content box. See [`Canvas2D`](super::Canvas2D).
pub struct Context2D {
    commands: Vec<CanvasCommand>,
    size: Size,
    style: SharedStyle,
    fonts: Fonts,
}

impl Context2D {
    pub(super) fn new(size: Size, style: SharedStyle, fonts: Fonts) -> Self {
        Self { commands: Vec::new(), size, style, fonts }
    }

    pub(super) fn finish(self) -> Vec<CanvasCommand> {
        self.commands
    }

    /// The size of the canvas.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The canvas's text colour, through which classes and dark mode reach the drawing.
    pub fn color(&self) -> Color {
        self.style.color()
    }

    /// The colour of its `accent-*` class, or else a sky blue.
    pub fn accent_color(&self) -> Color {
        self.style.accent_color().unwrap_or(Color::rgb(14, 165, 233))
    }

    /// Fills a rectangle, with its edges on whole device pixels.
    pub fn fill_rect(&mut self, bounds: Rect, color: impl Into<Color>) {
        self.push(CanvasCommand::FillRect { bounds, color: color.into() });
    }

    /// Fills what a path winds round.
    pub fn fill(&mut self, path: &Path2D, paint: impl Into<Paint>) {
        self.fill_by(FillRule::NonZero, path, paint);
    }

    /// Fills what `rule` puts inside a path. [`FillRule::EvenOdd`] makes holes of inner parts.
    pub fn fill_by(&mut self, rule: FillRule, path: &Path2D, paint: impl Into<Paint>) {
        self.push(CanvasCommand::Fill { path: path.0.clone(), rule, paint: paint.into().0 });
    }

    /// Draws a line along a path.
    pub fn stroke(
        &mut self,
        path: &Path2D,
        style: impl Into<StrokeStyle>,
        paint: impl Into<Paint>,
    ) {
        let (path, stroke, paint) = (path.0.clone(), style.into().0.into(), paint.into().0);
        self.push(CanvasCommand::Stroke { path, stroke, paint });
    }

    /// Draws one line of text.
    pub fn text(&mut self, text: &str, x: f32, y: f32, style: TextStyle) {
        let (text, FontMetrics { ascent, descent, .. }) = self.shape(text, style);
        let back = match style.align {
            TextAlign::Left => 0.0,
            TextAlign::Center => text.width() / 2.0,
            TextAlign::Right => text.width(),
        };
        let down = match style.baseline {
            TextBaseline::Top => ascent,
            TextBaseline::Middle => (ascent - descent) / 2.0,
            TextBaseline::Alphabetic => 0.0,
            TextBaseline::Bottom => -descent,
        };
        let (origin, color) = (Point::new(x - back, y + down), style.color.unwrap_or(self.color()));
        self.push(CanvasCommand::Text { origin, text, color });
    }

    /// The size of the line that [`text`](Self::text) would draw.
    pub fn measure(&self, text: &str, style: TextStyle) -> Size {
        let (text, metrics) = self.shape(text, style);
        Size::new(text.width(), metrics.ascent + metrics.descent)
    }

    /// Stretches a picture over a rectangle. Make it once, outside the drawing: with
    /// [`load_image`](crate::charts::load_image), or as an [`Image`](crate::charts::Image).
    pub fn image(&mut self, image: &(impl Into<ImageSource> + Clone), bounds: Rect) {
        self.push(CanvasCommand::Image { bounds, image: image.clone().into(), pixelated: false });
    }

    /// Moves the origin of what follows.
    pub fn translate(&mut self, x: f32, y: f32) {
        self.transform(Affine2::from_translation(Vec2::new(x, y)));
    }

    /// Turns what follows about the origin, by radians clockwise.
    pub fn rotate(&mut self, angle: f32) {
        self.transform(Affine2::from_angle(angle));
    }

    /// Stretches what follows away from the origin.
    pub fn scale(&mut self, x: f32, y: f32) {
        self.transform(Affine2::from_scale(Vec2::new(x, y)));
    }

    /// Transforms what follows, inside the transforms so far.
    pub fn transform(&mut self, transform: Affine2) {
        self.push(CanvasCommand::Transform(transform));
    }

    /// Cuts what follows to a path, inside the clips so far.
    pub fn clip(&mut self, path: &Path2D) {
        self.push(CanvasCommand::Clip { path: path.0.clone(), rule: FillRule::NonZero });
    }

    /// Calls `draw`, and then undoes its transforms and clips.
    pub fn scoped(&mut self, draw: impl FnOnce(&mut Self)) {
        self.push(CanvasCommand::Save);
        draw(self);
        self.push(CanvasCommand::Restore);
    }

    /// Adds a command as it is.
    pub fn push(&mut self, command: CanvasCommand) {
        self.commands.push(command);
    }

    fn shape(&self, text: &str, style: TextStyle) -> (ShapedText, FontMetrics) {
        let size = style.size.unwrap_or(self.style.font_size());
        let weight = style.weight.map_or(self.style.font_weight(), FontWeight);
        self.fonts.shape_styled(text, &self.style, size, weight)
    }
}

impl fmt::Debug for Context2D {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context2D").field("commands", &self.commands).finish_non_exhaustive()
    }
}
