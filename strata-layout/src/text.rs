//! Fonts, and text shaped with them.
//!
//! ```
//! use strata_layout::text::Fonts;
//! use strata_style::types::FontWeight;
//!
//! let (text, baseline) = Fonts::new().shape_line("74.2%", 16.0, 24.0, FontWeight::default());
//! assert_eq!(text.runs().map(|(_, glyphs)| glyphs.len()).sum::<usize>(), 5);
//! assert_eq!(baseline, 18.0);
//! ```

mod face;
mod fonts;
mod library;
mod pieces;
mod shaped;
mod words;

pub use face::{FontFace, FontMetrics};
pub use fonts::{FontBytes, FontError, Fonts};
pub use shaped::{Glyph, ShapedText};

pub(crate) use library::{FontRequest, is_invisible};
pub(crate) use words::{FontId, RunGlyph, Shaper};
