//! Tests of keyed.
