//! Follows layout for a plain box inside one that has moved, as most are when a window is resized.
//! The moved box's damage holds all that it shows, so nothing is compared or damaged here.

use strata_layout::{Changed, Fragment, FragmentKind, Role, Tree};
use strata_style::geom::Point;

use super::{
    Compositor, DrawCommand, GlyphStyle,
    boxes::{Flags, PaintBox},
    chunk,
    label::ink_of,
    paint::{Brush, Subject, has_decoration},
    placement::Order,
    scrolling::is_anchored,
    sync::Job,
};

impl Compositor {
    /// Does a job as `update_box` would, if the box has at most a background and a label.
    #[inline]
    pub(super) fn carry(&mut self, tree: &Tree, Job { id, what, style }: Job) -> bool {
        let (boxes, this) = (self.boxes(), &self.boxes()[id]);
        let is_plain = (Changed::GEOMETRY | Changed::FRAGMENTS).contains(what)
            && style.is_empty()
            && this.flags.is_empty()
            && this.compositing.is_none()
            && tree.frame(this.node).is_none()
            && self.drawings.get(this.node).is_none()
            && boxes.is_carried(this);
        let Some(layout) = is_plain.then(|| tree.layout_node(this.node)).flatten() else {
            return false;
        };
        let subject =
            Subject { tree, node: this.node, style: tree.style(this.node), layout: Some(layout) };
        let keeps_order = match (this.placement.order, layout.role) {
            (Order::Block, Role::Block) => true,
            (Order::Atomic, Role::Item) => subject.style.z_index().is_none(),
            _ => false,
        };
        // Anything more is worth painting only if it is in view.
        let is_decorated = match this.decoration.commands[..] {
            [] if !has_decoration(&subject) => false,
            [DrawCommand::DrawRect { .. } | DrawCommand::DrawBox { .. }] => true,
            _ => return false,
        };
        let this = &mut self.list.boxes[id];
        if !(keeps_order && this.move_label(&subject, what)) {
            return false;
        }
        self.commands_rebuilt += this.contents.commands.len() as u64;

        let geometry = (layout.rect.size(), layout.content_box());
        if is_decorated && geometry != (this.size, this.content_box) {
            let own = &mut this.decoration;
            own.commands.clear();
            own.middle =
                Brush { out: &mut own.commands, pictures: &mut self.pictures }.decoration(&subject);
            own.ink = chunk::ink(&own.commands);
            this.flags.set(Flags::ANCHORED_DECORATION, own.commands.iter().any(is_anchored));
            self.commands_rebuilt += own.commands.len() as u64;
        }
        (this.size, this.content_box) = geometry;
        this.placement.origin = layout.rect.origin();
        match this.children.is_empty() {
            true => self.list.boxes.mark_changed(id),
            false => self.mark_moved(id),
        }
        true
    }
}

impl PaintBox {
    /// Returns whether the contents are up to date: they are the same run of text, or still nothing.
    #[inline]
    fn move_label(&mut self, &Subject { tree, node, .. }: &Subject, what: Changed) -> bool {
        let chunk = &mut self.contents;
        match (&mut chunk.commands[..], tree.fragments(node)) {
            (
                [DrawCommand::DrawGlyphs { origin, text, style: GlyphStyle::Fill, .. }],
                [Fragment { rect, kind: FragmentKind::Text { shaped, baseline }, .. }],
            ) if text.is(shaped) && chunk.middle == (0..1) && self.children.is_empty() => {
                *origin = Point::new(rect.x, *baseline);
                chunk.ink = ink_of(shaped, *origin).union((*rect).into());
                true
            }
            ([], []) => {
                what == Changed::GEOMETRY && chunk.ink.is_empty() && !tree.is_deferred(node)
            }
            _ => false,
        }
    }
}
