use crate::{
    geom::Point,
    read::{Read, Reader},
};

bitflags::bitflags! {
    /// A value of `touch-action`: the ways in which a finger may start to scroll.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct TouchAction: u8 {
        /// Towards the content on the left.
        const LEFT = 1;
        /// Towards the content on the right.
        const RIGHT = 1 << 1;
        /// Towards the content above.
        const UP = 1 << 2;
        /// Towards the content below.
        const DOWN = 1 << 3;
    }
}

impl TouchAction {
    /// Whether a finger that has moved by `drag` may scroll (Pointer Events 3, 8).
    pub fn allows(self, drag: Point) -> bool {
        self.contains(match drag.x.abs() > drag.y.abs() {
            true if drag.x > 0.0 => Self::LEFT,
            true => Self::RIGHT,
            false if drag.y > 0.0 => Self::UP,
            false => Self::DOWN,
        })
    }
}

impl Read for TouchAction {
    fn read(reader: &mut Reader) -> Option<Self> {
        let keywords = [
            ("auto", Self::all()),
            ("manipulation", Self::all()),
            ("none", Self::empty()),
            // A window's content does not zoom.
            ("pinch-zoom", Self::empty()),
            ("pan-x", Self::LEFT | Self::RIGHT),
            ("pan-y", Self::UP | Self::DOWN),
            ("pan-left", Self::LEFT),
            ("pan-right", Self::RIGHT),
            ("pan-up", Self::UP),
            ("pan-down", Self::DOWN),
        ];
        std::iter::from_fn(|| reader.keyword(&keywords)).reduce(Self::union)
    }
}
