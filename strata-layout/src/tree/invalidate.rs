//! Turns edits into queued work.

use strata_style::SharedStyle;

use super::Tree;

impl Tree {
    pub(super) fn text_changed(&mut self, _slot: u32, _keeps_boxes: bool) {}
    pub(super) fn children_changed(&mut self, _slot: u32) {}
    pub(super) fn attributes_changed(&mut self, _slot: u32, _same_kind: bool) {}
    pub(super) fn drop_boxes(&mut self, _slot: u32) {}
    pub(super) fn drop_box(&mut self, _slot: u32) {}
    pub(super) fn restyle(&mut self, slot: u32, style: &SharedStyle) {
        let new = self.styles.acquire(style);
        let old = std::mem::replace(&mut self.node_mut(slot).style, new);
        self.styles.release(old);
    }
}
