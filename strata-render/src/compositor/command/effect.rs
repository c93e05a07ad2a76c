//! What can happen to a group of commands as a whole.

use strata_style::{
    geom::Point,
    types::{BlendMode, Filter, MaskComposite},
};

use super::{DrawCommand, Shape};
use crate::canvas2d::{CanvasCommand, FillRule, kurbo::Shape as _};

/// The effects of a layer, in the order in which they apply. Its opacity comes after the masks.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Effects {
    /// A filtered copy of what lies behind the layer, under the layer's contents. It sees only what
    /// the enclosing layer holds.
    pub backdrop: Option<Backdrop>,
    /// Filters for the contents.
    pub filters: Vec<Filter>,
    /// The layers of a mask, topmost first. Gradient text is a gradient masked by glyphs, and
    /// frosted text a backdrop masked by them.
    pub masks: Vec<Mask>,
    /// How the layer mixes with what the enclosing layer holds.
    pub blend: BlendMode,
    /// A point to put on a whole device pixel while the contents are drawn. They are then resampled
    /// into their true place, which softens them.
    pub raster_corner: Option<Point>,
}

impl Effects {
    /// How far the filters can carry a pixel of the contents, in any direction.
    pub fn reach(&self) -> f32 {
        self.filters.iter().map(filter_reach).sum()
    }
}

/// A `backdrop-filter` (Filter Effects 2 §2).
#[derive(Debug, Clone, PartialEq)]
pub struct Backdrop {
    /// The part of the backdrop that is read and shown. A blur mirrors it at the edges.
    pub shape: Shape,
    /// The filters.
    pub filters: Vec<Filter>,
}

/// One layer of a mask (CSS Masking 1 §7).
#[derive(Debug, Clone, PartialEq)]
pub struct Mask {
    /// The drawing, in the coordinates of the `PushLayer`.
    pub commands: Vec<DrawCommand>,
    /// Whether the drawing's brightness counts as well as its alpha.
    pub luminance: bool,
    /// How it combines with the mask layers below it.
    pub composite: MaskComposite,
}

impl Mask {
    /// Whether the mask is one filled path, as a polygonal `clip-path` is, and `point` lies outside
    /// it. Any other mask lets the pointer through (CSS Masking 1 §7.10).
    pub(crate) fn cuts_away(&self, point: Point) -> bool {
        let [DrawCommand::DrawCanvas2D { bounds, commands }] = &self.commands[..] else {
            return false;
        };
        let [CanvasCommand::Fill { path, rule, .. }] = &commands[..] else { return false };
        let point = point - bounds.origin();
        let winding = path.winding((f64::from(point.x), f64::from(point.y)).into());
        if *rule == FillRule::EvenOdd { winding % 2 == 0 } else { winding == 0 }
    }
}

impl From<Vec<DrawCommand>> for Mask {
    /// Lets through what the drawing covers.
    fn from(commands: Vec<DrawCommand>) -> Self {
        Self { commands, luminance: false, composite: MaskComposite::Add }
    }
}

/// How far a filter can carry a pixel, in any direction.
pub(crate) fn filter_reach(filter: &Filter) -> f32 {
    // Three deviations for the kernel, and one for shrinking and enlarging around it.
    let blur = |deviation: f32| 4.0 * deviation.max(0.0);
    match *filter {
        Filter::Blur(deviation) => blur(deviation),
        Filter::DropShadow(shadow) => {
            shadow.offset_x.abs().max(shadow.offset_y.abs()).max(0.0)
                + SNAP_SLACK
                + blur(shadow.blur_radius / 2.0)
        }
        _ => 0.0,
    }
}

/// Room for what moves with a snapped edge, such as its shadow.
pub(super) const SNAP_SLACK: f32 = 1.0;

/// Past three standard deviations, a blurred edge is below half of one 8-bit step.
pub(crate) fn blur_reach(deviation: f32) -> f32 {
    3.0 * deviation.max(0.0)
}
