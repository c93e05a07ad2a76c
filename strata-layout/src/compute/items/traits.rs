//! What taffy reads from a container, and the answers to its questions about the items.

use std::ops::Range;

use strata_style::{
    geom::{Point, Rect},
    types::{Align, Dimension, FlexWrap},
};
use taffy::{
    AvailableSpace, CalcHandle, LayoutInput, LayoutOutput, RequestedAxis, RunMode, SizingMode,
    Style,
};

use super::{Container, is_keyword};
use crate::{
    compute::{Constraint, Space, TaffyStyles, flex::is_row, sizing::AutoWidth},
    units::{is_percentage, sane},
};

impl Container<'_> {
    /// Whether taffy is asking for a plain flex item's automatic minimum width.
    fn asks_minimum(&self, slot: u32, input: &LayoutInput) -> bool {
        let tree = &*self.tree;
        !self.is_grid
            && input.axis == RequestedAxis::Horizontal
            && input.available_space.width == AvailableSpace::MinContent
            && !is_keyword(tree.computed(slot).flex_basis())
            && !(tree.node(slot).has_attributes || tree.entry(slot).has_percent_padding)
            && tree.ratio(slot).is_none()
    }

    /// The width that a grid item's aspect ratio gives it, if it would fill the height of its rows.
    fn width_from_rows(&mut self, slot: u32, space: Space) -> Option<f32> {
        let tree = &mut *self.tree;
        let height = space.height.filter(|_| self.is_grid && tree.ratio(slot).is_some())?;
        let (style, entry) = (tree.computed(slot), tree.entry(slot));
        let is_auto = [style.width(), style.height()] == [Dimension::Auto; 2];
        let has_minimum = style.min_width() == Dimension::Auto && !entry.is_scroll_container;
        let fills = matches!(
            tree.item_alignment(slot).keyword,
            Align::Auto | Align::Normal | Align::Stretch
        ) && !(entry.auto_margin.top
            || entry.auto_margin.bottom
            || tree.node(slot).is_replaced);
        if !(is_auto && fills) {
            return None;
        }
        let limits = tree.heights(slot, space);
        let height = (height - entry.margin(space.width).vertical()).clamp(limits.min, limits.max);
        let least = if has_minimum { tree.intrinsic(slot).min } else { 0.0 };
        let width = tree.width_for_height(slot, height, space)?.max(least);
        Some(tree.clamp_width(slot, width, space, width))
    }

    /// An item's width, where taffy does not know it.
    fn width(&mut self, index: usize, input: &LayoutInput, space: Space) -> f32 {
        let slot = self.items[index].slot;
        if self.items[index].style.is_some()
            && let Some(width) = self.width_from_rows(slot, space)
        {
            // The columns need not be sized again for an item that they already hold.
            let is_for_columns = input.parent_size.width.is_none();
            if !is_for_columns || self.has_width_from_rows || width > self.items[index].rect.width {
                self.has_width_from_rows |= is_for_columns;
                return width;
            }
        }
        let tree = &mut *self.tree;
        let available = match input.available_space.width {
            AvailableSpace::Definite(width) => width.max(0.0),
            AvailableSpace::MinContent => 0.0,
            AvailableSpace::MaxContent => f32::INFINITY,
        };
        let height = input.known_dimensions.height;
        let from_height = height.and_then(|height| tree.width_for_height(slot, height, space));
        let is_content_size =
            input.sizing_mode == SizingMode::ContentSize && input.axis == RequestedAxis::Horizontal;
        let width = tree.computed(slot).width();
        if is_content_size {
            // CSS Sizing 3 §5.2.2: a control with a percentage width can shrink to nothing.
            if available == 0.0
                && is_percentage(width)
                && tree.attributes_of(slot).control.is_some()
            {
                return tree.inset(slot, space.width).horizontal();
            }
            return from_height.unwrap_or_else(|| tree.content_width(slot, space, available));
        }
        if input.parent_size.width.is_none() {
            let (widths, margin) =
                (tree.contribution(slot, space.height), tree.entry(slot).margin(0.0).horizontal());
            self.items[index].widest = widths.max - margin;
            return available.min(widths.max - margin).max(widths.min - margin);
        }
        match from_height.filter(|_| width == Dimension::Auto) {
            Some(width) => tree.clamp_width(slot, width, space, available),
            None => tree.used_width(slot, space, available, AutoWidth::Fit),
        }
    }

    fn is_wrapping_column(&self) -> bool {
        let style = self.tree.computed(self.slot);
        style.flex_wrap() != FlexWrap::NoWrap && !is_row(style.flex_direction())
    }

    fn wants_baseline(&self, index: usize) -> bool {
        let has_rows = self.is_grid || is_row(self.tree.computed(self.slot).flex_direction());
        self.baselines
            || has_rows
                && self.tree.item_alignment(self.items[index].slot).keyword == Align::Baseline
    }
}

