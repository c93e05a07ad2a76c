//! Resolves a box's `width`, `height` and their limits (CSS Sizing 3 and 4, CSS 2.1 §10).

use std::cell::Cell;

use strata_style::{
    ComputedStyle, Tag,
    geom::Size,
    types::{BoxSizing, Dimension, FieldSizing},
};

use super::{Constraint, Space, Widths};
use crate::{
    ControlSize, Tree,
    boxes::{Flags, Inside},
    tree::Kind,
    units::{is_percentage, sane, try_resolve},
};

/// The size of replaced content that has none (CSS 2.1 §10.3.2).
const DEFAULT_SIZE: Size = Size::new(300.0, 150.0);

/// What Chromium adds to the width of a text area, with or without a scrollbar in it.
const SCROLLBAR: f32 = 15.0;

/// What `width: auto` means where a box is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AutoWidth {
    /// Fill the available width, unless the box is of a kind that has its own.
    Fill,
    /// Fill it in any case.
    Stretch,
    /// As `fit-content`.
    Fit,
}

/// A box's border-box heights, as far as its style gives them.
#[derive(Clone, Copy)]
pub(super) struct Heights {
    /// Within the limits.
    pub preferred: Option<f32>,
    pub min: f32,
    pub max: f32,
}

/// The sizes that a style gives every ordinary box alike, once they have been found for one.
#[derive(Default)]
pub(crate) struct KnownSizes {
    /// Whether nothing in the style keeps a box from being as wide as it may be.
    fills: bool,
    has_fixed_width: bool,
    has_fixed_heights: bool,
    width: Cell<Option<f32>>,
    constraint: Cell<Option<Constraint>>,
}

impl KnownSizes {
    pub fn of(style: &ComputedStyle) -> Self {
        let is_fixed =
            |size| matches!(size, Dimension::Auto | Dimension::Length(_)) && !is_percentage(size);
        let widths = [style.width(), style.min_width(), style.max_width()];
        let heights = [style.height(), style.min_height(), style.max_height()];
        let is_plain = style.aspect_ratio().is_none()
            && style.padding().to_array().into_iter().all(|side| side.fixed().is_some());
        Self {
            fills: is_plain && widths == [Dimension::Auto; 3],
            has_fixed_width: is_plain
                && widths[0] != Dimension::Auto
                && widths.into_iter().all(is_fixed),
            has_fixed_heights: is_plain && heights.into_iter().all(is_fixed),
            ..Self::default()
        }
    }
}

impl Tree {
    /// What is known of a box's sizes, if they follow from its style alone.
    #[inline]
    fn known_sizes(&self, slot: u32) -> Option<&KnownSizes> {
        let own = self.boxed(slot);
        let is_ordinary = matches!(own.inside, Inside::Flow | Inside::Flex | Inside::Grid)
            && !(own.flags.contains(Flags::COLLAPSED_BORDERS) || self.node(slot).has_attributes);
        is_ordinary.then(|| &self.entry(slot).sizes)
    }

    /// Whether a box takes any width that it is given, and its heights are not relative.
    #[inline]
    pub(super) fn fills_its_room(&self, slot: u32) -> bool {
        self.known_sizes(slot).is_some_and(|known| known.fills && known.has_fixed_heights)
    }

    /// A length from the style as a border-box size. `inset` is the border and padding on its axis.
    #[inline]
    pub(super) fn outer_size(
        &self,
        slot: u32,
        size: Dimension,
        basis: Option<f32>,
        inset: f32,
    ) -> Option<f32> {
        let Dimension::Length(length) = size else { return None };
        let size = try_resolve(length, basis)?.max(0.0);
        Some(if self.computed(slot).box_sizing() == BoxSizing::ContentBox {
            size + inset
        } else {
            size.max(inset)
        })
    }

