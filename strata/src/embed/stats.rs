//! What a frame cost.

use std::time::{Duration, Instant};

use crate::document::Host;

/// The work done since the previous frame. The counts repeat exactly from run to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Whether anything was drawn. An idle app draws nothing.
    pub presented: bool,
    /// Live expressions in markup that were evaluated.
    pub bindings_run: usize,
    /// Elements whose style was computed.
    pub nodes_styled: usize,
    /// Boxes whose inside was laid out.
    pub nodes_laid_out: usize,
    /// Pieces of text that the word cache lacked.
    pub runs_shaped: usize,
    /// Draw commands made anew.
    pub commands_rebuilt: usize,
    /// Bytes written to the GPU.
    pub bytes_uploaded: usize,
    /// Draw calls on the GPU; in software, shapes and lines of text filled.
    pub draw_calls: usize,
    /// Device pixels drawn again.
    pub pixels_damaged: usize,
    /// 3D scenes rendered.
    pub scenes_drawn: usize,
    /// Offscreen surfaces used for group effects.
    pub layers: usize,
    /// Glyphs that the glyph cache lacked.
    pub glyphs_rasterized: usize,
    /// How long each phase took.
    pub times: PhaseTimes,
}

/// The wall time of each phase of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PhaseTimes {
    /// Messages from other threads, bindings and effects, and so mounting too.
    pub bindings: Duration,
    /// Computing styles.
    pub style: Duration,
    /// Layout and shaping.
    pub layout: Duration,
    /// Building the display list and finding the damage.
    pub paint: Duration,
    /// Filling pixels in software, or recording the GPU's commands.
    pub encode: Duration,
    /// Submitting and presenting.
    pub submit: Duration,
}

impl PhaseTimes {
    /// The sum of the phases.
    pub fn total(&self) -> Duration {
        self.bindings + self.style + self.layout + self.paint + self.encode + self.submit
    }
}

/// Calls `f`, and adds the time that it takes to `total`.
pub(super) fn add_time<R>(total: &mut Duration, f: impl FnOnce() -> R) -> R {
    let started = Instant::now();
    let result = f();
    *total += started.elapsed();
    result
}

/// Runs a closure as part of a phase: timed, and in a `tracing` span of the phase's name.
macro_rules! phase {
    ($times:expr, $phase:ident, $f:expr) => {{
        let _span = tracing::trace_span!(stringify!($phase)).entered();
        $crate::embed::stats::add_time(&mut $times.$phase, $f)
    }};
}
pub(super) use phase;

#[derive(Default)]
pub(super) struct Recorder {
    pub current: FrameStats,
    /// The passes' running totals at the end of the previous frame.
    totals: [u64; 4],
}

impl Recorder {
    pub fn finish(&mut self, host: &Host) -> FrameStats {
        let document = host.document();
        let layout = document.tree.counters();
        let styled = host.passes().restyle.nodes_styled();
        let totals = [
            styled,
            layout.nodes_laid_out,
            layout.runs_shaped,
            document.compositor.commands_rebuilt(),
        ];
        let before = std::mem::replace(&mut self.totals, totals);
        let [nodes_styled, nodes_laid_out, runs_shaped, commands_rebuilt] =
            std::array::from_fn(|at| totals[at].saturating_sub(before[at]) as usize);
        FrameStats {
            nodes_styled,
            nodes_laid_out,
            runs_shaped,
            commands_rebuilt,
            ..std::mem::take(&mut self.current)
        }
    }
}
