//! Tests of sum.
