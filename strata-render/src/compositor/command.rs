//! The commands that a display list holds.
//!
//! Lengths are logical pixels. Edges may be fractional: they are snapped to device pixels when
//! drawn, as a browser snaps them.

mod effect;
mod fill;
mod shape;
mod trace;

use std::sync::Arc;

use glam::Affine2;
use strata_layout::text::ShapedText;
use strata_style::geom::{EdgeInsets, Point, Rect};
use strata_style::types::{BorderRadius, BoxShadow, Color, FontWeight};

pub use self::effect::*;
pub use self::fill::*;
pub use self::shape::*;
pub use self::trace::*;
use crate::canvas2d::CanvasCommand;
use crate::image::ImageSource;
use crate::scene3d::Scene3D;

/// One step of painting. Every `Push…` is closed by its `Pop…`, and pairs nest.
#[derive(Debug, Clone, PartialEq)]
pub enum DrawCommand {
    /// Fills a rectangle.
    DrawRect {
        /// The rectangle.
        bounds: Rect,
        /// Its colour.
        color: Color,
    },
    /// Fills a rounded rectangle, and draws a border over its edge.
    DrawRoundedRect {
        /// The outer edge.
        bounds: Rect,
        /// The fill, which reaches under the border.
        color: Color,
        /// The outer edge's corners.
        border_radius: BorderRadius,
        /// The border's width on each side.
        border_width: EdgeInsets<f32>,
        /// The border's colour. `None` draws no border.
        border_color: Option<Color>,
    },
    /// Draws the whole shadow of a rectangle, the part under the rectangle included.
    DrawShadow {
        /// The rectangle that casts the shadow.
        bounds: Rect,
        /// The shadow.
        shadow: BoxShadow,
    },
    /// Draws a solid border of one colour.
    DrawBorder {
        /// The outer edge.
        bounds: Rect,
        /// The width on each side.
        widths: EdgeInsets<f32>,
        /// The colour.
        color: Color,
        /// The outer edge's corners.
        border_radius: BorderRadius,
    },
    /// Shapes a string in the default font and draws it. Only `\n` starts a new line.
    DrawText {
        /// The top left corner of the first line.
        origin: (f32, f32),
        /// The string.
        text: String,
        /// The font's size.
        font_size: f32,
        /// The height of a line, in pixels.
        line_height: f32,
        /// The font's weight.
        font_weight: FontWeight,
        /// The text's colour.
        color: Color,
    },
    /// Draws a 3D scene, which is rendered again only when it or its size changes.
    DrawViewport3D {
        /// The rectangle that the scene fills.
        bounds: Rect,
        /// The scene.
        scene: Scene3D,
    },
    /// Replays recorded 2D drawing.
    DrawCanvas2D {
        /// The canvas: the origin of the drawing, and its clip.
        bounds: Rect,
        /// The drawing.
        commands: Vec<CanvasCommand>,
    },
    /// Cuts what follows to a rounded rectangle, until [`PopClip`](Self::PopClip).
    PushClip {
        /// The rectangle.
        bounds: Rect,
        /// Its corners.
        radius: BorderRadius,
    },
    /// Ends the latest [`PushClip`](Self::PushClip).
    PopClip,

    /// Draws a CSS box: a background colour, and a border over its edge.
    DrawBox {
        /// The border's outer edge.
        shape: Shape,
        /// The background, which reaches under the border.
        color: Color,
        /// The border.
        border: Border,
    },
    /// Draws one shadow of a CSS box.
    DrawBoxShadow {
        /// The border box for an outer shadow, the padding box for an inset one.
        shape: Shape,
        /// The shadow.
        shadow: BoxShadow,
        /// The side of the shape's edge on which it shows.
        kind: ShadowKind,
    },
    /// Fills a shape with a gradient.
    DrawGradient {
        /// The shape.
        shape: Shape,
        /// Where the gradient lies, and how it repeats.
        tile: Tile,
        /// The gradient.
        gradient: Arc<Gradient>,
    },
    /// Fills a shape with a picture.
    DrawImage {
        /// The shape.
        shape: Shape,
        /// Where the whole picture lies, and how it repeats.
        tile: Tile,
        /// The picture.
        image: ImageSource,
        /// Whether an enlarged picture shows square pixels, as `image-rendering: pixelated` does.
        pixelated: bool,
    },
    /// Draws one line of shaped text.
    DrawGlyphs {
        /// The left end of the baseline.
        origin: Point,
        /// The glyphs.
        text: ShapedText,
        /// Their colour.
        color: Color,
        /// Whether they are filled, stroked or a shadow.
        style: GlyphStyle,
    },
    /// Draws a wavy line along a rectangle, from its top edge to its bottom edge and back.
    DrawWave {
        /// The rectangle that the wave fills.
        bounds: Rect,
        /// The line's thickness.
        thickness: f32,
        /// The distance from one crest to the next.
        wavelength: f32,
        /// The line's colour.
        color: Color,
    },
    /// Draws a plotted series, at a cost that follows its width and not its number of samples.
    DrawTrace {
        /// The origin of the columns, and their clip.
        bounds: Rect,
        /// The columns, from the left edge on.
        columns: Arc<Vec<TraceColumn>>,
        /// The width of each. One device pixel is best.
        column_width: f32,
        /// A line or an area.
        style: TraceStyle,
    },
    /// Transforms what follows, until [`PopTransform`](Self::PopTransform).
    PushTransform {
        /// From the inner coordinates to the outer ones.
        transform: Affine2,
    },
    /// Ends the latest [`PushTransform`](Self::PushTransform).
    PopTransform,
    /// Draws what follows as one group, until [`PopLayer`](Self::PopLayer). The group is as large
    /// as its contents.
    PushLayer {
        /// The group's opacity.
        opacity: f32,
        /// What else happens to the group.
        effects: Option<Arc<Effects>>,
    },
    /// Ends the latest [`PushLayer`](Self::PushLayer).
    PopLayer,
}