    #[inline]
    pub(super) fn heights(&self, slot: u32, space: Space) -> Heights {
        let style = self.computed(slot);
        let inset = self.inset(slot, space.width).vertical();
        let outer = |size| self.outer_size(slot, size, space.height, inset);
        let min = outer(style.min_height()).unwrap_or(inset);
        let max = outer(style.max_height()).unwrap_or(f32::INFINITY).max(min);
        Heights { preferred: outer(style.height()).map(|height| height.clamp(min, max)), min, max }
    }

    /// A width from the style as a border-box width, or `None` for `auto`.
    #[inline]
    pub(super) fn width_from(
        &mut self,
        slot: u32,
        size: Dimension,
        space: Space,
        available: f32,
    ) -> Option<f32> {
        match size {
            Dimension::Auto => None,
            Dimension::Length(_) => self.outer_size(
                slot,
                size,
                Some(space.width),
                self.inset(slot, space.width).horizontal(),
            ),
            Dimension::MinContent => Some(self.content_width(slot, space, 0.0)),
            Dimension::MaxContent => Some(self.content_width(slot, space, f32::INFINITY)),
            Dimension::FitContent => Some(self.content_width(slot, space, available)),
        }
    }

    /// The border-box width that a box's content or aspect ratio gives it in `available` room.
    pub(super) fn content_width(&mut self, slot: u32, space: Space, available: f32) -> f32 {
        self.settle_table_borders(slot);
        let inset = self.inset(slot, space.width).horizontal();
        let node = self.node(slot);
        let has_ratio = self.ratio(slot).is_some();
        let heights = has_ratio.then(|| self.heights(slot, space));
        if let Some(width) =
            heights.and_then(|heights| self.width_for_height(slot, heights.preferred?, space))
        {
            return width;
        }
        let width = if node.is_replaced {
            let room = if available.is_finite() { available } else { space.width };
            self.natural_width(slot).map_or(room.max(inset), |width| width + inset)
        } else {
            let widths = self
                .intrinsic(slot)
                .at_least(Widths { min: 0.0, max: self.width_for_percentages(slot) });
            // Percentages in the padding count as zero in the intrinsic widths.
            let padding = inset - self.inset(slot, 0.0).horizontal();
            available.min(widths.max + padding).max(widths.min + padding)
        };
        heights.map_or(width, |heights| self.within_heights(slot, width, heights, space))
    }

    /// Carries the limits on the height over to the width (CSS Sizing 4 §5.4).
    fn within_heights(&self, slot: u32, width: f32, heights: Heights, space: Space) -> f32 {
        let limit = |height| self.width_for_height(slot, height, space).unwrap_or(width);
        width.min(limit(heights.max)).max(limit(heights.min))
    }

    /// A box's used border-box width. `available` is what its margins leave.
    #[inline]
    pub(crate) fn used_width(
        &mut self,
        slot: u32,
        space: Space,
        available: f32,
        auto: AutoWidth,
    ) -> f32 {
        match self.known_sizes(slot) {
            Some(known) if known.fills && auto == AutoWidth::Fill && !self.has_own_width(slot) => {
                available.max(self.inset(slot, space.width).horizontal())
            }
            Some(known) if known.has_fixed_width => known.width.get().unwrap_or_else(|| {
                let width = self.find_width(slot, space, available, auto);
                self.entry(slot).sizes.width.set(Some(width));
                width
            }),
            _ => self.find_width(slot, space, available, auto),
        }
    }

    fn find_width(&mut self, slot: u32, space: Space, available: f32, auto: AutoWidth) -> f32 {
        self.settle_table_borders(slot);
        let preferred = self.width_from(slot, self.computed(slot).width(), space, available);
        let width = preferred.unwrap_or_else(|| match auto {
            AutoWidth::Stretch => available,
            AutoWidth::Fill if !self.has_own_width(slot) => {
                match self.ratio(slot).map(|_| self.heights(slot, space)) {
                    None => available,
                    Some(Heights { preferred: Some(_), .. }) => {
                        self.content_width(slot, space, available)
                    }
                    Some(heights) => self.within_heights(slot, available, heights, space),
                }
            }
            _ => self.content_width(slot, space, available),
        });
        self.clamp_width(slot, width, space, available)
    }

