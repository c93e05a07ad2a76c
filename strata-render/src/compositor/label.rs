//! The commonest contents of a box: one run of undecorated text. Its command is changed in place.

use strata_layout::{Changed, Fragment, FragmentKind, Role, Tree, text::ShapedText};
use strata_style::geom::Point;

use super::{
    Compositor, DrawCommand, GlyphStyle,
    bounds::Bounds,
    boxes::{BoxId, Flags, Space},
    chunk::bounds_of,
    paint::{Subject, has_decoration, is_plainly_lettered},
    placement::Order,
    reach::Anchor,
    scrolling::is_anchored,
    sync::Job,
};

#[inline]
fn ink_of(text: &ShapedText, origin: Point) -> Bounds {
    text.ink_bounds().translate(origin).into()
}

impl Compositor {
    /// Does a job as `update_box` would, for an undecorated label that layout has moved inside a
    /// box that has moved. That box's damage holds all that the label shows.
    #[inline]
    pub(super) fn slide_label(&mut self, tree: &Tree, Job { id, what, style }: Job) -> bool {
        let (boxes, this) = (self.boxes(), &self.boxes()[id]);
        let is_carried = (Changed::GEOMETRY | Changed::FRAGMENTS).contains(what)
            && style.is_empty()
            && this.flags.is_empty()
            && this.placement.order == Order::Block
            && this.children.is_empty()
            && this.compositing.is_none()
            && this.decoration.ink.is_empty()
            && this.contents.middle == (0..1)
            && self.drawings.get(this.node).is_none()
            && boxes.is_carried(this);
        if !is_carried {
            return false;
        }
        let Some(layout) = tree.layout_node(this.node).filter(|own| own.role == Role::Block) else {
            return false;
        };
        let node = this.node;
        // The decoration of a box without an area has no ink either.
        if has_decoration(&Subject { tree, node, style: tree.style(node), layout: Some(layout) }) {
            return false;
        }
        let [Fragment { rect, kind: FragmentKind::Text { shaped, baseline }, .. }] =
            tree.fragments(node)
        else {
            return false;
        };
        let this = &mut self.list.boxes[id];
        let [DrawCommand::DrawGlyphs { origin, text, .. }] = &mut this.contents.commands[..] else {
            return false;
        };
        if !text.is(shaped) {
            return false;
        }
        *origin = Point::new(rect.x, *baseline);
        this.contents.ink = ink_of(shaped, *origin).union((*rect).into());
        self.commands_rebuilt += 1;
        (this.size, this.content_box) = (layout.rect.size(), layout.content_box());
        this.placement.origin = layout.rect.origin();
        self.list.boxes.mark_changed(id);
        true
    }

    /// Paints a box's contents as a brush would, if they are such a run or nothing at all.
    #[inline]
    pub(super) fn paint_label(&mut self, id: BoxId, subject: &Subject) -> bool {
        let Subject { tree, node, .. } = *subject;
        let this = &mut self.list.boxes[id];
        if this.flags.intersects(Flags::INLINE | Flags::HAS_INLINES)
            || self.drawings.get(node).is_some()
        {
            return false;
        }
        let (style, rect, shaped, baseline) = match tree.fragments(node) {
            [Fragment { node, rect, kind: FragmentKind::Text { shaped, baseline }, .. }] => {
                (tree.style(*node), *rect, shaped, *baseline)
            }
            [] if this.contents.commands.is_empty() && tree.frame(node).is_none() => {
                this.contents.clear();
                return true;
            }
            _ => return false,
        };
        if !is_plainly_lettered(style) {
            return false;
        }

        let has_moved = self.boxes().has_moved(id);
        let this = &mut self.list.boxes[id];
        let chunk = &mut this.contents;
        let (new_origin, new_color) = (Point::new(rect.x, baseline), style.color());
        let old_ink =
            chunk.commands.first().filter(|_| !has_moved).map_or(Bounds::NOTHING, bounds_of);
        let mut is_changed = true;
        match &mut chunk.commands[..] {
            [DrawCommand::DrawGlyphs { origin, text, color, style: GlyphStyle::Fill }]
                if chunk.middle == (0..1) =>
            {
                if text == shaped {
                    is_changed = (*origin, *color) != (new_origin, new_color);
                } else {
                    *text = shaped.clone();
                }
                (*origin, *color) = (new_origin, new_color);
            }
            [] => {
                chunk.commands.reserve_exact(1);
                chunk.commands.push(DrawCommand::DrawGlyphs {
                    origin: new_origin,
                    text: shaped.clone(),
                    color: new_color,
                    style: GlyphStyle::Fill,
                });
            }
            _ => return false,
        }
        let ink = ink_of(shaped, new_origin);
        this.flags.set(Flags::ANCHORED_CONTENTS, is_anchored(&chunk.commands[0]));
        (chunk.middle, chunk.ink) = (0..1, ink.union(rect.into()));
        self.commands_rebuilt += 1;

        let boxes = &self.list.boxes;
        if is_changed && !has_moved {
            for ink in [old_ink, ink] {
                let shown = boxes.damage_in(id, Space::Contents, Anchor::Flow, ink);
                self.damage.add_damage(shown.to_rect());
            }
        }
        true
    }
}
