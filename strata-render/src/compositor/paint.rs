//! Turns one box's style and geometry into commands.

mod clip_path;
mod effects;
mod estimate;
mod gradient;
mod layers;
mod lines;
mod outline;
mod replaced;
mod skip_ink;
mod surface;
mod table;
mod text;

use std::ops::Range;

use strata_layout::{LayoutNode, NodeId, Tree};
use strata_style::{
    ComputedStyle,
    geom::{Point, Rect},
    types::Visibility,
};

use self::surface::Surface;
pub(super) use self::{
    clip_path::clip_shape,
    effects::effects,
    estimate::{estimate_contents, estimate_decoration, has_decoration},
    gradient::Gradients,
    lines::{Lines, fragment_shape, inline_painter, is_painted_by},
    table::{
        follows_cells, is_column_or_group, is_row_or_group, is_table, is_table_part, table_of,
    },
    text::{follows_text, is_plainly_lettered},
};
use super::{
    DrawCommand, Shape,
    drawings::{Drawing, Pictures},
};

/// A node, with what painting reads of it.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub tree: &'a Tree,
    pub node: NodeId,
    pub style: &'a ComputedStyle,
    /// Inline elements and texts have none.
    pub layout: Option<&'a LayoutNode>,
}

impl<'a> Subject<'a> {
    #[inline(always)]
    pub fn new(tree: &'a Tree, node: NodeId) -> Self {
        Self { tree, node, style: tree.style(node), layout: tree.layout_node(node) }
    }

    #[inline]
    pub fn is_visible(&self) -> bool {
        self.style.visibility() == Visibility::Visible
    }

    /// The box whose fragments show the node.
    #[inline]
    pub fn holder(&self) -> NodeId {
        if self.layout.is_some() {
            self.node
        } else {
            self.tree.box_parent(self.node).unwrap_or(self.node)
        }
    }

    /// The rectangle around the fragments of an inline element or a text.
    pub fn fragment_bounds(&self) -> Option<Rect> {
        let own =
            self.tree.fragments(self.holder()).iter().filter(|fragment| fragment.node == self.node);
        own.map(|fragment| fragment.rect).reduce(Rect::union)
    }

    /// A box's border box in its own coordinates, or the rectangle around an inline element.
    #[inline]
    pub fn border_box(&self) -> Rect {
        match self.layout {
            Some(layout) => Rect::from_origin_size(Point::ZERO, layout.rect.size()),
            None => self.fragment_bounds().unwrap_or_default(),
        }
    }

    /// The outer edge of the background and border.
    #[inline]
    pub fn shape(&self) -> Shape {
        let frame = self.layout.and_then(|_| self.tree.frame(self.node));
        let bounds = frame.map_or_else(|| self.border_box(), |frame| frame.rect);
        Shape::new(bounds, self.style.border_radius(bounds.size()))
    }
}

/// Where commands go.
pub(super) struct Brush<'a> {
    pub out: &'a mut Vec<DrawCommand>,
    pub pictures: &'a mut Pictures,
}

impl Brush<'_> {
    /// Paints a box's background and border, then its outline. Returns the empty range between them.
    pub fn decoration(&mut self, subject: &Subject) -> Range<u32> {
        let Subject { tree, node, style, .. } = *subject;
        let Some(layout) = subject.layout.filter(|_| subject.is_visible()) else {
            return self.position()..self.position();
        };
        let surface = Surface {
            subject,
            shape: subject.shape(),
            border: layout.border,
            padding: layout.padding,
        };
        if is_table_part(style.display()) {
            self.table_part(&surface);
        } else if let Some(gap) = tree.frame(node).and_then(|frame| frame.gap.clone()) {
            self.fieldset(&surface, gap);
        } else {
            self.surface(&surface);
        }
        self.frost(subject);
        let between = self.position();
        self.resize_grip(subject, layout);
        self.outline(&surface, tree.scale());
        between..between
    }

    /// Paints a table's collapsed borders, then what is on the lines or replaces them, then what
    /// lies over the children. Returns the range of the second.
    pub fn contents(
        &mut self,
        subject: &Subject,
        drawing: Option<&Drawing>,
        lines: &mut Lines,
    ) -> Range<u32> {
        let drawing = drawing.filter(|_| subject.is_visible());
        self.collapsed_borders(subject);
        let start = self.position();
        if let Some(drawing) = drawing {
            self.out.extend_from_slice(&drawing.underlay);
            if let (Some(content), Some(layout)) = (&drawing.content, subject.layout) {
                self.replaced(subject, layout, content);
            }
        }
        self.lines(lines);
        let end = self.position();
        self.inline_outlines(lines);
        self.out.extend_from_slice(drawing.map_or(&[], |drawing| &drawing.overlay));
        start..end
    }

    fn position(&self) -> u32 {
        self.out.len() as u32
    }

    /// Runs `paint` inside a clip, unless it paints nothing.
    fn clipped(&mut self, shape: Shape, paint: impl FnOnce(&mut Self)) {
        self.scoped(push_clip(shape), DrawCommand::PopClip, paint);
    }

    /// Runs `paint` between a push and a pop, and leaves those out if it paints nothing.
    fn scoped(&mut self, push: DrawCommand, pop: DrawCommand, paint: impl FnOnce(&mut Self)) {
        self.out.push(push);
        let start = self.position();
        paint(self);
        if self.position() == start {
            self.out.pop();
        } else {
            self.out.push(pop);
        }
    }
}

pub(super) fn push_clip(shape: Shape) -> DrawCommand {
    DrawCommand::PushClip { bounds: shape.bounds, radius: shape.radius }
}
