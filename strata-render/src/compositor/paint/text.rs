//! Glyphs, with their shadows, strokes and decorations (CSS Text Decoration 3).

use std::sync::Arc;

use strata_layout::{FragmentKind, NodeId, Tree, text::ShapedText};
use strata_style::{
    ComputedStyle,
    geom::{EdgeInsets, Point, Rect},
    types::{
        BackdropClip, BorderStyle, BoxArea, Color, Filter, LengthPercentage, Position,
        TextDecoration, TextDecorationLine, TextDecorationStyle, Visibility,
    },
};

use super::{Brush, Subject, skip_ink::for_each_crossing};
use crate::compositor::{Backdrop, Border, DrawCommand, Effects, GlyphStyle, chunk};

/// A piece of text on one line.
#[derive(Clone, Copy)]
struct Run<'a> {
    subject: &'a Subject<'a>,
    shaped: &'a ShapedText,
    /// The left end of the baseline.
    origin: Point,
    width: f32,
}

/// Chromium's limit on the gap between a line and a glyph that crosses it, in device pixels.
const MOST_CLEARANCE: f32 = 13.0;

const BEHIND: TextDecorationLine =
    TextDecorationLine::UNDERLINE.union(TextDecorationLine::OVERLINE);

impl Brush<'_> {
    /// Paints in the order of §5.1.
    pub(super) fn text(
        &mut self,
        subject: &Subject,
        shaped: &ShapedText,
        origin: Point,
        width: f32,
    ) {
        let (run, style) = (Run { subject, shaped, origin, width }, subject.style);
        for shadow in style.text_shadow().iter().rev() {
            let run = Run { origin: origin + Point::new(shadow.offset_x, shadow.offset_y), ..run };
            self.decoration_shadow(run, shadow.color, shadow.blur_radius);
            self.glyphs(run, shadow.color, GlyphStyle::Shadow { blur_radius: shadow.blur_radius });
        }
        self.decorations(run, BEHIND, None);
        self.glyphs(run, style.color(), GlyphStyle::Fill);
        if style.text_stroke_width() > 0.0 {
            let color = style.text_stroke_color().unwrap_or(style.color());
            self.glyphs(run, color, GlyphStyle::Stroke { width: style.text_stroke_width() });
        }
        self.decorations(run, TextDecorationLine::LINE_THROUGH, None);
    }

    /// Filters what lies behind the letters of frosted text.
    pub(super) fn frost(&mut self, subject: &Subject) {
        if !is_frosted(subject.style) {
            return;
        }
        let limit = subject.border_box().inflate(subject.style.font_size());
        let glyphs = glyph_mask(subject, limit);
        let Some(bounds) = chunk::ink(&glyphs).to_rect().intersect(limit) else { return };
        let backdrop =
            Backdrop { shape: bounds.into(), filters: subject.style.backdrop_filter().to_vec() };
        let effects =
            Effects { backdrop: Some(backdrop), masks: vec![glyphs.into()], ..Effects::default() };
        self.out.push(DrawCommand::PushLayer { opacity: 1.0, effects: Some(Arc::new(effects)) });
        self.out.push(DrawCommand::PopLayer);
    }

    fn glyphs(&mut self, run: Run, color: Color, style: GlyphStyle) {
        if !color.is_transparent() {
            self.out.push(DrawCommand::DrawGlyphs {
                origin: run.origin,
                text: run.shaped.clone(),
                color,
                style,
            });
        }
    }

    fn decoration_shadow(&mut self, run: Run, color: Color, blur_radius: f32) {
        if run.subject.style.text_decorations().is_empty() {
            return;
        }
        let paint =
            |brush: &mut Self| brush.decorations(run, TextDecorationLine::all(), Some(color));
        if blur_radius > 0.0 {
            let filters = vec![Filter::Blur(blur_radius / 2.0)];
            self.layered(Some(Effects { filters, ..Effects::default() }), paint);
        } else {
            paint(self);
        }
    }

    #[inline]
    fn decorations(&mut self, run: Run, lines: TextDecorationLine, color: Option<Color>) {
        for (index, decoration) in run.subject.style.text_decorations().iter().enumerate() {
            let color = color.unwrap_or(decoration.color);
            for line in decoration.line & lines {
                self.decoration_line(run, index, &TextDecoration { line, color, ..*decoration });
            }
        }
    }

    /// Places one line of the text's decoration number `index` as Chromium does, which rounds in
    /// device pixels.
    fn decoration_line(&mut self, run: Run, index: usize, decoration: &TextDecoration) {
        let Subject { tree, node, style, .. } = *run.subject;
        let scale = tree.scale();
        let ascent = tree.font_metrics(node).ascent * scale;
        let (font_size, baseline) = match decoration.line {
            TextDecorationLine::UNDERLINE => decorating_box(run, index),
            _ => (style.font_size(), run.origin.y),
        };
        let exact = decoration
            .thickness
            .map_or(font_size * scale / 10.0, |own| (own * scale).round())
            .max(1.0);
        let (below_baseline, towards) = match decoration.line {
            TextDecorationLine::UNDERLINE => (
                decoration
                    .underline_offset
                    .map_or((exact / 2.0).ceil(), |own| (own * scale).round()),
                1.0,
            ),
            TextDecorationLine::OVERLINE => (-ascent - exact.floor(), -1.0),
            _ => (-ascent / 3.0 - exact / 2.0, 0.0),
        };
        let (color, thickness) = (decoration.color, exact.floor() / scale);
        let bounds =
            Rect::new(run.origin.x, baseline + below_baseline / scale, run.width, thickness);
        let apart = Point::new(0.0, (exact + 1.0).floor() / scale);
        let (mut first, mut second) = (bounds, bounds);
        match decoration.style {
            TextDecorationStyle::Double => {
                second = bounds.translate(if towards < 0.0 { -apart } else { apart })
            }
            TextDecorationStyle::Wavy => {
                // A cubic curve rises to 0.289 of the distance to its control points.
                let amplitude = 0.289 * (0.5 + (3.0 * exact + 0.5).round()) / scale;
                first = bounds
                    .translate(apart * towards - Point::new(0.0, 0.5 / scale))
                    .inset(EdgeInsets::new(-amplitude, 0.0, -amplitude, 0.0));
                second = first;
            }
            _ => {}
        }
        let draw = |brush: &mut Self| match decoration.style {
            TextDecorationStyle::Dotted => brush.patterned_line(first, BorderStyle::Dotted, color),
            TextDecorationStyle::Dashed => brush.patterned_line(first, BorderStyle::Dashed, color),
            TextDecorationStyle::Solid => brush.fill(first.into(), color),
            TextDecorationStyle::Double => {
                [first, second].into_iter().for_each(|line| brush.fill(line.into(), color))
            }
            TextDecorationStyle::Wavy => {
                let wavelength = (1.0 + 2.0 * (2.0 * exact + 0.5).round()) / scale;
                brush.out.push(DrawCommand::DrawWave {
                    bounds: first,
                    thickness: exact / scale,
                    wavelength,
                    color,
                });
            }
        };
        if decoration.line == TextDecorationLine::LINE_THROUGH {
            return draw(self);
        }

        let all = first.union(second);
        let mut draw_between = |left: f32, right: f32| {
            let stretch = Rect::from_edges(left, all.y, right, all.bottom());
            if decoration.style == TextDecorationStyle::Solid {
                self.fill(stretch.into(), color);
            } else if !stretch.is_empty() {
                self.clipped(stretch.inset(EdgeInsets::new(-1.0, 0.0, -1.0, 0.0)).into(), draw);
            }
        };
        // Chromium ignores ink that comes less than half a pixel into the line.
        let band = all.y - run.origin.y + 0.5 / scale..all.bottom() - run.origin.y - 0.49 / scale;
        let (mut left, clearance) = (all.x, exact.min(MOST_CLEARANCE) / scale);
        for_each_crossing(run.shaped, band, |ink| {
            draw_between(left, (all.x + ink.start - clearance).min(all.right()));
            left = left.max(all.x + ink.end + clearance);
        });
        draw_between(left, all.right());
    }

    /// A dotted or dashed line that fills `bounds`, along its width.
    fn patterned_line(&mut self, bounds: Rect, pattern: BorderStyle, color: Color) {
        let border = Border::solid(EdgeInsets::new(bounds.height, 0.0, 0.0, 0.0), color);
        self.stroke(bounds.into(), Border { styles: EdgeInsets::all(pattern), ..border });
    }
}

