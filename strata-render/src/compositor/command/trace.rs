//! A plotted series that has been reduced to one entry for each column of pixels.

use strata_style::types::Color;

/// Where a line runs within one column, as distances below the top of the trace's bounds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TraceColumn {
    /// Where it crosses the column's left edge.
    pub enter: f32,
    /// Its highest point in the column.
    pub top: f32,
    /// Its lowest point in the column.
    pub bottom: f32,
    /// Where it crosses the column's right edge.
    pub exit: f32,
}

impl TraceColumn {
    /// A column that the line does not pass through. So is any whose `top` or `bottom` is NaN. If
    /// only `enter` or `exit` is, the line starts or ends in the column's middle.
    pub const GAP: Self = Self { enter: f32::NAN, top: f32::NAN, bottom: f32::NAN, exit: f32::NAN };
}

/// How a trace is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TraceStyle {
    /// A line with round ends and joins, which never darkens itself where it turns.
    Line {
        /// Its thickness.
        width: f32,
        /// Its colour.
        color: Color,
    },
    /// Each column filled from the line's extremes to a baseline.
    Area {
        /// The baseline's distance below the top of the trace's bounds.
        baseline: f32,
        /// The colour at the edge of the bounds that is farthest from the baseline.
        color: Color,
        /// The colour at the baseline.
        baseline_color: Color,
    },
}