    #[inline]
    pub(super) fn clamp_width(
        &mut self,
        slot: u32,
        width: f32,
        space: Space,
        available: f32,
    ) -> f32 {
        let style = self.computed(slot);
        let (min, max) = (style.min_width(), style.max_width());
        let max = self.width_from(slot, max, space, available).unwrap_or(f32::INFINITY);
        let min = self.width_from(slot, min, space, available).unwrap_or(0.0);
        let least = match self.boxed(slot).inside {
            Inside::Table => self.intrinsic(slot).min,
            _ => self.inset(slot, space.width).horizontal(),
        };
        width.min(max).max(min).max(least)
    }

    /// A table's borders may be collapsed ones, which are found along with its intrinsic widths.
    #[inline]
    pub(super) fn settle_table_borders(&mut self, slot: u32) {
        if self.boxed(slot).inside == Inside::Table {
            self.intrinsic(slot);
        }
    }

    /// Whether a block-level box is only as wide as its content.
    #[inline]
    pub(super) fn has_own_width(&self, slot: u32) -> bool {
        matches!(self.boxed(slot).inside, Inside::Replaced | Inside::Table)
            || matches!(
                self.node(slot).kind,
                Kind::Element(Tag::Button | Tag::Select | Tag::Input | Tag::Textarea)
            )
            || self.attributes_of(slot).control.is_some()
    }

    /// The constraint for a box of this width with no limits on its height.
    #[inline]
    pub(super) fn unlimited(&self, slot: u32, width: f32, basis: f32) -> Constraint {
        let basis = if self.entry(slot).has_percent_padding { basis } else { 0.0 };
        Constraint { basis, ..Constraint::fixed(width, 0.0, false).with_any_height() }
    }

    /// The constraint that a box's style gives it at this width.
    #[inline]
    pub(crate) fn constraint(&mut self, slot: u32, width: f32, space: Space) -> Constraint {
        let Some(known) = self.known_sizes(slot).filter(|known| known.has_fixed_heights) else {
            return self.find_constraint(slot, width, space);
        };
        let constraint = known.constraint.get().unwrap_or_else(|| {
            let constraint = self.find_constraint(slot, width, space);
            self.entry(slot).sizes.constraint.set(Some(constraint));
            constraint
        });
        Constraint { width, ..constraint }
    }

    fn find_constraint(&mut self, slot: u32, width: f32, space: Space) -> Constraint {
        let unlimited = self.unlimited(slot, width, space.width);
        let Heights { preferred, mut min, mut max } = self.heights(slot, space);
        let style = self.computed(slot);
        let is_content = |size| !matches!(size, Dimension::Auto | Dimension::Length(_));
        let (content_min, content_max) =
            (is_content(style.min_height()), is_content(style.max_height()));
        if content_min || content_max {
            let content = self.content_height(slot, unlimited);
            min = if content_min { content } else { min };
            max = if content_max { content } else { max }.max(min);
        }
        let limited = Constraint { min_height: min, max_height: max, ..unlimited };
        match preferred {
            // A table is never lower than its rows (CSS 2.1 §17.5.3).
            _ if self.boxed(slot).inside == Inside::Table => {
                Constraint { min_height: preferred.unwrap_or(min), ..unlimited }
            }
            Some(height) => limited.with_height(limited.clamp(height), true),
            None if self.ratio(slot).is_some() => {
                let height = self.content_height(slot, unlimited);
                limited.with_height(limited.clamp(height), true)
            }
            None => limited,
        }
    }

    /// The height that a box's content or aspect ratio gives it.
    pub(super) fn content_height(&mut self, slot: u32, unlimited: Constraint) -> f32 {
        let Some(ratio) = self.ratio(slot) else { return self.measure(slot, unlimited).height };
        let inset = self.ratio_inset(slot, unlimited.basis);
        let height = sane((unlimited.width - inset.width) / ratio) + inset.height;
        let entry = self.entry(slot);
        // Content makes the box higher, unless it can scroll (CSS Sizing 4 §5.3).
        if entry.is_scroll_container
            || entry.computed.min_height() != Dimension::Auto
            || self.node(slot).is_replaced
        {
            return height;
        }
        height.max(self.measure(slot, unlimited).height)
    }

