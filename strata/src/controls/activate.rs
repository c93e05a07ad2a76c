//! What a click does once its handlers have run (DOM §2.9, activation behaviour).

use strata_layout::NodeId;
use strata_style::Tag;

use super::{Kind, form, overlay, picker, select};
use crate::{
    document::{Document, Host},
    event::{Pointer, on},
    input::{focus, scroll},
};

/// The `<details>` that this `<summary>` opens.
pub(crate) fn details_of(document: &Document, summary: NodeId) -> Option<NodeId> {
    let details =
        document.tree.parent(summary).filter(|&parent| document.is(parent, Tag::Details))?;
    let first = document.tree.children(details).find(|&child| document.is(child, Tag::Summary));
    (first == Some(summary)).then_some(details)
}

/// The control that this element is the `<label>` of.
pub(crate) fn labelled_control(document: &Document, label: NodeId) -> Option<NodeId> {
    if !document.is(label, Tag::Label) {
        return None;
    }
    let is_labelable =
        |&node: &NodeId| Kind::of(document, node).is_some_and(|kind| kind != Kind::Hidden);
    match document.attribute(label, "for") {
        Some(id) => document.by_id(id).filter(is_labelable),
        None => document.subtree(label).find(is_labelable),
    }
}

/// Whether Enter or the space bar clicks this element.
pub(crate) fn clicks_on(document: &Document, node: NodeId, key: &str) -> bool {
    match Kind::of(document, node) {
        Some(Kind::Checkbox | Kind::Radio) => key == " ",
        Some(kind) => kind.is_button() || matches!(kind, Kind::File | Kind::Color),
        None => document.is(node, Tag::Summary) || (document.is(node, Tag::A) && key == "Enter"),
    }
}

/// Clicks an element. Returns `false` if it is in a disabled control, which takes no clicks.
pub(crate) fn click(host: &Host, target: NodeId, pointer: Pointer) -> bool {
    let document = host.document();
    let is_control = |node| Kind::of(&document, node).is_some();
    if document.ancestry(target).any(|node| is_control(node) && form::is_disabled(&document, node))
    {
        return false;
    }
    let acts = |&node: &NodeId| {
        is_control(node)
            || matches!(document.tree.tag(node), Some(Tag::Label | Tag::Summary | Tag::A))
    };
    let actor = document.ancestry(target).find(acts);
    drop(document);
    if !host.dispatch_pointer(target, on::click, pointer).prevented
        && let Some(actor) = actor.filter(|&actor| host.document().tree.contains(actor))
    {
        select::clicked(host, target, pointer);
        activate(host, actor, pointer);
    }
    true
}

fn activate(host: &Host, node: NodeId, pointer: Pointer) {
    let kind = Kind::of(&host.document(), node);
    let checked = host.document().has_attribute(node, "checked");
    if kind.is_some_and(Kind::is_button) {
        overlay::invoke(&mut host.edit(), node);
    }
    match kind {
        Some(Kind::Radio) if checked => {}
        Some(Kind::Checkbox | Kind::Radio) => {
            host.edit().set_attribute(node, "checked", (!checked).then_some(""));
            host.edit().set_attribute(node, "indeterminate", None);
            form::edited(host, node);
            form::commit(host, node);
        }
        Some(Kind::Submit) => form::submit(host, node),
        Some(Kind::Reset) => form::reset(host, node),
        Some(Kind::Color | Kind::Line) => picker::open(&mut host.edit(), node),
        Some(_) => {}
        None => {
            let Some(control) = labelled_control(&host.document(), node) else {
                return follow(&mut host.edit(), node);
            };
            focus::request(host, control);
            click(host, control, pointer);
        }
    }
}

/// Opens or closes a summary's details, or scrolls to the target of a link within the page.
fn follow(document: &mut Document, node: NodeId) {
    if let Some(details) = details_of(document, node) {
        let open = document.has_attribute(details, "open");
        document.set_attribute(details, "open", (!open).then_some(""));
    } else if let Some(target) =
        document.attribute(node, "href").and_then(|href| document.by_id(href.strip_prefix('#')?))
    {
        document.focus.origin = Some(target);
        scroll::into_view(document, target, scroll::Align::Top);
    }
}
