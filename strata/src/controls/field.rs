//! The boxes inside a text field: one for each line of its value, so that a keystroke lays out one.

use std::{borrow::Cow, ops::Range};

use strata_layout::{ControlSize, NodeId, Rect};
use strata_macros::classes;
use strata_style::{
    ElementState, Tag,
    geom::Point,
    types::{Direction, Display, FieldSizing, TextAlign},
};

use super::{Kind, add_part, add_text, editor::Editor, icons, range::Scale};
use crate::{
    document::Document,
    input::scroll::{self, Align},
};

const BULLET: &str = "•";

#[derive(Default)]
pub(super) struct Field {
    pub editor: Editor,
    lines: Vec<Line>,
    /// The length of the text that the lines show.
    shown: usize,
    masked: bool,
    placeholder: Option<NodeId>,
    /// A number field's pair of arrows.
    pub spinner: Option<NodeId>,
    /// The cross that empties a search field.
    pub cross: Option<NodeId>,
    /// The arrow of a field that has suggestions.
    arrow: Option<NodeId>,
    /// Where a run of Up and Down keys keeps the caret across.
    pub goal_x: Option<f32>,
    /// Whether a caret at a wrap shows at the end of the upper line, and not at the next one's start.
    pub stays_up: bool,
    /// The value before the user's edits, until `change` has told of them.
    pub before_edits: Option<String>,
    pub caret_moved: bool,
}

#[derive(Clone, Copy)]
struct Line {
    part: NodeId,
    text: NodeId,
    start: usize,
}

impl Field {
    fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset).saturating_sub(1)
    }

    fn line_range(&self, index: usize) -> Range<usize> {
        self.lines[index].start..self.lines.get(index + 1).map_or(self.shown, |next| next.start - 1)
    }

    /// The line of the value that holds `offset`, without its line break.
    pub fn paragraph_at(&self, offset: usize) -> Range<usize> {
        self.line_range(self.line_at(offset))
    }

    /// From an offset in the value to one in a line's text node.
    fn shown_offset(&self, line: Line, offset: usize) -> usize {
        let before = &self.editor.text()[line.start..offset];
        if self.masked { before.chars().count() * BULLET.len() } else { before.len() }
    }

    fn value_offset(&self, line: Line, shown: usize) -> usize {
        let text = self.editor.text();
        match self.masked {
            true => text.char_indices().nth(shown / BULLET.len()).map_or(text.len(), |(at, _)| at),
            false => line.start + shown,
        }
    }

    fn pieces(&self, range: Range<usize>) -> Vec<(NodeId, Range<usize>)> {
        let lines =
            (self.line_at(range.start)..=self.line_at(range.end)).filter(|_| !range.is_empty());
        let piece = |index: usize| {
            let (line, whole) = (self.lines[index], self.line_range(index));
            let [start, end] = [range.start.max(whole.start), range.end.min(whole.end)]
                .map(|at| self.shown_offset(line, at));
            (line.text, start..end)
        };
        lines.map(piece).collect()
    }
}

pub(crate) fn field_around(document: &Document, node: NodeId) -> Option<NodeId> {
    let field = document.ancestry(node).find(|&node| document.controls.is_field(node));
    field.filter(|&field| !document.state(field).contains(ElementState::DISABLED))
}

pub(crate) fn focused_field(document: &Document) -> Option<NodeId> {
    document.focused().filter(|&node| document.controls.is_field(node))
}

/// Text that a field can hold: only a `<textarea>` has line breaks (HTML §4.10.5.1.2).
pub(super) fn sanitized<'a>(text: &'a str, kind: Kind, line_break: &str) -> Cow<'a, str> {
    let line_break = if kind == Kind::Area { "\n" } else { line_break };
    if text.contains('\r') || (kind != Kind::Area && text.contains('\n')) {
        text.replace("\r\n", "\n").replace(['\r', '\n'], line_break).into()
    } else {
        text.into()
    }
}

