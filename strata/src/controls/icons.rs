//! The arrows, the cross, the calendar and the clock inside controls.

use glam::{Affine2, Vec2};
use strata_layout::NodeId;
use strata_render::{
    canvas2d::{
        CanvasCommand, FillRule,
        kurbo::{Affine, BezPath, Stroke},
    },
    compositor::DrawCommand,
};
use strata_style::{
    geom::{Point, Size},
    types::{Color, ColorScheme},
};

use super::look::{set_drawing, vee};
use crate::document::Document;

pub(super) const SPINNER: f32 = 15.0;

/// Outlines on a grid of 24 around the origin, where every second edge crossed leads outside.
pub(super) const CALENDAR: &str = "M-8-9h1v-2h2v2h10v-2h2v2h1a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2h-16a2 2 0 0 1-2-2v-16a2 2 0 0 1 2-2z\
     M-8-4h16v13h-16z";
pub(super) const CLOCK: &str = "M-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0zM-8 0a8 8 0 0 0 16 0a8 8 0 0 0-16 0z\
     M-1-5h1.5v5.2l4.5 2.7l-.8 1.2l-5.2-3.1z";

pub(super) fn draw_arrow(document: &mut Document, node: NodeId) {
    set_drawing(document, node, Size::new(16.0, 16.0), |area, style, out| {
        vee(area.center() + Point::new(0.0, 3.5), [7.0; 2], 2.0, style.color(), out);
    });
}

pub(super) fn draw_spinner(document: &mut Document, node: NodeId) {
    set_drawing(document, node, Size::new(SPINNER, SPINNER), |area, style, out| {
        for sign in [1.0, -1.0] {
            let transform = Affine2::from_scale_angle_translation(
                Vec2::new(1.0, sign),
                0.0,
                area.center().into(),
            );
            out.push(DrawCommand::PushTransform { transform });
            vee(Point::new(0.0, 6.0), [5.0; 2], 1.5, style.color().with_opacity(0.7), out);
            out.push(DrawCommand::PopTransform);
        }
    });
}

pub(super) fn draw_cross(document: &mut Document, node: NodeId) {
    set_drawing(document, node, Size::new(15.0, 15.0), |area, style, out| {
        let (middle, arm) = (area.center() - area.origin(), area.width / 4.0);
        let mut path = BezPath::new();
        for down in [-arm, arm] {
            path.move_to((middle.x - arm, middle.y - down));
            path.line_to((middle.x + arm, middle.y + down));
        }
        let (stroke, paint) = (Stroke::new(1.5).into(), style.color().with_opacity(0.7).into());
        let commands = vec![CanvasCommand::Stroke { path: path.into(), stroke, paint }];
        out.push(DrawCommand::DrawCanvas2D { bounds: area, commands });
    });
}

/// Draws `outline` at the size that Chromium gives the icon of a picker.
pub(super) fn draw_outline(document: &mut Document, node: NodeId, outline: &str) {
    let path = BezPath::from_svg(outline).unwrap_or_default();
    set_drawing(document, node, Size::new(16.0, 16.0), move |area, style, out| {
        let is_dark = style.color_scheme() == ColorScheme::Dark;
        let middle = (f64::from(area.width / 2.0), f64::from(area.height * 15.0 / 32.0));
        let placed = Affine::translate(middle) * Affine::scale(middle.1 / 12.0) * &path;
        let paint = if is_dark { Color::WHITE } else { Color::BLACK }.into();
        let fill = CanvasCommand::Fill { path: placed.into(), rule: FillRule::EvenOdd, paint };
        out.push(DrawCommand::DrawCanvas2D { bounds: area, commands: vec![fill] });
    });
}
