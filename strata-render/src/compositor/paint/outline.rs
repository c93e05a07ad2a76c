//! Outlines, focus rings and the grip of a resizable box (CSS UI 4).

use strata_layout::LayoutNode;
use strata_style::{
    geom::{EdgeInsets, Rect},
    types::{BorderRadius, BorderStyle, Color, ColorScheme, Direction, Resize},
};

use super::{Brush, Subject, Surface};
use crate::compositor::{Border, Shape, placement::is_scroller};

/// How far a focus ring lies outside its offset.
pub(super) const FOCUS_RING_REACH: f32 = 2.0;

impl Brush<'_> {
    pub(super) fn outline(&mut self, surface: &Surface, scale: f32) {
        let style = surface.subject.style;
        let pattern = style.outline_style();
        if matches!(pattern, BorderStyle::None | BorderStyle::Hidden)
            || style.outline_width() <= 0.0
        {
            return;
        }
        let color = style.outline_color().unwrap_or(style.color());
        let offset = (style.outline_offset() * scale).trunc() / scale;
        if pattern == BorderStyle::Auto {
            return self.focus_ring(surface, offset, color);
        }
        let width = (style.outline_width() * scale).floor().max(1.0) / scale;
        // A negative offset shrinks the outline until its sides meet.
        let Rect { width: across, height: down, .. } = surface.shape.bounds;
        let [x, y] = [across, down].map(|extent| -(offset.max(-extent / 2.0) + width));
        if !color.is_transparent() {
            let border = Border {
                styles: EdgeInsets::all(pattern),
                ..Border::solid(EdgeInsets::all(width), color)
            };
            self.stroke(surface.shape.inset(EdgeInsets::new(y, x, y, x)), border);
        }
    }

    /// Chromium's `outline-style: auto`: two pixels of colour in a halo, over a border's outer pixel.
    fn focus_ring(&mut self, surface: &Surface, offset: f32, color: Color) {
        const LEAST_RADIUS: f32 = 3.0;
        let has_border = surface.border.to_array().iter().all(|&width| width >= 1.0);
        let is_dark = surface.subject.style.color_scheme() == ColorScheme::Dark;
        let halo = if is_dark { Color::rgb(16, 16, 16) } else { Color::WHITE };
        let Shape { bounds, radius } = surface.shape;
        let rounded = |radii: [f32; 4]| radii.map(|radius| radius.max(LEAST_RADIUS));
        let radius = BorderRadius { x: rounded(radius.x), y: rounded(radius.y), ..radius };
        for (color, outset) in [(halo, 1.0), (color, 0.0)] {
            let middle =
                Shape::new(bounds.inflate(offset + outset - f32::from(has_border)), radius);
            self.stroke(
                middle.inset(EdgeInsets::all(-1.0)),
                Border::solid(EdgeInsets::all(2.0), color),
            );
        }
    }

    /// Two slanted strokes in the bottom corner, each dark over light.
    pub(super) fn resize_grip(&mut self, subject: &Subject, layout: &LayoutNode) {
        if subject.style.resize() == Resize::None || !is_scroller(subject.style) {
            return;
        }
        let edge = layout.padding_box();
        let is_ltr = subject.style.direction() == Direction::Ltr;
        let (dark, light) = (Color::rgba(0, 0, 0, 153), Color::rgba(255, 255, 255, 153));
        for (color, length) in [(dark, 7u8), (light, 6), (dark, 3), (light, 2)] {
            for step in (0..length).map(f32::from) {
                let x = if is_ltr { edge.right() - 3.0 - step } else { edge.x + 2.0 + step };
                let y = edge.bottom() - 2.0 - f32::from(length) + step;
                self.fill(
                    Rect::new(x, y, 1.0, 1.0).intersect(edge).unwrap_or_default().into(),
                    color,
                );
            }
        }
    }
}
