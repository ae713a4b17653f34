//! Waiting for input with a deadline.
