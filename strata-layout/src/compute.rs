//! Box layout.
//!
//! A parent asks a child two kinds of question: how wide it could be ([`Tree::intrinsic`]), and how
//! high it is at a given width ([`Tree::lay_out`]). The parent resolves the child's `width`,
//! `height` and their limits, so a child's answers depend on nothing but the question.

mod aside;
mod cache;
mod columns;
mod defer;
mod flex;
mod floats;
mod flow;
mod grid;
mod intrinsic;
mod items;
mod overflow;
mod positioned;
mod scroll;
mod sizing;
mod spill;
mod stretch;
mod table;
mod taffy_style;

use strata_style::{
    Dirty, Tag,
    geom::{EdgeInsets, Point, Rect},
    types::{ContainerType, Direction, Position},
};

pub(crate) use self::{
    cache::{Cache, Effect},
    defer::Reach,
    flow::{BlockContext, Flow, Margins},
    intrinsic::Widths,
    sizing::KnownSizes,
    taffy_style::TaffyStyles,
};
use crate::{
    Changed, CollapsedBorder, LayoutNode, NodeId, Role, Tree,
    boxes::{Flags, Inside},
    inline,
    pool::Spares,
    units::try_resolve,
};

/// Buffers that outlive the algorithms that use them.
#[derive(Default)]
pub(crate) struct Scratch {
    pub ids: Spares<Vec<NodeId>>,
    pub collector: inline::Collector,
    pub lines: Spares<Box<inline::LineBuffers>>,
    flex_items: Spares<Vec<flex::Item>>,
    grid_cells: Spares<Vec<grid::Cell>>,
    taffy_items: Spares<Vec<items::Item>>,
    borders: Spares<Vec<CollapsedBorder>>,
    tables: Spares<Box<table::Table>>,
    /// Roughly how far down the box being laid out is. It only decides what is worth deferring.
    page_y: f32,
    /// Whether the innermost computation is that of intrinsic widths.
    is_finding_widths: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Only find the outcome.
    Measure,
    /// Also give the children their geometry and make the fragments.
    Place,
}

/// The size of a containing block's content box, as percentages see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub width: f32,
    pub height: Option<f32>,
}

/// What a parent decides about a child's border box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Constraint {
    pub width: f32,
    pub min_height: f32,
    /// Never below `min_height`.
    pub max_height: f32,
    /// What percentages in the padding refer to, or zero if there are none.
    pub basis: f32,
    /// How far a table cell's content is moved down.
    pub shift: f32,
    /// Whether percentages can refer to `min_height` as the height.
    pub definite: bool,
    /// Whether the parent needs baselines.
    pub baselines: bool,
}

impl Constraint {
    pub fn fixed(width: f32, height: f32, definite: bool) -> Self {
        Self {
            width,
            min_height: height,
            max_height: height,
            basis: 0.0,
            shift: 0.0,
            definite,
            baselines: false,
        }
    }

    pub fn with_height(self, height: f32, definite: bool) -> Self {
        Self { min_height: height, max_height: height, definite, ..self }
    }

    pub fn with_any_height(self) -> Self {
        Self { min_height: 0.0, max_height: f32::INFINITY, definite: false, ..self }
    }

    pub fn with_baselines(self, baselines: bool) -> Self {
        Self { baselines, ..self }
    }

    pub fn height(&self) -> Option<f32> {
        (self.min_height == self.max_height).then_some(self.min_height)
    }

    pub fn clamp(&self, height: f32) -> f32 {
        height.min(self.max_height).max(self.min_height)
    }
}

/// What a parent needs to know of a child's layout. Baselines are from the top of the border box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outcome {
    pub height: f32,
    pub first_baseline: Option<f32>,
    /// The baseline that the box gives an inline block.
    pub last_baseline: Option<f32>,
    /// Descendants' margins that collapse with the box's top margin.
    pub top: Margins,
    pub bottom: Margins,
    /// Whether the top and bottom margins touch.
    pub collapses_through: bool,
    /// Whether floats come out into the parent's formatting context.
    pub has_floats: bool,
}

/// A content box to fill.
#[derive(Clone, Copy)]
pub(crate) struct Content {
    /// The box whose content it is.
    pub slot: u32,
    pub mode: Mode,
    /// Its top left corner in the border box.
    pub origin: Point,
    /// Its sizes.
    pub size: Constraint,
    pub rtl: bool,
}

impl Content {
    pub fn space(&self) -> Space {
        Space { width: self.size.width, height: self.size.definite.then_some(self.size.min_height) }
    }
}

impl Tree {
    /// Lays out a box without looking at its cache. A box that is not a formatting root may be
    /// given its parent's `context`, with the place of its border box there.
    fn compute(
        &mut self,
        slot: u32,
        constraint: Constraint,
        mode: Mode,
        context: Option<(&mut BlockContext, Point)>,
    ) -> Outcome {
        let outer = std::mem::take(&mut self.scratch.is_finding_widths);
        let outcome = self.descend(|tree| tree.compute_inside(slot, constraint, mode, context));
        self.scratch.is_finding_widths = outer;
        outcome
    }