/// The font size and the baseline of the box that decoration number `index` comes from, so that an
/// underline runs straight on under smaller or raised text (§2.5).
fn decorating_box(run: Run, index: usize) -> (f32, f32) {
    let Subject { tree, node, style, .. } = *run.subject;
    let (mut font_size, mut baseline) = (style.font_size(), run.origin.y);
    let mut inner: Option<&ComputedStyle> = None;
    for outer in tree.ancestors(node).skip(1).map(|outer| Subject::new(tree, outer)) {
        if outer.style.text_decorations().len() <= index {
            break;
        }
        if let Some(inner) = inner.filter(|inner| inner.position() == Position::Relative) {
            let raised = inner.bottom().and_then(LengthPercentage::fixed).unwrap_or(0.0);
            baseline -= inner.top().and_then(LengthPercentage::fixed).unwrap_or(-raised);
        }
        (font_size, inner) = (outer.style.font_size(), Some(outer.style));
        if outer.layout.is_some() {
            break;
        }
    }
    (font_size, baseline)
}

/// Whether [`Brush::text`] paints nothing but the filled glyphs.
#[inline]
pub(in crate::compositor) fn is_plainly_lettered(style: &ComputedStyle) -> bool {
    style.visibility() == Visibility::Visible
        && !style.color().is_transparent()
        && style.text_shadow().is_empty()
        && style.text_decorations().is_empty()
        && style.text_stroke_width() == 0.0
}

