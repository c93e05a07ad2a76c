//! Painting the selection, the caret and an input method's underline.

use std::{ops::Range, time::Duration};

use rustc_hash::FxHashMap;
use strata_layout::{FragmentKind, NodeId, Rect};
use strata_render::compositor::DrawCommand;
use strata_style::{
    geom::Point,
    types::{BorderRadius, Color},
};

use super::selection;
use crate::{controls, document::Document, restyle::Restyle};

const BLINK: Duration = Duration::from_millis(500);
/// Translucent, so that it serves on light and dark pages alike.
const SELECTION: Color = Color::rgba(51, 144, 255, 102);

#[derive(Default)]
pub(crate) struct Highlights {
    pub shows_caret: bool,
    /// When the caret last moved; `None` until the next paint.
    blink_start: Option<Duration>,
    next_blink: Option<Duration>,
    /// What is drawn under and over the text of each box.
    marks: FxHashMap<NodeId, [Vec<DrawCommand>; 2]>,
}

impl Highlights {
    pub fn restart_blink(&mut self) {
        self.blink_start = None;
    }

    pub fn next_blink(&self) -> Option<Duration> {
        self.next_blink
    }
}

/// Hands the compositor the marks as they are now. It repaints only those that differ.
pub(crate) fn paint(document: &mut Document, restyle: &mut Restyle) {
    let mut marks = std::mem::take(&mut document.highlights.marks);
    marks.values_mut().flatten().for_each(Vec::clear);
    document.highlights.next_blink = None;

    let mut selected = selection::ranges(document);
    if let Some(field) = controls::focused_field(document) {
        selected.extend(controls::selected_in(document, field));
        let color = document.tree.style(field).color();
        for (text, range) in controls::composed_in(document, field) {
            document.tree.selection_rects(text, range, |holder, rect| {
                let bounds = Rect::new(rect.x, rect.bottom() - 1.0, rect.width, 1.0);
                marks.entry(holder).or_default()[1].push(DrawCommand::DrawRect { bounds, color });
            });
        }
        if selected.is_empty()
            && is_caret_lit(document)
            && let Some((holder, bounds)) = controls::caret_in(document, field)
        {
            let color = document.tree.style(field).caret_color().unwrap_or(color);
            marks.entry(holder).or_default()[1].push(DrawCommand::DrawRect { bounds, color });
        }
    }
    for (text, range) in selected {
        mark_selected(document, restyle, text, range, &mut marks);
    }

    marks.retain(|&holder, [under, over]| {
        if document.tree.contains(holder) {
            document.compositor.set_underlay(holder, under);
            document.compositor.set_overlay(holder, over);
        }
        !(under.is_empty() && over.is_empty())
    });
    document.highlights.marks = marks;
}

fn is_caret_lit(document: &mut Document) -> bool {
    let (now, highlights) = (document.clock.now(), &mut document.highlights);
    if !highlights.shows_caret || document.focus.window_inactive {
        return false;
    }
    let start = *highlights.blink_start.get_or_insert(now);
    let phase = ((now - start).as_millis() / BLINK.as_millis()) as u32;
    highlights.next_blink = Some(start + BLINK * (phase + 1));
    phase.is_multiple_of(2)
}

fn mark_selected(
    document: &Document,
    restyle: &mut Restyle,
    text: NodeId,
    range: Range<usize>,
    marks: &mut FxHashMap<NodeId, [Vec<DrawCommand>; 2]>,
) {
    let tree = &document.tree;
    let is_element = |&node: &NodeId| tree.tag(node).is_some_and(|tag| !tag.is_pseudo());
    let Some(element) =
        document.ancestry(text).find(is_element).filter(|_| tree.text(text).is_some())
    else {
        return;
    };
    let (background, ink) = restyle.selection_colors(document, element);
    tree.selection_rects(text, range, |holder, bounds| {
        let [under, over] = marks.entry(holder).or_default();
        let fill = DrawCommand::DrawRect { bounds, color: background.unwrap_or(SELECTION) };
        let Some(color) = ink else { return under.push(fill) };
        over.extend([DrawCommand::PushClip { bounds, radius: BorderRadius::default() }, fill]);
        for part in tree
            .fragments(holder)
            .iter()
            .filter(|part| part.node == text && part.rect.intersects(bounds))
        {
            if let FragmentKind::Text { shaped, baseline } = &part.kind {
                let origin = Point::new(part.rect.x, *baseline);
                over.push(DrawCommand::DrawGlyphs {
                    origin,
                    text: shaped.clone(),
                    color,
                    style: Default::default(),
                });
            }
        }
        over.push(DrawCommand::PopClip);
    });
}
