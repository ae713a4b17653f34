//! Compares one input with the digests and sizes that are expected of it.
//!
//! A [`Target`] becomes one scheduler task, which reads the input once for all its algorithms.
//! [`judge`] then turns the result into one finding for each [`Expected`].

use std::num::NonZeroU64;

use smallvec::SmallVec;

use super::finding::{Finding, Mismatch, Outcome};
use crate::engine::files::catalog::content::Functions;
use crate::engine::formats::checkpoints::{CheckpointFit, CheckpointStore};
use crate::engine::formats::ledger::Digests;
use crate::engine::formats::manifest::{Checksum, Entry};
use crate::engine::hash::{Computable, Digest};
use crate::engine::io::input::Input;
use crate::engine::schedule::{FileKind, Hashed, Reading, Task};

/// A digest that an input should have, and its size if that is listed.
#[derive(Clone, Copy)]
pub struct Expected {
    pub algorithm: Computable,
    pub digest: Digest,
    /// The number of parts, if this is a part digest that came with it.
    pub part_count: Option<NonZeroU64>,
    pub size: Option<u64>,
}

impl Expected {
    /// Returns `None` if hashkit cannot compute the algorithm.
    pub fn new(checksum: Checksum, size: Option<u64>) -> Option<Self> {
        Some(Self {
            algorithm: checksum.algorithm.computable()?,
            digest: checksum.digest,
            part_count: checksum.part_count,
            size,
        })
    }

    pub(super) fn of(entry: &Entry<'_>) -> Option<Self> {
        Self::new(entry.checksum()?, entry.size)
    }

    pub(super) fn checksum(&self) -> Checksum {
        Checksum {
            algorithm: *self.algorithm,
            digest: self.digest,
            part_count: self.part_count,
        }
    }
}

/// Most files have one expected digest, which then needs no allocation.
pub type Expectations = SmallVec<[Expected; 1]>;

/// An input to check, with everything that is expected of it.
pub struct Target {
    pub input: Input,
    pub kind: FileKind,
    /// Never empty, and never part digests. Each one results in a finding of its own.
    pub expected: Expectations,
}

impl Target {
    /// Returns the task that computes every digest in one read, and the expectations to pass to
    /// [`judge`] afterwards.
    pub(super) fn into_task<'f>(
        self,
        functions: &'f Functions,
        checkpoints: &'f CheckpointStore,
    ) -> (Task<'f>, Expectations) {
        let wanted = algorithms(&self.expected);
        let task = functions.task(self.input, self.kind, wanted.iter().copied());
        let first_of = |algorithm| self.expected.iter().find(|it| it.algorithm == algorithm);
        let digests = (wanted.into_iter().filter_map(first_of)).map(|it| &*it.digest);
        (task.with_checkpoints(checkpoints, digests), self.expected)
    }
}

/// Yields one finding for each of `expected`, in order.
pub fn judge(expected: &[Expected], hashed: &Hashed) -> impl Iterator<Item = Finding> {
    let wanted = algorithms(expected);
    expected.iter().map(move |expected| {
        let outcome = match &hashed.reading {
            Err(error) => Outcome::of_error(error),
            Ok(reading) => {
                let position = wanted.iter().position(|&each| each == expected.algorithm);
                let actual = position.and_then(|position| reading.digests().nth(position));
                let actual = actual.expect("the task asked for each algorithm");
                let wrong_size = expected.size.filter(|&size| size != reading.len);
                match wrong_size {
                    None if actual == expected.digest => Outcome::Ok(actual),
                    _ => Outcome::Failed(Mismatch {
                        actual: Some(actual),
                        cause: None,
                        sizes: wrong_size.map(|size| (size, reading.len)),
                        damaged_ranges: match &reading.fit {
                            CheckpointFit::Damaged(ranges) => Some(ranges.clone()),
                            _ => None,
                        },
                    }),
                }
            }
        };
        Finding::new(
            hashed.input.name_bytes(),
            Some(expected.checksum()),
            outcome,
        )
    })
}

/// Returns the digests of `reading`, which came from the task for `expected`.
pub fn actual_digests(expected: &[Expected], reading: &Reading) -> Digests {
    algorithms(expected)
        .into_iter()
        .zip(reading.digests())
        .collect()
}

/// Whether [`judge`] would find everything that is `expected` to be OK.
pub fn is_match(expected: &[Expected], reading: &Reading) -> bool {
    let actual = actual_digests(expected, reading);
    expected.iter().all(|it| {
        actual.contains(&(it.algorithm, it.digest))
            && it.size.is_none_or(|size| size == reading.len)
    })
}

/// Passes the input's checkpoints to `store`, if the input matched everything that is `expected`.
pub fn keep_checkpoints(expected: &[Expected], hashed: &Hashed, store: &CheckpointStore) {
    if let Ok(reading) = &hashed.reading
        && (store.is_saving() || reading.fit != CheckpointFit::Unused)
        && is_match(expected, reading)
    {
        store.accept(&hashed.input, reading.len, &reading.fit, &reading.recorded);
    }
}

/// Returns the algorithms of `expected`, sorted and without duplicates.
fn algorithms(expected: &[Expected]) -> SmallVec<[Computable; 8]> {
    let mut algorithms: SmallVec<_> = expected.iter().map(|each| each.algorithm).collect();
    algorithms.sort_unstable();
    algorithms.dedup();
    algorithms
}
