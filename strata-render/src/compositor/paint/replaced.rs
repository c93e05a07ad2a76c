//! The content of replaced elements.

use strata_layout::{LayoutNode, Replaced};
use strata_style::{
    geom::{Rect, Size},
    types::{ImageRendering, ObjectFit, Overflow},
};

use super::{Brush, Subject, layers::fitted};
use crate::compositor::{Content, DrawCommand, chunk, placement::layout_step};

impl Brush<'_> {
    pub(super) fn replaced(&mut self, subject: &Subject, layout: &LayoutNode, content: &Content) {
        let Subject { tree, node, style, .. } = *subject;
        // Replaced content is cut to the curve of the content edge (CSS Backgrounds 3 §4.3).
        let shape = subject.shape().inset(layout.border + layout.padding);
        let area = shape.bounds;
        match content {
            Content::Scene(scene) => {
                let draw = DrawCommand::DrawViewport3D { bounds: area, scene: scene.clone() };
                if shape.radius.is_zero() {
                    self.out.push(draw);
                } else {
                    self.clipped(shape, |brush| brush.out.push(draw));
                }
            }
            Content::Image(image) => {
                let size = object_size(
                    style.object_fit(),
                    tree.replaced(node).unwrap_or_default(),
                    area.size(),
                );
                let room = Size::new(area.width - size.width, area.height - size.height);
                let corner = area.origin() + style.object_position().resolve(room);
                let [x, y, width, height] =
                    [corner.x, corner.y, size.width, size.height].map(layout_step);
                let tile = Rect::new(x, y, width, height).into();
                self.out.push(DrawCommand::DrawImage {
                    shape,
                    tile,
                    image: image.clone(),
                    pixelated: style.image_rendering() == ImageRendering::Pixelated,
                });
            }
            Content::Painter(painter) => {
                let paint = |brush: &mut Self| {
                    let start = brush.out.len();
                    painter(layout, style, brush.out);
                    chunk::balance(brush.out, start);
                };
                if style.overflow_x() != Overflow::Visible && tree.replaced(node).is_some() {
                    self.clipped(shape, paint);
                } else {
                    paint(self);
                }
            }
        }
    }
}

/// CSS Images 3 §4.5.
fn object_size(fit: ObjectFit, natural: Replaced, area: Size) -> Size {
    let scaled =
        |pick| natural.ratio.map_or(area, |ratio| fitted(Size::new(ratio, 1.0), area, pick));
    let contained = scaled(f32::min);
    let own = natural
        .width
        .zip(natural.height)
        .map_or(contained, |(width, height)| Size::new(width, height));
    match fit {
        ObjectFit::Fill => area,
        ObjectFit::Cover => scaled(f32::max),
        ObjectFit::None => own,
        ObjectFit::ScaleDown if own.width <= contained.width && own.height <= contained.height => {
            own
        }
        ObjectFit::Contain | ObjectFit::ScaleDown => contained,
    }
}