/// Makes the children of a new `<textarea>` its value, and moves them out of sight.
pub(super) fn take_default_text(document: &mut Document, node: NodeId) {
    let children: Vec<_> = document.tree.children(node).collect();
    if children.is_empty() {
        return;
    }
    let holder = add_part(document, node, Tag::Part, classes!("hidden"));
    children.into_iter().for_each(|child| document.insert(holder, child, None));
    if !document.has_attribute(node, "value") {
        copy_default_text(document, node, holder);
    }
}

fn copy_default_text(document: &mut Document, node: NodeId, holder: NodeId) {
    let text = document.text_content(holder).into_owned();
    document.set_attribute(node, "value", Some(&text));
}

/// Follows a live child of a `<textarea>` until the user has edited it.
pub(super) fn default_text_changed(document: &mut Document, text: NodeId) {
    let Some(node) = document.closest(text, Tag::Textarea) else { return };
    if !document.state(node).contains(ElementState::EDITED)
        && let Some(holder) = document.tree.parent(text)
    {
        copy_default_text(document, node, holder);
    }
}

pub(super) fn refresh(document: &mut Document, node: NodeId, kind: Kind) {
    let mut field = document.controls.fields.remove(&node).unwrap_or_default();
    let value = sanitized(document.attribute(node, "value").unwrap_or_default(), kind, "");
    if value != field.editor.text() || field.lines.is_empty() {
        field.editor.reset(&value);
        if field.lines.is_empty() {
            field.editor.move_to(0, false);
        }
    }
    let masked = kind == Kind::Password;
    let remasked = std::mem::replace(&mut field.masked, masked) != masked;
    if let Some(untouched) = field.editor.take_untouched().or(remasked.then_some((0, 0))) {
        show_lines(document, node, &mut field, kind, untouched);
    }
    show_placeholder(document, node, &mut field);
    document.controls.fields.insert(node, field);
}

/// Rewrites the lines between the untouched start and end of the text.
fn show_lines(
    document: &mut Document,
    node: NodeId,
    field: &mut Field,
    kind: Kind,
    (head, tail): (usize, usize),
) {
    let (first, last) = (field.line_at(head), field.line_at(field.shown.saturating_sub(tail)));
    let old = first..(last + 1).min(field.lines.len());
    let text = field.editor.text();
    let growth = text.len().wrapping_sub(field.shown);
    field.lines[old.end..].iter_mut().for_each(|line| line.start = line.start.wrapping_add(growth));
    let following = field.lines.get(old.end).copied();
    let mut start = field.lines.get(first).map_or(0, |line| line.start);
    let mut reusable = field.lines[old.clone()].iter();
    let mut lines = Vec::new();
    for content in text[start..following.map_or(text.len(), |line| line.start - 1)].split('\n') {
        let line = reusable.next().copied().unwrap_or_else(|| {
            let part = document.create_element(Tag::Part);
            let text = add_text(document, part, "");
            let clipped = classes!("overflow-hidden whitespace-pre [text-overflow:inherit]");
            document.set_classes(
                part,
                0,
                if kind == Kind::Area { Default::default() } else { clipped },
            );
            document.insert(node, part, following.map(|line| line.part));
            Line { part, text, start }
        });
        match field.masked {
            true => document.tree.set_text(line.text, &BULLET.repeat(content.chars().count())),
            false => document.tree.set_text(line.text, content),
        };
        lines.push(Line { start, ..line });
        start += content.len() + 1;
    }
    reusable.for_each(|line| document.remove(line.part));
    field.shown = text.len();
    field.lines.splice(old, lines);
}

fn show_placeholder(document: &mut Document, node: NodeId, field: &mut Field) {
    let hint = document.attribute(node, "placeholder");
    let hint = hint.filter(|_| field.editor.text().is_empty()).map(str::to_owned);
    document.set_state(node, ElementState::PLACEHOLDER_SHOWN, hint.is_some());
    if let Some(old) = field.placeholder.take() {
        document.remove(old);
    }
    if let Some(hint) = hint {
        let placeholder =
            add_part(document, field.lines[0].part, Tag::Placeholder, classes!("inline"));
        add_text(document, placeholder, &hint);
        field.placeholder = Some(placeholder);
    }
}

