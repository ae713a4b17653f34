//! Drives the real executable, one module a subcommand.
//!
//! Tests that need the published vectors or another program are ignored; `.ci/run` runs them.

#[cfg(unix)]
mod archive;
mod backends;
#[cfg(all(feature = "bgzf", feature = "xz", feature = "zstd"))]
mod compressed;
mod dedup;
#[cfg(unix)]
mod defaults;
mod draw;
mod drbg;
mod expect;
mod faults;
mod gnu;
mod keyed;
mod large_files;
mod manual;
mod many_files;
mod meanwhile;
mod outputs;
mod release;
mod replacing;
mod sample;
mod shuffle;
mod split;
mod sum;
mod support;
mod surroundings;
mod tree;
mod verify;
mod windows;
