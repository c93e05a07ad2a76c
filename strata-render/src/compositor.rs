//! The compositor module.
