//! The commonest contents of a box: one run of undecorated text. Its command is changed in place.

use strata_layout::{Fragment, FragmentKind, text::ShapedText};
use strata_style::geom::Point;

use super::{
    Compositor, DrawCommand, GlyphStyle,
    bounds::Bounds,
    boxes::{BoxId, Flags, Space},
    chunk::bounds_of,
    paint::{Subject, is_plainly_lettered},
    reach::Anchor,
    scrolling::is_anchored,
};

#[inline]
pub(super) fn ink_of(text: &ShapedText, origin: Point) -> Bounds {
    text.ink_bounds().translate(origin).into()
}

impl Compositor {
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
