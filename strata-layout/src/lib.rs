//! Strata's node tree, with incremental box and text layout.
