//! Children that are outside their parent's content: list markers and legends.

use std::ops::Range;

use strata_style::{
    Dirty, Tag,
    geom::{EdgeInsets, Rect},
    types::TextAlign,
};

use super::{Content, Mode, Outcome, Space};
use crate::{Changed, Frame, Tree, boxes::Flags, units::sane};

/// What a legend does to its fieldset's top border.
pub(super) struct Legend {
    /// How far the border moves down to meet the legend's middle.
    drop: f32,
    gap: Range<f32>,
}

impl Tree {
    #[inline]
    fn aside(&self, slot: u32, tag: Tag) -> Option<u32> {
        let own = self.boxed(slot);
        let children = if own.flags.contains(Flags::HAS_ASIDE) { &own.children[..] } else { &[] };
        let mut children = children.iter().map(|child| child.slot);
        children.find(|&child| self.is(child, tag) && self.flags(child).contains(Flags::ASIDE))
    }

    #[inline]
    pub(super) fn outside_marker(&self, slot: u32) -> Option<u32> {
        self.aside(slot, Tag::Marker)
    }

    #[inline]
    pub(super) fn legend(&self, slot: u32) -> Option<u32> {
        self.aside(slot, Tag::Legend)
    }

    /// Hangs a marker in front of a list item's first line (CSS Lists 3 §3.5).
    pub(super) fn lay_out_marker(&mut self, content: &Content, marker: u32, outcome: &mut Outcome) {
        let space = content.space();
        let width = self.intrinsic(marker).max;
        let constraint = self.unlimited(marker, width, space.width).with_baselines(true);
        let own = self.lay_out(marker, constraint, content.mode, 0.0);
        let baseline = own.first_baseline.unwrap_or(own.height);
        if outcome.first_baseline.is_none() {
            outcome.first_baseline = Some(content.origin.y + baseline);
            outcome.height = outcome.height.max(own.height);
            outcome.collapses_through = false;
        }
        if content.mode == Mode::Place {
            let x = content.origin.x + if content.rtl { space.width } else { -width };
            let y = outcome.first_baseline.map_or(0.0, |line| line - baseline);
            self.position(marker, Rect::new(x, y, width, own.height), space);
        }
    }

    /// Puts a legend on its fieldset's top border, and moves the content below it (HTML §15.3.12).
    pub(super) fn lay_out_legend(
        &mut self,
        slot: u32,
        width: f32,
        mode: Mode,
        inset: &mut EdgeInsets<f32>,
    ) -> Option<Legend> {
        let legend = self.legend(slot)?;
        let space = Space { width, height: None };
        let border = self.entry(slot).border.top;
        let constraint = self.shrink_to_fit(legend, space);
        let height = self.lay_out(legend, constraint, mode, 0.0).height;
        let entry = self.entry(legend);
        let margin = entry.margin(width);
        let share =
            match (entry.auto_margin.left, entry.auto_margin.right, entry.computed.text_align()) {
                (true, true, _) | (false, false, TextAlign::Center) => 0.5,
                (true, false, _) | (false, false, TextAlign::Right) => 1.0,
                (false, false, TextAlign::Start) if self.is_rtl(slot) => 1.0,
                _ => 0.0,
            };
        let x = inset.left
            + margin.left
            + sane((width - margin.horizontal() - constraint.width).max(0.0) * share);
        let y = sane((border - height) / 2.0).max(0.0);
        inset.top += (y + height + margin.bottom - border).max(0.0);
        if mode == Mode::Place {
            self.position(legend, Rect::new(x, y, constraint.width, height), space);
        }
        Some(Legend { drop: sane((height - border) / 2.0).max(0.0), gap: x..x + constraint.width })
    }

    pub(super) fn frame_fieldset(
        &mut self,
        slot: u32,
        legend: Option<Legend>,
        width: f32,
        height: f32,
    ) {
        let frame = legend.map(|Legend { drop, gap }| Frame {
            rect: Rect::new(0.0, drop, width, (height - drop).max(0.0)),
            gap: Some(gap),
            borders: Vec::new(),
        });
        let own = &mut self.boxed_mut(slot).rare_mut().frame;
        if *own != frame {
            *own = frame;
            self.report(slot, Changed::GEOMETRY, Dirty::NONE);
        }
    }
}
