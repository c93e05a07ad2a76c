//! The nodes of `::marker`, `::before` and `::after`, and their text.

use std::fmt::Write;

use strata_layout::{NodeId, Tree};
use strata_style::{
    Tag,
    cascade::Resolved,
    types::{Content, Display, ListStyleType},
};

use super::{matcher::Matcher, records::Records};
use crate::document::Document;

const KINDS: [Tag; 3] = [Tag::Marker, Tag::Before, Tag::After];

/// The element whose classes style a pseudo-element. `None` for other nodes.
#[inline]
pub(super) fn origin(tree: &Tree, node: NodeId) -> Option<NodeId> {
    match tree.tag(node).filter(|tag| tag.is_pseudo())? {
        Tag::Backdrop => tree.next_sibling(node),
        _ => tree.ancestors(node).find(|&node| super::siblings::is_element(tree, node)),
    }
}

/// Whether [`update`] may have something to add.
#[inline]
pub(super) fn is_possible(tag: Tag, resolved: &Resolved) -> bool {
    KINDS.contains(&tag) || KINDS.into_iter().any(|kind| is_wanted(kind, resolved))
}

#[inline]
fn is_wanted(kind: Tag, resolved: &Resolved) -> bool {
    if kind != Tag::Marker {
        return resolved.styles_pseudo(kind);
    }
    resolved.style.display() == Display::ListItem
        && (resolved.style.list_style_type() != ListStyleType::None || resolved.styles_pseudo(kind))
}

/// Gives an element the generated nodes that its rules call for, or such a node its text.
pub(super) fn update(document: &mut Document, records: &mut Records, node: NodeId, tag: Tag) {
    if KINDS.contains(&tag) {
        return write_text(document, records, node, tag);
    }
    let Some(resolved) = records.styled(node).map(|styled| styled.resolved.clone()) else { return };
    let can_hold = match tag {
        Tag::Input => {
            matches!(document.attribute(node, "type"), Some("checkbox" | "radio" | "range"))
        }
        Tag::Br | Tag::Img | Tag::Select | Tag::Textarea => false,
        _ => !tag.is_svg() && !tag.is_pseudo(),
    };
    let old = records.extras(node).generated;
    let mut new = old;
    for (slot, kind) in new.iter_mut().zip(KINDS) {
        if !(can_hold && is_wanted(kind, &resolved)) {
            slot.take().into_iter().for_each(|unwanted| document.tree.remove(unwanted));
        } else if slot.is_none() {
            records.mark(*slot.insert(document.tree.create_element(kind)));
        }
    }
    if new != old {
        records.extras(node).generated = new;
        put_in_place(&mut document.tree, node, new);
    }
}

/// Mends what a change of children has done to an element's generated nodes: new children may have
/// got past them, and a control that rebuilds its parts removes them too.
pub(super) fn restore(tree: &mut Tree, records: &mut Records, parent: NodeId) {
    let generated = &mut records.extras(parent).generated;
    let remaining = generated.map(|node| node.filter(|&node| tree.contains(node)));
    put_in_place(tree, parent, remaining);
    if std::mem::replace(generated, remaining) != remaining {
        records.mark(parent);
    }
}

fn put_in_place(tree: &mut Tree, parent: NodeId, [marker, before, after]: [Option<NodeId>; 3]) {
    let mut place = tree.first_child(parent);
    for node in [marker, before].into_iter().flatten() {
        if place == Some(node) {
            place = tree.next_sibling(node);
        } else {
            tree.insert(parent, node, place);
        }
    }
    if let Some(after) = after.filter(|&after| tree.last_child(parent) != Some(after)) {
        tree.insert(parent, after, None);
    }
}

fn write_text(document: &mut Document, records: &mut Records, node: NodeId, tag: Tag) {
    let Some(element) = document.tree.parent(node) else { return };
    let style = document.tree.style(node);
    let mut matcher = Matcher::new(document, records, node);
    let mut text = String::new();
    for piece in style.content() {
        text += match *piece {
            Content::Text(literal) => literal,
            Content::Attribute(name) => matcher.attribute_of(element, name).unwrap_or_default(),
        };
    }
    if tag == Tag::Marker && style.content().is_empty() {
        write_counter(&mut text, style.list_style_type(), || matcher.ordinal(element));
    }
    let tree = &mut document.tree;
    match tree.first_child(node) {
        Some(old) if text.is_empty() => tree.remove(old),
        Some(old) => _ = tree.set_text(old, &text),
        None if text.is_empty() => {}
        None => {
            let child = tree.create_text(&text);
            tree.insert(node, child, None);
        }
    }
}

/// CSS Counter Styles 3, 6. Bullets have no text: layout makes shapes of them.
fn write_counter(text: &mut String, kind: ListStyleType, ordinal: impl FnOnce() -> i32) {
    use ListStyleType::*;
    const ROMAN: [(i32, &str); 13] = [
        (1000, "m"),
        (900, "cm"),
        (500, "d"),
        (400, "cd"),
        (100, "c"),
        (90, "xc"),
        (50, "l"),
        (40, "xl"),
        (10, "x"),
        (9, "ix"),
        (5, "v"),
        (4, "iv"),
        (1, "i"),
    ];
    if matches!(kind, None | Disc | Circle | Square | DisclosureClosed | DisclosureOpen) {
        return;
    }
    match (kind, ordinal()) {
        (LowerAlpha | UpperAlpha, mut rest @ 1..) => {
            while rest > 0 {
                text.insert(0, char::from(b'a' + ((rest - 1) % 26) as u8));
                rest = (rest - 1) / 26;
            }
        }
        (LowerRoman | UpperRoman, mut rest @ 1..4000) => {
            for (value, letters) in ROMAN {
                text.extend(std::iter::repeat_n(letters, (rest / value) as usize));
                rest %= value;
            }
        }
        (DecimalLeadingZero, number) => _ = write!(text, "{number:02}"),
        (_, number) => _ = write!(text, "{number}"),
    }
    if matches!(kind, UpperAlpha | UpperRoman) {
        text.make_ascii_uppercase();
    }
    text.push_str(". ");
}

#[cfg(test)]
mod tests {
    use super::{ListStyleType::*, write_counter};

    #[test]
    fn counters_follow_their_styles() {
        for (kind, number, expected) in [
            (Decimal, -3, "-3. "),
            (DecimalLeadingZero, 7, "07. "),
            (LowerAlpha, 26, "z. "),
            (UpperAlpha, 28, "AB. "),
            (LowerAlpha, 0, "0. "),
            (UpperRoman, 1994, "MCMXCIV. "),
            (LowerRoman, 4000, "4000. "),
        ] {
            let mut text = String::new();
            write_counter(&mut text, kind, || number);
            assert_eq!(text, expected);
        }
    }
}
