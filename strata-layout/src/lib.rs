//! Strata's node tree, with incremental box and text layout.
//!
//! A [`Tree`] holds elements and texts. [`Tree::layout`] turns them into boxes, which painting
//! reads as [`LayoutNode`]s and [`Fragment`]s.
//!
//! ```
//! use strata_layout::{Tree, text::Fonts};
//! use strata_style::geom::Size;
//!
//! let mut tree = Tree::new(Fonts::new());
//! tree.set_viewport(Size::new(400.0, 300.0), 1.0);
//! let text = tree.create_text("Hello");
//! tree.insert(tree.root(), text, None);
//! tree.layout();
//! assert_eq!(tree.fragments(tree.root())[0].node, text);
//! ```

mod boxes;
mod compute;
mod free_slots;
mod id;
mod inline;
mod output;
mod pool;
pub mod stack;
#[cfg(test)]
mod tests;
pub mod text;
mod tree;
mod units;
mod update;

pub use free_slots::FreeSlots;
pub use id::{NodeId, NodeMap};
pub use output::{
    Bullet, Change, Changed, CollapsedBorder, Counters, Fragment, FragmentKind, Frame, LayoutNode,
    Role, Side,
};
pub use strata_style::geom::Rect;
pub use tree::{Children, ControlSize, Replaced, Tree};