impl DrawCommand {
    /// A rectangle around everything that the command draws, before snapping; for a clip, around
    /// what it lets through; for a layer, around its backdrop. `None` for the others.
    #[inline]
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::DrawRect { bounds, .. }
            | Self::DrawRoundedRect { bounds, .. }
            | Self::DrawBorder { bounds, .. }
            | Self::DrawViewport3D { bounds, .. }
            | Self::DrawCanvas2D { bounds, .. }
            | Self::DrawWave { bounds, .. }
            | Self::DrawTrace { bounds, .. }
            | Self::PushClip { bounds, .. } => Some(*bounds),
            Self::DrawBox { shape, .. }
            | Self::DrawBoxShadow { shape, kind: ShadowKind::Inset, .. }
            | Self::DrawGradient { shape, .. }
            | Self::DrawImage { shape, .. } => Some(shape.bounds),
            Self::DrawShadow { bounds, shadow }
            | Self::DrawBoxShadow { shape: Shape { bounds, .. }, shadow, .. } => {
                let reach =
                    shadow.spread_radius + blur_reach(shadow.blur_radius / 2.0) + SNAP_SLACK;
                Some(bounds.translate(Point::new(shadow.offset_x, shadow.offset_y)).inflate(reach))
            }
            Self::DrawText { origin, text, font_size, line_height, font_weight, .. } => {
                let ink = ink_of_lines(text, *font_size, *line_height, *font_weight);
                Some(ink.translate(Point::new(origin.0, origin.1)))
            }
            Self::DrawGlyphs { origin, text, style, .. } => {
                Some(text.ink_bounds().translate(*origin).inflate(style.reach()))
            }
            Self::PushLayer { effects, .. } => {
                Some(effects.as_ref()?.backdrop.as_ref()?.shape.bounds)
            }
            Self::PopClip | Self::PushTransform { .. } | Self::PopTransform | Self::PopLayer => {
                None
            }
        }
    }
}

#[inline(never)]
fn ink_of_lines(text: &str, font_size: f32, line_height: f32, weight: FontWeight) -> Rect {
    shape_lines(text, font_size, line_height, weight)
        .map(|(line, baseline)| line.ink_bounds().translate(Point::new(0.0, baseline)))
        .fold(Rect::ZERO, Rect::union)
}

/// The lines of a [`DrawCommand::DrawText`], each with its baseline's distance below the origin.
pub(crate) fn shape_lines(
    text: &str,
    font_size: f32,
    line_height: f32,
    weight: FontWeight,
) -> impl Iterator<Item = (ShapedText, f32)> {
    thread_local! {
        static FONTS: strata_layout::text::Fonts = Default::default();
    }
    text.lines().enumerate().map(move |(row, line)| {
        let (line, baseline) =
            FONTS.with(|fonts| fonts.shape_line(line, font_size, line_height, weight));
        (line, row as f32 * line_height + baseline)
    })
}

/// How glyphs are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum GlyphStyle {
    /// Filled. Colour glyphs keep their own colours.
    #[default]
    Fill,
    /// A line centred on each glyph's outline.
    Stroke {
        /// The line's width.
        width: f32,
    },
    /// Blurred silhouettes, as `text-shadow` draws them.
    Shadow {
        /// The CSS blur radius, which is twice the standard deviation.
        blur_radius: f32,
    },
}

impl GlyphStyle {
    /// How far the ink lies outside the glyphs' outlines.
    pub(crate) fn reach(self) -> f32 {
        match self {
            Self::Fill => 0.0,
            // A mitre reaches four half-widths at the most.
            Self::Stroke { width } => 2.0 * width.max(0.0),
            Self::Shadow { blur_radius } => blur_reach(blur_radius / 2.0),
        }
    }
}
