//! Softens the edges in a scaled box where Chromium does.
//!
//! Chromium gathers what a scaled box paints into one *sheet*, unless the pieces lie so far apart
//! that the sheet would be mostly empty. Of several sheets, each that holds no text is rasterised
//! with its corner on a whole pixel, and is then resampled into its true place.

use glam::{Affine2, Mat2};
use strata_layout::{FragmentKind, Tree};
use strata_style::geom::{Point, Rect};

use super::{
    Compositor, DrawCommand,
    boxes::{BoxId, Boxes, PaintBox},
    order::{self, Part, Reader},
    placement::Order,
    view::Window,
};

/// The empty area, in device pixels, that Chromium accepts in joining a piece to a sheet.
const MOST_WASTE: f32 = 10_000.0;
/// A larger subtree stays sharp, so that a change in it costs no long walk.
const MOST_BOXES: usize = 64;

/// How a box's decoration is resampled.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Resampled {
    /// The scaled box that it is in.
    pub scaled: BoxId,
    /// Its sheet's corner, in the coordinates of that box.
    pub corner: Point,
}

/// Whether a box's transform scales it, and neither turns nor skews it.
#[inline]
pub(super) fn is_scaled(this: &PaintBox) -> bool {
    this.compositing().transform.is_some_and(|Affine2 { matrix2, .. }| {
        matrix2 != Mat2::IDENTITY && (matrix2.x_axis.y, matrix2.y_axis.x) == (0.0, 0.0)
    })
}

impl Compositor {
    /// Finds the sheets of the scaled boxes in which something has changed.
    pub(super) fn resample(&mut self, tree: &Tree) {
        let boxes = &mut self.list.boxes;
        while let Some(scaled) = boxes.to_resample.pop() {
            let new = resampled_in(boxes, tree, scaled);
            let old = boxes.resampled.values().filter(|old| old.scaled == scaled).count();
            if old != new.len() || new.iter().any(|(id, new)| boxes.resampled.get(id) != Some(new))
            {
                boxes.resampled.retain(|_, old| old.scaled != scaled);
                boxes.resampled.extend(new);
                boxes.moved.push(scaled);
            }
        }
    }
}

fn resampled_in(boxes: &Boxes, tree: &Tree, scaled: BoxId) -> Vec<(BoxId, Resampled)> {
    let (this, waste) = (&boxes[scaled], MOST_WASTE / boxes.scale.powi(2));
    let fits = |inside: Rect| inside.area() - this.border_box().area() <= waste;
    if !is_scaled(this) || extent(boxes, scaled, &mut { MOST_BOXES }).is_none_or(fits) {
        return Vec::new();
    }
    let mut pieces = Pieces { boxes, tree, transforms: Vec::new(), key: None, all: Vec::new() };
    order::read_box(boxes, scaled, &mut pieces);
    let mut sheets: Vec<Sheet> = Vec::new();
    for piece in pieces.all {
        let joins = |sheet: &Sheet| {
            let (own, other) = (sheet.bounds, piece.bounds);
            own.union(other).area() - own.area() - other.area() <= waste
        };
        // A piece sinks through the sheets that it does not overlap.
        let mut from_top = sheets.iter_mut().rev();
        match from_top.find(|sheet| joins(sheet) || sheet.bounds.intersects(piece.bounds)) {
            Some(sheet) if joins(sheet) => sheet.add(piece),
            _ => sheets.push(piece),
        }
    }
    let is_split = sheets.len() > 1;
    let soft = sheets.into_iter().filter(|sheet| is_split && !sheet.has_text);
    soft.flat_map(|Sheet { bounds, members, .. }| {
        let resampled = Resampled { scaled, corner: bounds.round_out().origin() };
        members.into_iter().map(move |id| (id, resampled))
    })
    .collect()
}

/// The rectangle around a subtree's border boxes. `None` if it has more boxes than `budget`.
fn extent(boxes: &Boxes, id: BoxId, budget: &mut usize) -> Option<Rect> {
    *budget = budget.checked_sub(1)?;
    boxes[id].children.iter().try_fold(boxes[id].border_box(), |all, &child| {
        let transform = boxes[child].compositing().transform.unwrap_or_default();
        let own = extent(boxes, child, budget)?.transform(&transform);
        Some(all.union(own.translate(boxes[child].placement.origin)))
    })
}

#[derive(Default)]
struct Sheet {
    bounds: Rect,
    has_text: bool,
    /// The boxes whose decorations are in it, but for those under a further transform.
    members: Vec<BoxId>,
}

impl Sheet {
    fn add(&mut self, other: Self) {
        self.bounds = self.bounds.union(other.bounds);
        self.has_text |= other.has_text;
        self.members.extend(other.members);
    }
}

/// Cuts a subtree's paint order into pieces, each of one stacking context and one clip.
struct Pieces<'a> {
    boxes: &'a Boxes,
    tree: &'a Tree,
    /// From inside each open transform to the scaled box, whose own comes first.
    transforms: Vec<Affine2>,
    key: Option<(BoxId, u32)>,
    all: Vec<Sheet>,
}

impl Reader for Pieces<'_> {
    const READS_INVISIBLE: bool = true;

    fn scope(&mut self, command: &DrawCommand, offset: Point) {
        match command {
            DrawCommand::PushTransform { transform } => {
                let own = Affine2::from_translation(offset.into()) * *transform;
                self.transforms
                    .push(self.transforms.last().map_or(Affine2::IDENTITY, |&t| t * own));
            }
            DrawCommand::PopTransform => drop(self.transforms.pop()),
            _ => {}
        }
    }

    fn part(&mut self, id: BoxId, part: &Part, window: &Window) {
        let (this, mut piece) = (&self.boxes[id], Sheet::default());
        let area = match part {
            Part::Background(_) => {
                piece.members.extend((self.transforms.len() == 1).then_some(id));
                this.border_box()
            }
            Part::Lines(_) => {
                let fragments = self.tree.fragments(this.node).iter();
                let texts = fragments.filter(|own| matches!(own.kind, FragmentKind::Text { .. }));
                let Some(area) = texts.map(|text| text.rect).reduce(Rect::union) else { return };
                piece.has_text = true;
                area
            }
            _ => return,
        };
        let Some(shown) = area.intersect(window.area.to_rect()) else { return };
        let to_scaled = self.transforms.last().copied().unwrap_or_default();
        piece.bounds = shown.translate(window.offset).transform(&to_scaled);
        let is_context = |&id: &BoxId| matches!(self.boxes[id].placement.order, Order::Context(_));
        let key = self.boxes.ancestors(id).find(is_context).map(|context| (context, window.clip));
        match self.all.last_mut() {
            Some(last) if self.key == key => last.add(piece),
            _ => self.all.push(piece),
        }
        self.key = key;
    }
}
