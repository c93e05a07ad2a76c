//! The types needed to build a display list by hand and track its damage.
//!
//! ```
//! use strata_render::prelude::*;
//!
//! assert!(DisplayList::new().is_empty());
//! assert_eq!(DamageTracker::new().bounding_damage(), None);
//! ```

pub use crate::compositor::{Compositor, DisplayList, DrawCommand};
pub use crate::damage::DamageTracker;
