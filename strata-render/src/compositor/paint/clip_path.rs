//! The shapes of `clip-path` (CSS Shapes 1 §3.1). A polygon is a mask, and the rest are clips.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;
use strata_style::{
    geom::{EdgeInsets, Point, Rect},
    types::{self, BorderRadius, ClipPath, Color, LengthPair, MaskComposite},
};

use crate::{
    canvas2d::{CanvasCommand, FillRule, kurbo::BezPath},
    compositor::{DrawCommand, Mask, Shape},
};

/// The clip of a box whose border box is `area`. That of a polygon only lies around it.
pub(in crate::compositor) fn clip_shape(path: &ClipPath, area: Rect) -> Shape {
    let size = Vec2::new(area.width, area.height);
    let ellipse = |center: LengthPair, radii: &dyn Fn(Vec2) -> Vec2| {
        let center = Vec2::from(center.resolve(area.size()));
        let radii = radii(center.abs().min((size - center).abs())).max(Vec2::ZERO);
        let corner = area.origin() + Point::from(center - radii);
        let radius = BorderRadius { x: [radii.x; 4], y: [radii.y; 4], ..BorderRadius::ZERO };
        Shape::new(Rect::new(corner.x, corner.y, 2.0 * radii.x, 2.0 * radii.y), radius)
    };
    match *path {
        ClipPath::Inset { insets: EdgeInsets { top, right, bottom, left }, radius } => {
            let [top, bottom] = [top, bottom].map(|side| side.resolve(size.y));
            let [left, right] = [left, right].map(|side| side.resolve(size.x));
            let (x, y) = ([radius.resolve(size.x); 4], [radius.resolve(size.y); 4]);
            let bounds = area.inset(EdgeInsets::new(top, right, bottom, left));
            Shape::new(bounds, BorderRadius { x, y, ..BorderRadius::ZERO })
        }
        ClipPath::Circle { radius, center } => ellipse(center, &|closest| {
            let given = radius.map(|radius| radius.resolve(size.length() * FRAC_1_SQRT_2));
            Vec2::splat(given.unwrap_or(closest.min_element()))
        }),
        ClipPath::Ellipse { radii, center } => ellipse(center, &|closest| {
            radii.map_or(closest, |radii| radii.resolve(area.size()).into())
        }),
        ClipPath::Polygon { ref points, .. } => around(points, area).into(),
    }
}

/// A pixel wider than the polygon, so that snapping cuts nothing off its edges.
fn around(points: &[LengthPair], area: Rect) -> Rect {
    let corners = points.iter().map(|point| Vec2::from(area.origin() + point.resolve(area.size())));
    let span = corners.map(|corner| (corner, corner)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    span.map_or(Rect::ZERO, |(min, max)| Rect::from_edges(min.x, min.y, max.x, max.y).inflate(1.0))
}

pub(super) fn polygon_mask(path: &ClipPath, area: Rect) -> Option<Mask> {
    let ClipPath::Polygon { points, rule } = path else { return None };
    let (bounds, mut path) = (around(points, area), BezPath::new());
    for point in points.iter() {
        let point = area.origin() + point.resolve(area.size()) - bounds.origin();
        let point = (f64::from(point.x), f64::from(point.y));
        if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
    }
    if !path.elements().is_empty() {
        path.close_path();
    }
    let rule =
        if *rule == types::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero };
    let fill = CanvasCommand::Fill { path: path.into(), rule, paint: Color::BLACK.into() };
    let commands = vec![DrawCommand::DrawCanvas2D { bounds, commands: vec![fill] }];
    Some(Mask { commands, luminance: false, composite: MaskComposite::Intersect })
}
