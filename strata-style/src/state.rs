//! What variants test, apart from the tree and its attributes.

use crate::geom::Size;

bitflags::bitflags! {
    /// The pseudo-classes that an element is in.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ElementState: u16 {
        /// The pointer is over it or a descendant.
        const HOVER = 1;
        /// It or a descendant is being pressed.
        const ACTIVE = 1 << 1;
        /// It has the focus.
        const FOCUS = 1 << 2;
        /// It has the focus and should show it.
        const FOCUS_VISIBLE = 1 << 3;
        /// It or a descendant has the focus.
        const FOCUS_WITHIN = 1 << 4;
        /// A ticked checkbox, a chosen radio button or a selected option.
        const CHECKED = 1 << 5;
        /// A control that takes no input.
        const DISABLED = 1 << 6;
        /// An open `<details>` or `<dialog>`.
        const OPEN = 1 << 7;
        /// An empty field that shows its placeholder.
        const PLACEHOLDER_SHOWN = 1 << 8;
        /// A checkbox or progress bar that is neither one thing nor the other.
        const INDETERMINATE = 1 << 9;
        /// A control whose value breaks its constraints.
        const INVALID = 1 << 10;
        /// A control whose value the user has changed.
        const EDITED = 1 << 11;
        /// A `<dialog>` that blocks the rest of the page.
        const MODAL = 1 << 12;
    }
}

/// What media queries and viewport units see.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Environment {
    /// The size of the window's content.
    pub viewport: Size,
    /// Whether the user prefers a dark colour scheme.
    pub dark: bool,
    /// Whether the user prefers less motion.
    pub reduced_motion: bool,
}