    /// The preferred aspect ratio.
    #[inline]
    pub(super) fn ratio(&self, slot: u32) -> Option<f32> {
        let given =
            self.computed(slot).aspect_ratio().filter(|ratio| ratio.is_normal() && *ratio > 0.0);
        given.or_else(|| self.attributes_of(slot).replaced?.ratio)
    }

    /// The part of the border box that the aspect ratio does not apply to.
    fn ratio_inset(&self, slot: u32, basis: f32) -> Size {
        let style = self.computed(slot);
        if style.aspect_ratio().is_some() && style.box_sizing() == BoxSizing::BorderBox {
            return Size::ZERO;
        }
        let inset = self.inset(slot, basis);
        Size::new(inset.horizontal(), inset.vertical())
    }

    /// The border-box width that the aspect ratio gives for a border-box height.
    pub(super) fn width_for_height(&self, slot: u32, height: f32, space: Space) -> Option<f32> {
        let ratio = self.ratio(slot)?;
        let inset = self.ratio_inset(slot, space.width);
        Some(sane((height - inset.height).max(0.0) * ratio) + inset.width)
    }

    /// `None` for content that has only a ratio, and takes the room that there is.
    pub(super) fn natural_width(&self, slot: u32) -> Option<f32> {
        let content = self.attributes_of(slot).replaced?;
        match (content.width, content.height, self.ratio(slot)) {
            (Some(width), ..) => Some(width),
            (None, height, Some(ratio)) => height.map(|height| sane(height * ratio)),
            (None, _, None) => Some(DEFAULT_SIZE.width),
        }
    }

    pub(super) fn replaced_height(&self, slot: u32, content_width: f32) -> f32 {
        let natural = self.attributes_of(slot).replaced.and_then(|content| content.height);
        self.ratio(slot)
            .map_or(natural.unwrap_or(DEFAULT_SIZE.height), |ratio| sane(content_width / ratio))
    }

    /// Chromium resets `line-height` in a text field that has a height, and never lets it clip the text.
    pub(super) fn field_line_height(&self, slot: u32) -> f32 {
        let text = self.text_style(slot);
        let normal = text.metrics.normal_line_height();
        match self.computed(slot).height() {
            Dimension::Length(height)
                if height.fixed().is_none_or(|height| height > text.line_height) =>
            {
                normal
            }
            _ => text.line_height.max(normal),
        }
    }

    /// The size of a form control's content box, by Chromium's formulas.
    #[inline]
    pub(super) fn control_size(&self, slot: u32) -> Option<Size> {
        let control = self.attributes_of(slot).control?;
        let text = self.text_style(slot);
        let follows_content = self.computed(slot).field_sizing() == FieldSizing::Content;
        let device = |length: f32| length * self.scale;
        let average = device(text.metrics.average_width);
        let average = average.max(average.round());
        let widest = device(text.metrics.max_width).round();
        let line = |columns| average * f32::from(columns) + (widest - average).max(0.0);
        let (width, height) = match control {
            ControlSize::Fixed(size) => {
                return Some(Size::new(sane(size.width).max(0.0), sane(size.height).max(0.0)));
            }
            ControlSize::Track(_) => return None,
            _ if follows_content => return None,
            ControlSize::Field { columns } => (line(columns), self.field_line_height(slot)),
            ControlSize::Number { columns, arrows } => {
                (line(columns) + device(arrows), self.field_line_height(slot))
            }
            ControlSize::Area { columns, rows } => (
                average * f32::from(columns) + device(SCROLLBAR),
                text.line_height * f32::from(rows),
            ),
        };
        Some(Size::new(sane(width.ceil() / self.scale), sane(height)))
    }
}
