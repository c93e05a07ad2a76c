//! Flex and grid layout, by taffy.
//!
//! taffy sees one container at a time: its content box, and its items. Every question that it asks
//! about an item is answered by measuring, and the items are placed once it has finished.

mod bands;
mod tracks;
mod traits;

use std::ops::Range;

use strata_style::{
    Tag,
    geom::{Rect, Size},
    types::{Align, Dimension, FlexWrap, TrackBreadth, TrackSize},
};
use taffy::{
    AvailableSpace, LayoutInput, LayoutOutput, LengthPercentageAuto, RequestedAxis, RunMode,
    SizingMode, Style,
};

use self::tracks::{Rounding, any_track};
use super::{
    Constraint, Content, Mode, Outcome, Space, TaffyStyles, Widths, cache::Reliance,
    sizing::AutoWidth,
};
use crate::{
    Role, Tree,
    boxes::Inside,
    units::{STEP, sane},
};

const CONTAINER: taffy::NodeId = taffy::NodeId::new(u64::MAX);

/// Room without end for a grid's tracks. Given `MaxContent`, taffy would raise `auto` minimums to
/// the items' max-content sizes (CSS Grid §11.5), which Chromium never does.
const ENDLESS: AvailableSpace = AvailableSpace::Definite(f32::INFINITY);

pub(super) struct Item {
    pub slot: u32,
    /// Set where the shared style does not say enough.
    style: Option<Box<Style>>,
    /// From the last time that taffy laid the item out.
    pub constraint: Constraint,
    space: Space,
    pub rect: Rect,
    /// The min-content width, if taffy has taken it as a flex item's automatic minimum.
    minimum: Option<f32>,
    /// The max-content width if taffy has asked for a grid item's widths, or else infinity.
    widest: f32,
}

