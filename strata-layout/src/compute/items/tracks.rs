//! Where Chromium sizes a grid's tracks otherwise than taffy does.

use strata_style::types::{Align, RepeatCount, TemplateTrack, TrackBreadth, TrackSize};
use taffy::{
    DetailedGridTracksInfo, GridTemplateComponent, LayoutInput, LayoutOutput, LengthPercentageAuto,
    RunMode, Style, TrackSizingFunction, style_helpers::length,
};

use super::{Container, Item};
use crate::{
    compute::{Constraint, Space},
    units::{STEP, sane},
};

/// How far off taffy's sums of tracks can be, in a grid up to 4,096 px wide.
const NOISE: f32 = STEP / 32.0;

/// Whether a track in a template, or one of the implicit sizes, passes a test.
pub(super) fn any_track(
    template: &[TemplateTrack],
    implicit: &[TrackSize],
    test: fn(&TrackSize) -> bool,
) -> bool {
    let passes = |entry: &_| match entry {
        TemplateTrack::Single(track) => test(track),
        TemplateTrack::Repeat(_, tracks) => tracks.iter().any(test),
    };
    template.iter().any(passes) || implicit.iter().any(test)
}

fn is_flexible(track: &TrackSize) -> bool {
    matches!(track.max, TrackBreadth::Fr(_))
}

fn is_relative(track: &TrackSize) -> bool {
    is_flexible(track)
        || [track.min, track.max].iter().any(|breadth| match breadth {
            TrackBreadth::Length(length) | TrackBreadth::FitContent(length) => {
                length.fixed().is_none()
            }
            _ => false,
        })
}

/// A template and implicit sizes that give these tracks again, each a whole number of steps. What
/// is rounded off one track goes to the next.
fn fixed(
    tracks: &DetailedGridTracksInfo,
) -> (Vec<GridTemplateComponent<String>>, Vec<TrackSizingFunction>) {
    let mut rest = 0.0;
    let round = |track: &taffy::Line<f32>| {
        let exact = rest + (track.end - track.start);
        let size = sane(exact + NOISE);
        rest = exact - size;
        length(size)
    };
    let mut sizes: Vec<TrackSizingFunction> = tracks.positions.iter().map(round).collect();
    // The implicit sizes are counted forwards after the template, and backwards before it.
    sizes.rotate_left(tracks.negative_implicit_tracks.into());
    let implicit = sizes.split_off(tracks.explicit_tracks.into());
    (sizes.into_iter().map(GridTemplateComponent::Single).collect(), implicit)
}

