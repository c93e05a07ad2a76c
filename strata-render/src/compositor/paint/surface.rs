//! Shadows, backgrounds and borders (CSS Backgrounds 3).

use std::{ops::Range, sync::Arc};

use strata_style::{
    geom::{EdgeInsets, Rect},
    types::{BlendMode, BoxArea, Color},
};

use super::{Brush, Subject, text::glyph_mask};
use crate::compositor::{Border, DrawCommand, Effects, ShadowKind, Shape};

/// A box or a piece of an inline element, to be decorated.
#[derive(Clone, Copy)]
pub(super) struct Surface<'a> {
    pub subject: &'a Subject<'a>,
    /// The border's outer edge.
    pub shape: Shape,
    pub border: EdgeInsets<f32>,
    pub padding: EdgeInsets<f32>,
}

impl Surface<'_> {
    pub fn area(&self, area: BoxArea) -> Shape {
        match area {
            BoxArea::BorderBox | BoxArea::Text => self.shape,
            BoxArea::PaddingBox => self.shape.inset(self.border),
            BoxArea::ContentBox => self.shape.inset(self.border + self.padding),
        }
    }

    fn visible_border(&self) -> Option<Border> {
        let style = self.subject.style;
        if self.border == EdgeInsets::ZERO {
            return None;
        }
        let colors = style.border_colors();
        let mut sides = self.border.to_array().into_iter().zip(colors.to_array());
        sides.any(|(width, color)| width > 0.0 && !color.is_transparent()).then(|| Border {
            widths: self.border,
            colors,
            styles: style.border_styles(),
        })
    }
}

impl Brush<'_> {
    pub(super) fn fill(&mut self, shape: Shape, color: Color) {
        if color.is_transparent() || shape.bounds.is_empty() {
            return;
        }
        self.out.push(if shape.radius.is_zero() {
            DrawCommand::DrawRect { bounds: shape.bounds, color }
        } else {
            DrawCommand::DrawBox { shape, color, border: Border::default() }
        });
    }

    pub(super) fn stroke(&mut self, shape: Shape, border: Border) {
        self.out.push(DrawCommand::DrawBox { shape, color: Color::TRANSPARENT, border });
    }

    pub(super) fn surface(&mut self, surface: &Surface) {
        let style = surface.subject.style;
        let is_plain = style.background_image().is_empty()
            && style.background_area() == BoxArea::BorderBox
            && !style.box_shadow().iter().any(|layer| layer.inset);
        match surface.visible_border() {
            Some(border) if is_plain => {
                self.shadows(surface, false);
                self.out.push(DrawCommand::DrawBox {
                    shape: surface.shape,
                    color: style.background_color(),
                    border,
                });
            }
            border => {
                self.under_border(surface);
                border.into_iter().for_each(|border| self.stroke(surface.shape, border));
            }
        }
    }

    pub(super) fn under_border(&mut self, surface: &Surface) {
        self.shadows(surface, false);
        self.background(surface, surface.area(surface.subject.style.background_area()));
        self.shadows(surface, true);
    }

    /// A legend interrupts its fieldset's top border (HTML §15.3.12).
    pub(super) fn fieldset(&mut self, surface: &Surface, gap: Range<f32>) {
        self.under_border(surface);
        let Some(border) = surface.visible_border() else { return };
        let all = surface.shape.bounds;
        for part in [
            Rect::from_edges(all.x, all.y, gap.start, all.bottom()),
            Rect::from_edges(gap.start, all.y + border.widths.top, gap.end, all.bottom()),
            Rect::from_edges(gap.end, all.y, all.right(), all.bottom()),
        ] {
            self.clipped(part.into(), |brush| brush.stroke(surface.shape, border));
        }
    }

    pub(super) fn shadows(&mut self, surface: &Surface, inset: bool) {
        let style = surface.subject.style;
        for layer in style.box_shadow().iter().rev().filter(|layer| layer.inset == inset) {
            let is_covered = style.background_color().is_opaque()
                && style.background_area() == BoxArea::BorderBox;
            let (shape, kind) = match (inset, is_covered) {
                (true, _) => (surface.area(BoxArea::PaddingBox), ShadowKind::Inset),
                (false, true) => (surface.shape, ShadowKind::BehindOpaque),
                (false, false) => (surface.shape, ShadowKind::Outer),
            };
            self.out.push(DrawCommand::DrawBoxShadow { shape, shadow: layer.shadow, kind });
        }
    }

    /// Paints the background inside `shape`. Its pictures are placed by `surface`.
    pub(super) fn background(&mut self, surface: &Surface, shape: Shape) {
        let style = surface.subject.style;
        if style.background_image().is_empty() && style.background_area() != BoxArea::Text {
            return self.fill(shape, style.background_color());
        }
        let paint = |brush: &mut Self| {
            brush.fill(shape, style.background_color());
            for layer in style.background_layers().rev() {
                let is_own = layer.clip != style.background_area();
                let shape = if is_own { surface.area(layer.clip) } else { shape };
                let paint = |brush: &mut Self| {
                    brush.image_layer(&layer, style, surface.area(layer.origin).bounds, shape)
                };
                match layer.blend {
                    BlendMode::Normal => paint(brush),
                    blend => brush.layered(Some(Effects { blend, ..Effects::default() }), paint),
                }
            }
        };
        if style.background_area() == BoxArea::Text {
            let masks = vec![glyph_mask(surface.subject, shape.bounds).into()];
            self.layered(Some(Effects { masks, ..Effects::default() }), paint);
        } else if style.background_blend_mode() != BlendMode::Normal {
            self.layered(None, paint);
        } else {
            paint(self);
        }
    }

    pub(super) fn layered(&mut self, effects: Option<Effects>, paint: impl FnOnce(&mut Self)) {
        let push = DrawCommand::PushLayer { opacity: 1.0, effects: effects.map(Arc::new) };
        self.scoped(push, DrawCommand::PopLayer, paint);
    }
}
