//! Which elements the pointer is over or pressing, and the cursor that it shows.

use strata_layout::{FragmentKind, NodeId};
use strata_style::{
    ElementState,
    geom::Point,
    types::{Cursor, UserSelect},
};

use crate::{
    controls,
    document::{Document, Host},
    event::{Pointer, on},
};

/// The elements that are in one state: a target, its ancestors, and the control of any label
/// among them.
#[derive(Default)]
pub(super) struct Marked {
    path: Vec<NodeId>,
    labelled: Option<NodeId>,
    spare: Vec<NodeId>,
}

impl Marked {
    pub fn target(&self) -> Option<NodeId> {
        self.path.first().copied()
    }

    /// Moves the state to another target. Returns how many outer elements keep it.
    pub fn mark(
        &mut self,
        document: &mut Document,
        state: ElementState,
        target: Option<NodeId>,
    ) -> usize {
        std::mem::swap(&mut self.path, &mut self.spare);
        self.path.clear();
        self.path.extend(target.into_iter().flat_map(|target| document.ancestry(target)));
        let (old, new) = (&self.spare, &self.path);
        let kept = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        if old == new {
            return kept;
        }
        let labelled = new.iter().find_map(|&node| controls::labelled_control(document, node));
        let unlabelled =
            std::mem::replace(&mut self.labelled, labelled).filter(|node| !new.contains(node));
        for &node in old[..old.len() - kept].iter().chain(&unlabelled) {
            document.set_state(node, state, false);
        }
        for &node in new[..new.len() - kept].iter().chain(&labelled) {
            document.set_state(node, state, true);
        }
        kept
    }

    /// Moves the hover, with the events in the order of Pointer Events §4.1.
    pub fn hover(&mut self, host: &Host, target: Option<NodeId>, pointer: Pointer) {
        let kept = self.mark(&mut host.edit(), ElementState::HOVER, target);
        let (old, new) = (&self.spare, &self.path);
        if old == new {
            return;
        }
        let send = |node: &NodeId, event| _ = host.dispatch_pointer(*node, event, pointer);
        old.iter().take(1).for_each(|node| send(node, on::pointerout));
        old[..old.len() - kept].iter().for_each(|node| send(node, on::pointerleave));
        new.iter().take(1).for_each(|node| send(node, on::pointerover));
        new[..new.len() - kept].iter().rev().for_each(|node| send(node, on::pointerenter));
        controls::hover_moved(&mut host.edit(), target);
    }
}

/// The `cursor` of the element at `point`, with `auto` resolved.
pub(super) fn cursor_at(document: &mut Document, node: NodeId, point: Point) -> Cursor {
    let style = document.tree.style(node);
    if style.cursor() != Cursor::Auto {
        return style.cursor();
    }
    let selectable = style.user_select() != UserSelect::None;
    if controls::field_around(document, node).is_some()
        || (selectable && is_over_text(document, node, point))
    {
        Cursor::Text
    } else {
        Cursor::Default
    }
}

fn is_over_text(document: &mut Document, node: NodeId, point: Point) -> bool {
    let Some(holder) = document.line_holder(node) else { return false };
    let Some(local) = document.content_point(holder, point) else { return false };
    let mut fragments = document.tree.fragments(holder).iter();
    fragments
        .any(|part| matches!(part.kind, FragmentKind::Text { .. }) && part.rect.contains(local))
}