/// Gives a number field its arrows, a search field its cross, and one with a `list` its arrow.
pub(super) fn follow_type(document: &mut Document, node: NodeId, kind: Kind) {
    let spins = kind == Kind::Number;
    let suggests = kind == Kind::Line && document.has_attribute(node, "list");
    let clears = document.attribute(node, "type") == Some("search");
    let Some(field) = document.controls.fields.get(&node) else { return };
    let (line, old) = (field.lines[0].part, [field.spinner, field.arrow, field.cross]);
    let mut keep = |old: Option<NodeId>, wanted, tag, draw: fn(&mut Document, NodeId)| {
        match (old, wanted) {
            (Some(old), false) => document.remove(old),
            (None, true) => {
                let look =
                    classes!("invisible float-end h-lh [:focus>&]:visible [:hover>&]:visible");
                let part = add_part(document, node, tag, look);
                document.insert(node, part, Some(line));
                draw(document, part);
                return Some(part);
            }
            _ => {}
        }
        old.filter(|_| wanted)
    };
    let spinner = keep(old[0], spins, Tag::SpinButton, icons::draw_spinner);
    let arrow = keep(old[1], suggests, Tag::PickerIcon, |document, part| {
        document.set_classes(part, 1, classes!("w-[1.34em]"));
        icons::draw_arrow(document, part);
    });
    let cross = keep(old[2], clears, Tag::ClearButton, icons::draw_cross);
    let entry = document.controls.fields.entry(node);
    entry.and_modify(|field| (field.spinner, field.arrow, field.cross) = (spinner, arrow, cross));
}

/// The characters that a number between `min` and `max` can take, if both are given.
fn longest_number(document: &Document, node: NodeId) -> Option<u16> {
    let scale = Scale::of(document, node);
    let lengths = [scale.min, scale.max, scale.step?].map(|number| {
        let text = number.to_string();
        let whole = text.find('.').unwrap_or(text.len());
        (whole, text.len() - whole)
    });
    let (whole, fraction) = lengths.into_iter().fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    (scale.max - scale.min).is_finite().then_some((whole + fraction) as u16)
}

/// The size that `size`, or `cols` and `rows`, ask for.
pub(super) fn natural_size(document: &Document, node: NodeId, kind: Kind) -> Option<ControlSize> {
    let count = |name, default| {
        document.number(node, name).filter(|&count: &u16| count > 0).unwrap_or(default)
    };
    (document.tree.style(node).field_sizing() == FieldSizing::Fixed).then(|| match kind {
        Kind::Number if let Some(columns) = longest_number(document, node) => {
            let spinner = document.controls.fields.get(&node).and_then(|field| field.spinner);
            let is_shown =
                |&spinner: &NodeId| document.tree.style(spinner).display() != Display::None;
            ControlSize::Number {
                columns,
                arrows: spinner.filter(is_shown).map_or(0.0, |_| icons::SPINNER),
            }
        }
        Kind::Area => ControlSize::Area { columns: count("cols", 20), rows: count("rows", 2) },
        _ => ControlSize::Field { columns: count("size", 20) },
    })
}

pub(crate) fn selected_in(document: &Document, node: NodeId) -> Vec<(NodeId, Range<usize>)> {
    let field = &document.controls.fields[&node];
    field.pieces(field.editor.selection())
}

pub(crate) fn composed_in(document: &Document, node: NodeId) -> Vec<(NodeId, Range<usize>)> {
    let field = &document.controls.fields[&node];
    field.editor.composition().map(|range| field.pieces(range)).unwrap_or_default()
}

