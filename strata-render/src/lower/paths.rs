//! Rasterises filled and stroked paths, with vello_cpu.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::Affine2;
use strata_style::geom::Rect;
use strata_style::types::Color;
use vello_cpu::color::AlphaColor;
use vello_cpu::peniko::Fill;
use vello_cpu::{PixmapMut, RenderContext, ResetOptions, Resources};

use crate::canvas2d::kurbo::{Affine, BezPath, Join, PathEl, Point, Stroke};
use crate::canvas2d::{CanvasCommand, CanvasPaint, FillRule};
use crate::image::Image;

/// Curves are flattened before they are culled, so a point is kept this near the picture.
const MAX_DISTANCE: f64 = 1e7;
const MAX_STROKE_WIDTH: f64 = 1e5;
const MAX_DASHES: f64 = 1e5;

/// A path of one colour.
pub struct PlacedPath<'a> {
    path: &'a BezPath,
    rule: FillRule,
    stroke: Option<&'a Stroke>,
    color: Color,
    /// From the path's coordinates to pixels.
    pub transform: Affine2,
}

impl<'a> PlacedPath<'a> {
    /// `None` unless the command draws a path in one colour, and visibly.
    pub fn new(command: &'a CanvasCommand, transform: Affine2) -> Option<Self> {
        let (path, rule, stroke, color) = match command {
            CanvasCommand::Fill { path, rule, paint: CanvasPaint::Color(color) } => {
                (path, *rule, None, *color)
            }
            CanvasCommand::Stroke { path, stroke, paint: CanvasPaint::Color(color) } => {
                (path, FillRule::NonZero, Some(&**stroke), *color)
            }
            _ => return None,
        };
        let visible = transform.is_finite()
            && transform.matrix2.determinant().is_normal()
            && !color.is_transparent();
        (visible && stroke.is_none_or(|stroke| stroke.width > 0.0)).then_some(Self {
            path,
            rule,
            stroke,
            color,
            transform,
        })
    }

    /// A box around the path's pixels.
    pub fn ink(&self) -> Rect {
        let finite = self
            .path
            .elements()
            .iter()
            .flat_map(|element| points(*element))
            .filter(|point| point.is_finite());
        let (low, high) = finite
            .map(|point| glam::dvec2(point.x, point.y).as_vec2())
            .fold((glam::Vec2::INFINITY, glam::Vec2::NEG_INFINITY), |(low, high), point| {
                (low.min(point), high.max(point))
            });
        if low.x > high.x {
            return Rect::ZERO;
        }
        // A square cap reaches √2 half-widths from its point, and a mitre as far as its limit.
        let reach = self.stroke.map_or(0.0, |stroke| {
            stroke.width.min(MAX_STROKE_WIDTH) / 2.0
                * if stroke.join == Join::Miter { miter_limit(stroke).max(1.5) } else { 1.5 }
        });
        let [low, high] = [low, high]
            .map(|corner| corner.clamp(glam::Vec2::splat(-1e12), glam::Vec2::splat(1e12)));
        // Corner by corner, because an origin and a size lose the near edge of a huge box.
        let corners = [(low.x, low.y), (high.x, low.y), (low.x, high.y), (high.x, high.y)]
            .map(|corner| self.transform.transform_point2(corner.into()));
        let reach = (self.transform.matrix2.x_axis.abs() + self.transform.matrix2.y_axis.abs())
            * reach as f32;
        let limited =
            |corner: glam::Vec2| corner.clamp(glam::Vec2::splat(-1e6), glam::Vec2::splat(1e6));
        let low = limited(corners.into_iter().fold(glam::Vec2::INFINITY, glam::Vec2::min) - reach);
        let high =
            limited(corners.into_iter().fold(glam::Vec2::NEG_INFINITY, glam::Vec2::max) + reach);
        Rect::from_edges(low.x, low.y, high.x, high.y)
    }
}

fn miter_limit(stroke: &Stroke) -> f64 {
    if stroke.miter_limit >= 1.0 { stroke.miter_limit.min(1e3) } else { 1.0 }
}

fn points(element: PathEl) -> impl Iterator<Item = Point> {
    let (points, count) = match element {
        PathEl::MoveTo(a) | PathEl::LineTo(a) => ([a; 3], 1),
        PathEl::QuadTo(a, b) => ([a, b, b], 2),
        PathEl::CurveTo(a, b, c) => ([a, b, c], 3),
        PathEl::ClosePath => ([Point::ZERO; 3], 0),
    };
    points.into_iter().take(count)
}