struct Container<'a> {
    tree: &'a mut Tree,
    slot: u32,
    is_grid: bool,
    /// Set where the shared style does not say enough.
    style: Option<Style>,
    items: Vec<Item>,
    /// The items that taffy gets to see.
    band: Range<usize>,
    /// Whether the container's own baseline is wanted.
    baselines: bool,
    tracks: Option<taffy::DetailedGridInfo>,
    rounding: Rounding,
    /// Whether an item's width has followed from the height of its rows.
    has_width_from_rows: bool,
    /// Whether there are `fit-content()` columns, and rows.
    fits_content: taffy::Point<bool>,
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
        let run_mode = if content.mode == Mode::Measure && !size.baselines {
            RunMode::ComputeSize
        } else {
            RunMode::PerformLayout
        };
        let input = LayoutInput {
            run_mode,
            axis: if run_mode == RunMode::ComputeSize {
                RequestedAxis::Vertical
            } else {
                RequestedAxis::Both
            },
            known_dimensions: taffy::Size { width: Some(size.width), height: size.height() },
            known_dimensions_are_definite: taffy::Size { width: true, height: size.definite },
            available_space: taffy::Size {
                width: AvailableSpace::Definite(size.width),
                height: if container.is_grid { ENDLESS } else { AvailableSpace::MaxContent },
            },
            sizing_mode: SizingMode::InherentSize,
            ..LayoutInput::HIDDEN
        };
        let mut output = match container.is_grid {
            true => container.run_grid(input, size),
            false => container.run(input),
        };
        if container.has_width_from_rows && run_mode == RunMode::PerformLayout {
            // Chromium keeps the height that the rows had before the item widened its columns.
            let before =
                Content { mode: Mode::Measure, size: size.with_baselines(false), ..*content };
            output.size.height = container.tree.lay_out_items(&before).height;
        }
        container.rely_on_minimums();
        if content.mode == Mode::Place && !container.is_grid {
            let size = Size::new(size.width, output.size.height);
            container.tree.widen_to_lines(content, &mut container.items);
            container.tree.correct_flex_alignment(content, size, &mut container.items);
        }
        let Container { items, tracks, .. } = container;

        let height = sane(output.size.height.min(size.max_height));
        if content.mode == Mode::Place {
            for item in &items {
                let rect = item.rect.translate(content.origin);
                self.lay_out(item.slot, item.constraint, Mode::Place, rect.y);
                self.position(item.slot, rect, item.space);
                self.find_overflow_early(item.slot);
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
        // Under `MinContent`, taffy would raise `auto` minimums too. No room at all does not.
        let narrowest = container.tree.taffy_styles(container.tree.node(slot).style).without_flex();
        let runs = [(AvailableSpace::Definite(0.0), Some(narrowest)), (ENDLESS, None)];
        let [min, max] = runs.map(|(width, style)| {
            container.style = style;
            let output = container.run_in_bands(LayoutInput {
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
            // taffy would resolve a grid's percentage rows against a minimum of zero.
            if size.min_height > 0.0 {
                style.min_size.height = LengthPercentageAuto::length(size.min_height);
            }
            if size.max_height.is_finite() {
                style.max_size.height = LengthPercentageAuto::length(size.max_height);
            }
            style
        });
        let mut items = tree.scratch.taffy_items.take();
        items.clear();
        let is_grid = tree.boxed(slot).inside == Inside::Grid;
        let own = tree.computed(slot);
        let fits = |template, implicit: &[TrackSize]| {
            let is_fit = |track: &TrackSize| matches!(track.max, TrackBreadth::FitContent(_));
            is_grid && any_track(template, implicit, is_fit)
        };
        let fits_content = taffy::Point {
            x: fits(own.grid_template_columns(), own.grid_auto_columns()),
            y: fits(own.grid_template_rows(), own.grid_auto_rows()),
        };
        let mut container = Self {
            tree,
            slot,
            is_grid,
            style,
            items,
            band: 0..0,
            baselines: size.baselines,
            tracks: None,
            rounding: Rounding::Never,
            has_width_from_rows: false,
            fits_content,
        };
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
                    widest: f32::INFINITY,
                });
            }
        }
        container.band = 0..container.items.len();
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
        // A checkbox stretches like any other control.
        let is_replaced = tree.node(slot).is_replaced && !tree.is(slot, Tag::Input);
        let is_table = tree.boxed(slot).inside == Inside::Table;
        let has_keyword =
            [min_width, max_width, min_height, max_height].into_iter().any(is_keyword);
        let has_shape = self.is_grid && (is_replaced || tree.ratio(slot).is_some());
        let yields =
            |min, start, end| min != Dimension::Auto && bands::extent(start, end, 1).1 == 1;
        let yields_x = self.fits_content.x
            && yields(min_width, own.grid_column_start(), own.grid_column_end());
        let yields_y =
            self.fits_content.y && yields(min_height, own.grid_row_start(), own.grid_row_end());
        if !(has_keyword
            || has_shape
            || yields_x
            || yields_y
            || is_table
            || !self.is_grid && is_keyword(width))
        {
            return None;
        }

        tree.settle_table_borders(slot);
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
        // An item with a minimum of its own does not take its `fit-content()` track past its limit.
        // taffy allows for that only in a scroll container.
        for (yields, overflow) in
            [(yields_x, &mut style.overflow.x), (yields_y, &mut style.overflow.y)]
        {
            if yields {
                *overflow = taffy::Overflow::Hidden;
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
            let is_slack = |minimum: f32| minimum + 2.0 * STEP < room;
            let is_rigid = style.flex_shrink() == 0.0 && style.flex_basis() == Dimension::Auto;
            let reliance = match outer(style.width()) {
                // A width caps the minimum. At the cap, the minimum may be what keeps the item so wide.
                Some(width) if width <= room && (is_rigid || is_slack(minimum.min(width))) => {
                    Reliance::None
                }
                _ if is_slack(minimum) => {
                    Reliance::AtMost(Widths { min: room - 2.0 * STEP, max: f32::INFINITY })
                }
                _ => Reliance::Exact,
            };
            self.tree.rely(slot, reliance);
        }
    }
}
