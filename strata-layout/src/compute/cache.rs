//! The questions that a box has been asked, and its answers.

use smallvec::SmallVec;

use super::{Constraint, Mode, Outcome, Widths};
use crate::{Tree, boxes::Flags};

/// Flex and grid layout ask a box for at most about this many heights.
const MEASURES: usize = 6;

#[derive(Default)]
pub(crate) struct Cache {
    pub widths: Option<Widths>,
    /// The constraint that the box's inside is laid out for, or will be once it is resolved.
    pub placed: Option<(Constraint, Outcome)>,
    measures: SmallVec<[(Constraint, Outcome); 1]>,
}

impl Cache {
    pub fn clear(&mut self) {
        (self.widths, self.placed) = (None, None);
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
        match (mode, &self.boxed(slot).cache.placed) {
            (Mode::Measure, _) => self.measure(slot, constraint),
            (Mode::Place, Some((placed, outcome))) if *placed == constraint => *outcome,
            (Mode::Place, _) => {
                let outer = self.scratch.page_y;
                self.scratch.page_y += y;
                let outcome = self.try_defer(slot, constraint);
                let outcome =
                    outcome.unwrap_or_else(|| self.compute(slot, constraint, Mode::Place, None));
                self.scratch.page_y = outer;
                self.boxed_mut(slot).cache.placed = Some((constraint, outcome));
                outcome
            }
        }
    }

    /// Finds a box's height under a constraint, and leaves its inside as it is.
    pub(crate) fn measure(&mut self, slot: u32, constraint: Constraint) -> Outcome {
        if let Some(height) = constraint.height()
            && !constraint.baselines
            && self.is_formatting_root(slot)
        {
            return Outcome { height, ..Outcome::default() };
        }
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

    /// Asks a box that has changed all its questions again. If an answer differs, the parent has to
    /// ask anew, and only what is known to be right stays in the cache.
    pub(crate) fn answers_hold(&mut self, slot: u32) -> bool {
        let own = self.boxed_mut(slot);
        let is_tracked = !own.flags.contains(Flags::UNTRACKED) && !own.inside.is_table_part();
        own.flags -= Flags::UNTRACKED;
        let Cache { widths, placed, mut measures } = std::mem::take(&mut own.cache);

        let holds = is_tracked
            && widths.is_none_or(|widths| self.intrinsic(slot) == widths)
            && measures
                .iter()
                .all(|&(asked, old)| self.compute(slot, asked, Mode::Measure, None) == old);
        if !holds {
            measures.clear();
        }
        let cache = &mut self.boxed_mut(slot).cache;
        let asked_meanwhile = std::mem::replace(&mut cache.measures, measures);
        debug_assert!(asked_meanwhile.is_empty(), "only a box's parent measures it");
        holds
            && placed.is_none_or(|(asked, old)| self.lay_out(slot, asked, Mode::Place, 0.0) == old)
    }
}
