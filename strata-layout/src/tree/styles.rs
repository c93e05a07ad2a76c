//! The distinct styles in use, each with what layout derives from it once.

use std::{cell::OnceCell, ops::Index, rc::Rc};

use rustc_hash::FxHashMap;
use strata_style::{
    ComputedStyle, SharedStyle,
    geom::EdgeInsets,
    types::{Align, ContainerType, Display, LengthPercentage, Overflow, Position},
};

use crate::{
    compute::{KnownSizes, Reach, TaffyStyles},
    inline::TextStyle,
    pool::Pool,
    units::{resolve, snap_border},
};

#[derive(Default)]
pub(crate) struct Entry {
    pub computed: SharedStyle,
    users: u32,
    pub display: Display,
    pub position: Position,
    pub is_scroll_container: bool,
    /// Whether `overflow` hides content on both axes.
    pub clips: bool,
    /// Whether the style by itself makes a box keep its floats and its children's margins.
    pub is_formatting_root: bool,
    pub has_transform: bool,
    pub sizes: KnownSizes,
    pub border: EdgeInsets<f32>,
    padding: EdgeInsets<f32>,
    margin: EdgeInsets<f32>,
    pub auto_margin: EdgeInsets<bool>,
    pub has_percent_padding: bool,
    pub has_percent_margin: bool,
    pub text: OnceCell<TextStyle>,
    pub reach: OnceCell<Option<Reach>>,
    pub taffy: OnceCell<Box<TaffyStyles>>,
    /// The style of an anonymous block inside a box of this style.
    pub anonymous: OnceCell<SharedStyle>,
}

impl Entry {
    fn new(computed: SharedStyle, users: u32, scale: f32) -> Self {
        let is_percent = |length: LengthPercentage| length.fixed().is_none();
        let overflow = [computed.overflow_x(), computed.overflow_y()];
        let is_scroll_container = overflow.iter().any(|overflow| overflow.is_scroll_container());
        Self {
            users,
            display: computed.display(),
            position: computed.position(),
            is_scroll_container,
            is_formatting_root: is_scroll_container
                || !matches!(computed.display(), Display::Block | Display::ListItem)
                || computed.container_type() != ContainerType::Normal
                || computed.align_content().keyword != Align::Normal
                || computed.line_clamp().is_some()
                || computed.has_columns(),
            has_transform: computed.has_transform(),
            sizes: KnownSizes::of(&computed),
            clips: !overflow.contains(&Overflow::Visible),
            border: computed.border_widths().map(|width| snap_border(width, scale)),
            padding: padding(&computed, 0.0),
            margin: margin(&computed, 0.0),
            auto_margin: computed.margin().map(|margin| margin.is_none()),
            has_percent_padding: computed.padding().to_array().into_iter().any(is_percent),
            has_percent_margin: computed.margin().to_array().into_iter().flatten().any(is_percent),
            text: OnceCell::new(),
            reach: OnceCell::new(),
            taffy: OnceCell::new(),
            anonymous: OnceCell::new(),
            computed,
        }
    }

    /// The padding, where 100% is `basis`.
    #[inline]
    pub fn padding(&self, basis: f32) -> EdgeInsets<f32> {
        if self.has_percent_padding { padding(&self.computed, basis) } else { self.padding }
    }

    /// The margins, where 100% is `basis` and `auto` is zero.
    #[inline]
    pub fn margin(&self, basis: f32) -> EdgeInsets<f32> {
        if self.has_percent_margin { margin(&self.computed, basis) } else { self.margin }
    }
}

fn padding(style: &ComputedStyle, basis: f32) -> EdgeInsets<f32> {
    style.padding().map(|padding| resolve(padding, basis).max(0.0))
}

fn margin(style: &ComputedStyle, basis: f32) -> EdgeInsets<f32> {
    style.margin().map(|margin| margin.map_or(0.0, |margin| resolve(margin, basis)))
}

pub(crate) struct Styles {
    entries: Pool<Entry>,
    slots: FxHashMap<*const ComputedStyle, u32>,
    scale: f32,
}

impl Styles {
    /// The initial style's slot. Its users are not counted.
    pub const INITIAL: u32 = 0;

    pub fn new(initial: SharedStyle) -> Self {
        let mut styles = Self { entries: Pool::default(), slots: FxHashMap::default(), scale: 1.0 };
        styles.acquire(&initial);
        styles
    }

    #[inline]
    pub fn acquire(&mut self, style: &SharedStyle) -> u32 {
        let slot = self.slots.get(&Rc::as_ptr(style)).copied().unwrap_or_else(|| self.add(style));
        self.entries[slot].users += u32::from(slot != Self::INITIAL);
        slot
    }

    #[inline(never)]
    fn add(&mut self, style: &SharedStyle) -> u32 {
        let slot = self.entries.acquire();
        self.entries[slot] = Entry::new(style.clone(), 0, self.scale);
        self.slots.insert(Rc::as_ptr(style), slot);
        slot
    }

    #[inline]
    pub fn release(&mut self, slot: u32) {
        if slot == Self::INITIAL {
            return;
        }
        self.entries[slot].users -= 1;
        if self.entries[slot].users == 0 {
            self.remove(slot);
        }
    }

    #[inline(never)]
    fn remove(&mut self, slot: u32) {
        let initial = self.entries[Self::INITIAL].computed.clone();
        let style = std::mem::replace(&mut self.entries[slot].computed, initial);
        self.slots.remove(&Rc::as_ptr(&style));
        self.entries.release(slot);
    }

    /// Forgets what depends on the scale or on the fonts.
    pub fn refresh(&mut self, scale: f32) {
        self.scale = scale;
        for entry in self.entries.values_mut() {
            *entry = Entry::new(entry.computed.clone(), entry.users, scale);
        }
    }
}

impl Index<u32> for Styles {
    type Output = Entry;

    #[inline]
    fn index(&self, slot: u32) -> &Entry {
        &self.entries[slot]
    }
}
