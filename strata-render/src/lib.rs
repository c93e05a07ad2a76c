//! Strata's compositor, and its GPU and software renderers for 2D and 3D.
