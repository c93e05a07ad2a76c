//! Geometry, colour, computed style and Tailwind utilities for Strata.
