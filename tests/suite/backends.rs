//! Tests of backends.
