//! Checkpoints: the internal state of a hash (its chaining value), saved every few MiB of an input.
//!
//! They let the scheduler hash all the segments of one file in parallel, each from the checkpoint
//! before it. They are never trusted: a checkpoint is accepted only once hashing the previous
//! segment, from a state that is known to be right, has produced the same value.
//!
//! [`mod@format`] reads and writes the file. A [`CheckpointStore`] looks up an input's checkpoints
//! in its [`index`], and updates the file through its [`saver`].

pub mod format;
mod index;
mod saver;
mod store;

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::engine::hash::{Digest, Midstate, Resumable};
pub use store::{CheckpointStore, StaleInputs};

/// The distance between checkpoints. It is the size of a huge page, so that a segment is one mapped
/// region.
pub const SEGMENT_LEN: u64 = 2 << 20;

/// The checkpoints of one input under one algorithm. They may be stale or wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoints {
    pub algorithm: Resumable,
    /// The distance between checkpoints in bytes, a multiple of the algorithm's block length.
    pub segment_len: u64,
    pub input_len: u64,
    pub digest: Digest,
    /// The chaining values after each whole segment, concatenated.
    pub values: Vec<u8>,
}

impl Checkpoints {
    /// Returns the hash state after `segments` whole segments, or `None` if it is not recorded or
    /// not a valid state.
    pub fn after(&self, segments: u64) -> Option<Midstate> {
        let mut values = self.values.chunks_exact(self.algorithm.state_len());
        let value = values.nth(usize::try_from(segments.checked_sub(1)?).ok()?)?;
        Midstate::from_bytes(self.algorithm, segments * self.segment_len, value).ok()
    }
}

/// How an input compared with the checkpoints that were found for it.
#[derive(Clone, Debug, PartialEq)]
pub enum CheckpointFit {
    Unused,
    Exact,
    /// The input differs from its checkpoints, and the full extent is not known.
    Stale,
    /// The input differs within these byte ranges, which are sorted and not adjacent.
    Damaged(Vec<Range<u64>>),
}

impl CheckpointFit {
    /// Classifies the `damaged` ranges. `is_complete` says whether they are all the ranges that
    /// differ, or only the first ones.
    pub fn of(damaged: Vec<Range<u64>>, is_complete: bool) -> Self {
        match is_complete {
            _ if damaged.is_empty() => Self::Exact,
            true => Self::Damaged(damaged),
            false => Self::Stale,
        }
    }
}

/// Returns the name under which an input's checkpoints are stored: its name as given, without any
/// leading `./`.
fn record_name(mut name: &[u8]) -> &[u8] {
    while let Some(rest) = name.strip_prefix(b"./") {
        name = rest;
    }
    name
}

pub const EXTENSION: &str = "checkpoints";

/// Returns the path at which `verify` looks for the checkpoints of `manifest`.
pub fn beside(manifest: &Path) -> PathBuf {
    manifest.with_added_extension(EXTENSION)
}
