//! The restyle module.
