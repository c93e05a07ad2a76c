use super::{LengthPercentage, List};

/// One end of a grid track's range of sizes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrackBreadth {
    /// `auto`.
    Auto,
    /// `min-content`.
    MinContent,
    /// `max-content`.
    MaxContent,
    /// A given length.
    Length(LengthPercentage),
    /// A share of the free space. Only ever a maximum.
    Fr(f32),
    /// `fit-content(limit)`. Only ever a maximum.
    FitContent(LengthPercentage),
}

/// A grid track's size, as `minmax(min, max)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrackSize {
    /// The least size.
    pub min: TrackBreadth,
    /// The greatest size.
    pub max: TrackBreadth,
}

/// How often `repeat()` repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RepeatCount {
    /// This many times.
    Count(u16),
    /// As often as fits.
    AutoFill,
    /// As often as fits, with empty tracks collapsed.
    AutoFit,
}

/// One entry of `grid-template-columns` or `grid-template-rows`.
#[derive(Clone, Debug, PartialEq)]
pub enum TemplateTrack {
    /// One track.
    Single(TrackSize),
    /// `repeat(count, tracks)`.
    Repeat(RepeatCount, List<TrackSize>),
}

/// Where one edge of a grid item lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GridLine {
    /// Wherever auto-placement puts it.
    Auto,
    /// On this line, counted from 1, or from the end when negative.
    Line(i16),
    /// This many tracks from the other edge.
    Span(u16),
}

/// A value of `align-*` or `justify-*`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alignment {
    /// Where to align.
    pub keyword: super::Align,
    /// Whether content that overflows falls back to the start.
    pub safe: bool,
}

impl Alignment {
    /// `normal`.
    pub const NORMAL: Self = Self { keyword: super::Align::Normal, safe: false };
    /// `auto`.
    pub(crate) const AUTO: Self = Self { keyword: super::Align::Auto, safe: false };
}
