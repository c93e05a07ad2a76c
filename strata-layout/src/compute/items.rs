//! Flex and grid layout, by taffy.
//!
//! taffy sees one container at a time: its content box, and its items. Every question that it asks
//! about an item is answered by measuring, and the items are placed once it has finished.

use strata_style::{
    geom::{Point, Rect, Size},
    types::{Align, Dimension, FlexWrap},
};
use taffy::{
    AvailableSpace, CalcHandle, LayoutInput, LayoutOutput, LengthPercentageAuto, RequestedAxis,
    RunMode, SizingMode, Style,
};

use super::{
    Constraint, Content, Mode, Outcome, Space, TaffyStyles, Widths, cache::Reliance, flex::is_row,
    sizing::AutoWidth,
};
use crate::{
    Role, Tree,
    boxes::Inside,
    units::{STEP, sane},
};

const CONTAINER: taffy::NodeId = taffy::NodeId::new(u64::MAX);

pub(super) struct Item {
    pub slot: u32,
    /// Set where the shared style does not say enough.
    style: Option<Box<Style>>,
    /// From the last time that taffy laid the item out.
    constraint: Constraint,
    space: Space,
    pub rect: Rect,
    /// The min-content width, if taffy has taken it as a flex item's automatic minimum.
    minimum: Option<f32>,
}

struct Container<'a> {
    tree: &'a mut Tree,
    slot: u32,
    is_grid: bool,
    /// Set where the container's height has limits.
    style: Option<Style>,
    items: Vec<Item>,
    /// Whether the container's own baseline is wanted.
    baselines: bool,
    tracks: Option<taffy::DetailedGridInfo>,
}

fn is_keyword(size: Dimension) -> bool {
    !matches!(size, Dimension::Auto | Dimension::Length(_))
}

impl Tree {
    fn taffy_styles(&self, style: u32) -> &TaffyStyles {
        let entry = &self.styles[style];
        entry.taffy.get_or_init(|| Box::new(TaffyStyles::new(entry, style)))
    }

    pub(super) fn lay_out_items(&mut self, content: &Content) -> Outcome {
        let size = content.size;
        let mut container = Container::new(self, content.slot, Some(content.space()), size);
        let is_measured = content.mode == Mode::Measure && !size.baselines;
        let output = container.run(LayoutInput {
            run_mode: if is_measured { RunMode::ComputeSize } else { RunMode::PerformLayout },
            axis: if is_measured { RequestedAxis::Vertical } else { RequestedAxis::Both },
            known_dimensions: taffy::Size { width: Some(size.width), height: size.height() },
            known_dimensions_are_definite: taffy::Size { width: true, height: size.definite },
            available_space: taffy::Size {
                width: AvailableSpace::Definite(size.width),
                height: AvailableSpace::MaxContent,
            },
            sizing_mode: SizingMode::InherentSize,
            ..LayoutInput::HIDDEN
        });
        container.rely_on_minimums();
        if content.mode == Mode::Place && !container.is_grid {
            let size = Size::new(size.width, output.size.height);
            container.tree.correct_flex_alignment(content, size, &mut container.items);
        }
        let Container { items, tracks, .. } = container;

        let height = sane(output.size.height);
        if content.mode == Mode::Place {
            for item in &items {
                let rect = item.rect.translate(content.origin);
                self.lay_out(item.slot, item.constraint, Mode::Place, rect.y);
                self.position(item.slot, rect, item.space);
            }
            if items.len() < self.boxed(content.slot).children.len() {
                self.pass_out_of_flow(content, height);
                self.boxed_mut(content.slot).rare_mut().tracks = tracks;
            }
        }
        self.scratch.taffy_items.give(items);
        let baseline = output.baselines.first.map(|baseline| content.origin.y + sane(baseline));
        Outcome { height, first_baseline: baseline, last_baseline: baseline, ..Outcome::default() }
    }

    pub(super) fn grid_widths(&mut self, slot: u32) -> Widths {
        let height = self.own_height(slot);
        let mut container = Container::new(self, slot, None, Constraint::fixed(0.0, 0.0, false));
        let [min, max] = [AvailableSpace::MinContent, AvailableSpace::MaxContent].map(|width| {
            let output = container.run(LayoutInput {
                run_mode: RunMode::ComputeSize,
                axis: RequestedAxis::Horizontal,
                known_dimensions: taffy::Size { width: None, height },
                available_space: taffy::Size { width, height: AvailableSpace::MaxContent },
                sizing_mode: SizingMode::InherentSize,
                ..LayoutInput::HIDDEN
            });
            sane(output.size.width)
        });
        let items = container.items;
        self.scratch.taffy_items.give(items);
        Widths { min, max }
    }

