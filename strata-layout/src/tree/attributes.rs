//! What an element's layout depends on besides its style and its children.

use strata_style::geom::Size;

use super::Tree;
use crate::{NodeId, units::sane};

/// The natural size of content that CSS does not lay out: an image, a canvas, a checkbox.
///
/// What is missing follows from the rest, or is 300 by 150 (CSS 2.1 §10.3.2).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Replaced {
    /// The natural width.
    pub width: Option<f32>,
    /// The natural height.
    pub height: Option<f32>,
    /// The natural width divided by the height.
    pub ratio: Option<f32>,
}

impl From<Size> for Replaced {
    /// Content that has this size and keeps its shape.
    fn from(size: Size) -> Self {
        Self {
            width: Some(size.width),
            height: Some(size.height),
            ratio: Some(size.width / size.height),
        }
    }
}

/// The natural size of a form control's content box, which does not depend on its children.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlSize {
    /// One line of text, centred vertically. The control has that line's baseline.
    Field {
        /// The width, in average characters.
        columns: u16,
    },
    /// A field that is only as wide as its longest number, and the arrows beside that.
    Number {
        /// The number's width, in average characters.
        columns: u16,
        /// The arrows' width, in logical pixels.
        arrows: f32,
    },
    /// A width in logical pixels, with the height left to the children. The control's bottom
    /// border edge stands for its baseline.
    Track(f32),
    /// Several lines of text. The control's bottom edge stands for its baseline.
    Area {
        /// The width, in average characters.
        columns: u16,
        /// The height, in lines.
        rows: u16,
    },
    /// A size in logical pixels. The control's bottom border edge stands for its baseline.
    Fixed(Size),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Attributes {
    pub replaced: Option<Replaced>,
    pub control: Option<ControlSize>,
    pub column_span: u16,
    pub row_span: u16,
    pub hides_text: bool,
}

impl Attributes {
    const DEFAULT: Self =
        Self { replaced: None, control: None, column_span: 1, row_span: 1, hides_text: false };
}

impl Tree {
    /// Makes an element a replaced one, whose children have no boxes, or an ordinary one again.
    pub fn set_replaced(&mut self, node: NodeId, content: Option<Replaced>) {
        let length = |length: Option<f32>| length.map(|length| sane(length).max(0.0));
        let content = content.map(|content| Replaced {
            width: length(content.width),
            height: length(content.height),
            ratio: content.ratio.filter(|ratio| ratio.is_normal() && *ratio > 0.0),
        });
        self.edit_attributes(node, |attributes| attributes.replaced = content);
    }

    /// The natural size of a replaced element.
    #[inline]
    pub fn replaced(&self, node: NodeId) -> Option<Replaced> {
        self.attributes_of(self.slot(node)).replaced
    }

    /// Gives a form control its natural size, or lets its children decide again.
    pub fn set_control_size(&mut self, node: NodeId, size: Option<ControlSize>) {
        self.edit_attributes(node, |attributes| attributes.control = size);
    }

    /// Sets a table cell's `colspan` and `rowspan`, or a column's `span`. A row span of zero
    /// reaches the end of the row group.
    pub fn set_span(&mut self, node: NodeId, columns: u16, rows: u16) {
        self.edit_attributes(node, |attributes| {
            (attributes.column_span, attributes.row_span) = (columns.clamp(1, 1000), rows);
        });
    }

    /// Hides or shows the texts that are directly in an element, as a closed `<details>` needs.
    pub fn set_hides_text(&mut self, node: NodeId, hides: bool) {
        self.edit_attributes(node, |attributes| attributes.hides_text = hides);
    }

    #[inline]
    pub(crate) fn attributes_of(&self, slot: u32) -> &Attributes {
        if self.node(slot).has_attributes { &self.attributes[&slot] } else { &Attributes::DEFAULT }
    }

    fn edit_attributes(&mut self, node: NodeId, edit: impl FnOnce(&mut Attributes)) {
        let slot = self.slot(node);
        let old = *self.attributes_of(slot);
        let mut new = old;
        edit(&mut new);
        if new != old {
            self.attributes.insert(slot, new);
            let node = self.node_mut(slot);
            (node.has_attributes, node.is_replaced) = (true, new.replaced.is_some());
            let same_kind = old.replaced.is_some() == new.replaced.is_some()
                && old.control.is_some() == new.control.is_some()
                && old.hides_text == new.hides_text;
            self.attributes_changed(slot, same_kind);
        }
    }
}
