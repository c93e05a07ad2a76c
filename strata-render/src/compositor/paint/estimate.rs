//! Bounds that hold all that a box would paint, found without painting it. They are empty only if it
//! would paint nothing.

use strata_layout::FragmentKind;
use strata_style::{
    ComputedStyle,
    geom::Rect,
    types::{BorderStyle, BoxShadow, Resize},
};

use super::{Subject, outline::FOCUS_RING_REACH, text::follows_text};
use crate::compositor::{
    DrawCommand, GlyphStyle,
    bounds::Bounds,
    chunk,
    drawings::{Content, Drawing},
};

/// Whether a box has a background, a border or the like of its own.
#[inline]
pub(in crate::compositor) fn has_decoration(subject: &Subject) -> bool {
    let Subject { style, layout, .. } = *subject;
    layout.is_some_and(|layout| {
        !style.background_color().is_transparent()
            || !style.background_image().is_empty()
            || !style.box_shadow().is_empty()
            || layout.border.horizontal() + layout.border.vertical() > 0.0
            || style.outline_style() != BorderStyle::None
            || style.resize() != Resize::None
    })
}

pub(in crate::compositor) fn estimate_decoration(subject: &Subject) -> Bounds {
    let (style, paints) = (subject.style, has_decoration(subject));
    let mut bounds = if paints { decorated(style, subject.border_box()) } else { Bounds::NOTHING };
    if follows_text(style) && subject.layout.is_some() {
        bounds = bounds.union(subject.border_box().inflate(style.font_size()).into());
    }
    if paints && super::follows_cells(subject) {
        super::table::for_each_cell(subject, &mut |cell| bounds = bounds.union(cell.bounds.into()));
    }
    bounds
}

pub(in crate::compositor) fn estimate_contents(
    subject: &Subject,
    drawing: Option<&Drawing>,
) -> Bounds {
    let Subject { tree, node, layout, .. } = *subject;
    let mut bounds = Bounds::NOTHING;
    if let Some(drawing) = drawing {
        bounds = chunk::ink(&drawing.underlay).union(chunk::ink(&drawing.overlay));
        let own = subject.border_box();
        bounds = bounds.union(match drawing.content {
            Some(Content::Painter(_)) => own.inflate(own.width.max(own.height)).into(),
            Some(Content::Scene(_) | Content::Image(_)) => own.into(),
            None => Bounds::NOTHING,
        });
    }
    if layout.is_some() {
        if tree.is_deferred(node) {
            return bounds.union(tree.deferred_bounds(node).inflate(1.0).into());
        }
        let borders = tree.frame(node).into_iter().flat_map(|frame| &frame.borders);
        bounds = bounds.union(borders.map(|border| Bounds::from(border.rect)).collect());
    }
    let fragments = tree.fragments(subject.holder()).iter().map(|fragment| {
        let style = tree.style(fragment.node);
        match &fragment.kind {
            FragmentKind::Text { shaped, baseline } => {
                let origin = strata_style::geom::Point::new(fragment.rect.x, *baseline);
                lettered(style, shaped.ink_bounds().translate(origin).union(fragment.rect))
            }
            FragmentKind::InlineBox { .. } => decorated(style, fragment.rect),
            FragmentKind::Bullet(_) | FragmentKind::Atomic | FragmentKind::AroundBlock => {
                fragment.rect.into()
            }
        }
    });
    bounds.union(fragments.collect())
}

fn decorated(style: &ComputedStyle, border_box: Rect) -> Bounds {
    let mut bounds = Bounds::from(border_box);
    for layer in style.box_shadow().iter().filter(|layer| !layer.inset) {
        bounds = bounds.union(shadow_of(border_box, layer.shadow));
    }
    if style.outline_style() != BorderStyle::None {
        let reach =
            style.outline_offset().max(0.0) + style.outline_width().max(FOCUS_RING_REACH) + 1.0;
        bounds = bounds.union(border_box.inflate(reach).into());
    }
    bounds
}

fn lettered(style: &ComputedStyle, ink: Rect) -> Bounds {
    let lines = style.text_decorations().iter().map(|line| {
        let thickness = line.thickness.unwrap_or(0.0).max(style.font_size() / 10.0) + 1.0;
        line.underline_offset.unwrap_or(0.0).abs() + 5.0 * thickness
    });
    let stroke = GlyphStyle::Stroke { width: style.text_stroke_width() }.reach();
    let ink = ink.inflate(lines.fold(stroke, f32::max));
    style.text_shadow().iter().map(|&shadow| shadow_of(ink, shadow)).fold(ink.into(), Bounds::union)
}

fn shadow_of(bounds: Rect, shadow: BoxShadow) -> Bounds {
    DrawCommand::DrawShadow { bounds, shadow }.bounds().map_or(Bounds::NOTHING, Bounds::from)
}
