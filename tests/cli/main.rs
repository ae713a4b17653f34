//! Drives the real executable, one module a subcommand.
//!
//! Tests that need the published vectors or another program are ignored; `.ci/run` runs them.

mod draw;
mod gnu;
mod keyed;
mod sample;
mod sum;
mod support;
mod verify;
