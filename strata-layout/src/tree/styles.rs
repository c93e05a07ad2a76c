//! The distinct styles in use.

use std::{ops::Index, rc::Rc};

use rustc_hash::FxHashMap;
use strata_style::{ComputedStyle, SharedStyle};

use crate::pool::Pool;

#[derive(Default)]
pub(crate) struct Entry {
    pub computed: SharedStyle,
    users: u32,
}

pub(crate) struct Styles {
    entries: Pool<Entry>,
    slots: FxHashMap<*const ComputedStyle, u32>,
}

impl Styles {
    pub const INITIAL: u32 = 0;

    pub fn new(initial: SharedStyle) -> Self {
        let mut styles = Self { entries: Pool::default(), slots: FxHashMap::default() };
        styles.acquire(&initial);
        styles
    }

    pub fn acquire(&mut self, style: &SharedStyle) -> u32 {
        let slot = *self.slots.entry(Rc::as_ptr(style)).or_insert_with(|| self.entries.acquire());
        self.entries[slot].computed = style.clone();
        self.entries[slot].users += 1;
        slot
    }

    pub fn release(&mut self, _slot: u32) {}
}

impl Index<u32> for Styles {
    type Output = Entry;

    fn index(&self, slot: u32) -> &Entry {
        &self.entries[slot]
    }
}
