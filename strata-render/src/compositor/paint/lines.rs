//! What is on a box's lines: inline elements' backgrounds, text and list markers.

use strata_layout::{Bullet, Fragment, FragmentKind, NodeId, Tree};
use strata_style::{
    ComputedStyle,
    geom::{EdgeInsets, Point, Rect},
    types::{BorderRadius, BorderStyle, BoxDecorationBreak, Direction},
};

use super::{Brush, Subject, Surface};
use crate::compositor::{
    Border, Shape,
    bounds::Bounds,
    boxes::{BoxId, Boxes, Flags},
};

/// The fragments that one box paints, and what painting them finds out.
pub(in crate::compositor) struct Lines<'a> {
    tree: &'a Tree,
    boxes: &'a Boxes,
    id: BoxId,
    holder: NodeId,
    /// Each inline block, with the number of commands that come before it.
    atomics: &'a mut Vec<(BoxId, u32)>,
    /// Holds the fragments, which can be hit even where they draw nothing.
    pub area: Bounds,
    has_outlines: bool,
}

impl<'a> Lines<'a> {
    pub fn new(
        subject: &Subject<'a>,
        boxes: &'a Boxes,
        id: BoxId,
        atomics: &'a mut Vec<(BoxId, u32)>,
    ) -> Self {
        let (tree, holder) = (subject.tree, subject.holder());
        Self { tree, boxes, id, holder, atomics, area: Bounds::NOTHING, has_outlines: false }
    }

    /// The node of a fragment, if the box paints it and it is visible.
    fn subject_of(&self, fragment: &Fragment) -> Option<Subject<'a>> {
        let Self { tree, boxes, id, holder, .. } = *self;
        let subject =
            Subject { tree, node: fragment.node, style: tree.style(fragment.node), layout: None };
        (subject.is_visible() && is_painted_by(boxes, tree, id, holder, fragment.node))
            .then_some(subject)
    }
}

/// The innermost inline element around a node on `holder`'s lines that is painted apart from them.
pub(in crate::compositor) fn inline_painter(
    boxes: &Boxes,
    tree: &Tree,
    holder: NodeId,
    node: NodeId,
) -> Option<BoxId> {
    let inlines = tree.ancestors(node).take_while(|&above| tree.layout_node(above).is_none());
    inlines
        .filter(|&above| tree.box_parent(above) == Some(holder))
        .find_map(|above| boxes.find(above))
}

/// Whether a node on `holder`'s lines is in the chunk of box `id`.
#[inline]
pub(in crate::compositor) fn is_painted_by(
    boxes: &Boxes,
    tree: &Tree,
    id: BoxId,
    holder: NodeId,
    node: NodeId,
) -> bool {
    let flags = boxes[id].flags;
    !flags.intersects(Flags::INLINE | Flags::HAS_INLINES)
        || inline_painter(boxes, tree, holder, node) == flags.contains(Flags::INLINE).then_some(id)
}

/// A fragment's outer edge. A piece of an inline element has corners only at the element's own edges.
pub(in crate::compositor) fn fragment_shape(style: &ComputedStyle, fragment: &Fragment) -> Shape {
    let FragmentKind::InlineBox { left_edge, right_edge, .. } = fragment.kind else {
        return fragment.rect.into();
    };
    let mut radius = style.border_radius(fragment.rect.size());
    for (corner, is_kept) in [left_edge, right_edge, right_edge, left_edge].into_iter().enumerate()
    {
        if !is_kept {
            (radius.x[corner], radius.y[corner]) = (0.0, 0.0);
        }
    }
    Shape::new(fragment.rect, radius)
}

