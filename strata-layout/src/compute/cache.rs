//! The questions that a box has been asked, and its answers.

use smallvec::SmallVec;

use super::{Constraint, Mode, Outcome, Widths};
use crate::{
    Tree,
    boxes::{Flags, Inside},
};

/// Flex and grid layout ask a box for at most about this many heights.
const MEASURES: usize = 6;

/// How much something depends on a box's intrinsic widths.
#[derive(Clone, Copy, Default)]
pub(crate) enum Reliance {
    #[default]
    None,
    /// Any widths up to these would give the same result.
    AtMost(Widths),
    Exact,
}

/// What a change in a box makes stale in its parent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    None,
    /// Only the intrinsic widths.
    Widths,
    Layout,
}

#[derive(Default)]
pub(crate) struct Cache {
    pub widths: Option<Widths>,
    parent_layout: Reliance,
    parent_widths: Reliance,
    /// The constraint that the box's inside is laid out for, or will be once it is resolved.
    pub placed: Option<(Constraint, Outcome)>,
    measures: SmallVec<[(Constraint, Outcome); 1]>,
}

impl Cache {
    pub fn clear(&mut self) {
        (self.widths, self.placed) = (None, None);
        (self.parent_layout, self.parent_widths) = Default::default();
        self.measures.clear();
    }
}

impl Tree {
    /// Finds a box's height under a constraint. `y` is roughly where it is in its parent.
    #[inline]
    pub(crate) fn lay_out(
        &mut self,
        slot: u32,
        constraint: Constraint,
        mode: Mode,
        y: f32,
    ) -> Outcome {
        if mode == Mode::Measure {
            return self.measure(slot, constraint);
        }
        if let Some((placed, outcome)) = self.boxed(slot).cache.placed
            && constraint == (Constraint { width: constraint.width, ..placed })
            && (constraint.width == placed.width || self.stretch(slot, constraint))
        {
            return outcome;
        }
        let outer = self.scratch.page_y;
        self.scratch.page_y += y;
        let outcome = self.try_defer(slot, constraint);
        let outcome = outcome.unwrap_or_else(|| self.compute(slot, constraint, Mode::Place, None));
        self.scratch.page_y = outer;
        self.boxed_mut(slot).cache.placed = Some((constraint, outcome));
        outcome
    }

    /// Finds a box's height under a constraint, and leaves its inside as it is.
    #[inline(always)]
    pub(crate) fn measure(&mut self, slot: u32, constraint: Constraint) -> Outcome {
        if let Some(height) = constraint.height()
            && !constraint.baselines
            && self.is_formatting_root(slot)
        {
            return Outcome { height, ..Outcome::default() };
        }
        self.measure_content(slot, constraint)
    }

    fn measure_content(&mut self, slot: u32, constraint: Constraint) -> Outcome {
        // `placed` is not consulted: it is replaced without notice, and the question would be lost.
        let measures = &self.boxed(slot).cache.measures;
        if let Some((_, outcome)) = measures.iter().find(|(asked, _)| *asked == constraint) {
            return *outcome;
        }
        let outcome = self.compute(slot, constraint, Mode::Measure, None);
        let own = self.boxed_mut(slot);
        if own.cache.measures.len() == MEASURES {
            own.cache.measures.remove(0);
            own.flags |= Flags::UNTRACKED;
        }
        own.cache.measures.push((constraint, outcome));
        outcome
    }

    /// Notes how the computation in progress depends on a child's intrinsic widths.
    #[inline]
    pub(super) fn rely(&mut self, child: u32, more: Reliance) {
        let for_widths = self.scratch.is_finding_widths;
        let cache = &mut self.boxed_mut(child).cache;
        let reliance = if for_widths { &mut cache.parent_widths } else { &mut cache.parent_layout };
        *reliance = match (*reliance, more) {
            (Reliance::AtMost(old), Reliance::AtMost(new)) => Reliance::AtMost(old.at_most(new)),
            (Reliance::None, other) | (other, Reliance::None) => other,
            _ => Reliance::Exact,
        };
    }

    /// Asks a box that has changed its questions again. Only what is known to be right stays in
    /// the cache.
    pub(crate) fn revise(&mut self, slot: u32) -> Effect {
        let own = self.boxed_mut(slot);
        let flags = own.flags;
        let is_stale = flags.contains(Flags::STALE_LAYOUT);
        own.flags -= Flags::STALE_LAYOUT;
        if is_stale && (flags.contains(Flags::UNTRACKED) || own.inside.is_table_part()) {
            own.flags -= Flags::UNTRACKED;
            own.cache.clear();
            return Effect::Layout;
        } else if own.inside.is_table_part() {
            return Effect::Widths;
        }

        let old = own.cache.widths.take();
        let reliances = [own.cache.parent_layout, own.cache.parent_widths];
        let [mut layout_holds, widths_hold] = reliances.map(|reliance| match reliance {
            Reliance::None => true,
            Reliance::AtMost(most) => self.peek_intrinsic(slot).at_least(most) == most,
            Reliance::Exact => Some(self.peek_intrinsic(slot)) == old,
        });
        // Finding a table's widths may have changed more that its parent reads.
        let own = self.boxed_mut(slot);
        if own.inside == Inside::Table && own.flags.contains(Flags::UNTRACKED) {
            own.flags -= Flags::UNTRACKED;
            own.cache.clear();
            return Effect::Layout;
        }
        if is_stale {
            let cache = &mut self.boxed_mut(slot).cache;
            let (placed, mut measures) = (cache.placed.take(), std::mem::take(&mut cache.measures));
            layout_holds = layout_holds
                && measures
                    .iter()
                    .all(|&(asked, old)| self.compute(slot, asked, Mode::Measure, None) == old);
            if !layout_holds {
                measures.clear();
            }
            self.boxed_mut(slot).cache.measures = measures;
            layout_holds = layout_holds
                && placed
                    .is_none_or(|(asked, old)| self.lay_out(slot, asked, Mode::Place, 0.0) == old);
        }

        let cache = &mut self.boxed_mut(slot).cache;
        if !layout_holds {
            (cache.parent_layout, cache.parent_widths) = Default::default();
            Effect::Layout
        } else if !widths_hold {
            cache.parent_widths = Reliance::None;
            Effect::Widths
        } else {
            Effect::None
        }
    }
}
