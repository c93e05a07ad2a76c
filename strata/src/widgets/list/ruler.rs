//! Distances along a list, of which only the mounted rows' heights are known.

use std::ops::Range;

/// What a row is taken to measure until one has been measured.
const FIRST_GUESS: f64 = 32.0;
/// The estimate is the mean of about this many of the latest rows.
const MOST_SAMPLES: u32 = 1000;
const SHORTEST_ROW: f64 = 1.0;
const TALLEST_ROW: f64 = 100_000.0;

/// Up to this length `f32` resolves a quarter of a pixel, and a list's track is as long as its rows.
const LONGEST_TRACK: f64 = (1 << 22) as f64;
/// The track of any longer list. It resolves a sixteenth of a pixel.
const SHORTENED_TRACK: f64 = (1 << 20) as f64;
/// At each end of a shortened track this much is to scale, so that both run out together.
const TRUE_END: f64 = (1 << 14) as f64;

pub(super) struct Ruler {
    pub count: usize,
    /// The index of the row that `heights` starts with.
    pub first: usize,
    /// Empty if all rows are alike.
    pub heights: Vec<f64>,
    /// The height of every other row.
    estimate: f64,
    samples: u32,
}

impl Ruler {
    pub fn new() -> Self {
        Self { count: 0, first: 0, heights: Vec::new(), estimate: FIRST_GUESS, samples: 0 }
    }

    pub fn estimate(&self) -> f64 {
        self.estimate
    }

    /// Makes all rows this tall, as nearly as layout can.
    pub fn fix(&mut self, height: f32) {
        let height = if height.is_nan() { FIRST_GUESS } else { f64::from(height) };
        self.estimate = (height.clamp(SHORTEST_ROW, TALLEST_ROW) * 64.0).round() / 64.0;
        self.samples = 0;
    }

    pub fn sample(&mut self, height: f64) {
        self.samples = (self.samples + 1).min(MOST_SAMPLES);
        let height = height.clamp(SHORTEST_ROW, TALLEST_ROW);
        self.estimate += (height - self.estimate) / f64::from(self.samples);
    }

    pub fn height_of(&self, index: usize) -> f64 {
        let known = index.checked_sub(self.first).and_then(|at| self.heights.get(at));
        known.copied().unwrap_or(self.estimate)
    }

    pub fn top_of(&self, index: usize) -> f64 {
        let known = index.saturating_sub(self.first).min(self.heights.len());
        (index - known) as f64 * self.estimate + self.heights[..known].iter().sum::<f64>()
    }

    pub fn length(&self) -> f64 {
        self.top_of(self.count)
    }

    /// The row that holds `y`, or the nearest one.
    pub fn row_at(&self, y: f64) -> usize {
        let (mut index, mut top) = (self.first, self.top_of(self.first));
        for height in &self.heights {
            if y < top + height {
                break;
            }
            (index, top) = (index + 1, top + height);
        }
        let is_known = y >= top && index < self.first + self.heights.len();
        let further = if is_known { 0.0 } else { ((y - top) / self.estimate).floor() };
        index.saturating_add_signed(further as isize).min(self.count.saturating_sub(1))
    }

    /// The rows that reach into a stretch of the list.
    pub fn rows_in(&self, top: f64, height: f64) -> Range<usize> {
        // A row that only touches the stretch, give or take a rounding error, is not in it.
        const TOUCH: f64 = 1.0 / 128.0;
        let start = self.row_at(top + TOUCH);
        start..(self.row_at(top + height - TOUCH) + 1).clamp(start, self.count)
    }
}

/// Maps distances along a list to its scroller's offsets.
#[derive(Clone, Copy, Default)]
pub(super) struct Track {
    pub length: f64,
    /// The scroller's greatest offset.
    pub range: f64,
    /// How far the list itself scrolls.
    pub travel: f64,
}

impl Track {
    /// For rows of this length in all, of which `room` shows.
    pub fn new(rows: f64, room: f64) -> Self {
        let length = if rows > LONGEST_TRACK { SHORTENED_TRACK } else { rows };
        Self { length, range: (length - room).max(0.0), travel: (rows - room).max(0.0) }
    }

    pub fn is_shortened(&self) -> bool {
        self.range < self.travel
    }

    pub fn is_near_an_end(&self, distance: f64) -> bool {
        distance.min(self.travel - distance) < TRUE_END
    }

    pub fn offset_for(&self, distance: f64) -> f64 {
        rescale(distance, self.travel, self.range)
    }

    pub fn distance_for(&self, offset: f64) -> f64 {
        rescale(offset, self.range, self.travel)
    }
}

/// Takes `0..=from` to `0..=to`, stretching only the middle.
fn rescale(value: f64, from: f64, to: f64) -> f64 {
    if from == to || value <= TRUE_END {
        value
    } else if from - value <= TRUE_END {
        to - (from - value)
    } else {
        TRUE_END + (value - TRUE_END) * (to - 2.0 * TRUE_END) / (from - 2.0 * TRUE_END)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_found_where_a_plain_sum_puts_them() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..200 {
            let mut ruler = Ruler::new();
            ruler.count = random.usize(1..60);
            ruler.first = random.usize(..ruler.count);
            let known = random.usize(..=ruler.count - ruler.first);
            ruler.heights = (0..known).map(|_| f64::from(random.u8(1..))).collect();
            let mut top = 0.0;
            for index in 0..ruler.count {
                assert_eq!(ruler.top_of(index), top);
                assert_eq!(ruler.row_at(top), index);
                top += ruler.height_of(index);
                assert_eq!(ruler.row_at(top - 0.5), index);
            }
            assert_eq!(ruler.length(), top);
            assert_eq!((ruler.row_at(-1e9), ruler.row_at(1e30)), (0, ruler.count - 1));
        }
    }

    #[test]
    fn a_shortened_track_keeps_order_and_both_ends() {
        let track = Track::new(24.0 * 20e6, 600.0);
        assert_eq!((track.offset_for(0.0), track.offset_for(track.travel)), (0.0, track.range));
        let mut before = -1.0;
        for step in 0..=1000 {
            let offset = track.range * f64::from(step) / 1000.0;
            let distance = track.distance_for(offset);
            assert!(distance > before && (track.offset_for(distance) - offset).abs() < 1e-6);
            before = distance;
        }
    }
}