impl Brush<'_> {
    pub(super) fn lines(&mut self, lines: &mut Lines) {
        let fragments = lines.tree.fragments(lines.holder);
        for (index, fragment) in fragments.iter().enumerate() {
            if matches!(fragment.kind, FragmentKind::Atomic) {
                let atomic = lines
                    .boxes
                    .find(fragment.node)
                    .filter(|&id| lines.boxes[id].parent == Some(lines.id));
                lines.atomics.extend(atomic.map(|id| (id, self.position())));
                continue;
            }
            let Some(subject) = lines.subject_of(fragment) else { continue };
            lines.area = lines.area.union(fragment.rect.into());
            match &fragment.kind {
                FragmentKind::Text { shaped, baseline } => {
                    self.text(
                        &subject,
                        shaped,
                        Point::new(fragment.rect.x, *baseline),
                        fragment.rect.width,
                    );
                }
                FragmentKind::Bullet(bullet) => self.bullet(subject.style, *bullet, fragment.rect),
                _ => {
                    lines.has_outlines |= subject.style.outline_style() != BorderStyle::None;
                    self.inline_piece(&subject, fragments, index);
                }
            }
        }
    }

    pub(super) fn inline_outlines(&mut self, lines: &Lines) {
        if !lines.has_outlines {
            return;
        }
        let pieces = lines.tree.fragments(lines.holder).iter();
        for piece in pieces.filter(|piece| matches!(piece.kind, FragmentKind::InlineBox { .. })) {
            if let Some(subject) = lines.subject_of(piece) {
                self.outline(&piece_surface(&subject, piece), lines.tree.scale());
            }
        }
    }

    fn inline_piece(&mut self, subject: &Subject, fragments: &[Fragment], index: usize) {
        let (style, piece) = (subject.style, &fragments[index]);
        let FragmentKind::InlineBox { left_edge, right_edge, .. } = piece.kind else { return };
        let surface = piece_surface(subject, piece);
        if left_edge {
            self.frost(subject);
        }
        let is_whole =
            (left_edge && right_edge) || style.box_decoration_break() == BoxDecorationBreak::Clone;
        if is_whole || (style.background_image().is_empty() && style.box_shadow().is_empty()) {
            return self.surface(&surface);
        }

        // The pieces are slices of one unbroken box (CSS Fragmentation 3 §5.4).
        let width = |pieces: &[Fragment]| -> f32 {
            let own = pieces.iter().filter(|other| other.node == piece.node);
            own.map(|other| other.rect.width).sum()
        };
        let (before, after) = (width(&fragments[..index]), width(&fragments[index + 1..]));
        let (left, right) =
            if style.direction() == Direction::Ltr { (before, after) } else { (after, before) };
        let bounds = piece.rect.inset(EdgeInsets::new(0.0, -right, 0.0, -left));
        let unbroken =
            Surface { shape: Shape::new(bounds, style.border_radius(bounds.size())), ..surface };
        // Wide enough for any shadow.
        const OPEN: f32 = -10_000.0;
        let open_if = |is_edge| if is_edge { OPEN } else { 0.0 };
        let slice =
            piece.rect.inset(EdgeInsets::new(OPEN, open_if(right_edge), OPEN, open_if(left_edge)));
        self.clipped(slice.into(), |brush| brush.surface(&unbroken));
    }

    fn bullet(&mut self, style: &ComputedStyle, bullet: Bullet, bounds: Rect) {
        let round = Shape::new(bounds, BorderRadius::all(bounds.width / 2.0));
        // Two bevelled corners that meet make a triangle. Its height is 0.86 of its base.
        let Rect { width, height, .. } = bounds;
        let triangle = |bounds: Rect, corners: [f32; 4], across: f32, down: f32| {
            let (x, y) = (corners.map(|cut| cut * across), corners.map(|cut| cut * down));
            Shape::new(bounds, BorderRadius { x, y, shape: 0.0 })
        };
        let sideways = |x: f32, corners| {
            triangle(Rect { x, width: 0.86 * width, ..bounds }, corners, 0.86 * width, height / 2.0)
        };
        match bullet {
            Bullet::Right => self.fill(sideways(bounds.x, [0.0, 1.0, 1.0, 0.0]), style.color()),
            Bullet::Left => {
                self.fill(sideways(bounds.x + 0.14 * width, [1.0, 0.0, 0.0, 1.0]), style.color())
            }
            Bullet::Down => {
                let bounds = Rect { y: bounds.y + 0.07 * height, height: 0.86 * height, ..bounds };
                self.fill(
                    triangle(bounds, [0.0, 0.0, 1.0, 1.0], width / 2.0, bounds.height),
                    style.color(),
                );
            }
            Bullet::Disc => self.fill(round, style.color()),
            Bullet::Square => self.fill(bounds.into(), style.color()),
            Bullet::Circle => {
                self.stroke(round, Border::solid(EdgeInsets::all(1.0), style.color()))
            }
        }
    }
}

fn piece_surface<'a>(subject: &'a Subject<'a>, piece: &Fragment) -> Surface<'a> {
    let (mut border, mut padding) = (EdgeInsets::ZERO, EdgeInsets::ZERO);
    if let FragmentKind::InlineBox { left_edge, right_edge, border: widths } = piece.kind {
        let line_width = subject
            .tree
            .layout_node(subject.holder())
            .map_or(0.0, |holder| holder.content_box().width);
        (border, padding) = (widths, subject.style.padding().map(|side| side.resolve(line_width)));
        padding.left *= f32::from(left_edge);
        padding.right *= f32::from(right_edge);
    }
    Surface { subject, shape: fragment_shape(subject.style, piece), border, padding }
}
