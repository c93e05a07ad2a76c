//! Boxes that paint from other boxes, and so go stale with them: backgrounds cut to text, the
//! backgrounds of rows and columns, and a table's collapsed borders.

use rustc_hash::FxHashMap;
use strata_layout::{Changed, NodeId, Tree};
use strata_style::{
    Dirty,
    geom::EdgeInsets,
    types::{BorderStyle, Color},
};

use super::{
    Compositor,
    boxes::{BoxId, Flags},
    paint::{self, Subject},
    sync::{Job, has_box},
};

/// What a table reads of each box whose borders it paints.
pub(super) type CollapsedBorders =
    FxHashMap<BoxId, (NodeId, EdgeInsets<Color>, EdgeInsets<BorderStyle>)>;

impl Compositor {
    /// Makes stale what follows a box that has changed.
    pub(super) fn repaint_followers(&mut self, tree: &Tree, Job { id, what, style }: Job) {
        if !self.has_followers {
            return;
        }
        let is_reshaped = what.intersects(Changed::GEOMETRY | Changed::CHILDREN);
        let mut follows = Flags::empty();
        follows.set(Flags::FOLLOWS_TEXT, is_reshaped || what.contains(Changed::FRAGMENTS));
        follows.set(Flags::FOLLOWS_CELLS, is_reshaped || style.contains(Dirty::PAINT));
        let mut next = Some(id);
        while let Some(above) = next.filter(|_| !follows.is_empty()) {
            let this = &self.boxes()[above];
            let (node, flags) = (this.node, this.flags);
            next = this.parent;
            if !has_box(tree, node) {
                continue;
            }
            let subject = Subject::new(tree, node);
            if !paint::is_table_part(subject.style.display()) {
                follows.remove(Flags::FOLLOWS_CELLS);
            }
            // A box's own move changes nothing inside it.
            let is_inside = above != id || what.intersects(Changed::CHILDREN | Changed::FRAGMENTS);
            if flags.intersects(follows) && is_inside {
                self.repaint_follower(above, &subject);
            }
            if follows.contains(Flags::FOLLOWS_CELLS) && paint::is_table(subject.style.display()) {
                self.repaint_columns(tree, above);
            }
        }
    }

    /// Estimating reads every cell, so it is done once however many of them change.
    fn repaint_follower(&mut self, id: BoxId, subject: &Subject) {
        if !self.boxes()[id].flags.contains(Flags::STALE_DECORATION) {
            self.mark_stale(id, subject, Flags::STALE_DECORATION);
        }
    }

    /// Columns come before the rows among a table's children.
    fn repaint_columns(&mut self, tree: &Tree, parent: BoxId) {
        for index in 0..self.boxes()[parent].children.len() {
            let id = self.boxes()[parent].children[index];
            if !has_box(tree, self.boxes()[id].node) {
                continue;
            }
            let subject = Subject::new(tree, self.boxes()[id].node);
            if paint::is_row_or_group(subject.style.display()) {
                return;
            }
            if paint::is_column_or_group(subject.style.display()) {
                self.repaint_columns(tree, id);
                if self.boxes()[id].flags.contains(Flags::FOLLOWS_CELLS) {
                    self.repaint_follower(id, &subject);
                }
            }
        }
    }

    /// Makes a table's collapsed borders stale if a restyled part of it has other borders now.
    pub(super) fn repaint_collapsed_borders(&mut self, id: BoxId, subject: &Subject) {
        let Subject { tree, node, style, layout } = *subject;
        if !paint::is_table_part(style.display())
            || style.border_widths() == EdgeInsets::ZERO
            || layout.is_none()
            || !tree.has_collapsed_borders(node)
        {
            return;
        }
        let borders = (node, style.border_colors(), style.border_styles());
        if self.collapsed_borders.insert(id, borders) == Some(borders) {
            return;
        }
        let table = paint::table_of(subject);
        // A table that is stale already has the bounds of its borders from layout.
        if let Some(table_id) = self.boxes().find(table.node)
            && !self.boxes()[table_id].flags.contains(Flags::STALE_CONTENTS)
        {
            self.mark_stale(table_id, &table, Flags::STALE_CONTENTS);
        }
    }
}
