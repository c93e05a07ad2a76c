//! Tests of compositor.
