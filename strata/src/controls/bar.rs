//! Sliders and progress bars with `appearance: none`, made of boxes that classes can reach by their
//! WebKit names.

use strata_layout::{ControlSize, NodeId};
use strata_macros::classes;
use strata_style::{Declaration, Tag, percent};

use super::{Kind, add_part, form, look};
use crate::document::Document;

#[derive(Clone, Copy)]
pub(super) enum Bar {
    /// The `gaps` before and after the thumb share what it leaves of the track.
    Slider {
        root: NodeId,
        thumb: NodeId,
        gaps: [NodeId; 2],
    },
    Progress {
        root: NodeId,
        filled: NodeId,
    },
}

fn build(document: &mut Document, node: NodeId, kind: Kind) -> Bar {
    document.tree.set_replaced(node, None);
    document.compositor.set_content(node, None);
    document.tree.set_hides_text(node, true);
    let mut add = |parent, tag| add_part(document, parent, tag, Default::default());
    if kind == Kind::Progress {
        let root = add(node, Tag::ProgressBar);
        return Bar::Progress { root, filled: add(root, Tag::ProgressValue) };
    }
    let root = add(node, Tag::Part);
    let track = add(root, Tag::SliderTrack);
    let [before, thumb, after] =
        [Tag::Part, Tag::SliderThumb, Tag::Part].map(|tag| add(track, tag));
    document.set_classes(root, 0, classes!("flex h-full items-center"));
    // An empty block would be a line high.
    [before, after].into_iter().for_each(|gap| document.set_classes(gap, 0, classes!("flex")));
    document.tree.set_control_size(node, Some(ControlSize::Track(look::SLIDER.width)));
    Bar::Slider { root, thumb, gaps: [before, after] }
}

/// Shows a value that is `share` of the way along.
pub(super) fn show(document: &mut Document, node: NodeId, kind: Kind, share: f32) {
    let known = document.controls.bars.get(&node).copied();
    let bar = known.unwrap_or_else(|| build(document, node, kind));
    document.controls.bars.insert(node, bar);
    match bar {
        Bar::Slider { thumb, gaps: [before, after], .. } => {
            document.set_declaration(before, Declaration::flex_grow(share));
            document.set_declaration(after, Declaration::flex_grow(1.0 - share));
            look::draw_thumb(document, thumb, form::is_disabled(document, node));
        }
        Bar::Progress { filled, .. } => {
            document.set_declaration(filled, Declaration::width(percent(share * 100.0)));
        }
    }
}

pub(super) fn remove(document: &mut Document, node: NodeId) {
    if let Some(Bar::Slider { root, .. } | Bar::Progress { root, .. }) =
        document.controls.bars.remove(&node)
    {
        document.remove(root);
        document.tree.set_control_size(node, None);
    }
}

pub(super) fn thumb_width(document: &Document, node: NodeId) -> Option<f32> {
    let Bar::Slider { thumb, .. } = *document.controls.bars.get(&node)? else { return None };
    Some(document.tree.layout_node(thumb)?.rect.width)
}