/// The line that has the caret, and the caret's rectangle in that line's box.
pub(crate) fn caret_in(document: &mut Document, node: NodeId) -> Option<(NodeId, Rect)> {
    let field = document.controls.fields.get(&node)?;
    let line = field.lines[field.line_at(field.editor.head())];
    let (offset, stays_up) = (field.shown_offset(line, field.editor.head()), field.stays_up);
    document.tree.reveal(line.part);
    let inside = document.tree.layout_node(line.part)?.content_box();
    let style = document.tree.style(line.part);
    let caret = document
        .tree
        .caret(line.text, offset)
        .filter(|_| document.tree.text(line.text) != Some(""));
    let caret = caret.map(|(_, rect)| match stays_up {
        true => before_wrap(document, line, offset, rect).unwrap_or(rect),
        false => rect,
    });
    let caret = caret.unwrap_or_else(|| {
        let along = match (style.text_align(), style.direction()) {
            (TextAlign::Center, _) => 0.5,
            (TextAlign::Right, _)
            | (TextAlign::End, Direction::Ltr)
            | (TextAlign::Start, Direction::Rtl) => 1.0,
            _ => 0.0,
        };
        let height = (style.font_size() * 1.2).round();
        Rect::new(
            inside.x + inside.width * along,
            inside.y + (inside.height - height).clamp(0.0, height / 2.0) / 2.0,
            0.0,
            height,
        )
    });
    // At the very end of a full line the caret would otherwise be clipped.
    let reach = document.tree.scroll_range(line.part).right() + inside.right();
    Some((line.part, Rect::new(caret.x.min(reach - 1.0), caret.y, 1.0, caret.height)))
}

/// The caret at the end of the upper line, if the text wraps at `offset`, whose caret is `below`.
fn before_wrap(document: &Document, line: Line, offset: usize, below: Rect) -> Option<Rect> {
    let tree = &document.tree;
    let last = tree.text(line.text)?.floor_char_boundary(offset.checked_sub(1)?);
    let (_, mut caret) = tree.caret(line.text, last).filter(|(_, caret)| caret.y < below.y)?;
    let is_rtl = tree.style(line.part).direction() == Direction::Rtl;
    tree.selection_rects(line.text, last..offset, |_, character| {
        caret.x = if is_rtl { character.x } else { character.right() };
    });
    Some(caret)
}

/// The caret in the scrolled coordinates of the field itself.
pub(super) fn caret_in_field(document: &mut Document, node: NodeId) -> Option<Rect> {
    let (part, caret) = caret_in(document, node)?;
    Some(
        caret
            .translate(document.tree.layout_node(part)?.rect.origin() - document.tree.scroll(part)),
    )
}

/// The offset in the value that is nearest to a point in the field's scrolled coordinates.
pub(super) fn offset_at(document: &mut Document, node: NodeId, point: Point) -> Option<usize> {
    document.tree.reveal(node);
    let (tree, field) = (&mut document.tree, document.controls.fields.get(&node)?);
    let is_above =
        |line: &Line| tree.layout_node(line.part).is_some_and(|part| part.rect.bottom() <= point.y);
    let line = field.lines[field.lines.partition_point(is_above).min(field.lines.len() - 1)];
    tree.reveal(line.part);
    let local = point - tree.layout_node(line.part)?.rect.origin() + tree.scroll(line.part);
    let shown = tree.offset_at(line.part, local).filter(|&(text, _)| text == line.text);
    Some(field.value_offset(line, shown.map_or(0, |(_, offset)| offset)))
}

/// Scrolls to a caret that has moved.
pub(super) fn reveal_caret(document: &mut Document) {
    let Some(node) = focused_field(document) else { return };
    let field = document.controls.fields.get_mut(&node);
    if field.is_some_and(|field| std::mem::take(&mut field.caret_moved))
        && let Some((part, caret)) = caret_in(document, node)
        && let Some(width) = document.tree.layout_node(part).map(|part| part.rect.width)
    {
        let from = document.tree.scroll(part);
        document
            .tree
            .set_scroll(part, Point::new(from.x.min(caret.x).max(caret.right() - width), 0.0));
        let Some(line) = document.bounds(part) else { return };
        scroll::reveal(
            document,
            part,
            caret.translate(line.origin() - document.tree.scroll(part)),
            Align::Nearest,
        );
    }
}

/// Scrolls a one-line field back to its start, as it loses the focus.
pub(super) fn rewind(document: &mut Document, node: NodeId) {
    if let Some(field) = document.controls.fields.get(&node) {
        document.tree.set_scroll(field.lines[0].part, Point::ZERO);
    }
}