fn is_frosted(style: &ComputedStyle) -> bool {
    style.backdrop_clip() == BackdropClip::Text && !style.backdrop_filter().is_empty()
}

/// Whether a box's decoration takes the shape of the text inside it.
pub(in crate::compositor) fn follows_text(style: &ComputedStyle) -> bool {
    style.background_area() == BoxArea::Text || is_frosted(style)
}

/// The glyphs inside a box or an inline element that reach into `area`.
pub(super) fn glyph_mask(subject: &Subject, area: Rect) -> Vec<DrawCommand> {
    let Subject { tree, node, layout, .. } = *subject;
    let is_inside =
        |inner: NodeId| layout.is_some() || tree.ancestors(inner).any(|above| above == node);
    let mut mask = Vec::new();
    add_glyphs(tree, subject.holder(), Point::ZERO, &is_inside, &mut mask);
    mask.retain(|glyphs| glyphs.bounds().is_some_and(|bounds| bounds.intersects(area)));
    mask
}

fn add_glyphs(
    tree: &Tree,
    holder: NodeId,
    offset: Point,
    is_inside: &dyn Fn(NodeId) -> bool,
    mask: &mut Vec<DrawCommand>,
) {
    for fragment in tree.fragments(holder) {
        let subject = Subject::new(tree, fragment.node);
        if let FragmentKind::Text { shaped, baseline } = &fragment.kind
            && subject.is_visible()
            && is_inside(fragment.node)
        {
            let origin = offset + Point::new(fragment.rect.x, *baseline);
            let glyphs = |style| DrawCommand::DrawGlyphs {
                origin,
                text: shaped.clone(),
                color: Color::BLACK,
                style,
            };
            let width = subject.style.text_stroke_width();
            mask.push(glyphs(GlyphStyle::Fill));
            mask.extend((width > 0.0).then(|| glyphs(GlyphStyle::Stroke { width })));
        }
    }
    for &child in tree.box_children(holder).iter().filter(|&&child| is_inside(child)) {
        let Subject { style, layout, .. } = Subject::new(tree, child);
        if let Some(layout) =
            layout.filter(|_| matches!(style.position(), Position::Static | Position::Relative))
        {
            add_glyphs(tree, child, offset + layout.rect.origin(), &|_| true, mask);
        }
    }
}