impl Container<'_> {
    fn style_mut(&mut self) -> &mut Style {
        let shared = &self.tree.taffy_styles(self.tree.node(self.slot).style).container;
        self.style.get_or_insert_with(|| shared.clone())
    }

    /// Whether a flex or grid parent has fixed a height that is only the grid's own maximum.
    fn is_held_at_maximum(&self, size: Constraint) -> bool {
        !size.definite
            && size.height().is_some_and(|height| {
                let own = self.tree.heights(self.slot, Space { width: size.basis, height: None });
                own.max - self.tree.inset(self.slot, size.basis).vertical() == height
            })
    }

    /// Chromium sizes the rows without regard to a maximum height. It sizes them again within that
    /// height only if one of them is a fraction or a percentage.
    pub(super) fn run_grid(&mut self, mut input: LayoutInput, size: Constraint) -> LayoutOutput {
        let max_height = size.max_height;
        if self.is_held_at_maximum(size) {
            let (style, height) = (self.style_mut(), LengthPercentageAuto::length(max_height));
            (style.min_size.height, style.max_size.height) = (height, height);
            input.known_dimensions.height = None;
        }
        if input.known_dimensions.height.is_some() || max_height.is_infinite() {
            return self.run_in_steps(input);
        }
        let style = self.tree.computed(self.slot);
        let template = style.grid_template_rows();
        let implicit = if template.is_empty() { style.grid_auto_rows() } else { &[] };
        let is_counted = |entry: &_| {
            matches!(entry, TemplateTrack::Repeat(RepeatCount::AutoFill | RepeatCount::AutoFit, _))
        };
        // taffy cuts the room down to the maximum, which comes to the same in one run.
        if any_track(template, implicit, is_flexible) || template.iter().any(is_counted) {
            return self.run_in_steps(input);
        }
        self.style_mut().max_size.height = LengthPercentageAuto::auto();
        let output = self.run_in_steps(input);
        let is_over = output.size.height > max_height && self.band.len() == self.items.len();
        let Some(tracks) = self.tracks.as_ref().filter(|_| is_over) else { return output };

        let (style, rows) = (self.tree.computed(self.slot), &tracks.rows);
        let has_implicit = rows.positions.len() > rows.explicit_tracks.into();
        let implicit = if has_implicit { style.grid_auto_rows() } else { &[] };
        if !any_track(style.grid_template_rows(), implicit, is_relative) {
            if !matches!(style.align_content().keyword, Align::Center | Align::End | Align::FlexEnd)
            {
                return output;
            }
            let (rows, style) = (fixed(rows), self.style_mut());
            (style.grid_template_rows, style.grid_auto_rows) = rows;
        }
        input.known_dimensions.height = Some(max_height);
        self.run_in_steps(input)
    }

    /// Chromium's `fr` columns are whole steps wide, and a step can decide where text wraps. taffy
    /// tells where the columns are only at the end, so rounding them can take another run.
    fn run_in_steps(&mut self, input: LayoutInput) -> LayoutOutput {
        let width = input.known_dimensions.width.unwrap_or(0.0);
        if let Some(widths) = self.tree.rounded_columns(self.slot, width, &self.items) {
            self.style_mut().grid_template_columns = widths.map(length).collect();
            return self.run_in_bands(input);
        }
        let style = self.tree.computed(self.slot);
        // An aspect ratio can make the columns depend on the rows, which the first run gives up.
        let has_ratio = |item: &Item| item.style.is_some() && self.tree.ratio(item.slot).is_some();
        if !any_track(style.grid_template_columns(), style.grid_auto_columns(), is_flexible)
            || !self.fits_one_band()
            || self.items.iter().any(has_ratio)
        {
            return self.run_in_bands(input);
        }
        self.rounding = Rounding::Watching;
        let output = self.run(input);
        if self.rounding == Rounding::Needed && input.run_mode == RunMode::ComputeSize {
            self.run(LayoutInput { run_mode: RunMode::PerformLayout, ..input });
        }
        if std::mem::take(&mut self.rounding) != Rounding::Needed {
            return output;
        }
        if let Some(tracks) = self.tracks.take() {
            let (columns, (mut template, implicit)) = (&tracks.columns, fixed(&tracks.columns));
            // A fixed track cannot collapse, but the last ones are not missed.
            match &columns.collapsed_tracks[..] {
                [] => {}
                [last] if last.end == template.len() && implicit.is_empty() => {
                    template.truncate(last.start);
                }
                _ => return self.run(input),
            }
            let style = self.style_mut();
            (style.grid_template_columns, style.grid_auto_columns) = (template, implicit);
        }
        self.run(input)
    }

    /// Whether this run only has to find the columns, now that an item is to be this wide.
    #[inline]
    pub(super) fn gives_up_rows(&mut self, index: usize, width: f32) -> bool {
        if self.rounding == Rounding::Watching
            && width < self.items[index].widest
            && width - sane(width) > NOISE
        {
            self.rounding = Rounding::Needed;
        }
        self.rounding == Rounding::Needed
    }
}

/// Whether taffy's columns have to be rounded.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Rounding {
    #[default]
    Never,
    Watching,
    /// An item that may wrap lies between two steps.
    Needed,
}