    /// The part of a grid's padding box that an out-of-flow child's lines choose (CSS Grid §9.1).
    pub(super) fn grid_area(&self, grid: u32, slot: u32, padding_box: Rect) -> Option<Rect> {
        let own = self.boxed(grid);
        let tracks =
            own.rare.as_ref()?.tracks.as_ref().filter(|_| self.node(slot).holder == grid)?;
        let origin = own.geometry.content_box().origin();
        let area = padding_box.translate(-origin);
        let item = &self.taffy_styles(self.node(slot).style).item;
        let area = tracks.resolve_absolute_grid_area(
            item.grid_row.clone(),
            item.grid_column.clone(),
            self.taffy_styles(self.node(grid).style).container.direction,
            taffy::Rect { left: area.x, right: area.right(), top: area.y, bottom: area.bottom() },
        );
        Some(Rect::from_edges(area.left, area.top, area.right, area.bottom).translate(origin))
    }
}

impl<'a> Container<'a> {
    fn new(tree: &'a mut Tree, slot: u32, space: Option<Space>, size: Constraint) -> Self {
        let has_limits =
            size.height().is_none() && (size.min_height > 0.0 || size.max_height.is_finite());
        let style = has_limits.then(|| {
            let mut style = tree.taffy_styles(tree.node(slot).style).container.clone();
            style.min_size.height = LengthPercentageAuto::length(size.min_height);
            if size.max_height.is_finite() {
                style.max_size.height = LengthPercentageAuto::length(size.max_height);
            }
            style
        });
        let mut items = tree.scratch.taffy_items.take();
        items.clear();
        let is_grid = tree.boxed(slot).inside == Inside::Grid;
        let mut container =
            Self { tree, slot, is_grid, style, items, baselines: size.baselines, tracks: None };
        for index in 0..container.tree.boxed(slot).children.len() {
            let child = container.tree.boxed(slot).children[index].slot;
            if container.tree.role(child) == Role::Item {
                let space = space.unwrap_or(Space { width: 0.0, height: None });
                let style = container.special_style(child, space);
                container.items.push(Item {
                    slot: child,
                    style,
                    constraint: size,
                    space,
                    rect: Rect::ZERO,
                    minimum: None,
                });
            }
        }
        container
    }

    fn run(&mut self, input: LayoutInput) -> LayoutOutput {
        match self.is_grid {
            true => taffy::compute_grid_layout(self, CONTAINER, input),
            false => taffy::compute_flexbox_layout(self, CONTAINER, input),
        }
    }

    /// An item's style with what taffy lacks resolved, if it has any such thing.
    fn special_style(&mut self, slot: u32, space: Space) -> Option<Box<Style>> {
        let tree = &mut *self.tree;
        let own = tree.computed(slot);
        let (width, min_width, max_width) = (own.width(), own.min_width(), own.max_width());
        let (min_height, max_height) = (own.min_height(), own.max_height());
        let is_replaced = tree.node(slot).is_replaced;
        let is_table = tree.boxed(slot).inside == Inside::Table;
        let has_keyword =
            [min_width, max_width, min_height, max_height].into_iter().any(is_keyword);
        let has_shape = self.is_grid && (is_replaced || tree.ratio(slot).is_some());
        if !(has_keyword || has_shape || is_table || !self.is_grid && is_keyword(width)) {
            return None;
        }

        let mut style = Box::new(tree.taffy_styles(tree.node(slot).style).item.clone());
        let inset = match style.box_sizing {
            taffy::BoxSizing::BorderBox => Default::default(),
            taffy::BoxSizing::ContentBox => tree.inset(slot, space.width),
        };
        let available = (space.width - tree.entry(slot).margin(space.width).horizontal()).max(0.0);
        // A grid area's width is not known yet.
        let (least, most) =
            if self.is_grid { (0.0, f32::INFINITY) } else { (available, available) };
        let mut keyword = |size, available| {
            let width = tree.width_from(
                slot,
                Some(size).filter(|&size| is_keyword(size))?,
                space,
                available,
            )?;
            Some(LengthPercentageAuto::length(width - inset.horizontal()))
        };
        style.min_size.width = keyword(min_width, least).unwrap_or(style.min_size.width);
        style.max_size.width = keyword(max_width, most).unwrap_or(style.max_size.width);
        if !self.is_grid {
            style.size.width = keyword(width, available).map_or(style.size.width, Into::into);
        }
        if is_table {
            let least = tree.clamp_width(slot, 0.0, space, least) - inset.horizontal();
            style.min_size.width = LengthPercentageAuto::length(least);
        }
        if is_keyword(min_height) || is_keyword(max_height) {
            let width = tree.used_width(slot, space, available, AutoWidth::Fill);
            let height = tree.content_height(slot, tree.unlimited(slot, width, space.width))
                - inset.vertical();
            for (size, limit) in
                [(min_height, &mut style.min_size.height), (max_height, &mut style.max_size.height)]
            {
                if is_keyword(size) {
                    *limit = LengthPercentageAuto::length(height);
                }
            }
        }
        if has_shape {
            // CSS Grid §6.2: `normal` does not stretch such a box out of shape.
            let (own, grid) = (tree.computed(slot), tree.computed(self.slot));
            let is_normal =
                |own, items| own == Align::Normal || own == Align::Auto && items == Align::Normal;
            if is_normal(own.align_self().keyword, grid.align_items().keyword) {
                style.align_self = Some(taffy::AlignSelf::START);
            }
            let has_height = matches!(own.height(), Dimension::Length(_));
            if is_normal(own.justify_self().keyword, grid.justify_items().keyword)
                && (is_replaced || has_height)
            {
                style.justify_self = Some(taffy::AlignSelf::START);
            }
            style.item_is_compressible_replaced = is_replaced;
        }
        Some(style)
    }