impl taffy::TraversePartialTree for Container<'_> {
    type ChildIter<'a>
        = std::iter::Map<Range<usize>, fn(usize) -> taffy::NodeId>
    where
        Self: 'a;

    fn child_ids(&self, _: taffy::NodeId) -> Self::ChildIter<'_> {
        self.band.clone().map(taffy::NodeId::from)
    }

    fn child_count(&self, _: taffy::NodeId) -> usize {
        self.band.len()
    }

    fn get_child_id(&self, _: taffy::NodeId, index: usize) -> taffy::NodeId {
        (self.band.start + index).into()
    }
}

impl taffy::LayoutPartialTree for Container<'_> {
    type CoreContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, node: taffy::NodeId) -> &Style {
        self.style(node)
    }

    fn resolve_calc_value(&self, handle: CalcHandle, basis: f32) -> f32 {
        sane(self.tree.taffy_styles(TaffyStyles::slot_of(handle)).calc(handle).resolve(basis))
    }

    fn set_unrounded_layout(&mut self, node: taffy::NodeId, layout: &taffy::Layout) {
        let item = &mut self.items[usize::from(node)];
        let inset = self.tree.inset(item.slot, item.space.width);
        let size = layout
            .size
            .f32_max(taffy::Size { width: inset.horizontal(), height: inset.vertical() });
        // Rounding edges, not sizes, keeps neighbours touching.
        let origin = Point::new(sane(layout.location.x), sane(layout.location.y));
        let right = sane(layout.location.x + size.width).max(origin.x);
        let bottom = sane(layout.location.y + size.height).max(origin.y);
        item.rect = Rect::from_edges(origin.x, origin.y, right, bottom);
        let constraint = item.constraint.with_height(sane(size.height), item.constraint.definite);
        item.constraint = Constraint { width: sane(size.width), baselines: false, ..constraint };
    }

    fn compute_child_layout(&mut self, node: taffy::NodeId, input: LayoutInput) -> LayoutOutput {
        let index = usize::from(node);
        let slot = self.items[index].slot;
        let parent = input.parent_size;
        let fallback = if self.is_grid { 0.0 } else { self.items[index].space.width };
        let space =
            Space { width: parent.width.map_or(fallback, sane), height: parent.height.map(sane) };
        // A flex container's height may be known to taffy and still be indefinite.
        let space = if self.is_grid {
            space
        } else {
            Space { height: self.items[index].space.height, ..space }
        };
        // taffy stretches the items of a wrapping column before it knows their lines.
        let is_early =
            !self.is_grid && input.axis == RequestedAxis::Vertical && self.is_wrapping_column();
        let width = match input.known_dimensions.width.filter(|_| !is_early) {
            Some(width) => {
                self.items[index].rect.width = width;
                width
            }
            None if self.asks_minimum(slot, &input) => {
                *self.items[index].minimum.insert(self.tree.peek_intrinsic(slot).min)
            }
            None => self.width(index, &input, space),
        };
        let is_final = input.run_mode == RunMode::PerformLayout;
        if input.axis == RequestedAxis::Horizontal && !is_final || self.gives_up_rows(index, width)
        {
            return LayoutOutput::from_outer_size(taffy::Size { width, height: 0.0 });
        }

        let baselines = is_final && self.wants_baseline(index);
        let tree = &mut *self.tree;
        let unlimited = tree.unlimited(slot, sane(width), space.width);
        let constraint = match (input.known_dimensions.height, input.sizing_mode) {
            (Some(height), _) => {
                unlimited.with_height(sane(height), input.known_dimensions_are_definite.height)
            }
            (None, SizingMode::ContentSize) => {
                unlimited.with_height(tree.content_height(slot, unlimited), false)
            }
            (None, SizingMode::InherentSize) => tree.constraint(slot, unlimited.width, space),
        };
        let outcome = tree.measure(slot, constraint.with_baselines(baselines));
        if is_final {
            let definite = constraint.definite || tree.ratio(slot).is_some();
            (self.items[index].constraint, self.items[index].space) =
                (Constraint { definite, ..constraint }, space);
        }
        let height = input.known_dimensions.height.unwrap_or(outcome.height);
        let mut output = LayoutOutput::from_outer_size(taffy::Size { width, height });
        output.baselines.first = outcome.first_baseline;
        output
    }
}

impl taffy::LayoutFlexboxContainer for Container<'_> {
    type FlexboxContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, node: taffy::NodeId) -> &Style {
        self.style(node)
    }

    fn get_flexbox_child_style(&self, node: taffy::NodeId) -> &Style {
        self.style(node)
    }
}

impl taffy::LayoutGridContainer for Container<'_> {
    type GridContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type GridItemStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_grid_container_style(&self, node: taffy::NodeId) -> &Style {
        self.style(node)
    }

    fn get_grid_child_style(&self, node: taffy::NodeId) -> &Style {
        self.style(node)
    }

    fn set_detailed_grid_info(&mut self, _: taffy::NodeId, tracks: taffy::DetailedGridInfo) {
        self.tracks = Some(tracks);
    }
}
