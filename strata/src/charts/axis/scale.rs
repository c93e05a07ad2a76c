//! From values to *positions*, which are evenly spaced on screen.

/// Leaves room to subtract positions without overflow.
const LARGEST: f64 = 1e300;
/// The shortest extent, as a part of its distance from zero. It leaves each pixel column a few
/// distinct numbers, and is 3 ms for today's Unix times.
const FINEST: f64 = 1.0 / (1u64 << 39) as f64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::charts) enum Scale {
    #[default]
    Linear,
    /// A position is a power of ten.
    Log,
}

impl Scale {
    /// Only values above this can be shown.
    pub fn floor(self) -> f64 {
        match self {
            Self::Linear => f64::NEG_INFINITY,
            Self::Log => 0.0,
        }
    }

    /// NaN for a value that can't be shown.
    #[inline]
    pub fn position(self, value: f64) -> f64 {
        match self {
            Self::Linear if value.is_finite() => value.clamp(-LARGEST, LARGEST),
            Self::Log if value.is_finite() && value > 0.0 => value.log10(),
            _ => f64::NAN,
        }
    }

    #[inline]
    pub fn value(self, position: f64) -> f64 {
        match self {
            Self::Linear => position,
            Self::Log => 10f64.powf(position),
        }
    }

    /// The extent between two values, whatever they are.
    pub fn extent(self, start: f64, end: f64) -> Extent {
        let (mut start, end) = (self.position(start), self.position(end));
        if self == Self::Log && start.is_nan() {
            start = end - 3.0;
        }
        self.limit(Extent { start, end })
    }

    /// Makes an extent finite, rising and long enough to divide.
    pub fn limit(self, extent: Extent) -> Extent {
        let (largest, shortest) = match self {
            Self::Linear => (LARGEST, 1e-290),
            Self::Log => (LARGEST.log10(), FINEST),
        };
        let (mut start, mut end) = (extent.start.min(extent.end), extent.start.max(extent.end));
        if start.is_nan() {
            return Extent { start: 0.0, end: 1.0 };
        }
        (start, end) = (start.clamp(-largest, largest), end.clamp(-largest, largest));
        if start == end {
            let room = if self == Self::Log || start == 0.0 { 1.0 } else { start.abs() / 10.0 };
            (start, end) = ((start - room).max(-largest), (end + room).min(largest));
        }
        let extent = Extent { start, end };
        extent.at_least((extent.magnitude() * FINEST).max(shortest))
    }
}

/// A stretch of positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::charts) struct Extent {
    pub start: f64,
    pub end: f64,
}

impl Extent {
    pub fn length(self) -> f64 {
        self.end - self.start
    }

    /// How far from zero it reaches.
    pub fn magnitude(self) -> f64 {
        self.start.abs().max(self.end.abs())
    }

    /// How far along a position lies: 0 at the start, and 1 at the end.
    #[inline]
    pub fn fraction(self, position: f64) -> f64 {
        (position - self.start) / self.length()
    }

    /// The position that lies this far along.
    pub fn at(self, fraction: f64) -> f64 {
        self.start + self.length() * fraction
    }

    /// Lengthened about its middle, if it is shorter than `length`.
    pub fn at_least(self, length: f64) -> Self {
        let room = (length - self.length()).max(0.0) / 2.0;
        Self { start: self.start - room, end: self.end + room }
    }

    /// Moved by a part of its length.
    pub fn moved(self, part: f64) -> Self {
        let distance = self.length() * part;
        Self { start: self.start + distance, end: self.end + distance }
    }

    /// Stretched by `factor`, with the position at `pivot` along it staying there.
    pub fn zoomed(self, factor: f64, pivot: f64) -> Self {
        Self {
            start: self.at(pivot - pivot * factor),
            end: self.at(pivot + (1.0 - pivot) * factor),
        }
    }
}
