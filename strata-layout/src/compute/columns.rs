//! Balanced columns (CSS Multi-column 1). A column ends between the container's own lines or
//! children, so a child is never split.

use std::ops::Range;

use strata_style::geom::{EdgeInsets, Point};

use super::{Constraint, Content, Mode, Outcome, Widths};
use crate::{
    Tree,
    units::{STEP, resolve, sane},
};

/// What a flow in columns does after each line or block.
pub(super) enum Columns {
    /// Notes where it lies in one endless column.
    Measuring(Vec<Range<f32>>),
    /// Moves on by `step` whenever the number `placed` is one of the `breaks`.
    Breaking { breaks: Vec<usize>, placed: usize, step: f32 },
}

impl Columns {
    /// Returns the distance to the next column, if this one is full.
    pub fn add(&mut self, extent: Range<f32>) -> Option<f32> {
        match self {
            Self::Measuring(extents) => {
                extents.push(extent);
                None
            }
            Self::Breaking { breaks, placed, step } => {
                *placed += 1;
                breaks.binary_search(placed).is_ok().then_some(*step)
            }
        }
    }
}

/// The indices at which columns of `height` start, after the first, which starts at `top`. Also the
/// least extra height that would move one of them.
fn breaks(extents: &[Range<f32>], mut top: f32, height: f32) -> (Vec<usize>, f32) {
    let (mut breaks, mut shortage) = (Vec::new(), f32::INFINITY);
    for (index, extent) in extents.iter().enumerate().skip(1) {
        let excess = extent.end - top - height;
        if excess > STEP {
            breaks.push(index);
            (top, shortage) = (extent.start, shortage.min(excess));
        }
    }
    (breaks, shortage)
}

impl Tree {
    fn gap_between_columns(&self, slot: u32, basis: f32) -> f32 {
        let style = self.computed(slot);
        style.column_gap().map_or(sane(style.font_size()), |gap| resolve(gap, basis))
    }

    pub(super) fn lay_out_columns(&mut self, content: &Content, inset: EdgeInsets<f32>) -> Outcome {
        // §3.4.
        let (style, room) = (self.computed(content.slot), content.size.width);
        let gap = self.gap_between_columns(content.slot, room);
        let fitting = style.column_width().map(|width| ((room + gap) / (width + gap)).floor());
        let asked = style.column_count().map(|count| count as f32);
        let count = asked.into_iter().chain(fitting).fold(f32::MAX, f32::min).max(1.0);
        let width = sane((room + gap) / count - gap).max(0.0);
        let first = Content {
            origin: content.origin + Point::new(if content.rtl { room - width } else { 0.0 }, 0.0),
            size: Constraint { width, ..content.size },
            ..*content
        };

        let mut columns = Columns::Measuring(Vec::new());
        let measured = Content { mode: Mode::Measure, ..first };
        let whole = self.fill(&measured, inset, None, Some(&mut columns));
        let Columns::Measuring(extents) = columns else { return whole };
        // As Chromium does, start from an even share and stretch until everything fits.
        let top = content.origin.y;
        let starts = std::iter::once(top).chain(extents.iter().skip(1).map(|extent| extent.start));
        let heights = extents.iter().zip(starts).map(|(extent, start)| extent.end - start);
        let mut height = heights.fold(sane(whole.height / count), f32::max);
        let breaks = loop {
            let (breaks, shortage) = breaks(&extents, top, height.min(content.size.max_height));
            let taller = height + shortage;
            if breaks.len() < count as usize
                || height >= content.size.max_height
                || taller <= height
            {
                break breaks;
            }
            height = taller;
        };
        if content.mode == Mode::Place {
            let step = if content.rtl { -(width + gap) } else { width + gap };
            self.fill(
                &first,
                inset,
                None,
                Some(&mut Columns::Breaking { breaks, placed: 0, step }),
            );
        }
        let baseline = whole.first_baseline;
        Outcome { height, first_baseline: baseline, last_baseline: baseline, ..Outcome::default() }
    }

    /// The intrinsic widths of all the columns, from those of their content.
    pub(super) fn widths_in_columns(&self, slot: u32, content: Widths) -> Widths {
        let style = self.computed(slot);
        let count = style.column_count().unwrap_or(1) as f32;
        let all =
            |width: f32| sane(width * count + self.gap_between_columns(slot, 0.0) * (count - 1.0));
        match style.column_width() {
            Some(width) => Widths { min: content.min.min(width), max: all(content.max.max(width)) },
            None => Widths { min: all(content.min), max: all(content.max) },
        }
    }
}
