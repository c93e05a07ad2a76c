//! The `pathLength` of a shape (SVG 2 §9.6.1).

use strata_layout::NodeId;
use strata_render::canvas2d::kurbo::{BezPath, Ellipse, Line, Rect, Shape};
use strata_style::Tag;

use crate::document::Document;

/// The finite numbers in a list.
pub(super) fn numbers(list: &str) -> Vec<f32> {
    let parts = list.split(|c: char| c == ',' || c.is_whitespace());
    parts.filter_map(|part| part.parse().ok()).filter(|number: &f32| number.is_finite()).collect()
}

/// The real length of one unit of the shape's `pathLength`, if it has one.
pub(super) fn unit(document: &Document, node: NodeId) -> Option<f32> {
    const ACCURACY: f64 = 1e-3;
    let stated = document.number::<f64>(node, "pathLength").filter(|length| *length > 0.0)?;
    let number = |name| document.number::<f64>(node, name).filter(|number| number.abs() < 1e6);
    let [r, rx, ry, width, height, x1, y1, x2, y2] =
        ["r", "rx", "ry", "width", "height", "x1", "y1", "x2", "y2"]
            .map(|name| number(name).unwrap_or(0.0));
    let points = || document.attribute(node, "points").unwrap_or_default();
    let path = match document.tree.tag(node)? {
        Tag::Circle => Ellipse::new((0.0, 0.0), (r, r), 0.0).to_path(ACCURACY),
        Tag::Ellipse => Ellipse::new((0.0, 0.0), (rx, ry), 0.0).to_path(ACCURACY),
        Tag::Rect => {
            Rect::new(0.0, 0.0, width, height).to_rounded_rect(rx.max(ry)).to_path(ACCURACY)
        }
        Tag::Line => Line::new((x1, y1), (x2, y2)).to_path(ACCURACY),
        Tag::Polyline => BezPath::from_svg(&format!("M{}", points())).ok()?,
        Tag::Polygon => BezPath::from_svg(&format!("M{}Z", points())).ok()?,
        _ => BezPath::from_svg(document.attribute(node, "d")?).ok()?,
    };
    let is_measurable = path.is_finite() && path.control_box().size().max_side() < 1e7;
    is_measurable.then(|| (path.perimeter(ACCURACY) / stated) as f32).filter(|unit| *unit < 1e9)
}
