//! Min-content and max-content widths (CSS Sizing 3 §5).

use strata_style::{
    Tag,
    types::{Clear, ContainerType, Dimension, Float},
};

use super::{Space, cache::Reliance};
use crate::{
    ControlSize, Role, Tree,
    boxes::{Flags, Inside},
    units::{is_percentage, sane},
};

/// The narrowest that something can be without overflow, and its width without wrapping.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Widths {
    pub min: f32,
    pub max: f32,
}

impl Widths {
    pub fn both(width: f32) -> Self {
        Self { min: width, max: width }
    }

    pub fn plus(self, extra: f32) -> Self {
        Self { min: self.min + extra, max: self.max + extra }
    }

    pub fn at_least(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.max(other.max) }
    }

    pub fn at_most(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.min(other.max) }
    }
}

impl Tree {
    /// The border-box widths that a box's content gives it, whatever its own `width` is.
    #[inline]
    pub(crate) fn intrinsic(&mut self, slot: u32) -> Widths {
        let widths = self.peek_intrinsic(slot);
        self.rely(slot, Reliance::Exact);
        widths
    }

    /// The same widths, for a caller that notes by itself how it relies on them.
    #[inline]
    pub(super) fn peek_intrinsic(&mut self, slot: u32) -> Widths {
        if let Some(widths) = self.boxed(slot).cache.widths {
            return widths;
        }
        let outer = std::mem::replace(&mut self.scratch.is_finding_widths, true);
        let widths = self.descend(|tree| tree.compute_intrinsic(slot));
        self.scratch.is_finding_widths = outer;
        self.boxed_mut(slot).cache.widths = Some(widths);
        widths
    }

    fn compute_intrinsic(&mut self, slot: u32) -> Widths {
        self.ensure_children(slot);
        let mut content = match self.boxed(slot).inside {
            Inside::Table => return self.table_widths(slot),
            _ if self.computed(slot).container_type() != ContainerType::Normal => Widths::default(),
            _ if let Some(ControlSize::Track(width)) = self.attributes_of(slot).control => {
                Widths::both(sane(width))
            }
            // A list box has only its height from its attributes.
            _ if let Some(size) = self.control_size(slot)
                && !self.is(slot, Tag::Select) =>
            {
                Widths::both(size.width)
            }
            Inside::Flow if self.flags(slot).contains(Flags::HAS_LINES) => {
                self.paragraph_widths(slot)
            }
            Inside::Flow => self.block_widths(slot),
            Inside::Flex => self.flex_widths(slot),
            Inside::Grid => self.grid_widths(slot),
            Inside::Replaced => Widths::both(self.natural_width(slot).unwrap_or(0.0)),
            Inside::RowGroup | Inside::Row | Inside::Columns => Widths::default(),
        };
        if self.computed(slot).has_columns() && self.boxed(slot).inside == Inside::Flow {
            content = self.widths_in_columns(slot, content);
        }
        if let Some(legend) = self.legend(slot) {
            content = content.at_least(self.contribution(legend, None));
        }
        if self.is(slot, Tag::Select) && self.attributes_of(slot).control.is_none() {
            content = Widths::both((content.max * self.scale).ceil() / self.scale);
        }
        content.max = content.max.max(content.min);
        content.at_least(Widths::default()).plus(self.inset(slot, 0.0).horizontal())
    }

    /// The height of a box's content box, if its style alone gives it.
    pub(crate) fn own_height(&self, slot: u32) -> Option<f32> {
        let height = self.heights(slot, Space { width: 0.0, height: None }).preferred?;
        Some(height - self.inset(slot, 0.0).vertical())
    }

    /// The margin-box widths that a box needs in its parent, whose content box is `height` high.
    pub(crate) fn contribution(&mut self, slot: u32, height: Option<f32>) -> Widths {
        self.settle_table_borders(slot);
        let space = Space { width: 0.0, height };
        let style = self.computed(slot);
        let (width, min_width, max_width) = (style.width(), style.min_width(), style.max_width());
        // CSS Sizing 3 §5.2.2: these give way to a percentage.
        let is_replaced = self.node(slot).is_replaced;
        let is_control = || self.attributes_of(slot).control.is_some() || self.is(slot, Tag::Input);
        let compresses = is_replaced && is_percentage(max_width)
            || is_percentage(width) && (is_replaced || is_control());

        let mut resolve = |size, available| match size {
            size if is_percentage(size) => None,
            size => self.width_from(slot, size, space, available),
        };
        let [min, max] = [0.0, f32::INFINITY].map(|available| {
            let preferred =
                resolve(width, available).or_else(|| resolve(Dimension::FitContent, available));
            let upper = if compresses && available == 0.0 {
                Some(0.0)
            } else {
                resolve(max_width, available)
            };
            let lower = resolve(min_width, available).unwrap_or(0.0);
            preferred.unwrap_or(0.0).min(upper.unwrap_or(f32::INFINITY)).max(lower)
        });
        let least = match self.boxed(slot).inside {
            Inside::Table => self.intrinsic(slot).min,
            _ => self.inset(slot, 0.0).horizontal(),
        };
        Widths { min, max }
            .at_least(Widths::both(least))
            .plus(self.entry(slot).margin(0.0).horizontal())
    }

    /// Blocks go below each other, and floats and formatting roots beside floats.
    fn block_widths(&mut self, slot: u32) -> Widths {
        let height = self.own_height(slot);
        let mut widths = Widths::default();
        let (mut left, mut right) = (0.0f32, 0.0f32);
        for index in 0..self.boxed(slot).children.len() {
            let child = self.boxed(slot).children[index].slot;
            let role = self.role(child);
            if role == Role::OutOfFlow || self.flags(child).contains(Flags::ASIDE) {
                continue;
            }
            let own = self.contribution(child, height);
            let style = self.computed(child);
            if matches!(style.clear(), Clear::Left | Clear::Both) {
                left = 0.0;
            }
            if matches!(style.clear(), Clear::Right | Clear::Both) {
                right = 0.0;
            }
            let beside = if self.is_formatting_root(child) { left + right } else { 0.0 };
            widths = widths.at_least(Widths { min: own.min, max: own.max + beside });
            match (role, style.float()) {
                (Role::Float, Float::Right) => right += own.max.max(0.0),
                (Role::Float, _) => left += own.max.max(0.0),
                _ => (left, right) = (0.0, 0.0),
            }
        }
        widths
    }
}