    fn style(&self, node: taffy::NodeId) -> &Style {
        let shared = |slot| self.tree.taffy_styles(self.tree.node(slot).style);
        match self.items.get(u64::from(node) as usize) {
            Some(item) => item.style.as_deref().unwrap_or_else(|| &shared(item.slot).item),
            None => self.style.as_ref().unwrap_or_else(|| &shared(self.slot).container),
        }
    }

    /// An automatic minimum (CSS Flexbox §4.5) that holds no item back can change without effect.
    fn rely_on_minimums(&mut self) {
        let wraps = self.tree.computed(self.slot).flex_wrap() != FlexWrap::NoWrap;
        for &Item { slot, space, rect, minimum, .. } in &self.items {
            let Some(minimum) = minimum else { continue };
            let (style, inset) =
                (self.tree.computed(slot), self.tree.inset(slot, 0.0).horizontal());
            let outer = |size| self.tree.outer_size(slot, size, Some(space.width), inset);
            // The minimum also decides which line an item is on, if it exceeds the basis.
            let basis = outer(style.flex_basis()).filter(|_| wraps);
            let room = rect.width.min(basis.unwrap_or(f32::INFINITY));
            let reliance = match outer(style.width()) {
                Some(width) if width <= room => Reliance::None,
                _ if minimum + 2.0 * STEP < room => {
                    Reliance::AtMost(Widths { min: room - 2.0 * STEP, max: f32::INFINITY })
                }
                _ => Reliance::Exact,
            };
            self.tree.rely(slot, reliance);
        }
    }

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

    /// An item's width, where taffy does not know it.
    fn width(&mut self, slot: u32, input: &LayoutInput, space: Space) -> f32 {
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
        let is_percent = matches!(width, Dimension::Length(length) if length.fixed().is_none());
        if is_content_size {
            // CSS Sizing 3 §5.2.2: a control with a percentage width can shrink to nothing.
            if available == 0.0 && is_percent && tree.attributes_of(slot).control.is_some() {
                return tree.inset(slot, space.width).horizontal();
            }
            return from_height.unwrap_or_else(|| tree.content_width(slot, space, available));
        }
        if input.parent_size.width.is_none() {
            let (widths, margin) =
                (tree.contribution(slot, space.height), tree.entry(slot).margin(0.0).horizontal());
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
        = std::iter::Map<std::ops::Range<usize>, fn(usize) -> taffy::NodeId>
    where
        Self: 'a;

    fn child_ids(&self, _: taffy::NodeId) -> Self::ChildIter<'_> {
        (0..self.items.len()).map(taffy::NodeId::from)
    }

    fn child_count(&self, _: taffy::NodeId) -> usize {
        self.items.len()
    }

    fn get_child_id(&self, _: taffy::NodeId, index: usize) -> taffy::NodeId {
        index.into()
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
            None => self.width(slot, &input, space),
        };
        let is_final = input.run_mode == RunMode::PerformLayout;
        if input.axis == RequestedAxis::Horizontal && !is_final {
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
            (self.items[index].constraint, self.items[index].space) = (constraint, space);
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