    fn compute_inside(
        &mut self,
        slot: u32,
        constraint: Constraint,
        mode: Mode,
        context: Option<(&mut BlockContext, Point)>,
    ) -> Outcome {
        self.ensure_children(slot);
        let (inside, flags) = (self.boxed(slot).inside, self.flags(slot));
        let mut inset = self.inset(slot, constraint.basis);
        let width = (constraint.width - inset.horizontal()).max(0.0);
        let mut legend = None;
        if flags.contains(Flags::HAS_ASIDE) {
            legend = self.lay_out_legend(slot, width, mode, &mut inset);
        }
        let marker = self.outside_marker(slot);
        let style = self.computed(slot);
        let ignores_content = style.container_type() == ContainerType::Size;
        let content = Content {
            slot,
            mode,
            origin: Point::new(inset.left, inset.top + self.cell_shift(slot, &constraint)),
            size: Constraint {
                width,
                min_height: (constraint.min_height - inset.vertical()).max(0.0),
                max_height: (constraint.max_height - inset.vertical()).max(0.0),
                baselines: constraint.baselines || marker.is_some(),
                ..constraint
            },
            rtl: style.direction() == Direction::Rtl,
        };

        let mut outcome = match inside {
            Inside::Flow if style.has_columns() => self.lay_out_columns(&content, inset),
            Inside::Flow => self.lay_out_flow(&content, inset, context),
            Inside::Flex => self.lay_out_flex(&content),
            Inside::Grid => self.lay_out_grid(&content),
            Inside::Table => self.lay_out_table(slot, constraint, mode),
            Inside::Replaced => {
                Outcome { height: self.replaced_height(slot, width), ..Outcome::default() }
            }
            Inside::RowGroup | Inside::Row | Inside::Columns => Outcome::default(),
        };
        if let Some(marker) = marker {
            self.lay_out_marker(&content, marker, &mut outcome);
        }
        if inside != Inside::Table {
            let natural = self.control_size(slot).map_or(outcome.height, |size| size.height);
            outcome.height = inset.vertical() + if ignores_content { 0.0 } else { natural };
        }
        outcome.height = constraint.clamp(outcome.height);
        if !constraint.baselines {
            (outcome.first_baseline, outcome.last_baseline) = (None, None);
        }
        if mode == Mode::Place {
            if self.is(slot, Tag::Fieldset) {
                self.frame_fieldset(slot, legend, constraint.width, outcome.height);
            }
            self.nodes_laid_out += 1;
            self.children_placed(slot);
        }

        outcome
    }

    #[inline]
    fn children_placed(&mut self, slot: u32) {
        let own = self.boxed_mut(slot);
        let flags = own.flags;
        own.flags = (flags - Flags::DEFERRED) | Flags::RESOLVED;
        if flags.contains(Flags::DEFERRED) {
            self.report(
                slot,
                Changed::GEOMETRY | Changed::CHILDREN | Changed::FRAGMENTS,
                Dirty::NONE,
            );
        }
        if flags.contains(Flags::HOLDS_POSITIONED) {
            self.queues.containers.push(self.id(slot));
        }
        self.invalidate_overflow(slot);
    }

    /// Gives a box its geometry. `rect` is its place before any relative offset, in `space`.
    #[inline]
    pub(crate) fn position(&mut self, slot: u32, rect: Rect, space: Space) {
        let entry = self.entry(slot);
        let (border, padding) = self.edges(slot, space.width);
        let geometry = LayoutNode {
            rect: rect.translate(self.relative_offset(slot, space)),
            border,
            padding,
            margin: entry.margin(space.width),
            role: self.role(slot),
        };
        let own = self.boxed_mut(slot);
        if own.geometry != geometry {
            let old = std::mem::replace(&mut own.geometry, geometry);
            let is_resized = old.rect.size() != rect.size() || old.border != border;
            if own.flags.contains(Flags::LEAKS_POSITIONED)
                || is_resized && own.flags.contains(Flags::HOLDS_POSITIONED)
            {
                self.queues.containers.push(self.id(slot));
            }
            self.report(slot, Changed::GEOMETRY, Dirty::NONE);
            if is_resized {
                self.invalidate_overflow(slot);
            }
            if geometry.role == Role::OutOfFlow {
                self.invalidate_overflow(self.node(slot).holder);
            }
        }
    }

    /// CSS 2.1 §9.4.3.
    #[inline]
    pub(crate) fn relative_offset(&self, slot: u32, space: Space) -> Point {
        let entry = self.entry(slot);
        if entry.position != Position::Relative || slot == Self::ROOT {
            return Point::ZERO;
        }
        let inset = entry.computed.inset();
        let [left, right] =
            [inset.left, inset.right].map(|side| try_resolve(side?, Some(space.width)));
        let [top, bottom] = [inset.top, inset.bottom].map(|side| try_resolve(side?, space.height));
        let (right, bottom) = (right.map(|right| -right), bottom.map(|bottom| -bottom));
        let x = if self.is_rtl(self.node(slot).holder) { right.or(left) } else { left.or(right) };
        Point::new(x.unwrap_or(0.0), top.or(bottom).unwrap_or(0.0))
    }

    #[inline]
    pub(crate) fn is_rtl(&self, slot: u32) -> bool {
        self.computed(slot).direction() == Direction::Rtl
    }

    /// A box's border and padding.
    #[inline(always)]
    fn edges(&self, slot: u32, basis: f32) -> (EdgeInsets<f32>, EdgeInsets<f32>) {
        let (own, entry) = (self.boxed(slot), self.entry(slot));
        if own.inside.is_table_part() {
            (EdgeInsets::ZERO, EdgeInsets::ZERO)
        } else if own.flags.contains(Flags::COLLAPSED_BORDERS) {
            (
                own.collapsed_border(),
                if own.inside == Inside::Table { EdgeInsets::ZERO } else { entry.padding(basis) },
            )
        } else {
            (entry.border, entry.padding(basis))
        }
    }

    /// From a box's border edge to its content edge.
    #[inline]
    pub(crate) fn inset(&self, slot: u32, basis: f32) -> EdgeInsets<f32> {
        let (border, padding) = self.edges(slot, basis);
        border + padding
    }
}
