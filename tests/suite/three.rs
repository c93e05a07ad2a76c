//! Tests of three.