/// A hash of everything that the paths' picture depends on, strong enough to stand in for it.
pub fn fingerprint(paths: &[PlacedPath]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for PlacedPath { path, rule, stroke, color, transform } in paths {
        (
            rule,
            color,
            transform.to_cols_array().map(f32::to_bits),
            path.elements().len(),
            stroke.is_some(),
        )
            .hash(&mut hasher);
        if let Some(stroke) = stroke {
            (
                stroke.join as u8,
                stroke.start_cap as u8,
                stroke.end_cap as u8,
                stroke.dash_pattern.len(),
            )
                .hash(&mut hasher);
            let numbers = [stroke.width, stroke.miter_limit, stroke.dash_offset];
            numbers
                .iter()
                .chain(&stroke.dash_pattern)
                .for_each(|number| hasher.write_u64(number.to_bits()));
        }
        for element in path.elements() {
            std::mem::discriminant(element).hash(&mut hasher);
            points(*element)
                .for_each(|point| hasher.write(bytemuck::bytes_of(&[point.x, point.y])));
        }
    }
    hasher.finish()
}

/// Holds vello's buffers from the first path on.
#[derive(Default)]
pub struct PathRasterizer {
    vello: Option<Box<(RenderContext, Resources)>>,
    mended: BezPath,
}

impl PathRasterizer {
    pub fn rasterize(&mut self, paths: &[PlacedPath], size: [u32; 2]) -> Option<Image> {
        let (width, height) = (u16::try_from(size[0]).ok()?, u16::try_from(size[1]).ok()?);
        let (context, resources) = &mut **self
            .vello
            .get_or_insert_with(|| Box::new((RenderContext::new(width, height), Resources::new())));
        context.reset_with(ResetOptions { size: Some((width, height)), shrink: false });
        for placed in paths {
            let Color { r, g, b, a } = placed.color;
            let zoom = f64::from(
                placed.transform.matrix2.abs().to_cols_array().into_iter().fold(0.0, f32::max),
            );
            let length = mend(placed.path, MAX_DISTANCE / zoom, &mut self.mended);
            context.set_transform(Affine::new(placed.transform.to_cols_array().map(f64::from)));
            context.set_paint(AlphaColor::from_rgba8(r, g, b, a));
            context.set_fill_rule(if placed.rule == FillRule::EvenOdd {
                Fill::EvenOdd
            } else {
                Fill::NonZero
            });
            match placed.stroke {
                Some(stroke) => {
                    context.set_stroke(limited(stroke, length, zoom));
                    context.stroke_path(&self.mended);
                }
                None => context.fill_path(&self.mended),
            }
        }
        context.flush();
        let mut bytes = vec![0; 4 * usize::from(width) * usize::from(height)];
        context.render(PixmapMut::new(width, height, &mut bytes)?, resources);
        Image::from_premultiplied(size[0], size[1], bytes).ok()
    }
}

impl std::fmt::Debug for PathRasterizer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("PathRasterizer")
    }
}

/// Copies a path, broken at points that are not finite and with far points drawn nearer. Returns a
/// length that the copy does not exceed.
fn mend(path: &BezPath, limit: f64, mended: &mut BezPath) -> f64 {
    let near = |point: Point| {
        (point.to_vec2() * (limit / point.x.abs().max(point.y.abs())).min(1.0)).to_point()
    };
    let (mut pen, mut broken, mut length) = (None::<Point>, false, 0.0);
    mended.truncate(0);
    for &element in path.elements() {
        let end = element.end_point().filter(|end| end.is_finite()).map(near);
        match (element, pen) {
            (PathEl::ClosePath, Some(_)) if !broken => mended.close_path(),
            (PathEl::ClosePath, _) => {}
            (PathEl::LineTo(_) | PathEl::QuadTo(..) | PathEl::CurveTo(..), Some(from))
                if element.is_finite() =>
            {
                length += points(element)
                    .map(near)
                    .fold((from, 0.0), |(last, sum), point| (point, sum + point.distance(last)))
                    .1;
                mended.push(match element {
                    PathEl::QuadTo(a, b) => PathEl::QuadTo(near(a), near(b)),
                    PathEl::CurveTo(a, b, c) => PathEl::CurveTo(near(a), near(b), near(c)),
                    _ => PathEl::LineTo(end.unwrap_or(from)),
                });
                pen = end;
            }
            _ => {
                (pen, broken) = (end, !matches!(element, PathEl::MoveTo(_)));
                end.into_iter().for_each(|end| mended.move_to(end));
            }
        }
    }
    // Closing a subpath is no longer than the way round it.
    2.0 * length
}

/// A stroke that takes a bounded time along a path of this length.
fn limited(stroke: &Stroke, length: f64, zoom: f64) -> Stroke {
    let width = stroke.width.min(MAX_STROKE_WIDTH).min(MAX_DISTANCE / zoom);
    let mut stroke = Stroke { width, miter_limit: miter_limit(stroke), ..stroke.clone() };
    let period: f64 = stroke.dash_pattern.iter().sum();
    let is_valid = period.is_normal() && stroke.dash_pattern.iter().all(|dash| *dash >= 0.0);
    if is_valid && length / period * stroke.dash_pattern.len() as f64 <= 4.0 * MAX_DASHES {
        stroke.dash_offset = if stroke.dash_offset.is_finite() {
            stroke.dash_offset.rem_euclid(2.0 * period)
        } else {
            0.0
        };
    } else {
        stroke.dash_pattern.clear();
    }
    stroke
}
