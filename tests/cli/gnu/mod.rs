//! Tests of gnu.
