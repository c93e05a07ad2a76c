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
