//! Reuses the memory of styles that belong to one element and last one frame.

use std::{collections::VecDeque, rc::Rc};

use crate::{ComputedStyle, SharedStyle};

/// The most styles kept for reuse.
const BUDGET: usize = 4096;

/// Makes edited copies of styles, without allocating once it is warm.
#[derive(Default)]
pub struct Recycler {
    retired: VecDeque<SharedStyle>,
}

impl Recycler {
    /// A copy of `base` that `edit` has changed.
    pub fn edit(
        &mut self,
        base: &ComputedStyle,
        edit: impl FnOnce(&mut ComputedStyle),
    ) -> SharedStyle {
        let mut style = match self.retired.pop_front_if(|oldest| Rc::strong_count(oldest) == 1) {
            Some(mut style) => {
                Rc::make_mut(&mut style).overwrite(base);
                style
            }
            None => {
                self.retired.rotate_left(self.retired.len().min(1));
                Rc::new(base.clone())
            }
        };
        edit(Rc::make_mut(&mut style));
        style
    }

    /// Takes back a style from [`edit`](Self::edit), to reuse once its other holders have let go.
    pub fn retire(&mut self, style: SharedStyle) {
        if self.retired.len() == BUDGET {
            self.retired.pop_front();
        }
        self.retired.push_back(style);
    }
}
