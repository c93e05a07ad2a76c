/// How an animation's progress follows time (CSS Easing 1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Easing {
    /// `cubic-bezier(x1, y1, x2, y2)`.
    CubicBezier([f32; 4]),
    /// `steps(count, start)` or `steps(count, end)`.
    Steps {
        /// The number of jumps.
        count: u16,
        /// Whether each jump comes at the start of its interval.
        at_start: bool,
    },
}

impl Easing {
    /// CSS's `ease`, the default.
    pub const EASE: Self = Self::CubicBezier([0.25, 0.1, 0.25, 1.0]);

    /// The progress when `time`, from 0 to 1, of the duration has passed.
    pub fn at(self, time: f32) -> f32 {
        match self {
            Self::Steps { count, at_start } => {
                let count = f32::from(count);
                ((time * count).floor() + f32::from(u8::from(at_start))).min(count) / count
            }
            Self::CubicBezier(_) if time <= 0.0 || time >= 1.0 => time,
            Self::CubicBezier([x1, y1, x2, y2]) => {
                let curve = |a: f32, b: f32, s: f32| {
                    3.0 * (1.0 - s) * s * ((1.0 - s) * a + s * b) + s * s * s
                };
                // The curve's x never falls, so halving finds the parameter to f32's precision.
                let (mut low, mut high) = (0.0, 1.0);
                for _ in 0..22 {
                    let middle = (low + high) / 2.0;
                    *(if curve(x1, x2, middle) < time { &mut low } else { &mut high }) = middle;
                }
                curve(y1, y2, (low + high) / 2.0)
            }
        }
    }
}

/// A duration or a delay. A delay may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seconds(pub f32);

/// How often an animation runs; infinity for ever.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Iterations(pub f32);
