//! A [`Pass`]: a task's hashers, and how far into the input they are.
//!
//! Some tasks have *boundaries* at regular offsets, where the pass must stop to save something. At
//! the end of a segment it records each hasher's chaining value as a checkpoint. At the end of a
//! part it finishes that part's digest and restarts the hasher.

use std::cell::OnceCell;
use std::num::NonZeroU64;
use std::{io, iter, mem};

use super::job::MessagePlan;
use super::spread::Spread;
use super::{Reading, Task};
use crate::engine::formats::checkpoints::{CheckpointFit, Checkpoints};
use crate::engine::formats::part_digest;
use crate::engine::hash::{Digest, HashFunction, Hasher, Resumable};
use crate::engine::io::input::{Opened, not_regular};
use crate::engine::sys::identity::Revision;
use crate::engine::sys::volatile::VolatileBytes;

/// No checkpoints are recorded for an input with fewer segments, since it would gain little.
const MIN_SEGMENTS: u64 = 2;
/// An input gets helper threads once this many bytes have been hashed. That rule works for a pipe
/// too, whose length is unknown.
const SPREAD_AFTER_LEN: u64 = 1 << 20;
/// A shorter run is not worth waking the helpers for.
const MIN_SPREAD_RUN_LEN: usize = 32 << 10;

/// One hasher for each of a task's functions. The first is stored inline, so the usual case of one
/// function does not allocate.
pub struct Hashers {
    pub first: Hasher,
    pub others: Vec<Hasher>,
}

impl Hashers {
    pub fn new(mut hashers: impl Iterator<Item = Hasher>) -> Self {
        Self {
            first: hashers.next().expect("a task has a function"),
            others: hashers.collect(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Hasher> {
        iter::once(&self.first).chain(&self.others)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Hasher> {
        iter::once(&mut self.first).chain(&mut self.others)
    }

    fn update(&mut self, bytes: VolatileBytes<'_>) {
        self.iter_mut().for_each(|hasher| hasher.update(bytes));
    }
}

pub struct Pass {
    pub hashers: Hashers,
    /// How many bytes of the input have been hashed.
    offset: u64,
    /// The offset of the next boundary, or `u64::MAX` if there are no boundaries.
    boundary: u64,
    boundary_results: Option<Box<BoundaryResults>>,
    /// The input length that was hashed into the header, if the task has one.
    declared_len: Option<u64>,
    executable: bool,
    revision: Option<Revision>,
    /// The helper threads, once [`Self::spread`] has tried to start them.
    spread: OnceCell<Option<Box<Spread>>>,
    pub fit: CheckpointFit,
}

/// The values saved at the boundaries so far.
enum BoundaryResults {
    Checkpoints {
        segment_len: u64,
        /// For each hasher, its algorithm and its chaining values, concatenated.
        values: Vec<(Resumable, Vec<u8>)>,
    },
    Parts {
        part_len: NonZeroU64,
        /// A hasher in its initial state, cloned for each new part.
        fresh: Box<Hasher>,
        /// Hashes the digests of the parts.
        composite: Box<Hasher>,
    },
}

impl Pass {
    /// Creates a pass with no header and no boundaries.
    pub fn plain(hashers: Hashers) -> Self {
        Self {
            hashers,
            offset: 0,
            boundary: u64::MAX,
            boundary_results: None,
            declared_len: None,
            executable: false,
            revision: None,
            spread: OnceCell::new(),
            fit: CheckpointFit::Unused,
        }
    }

    /// Creates the pass that `task` needs, and hashes the task's header if it has one.
    #[inline(always)]
    pub fn start(task: &Task<'_>, opened: &Opened) -> io::Result<Self> {
        // The input may have been opened ahead of its turn.
        task.check_in_time()?;
        let mut pass = Self::plain(Hashers {
            first: task.function.hasher(),
            others: task.other_functions.iter().map(|it| it.hasher()).collect(),
        });
        pass.executable = opened.is_executable();
        pass.revision = opened.revision();
        match &task.plan {
            MessagePlan::Plain => {}
            MessagePlan::AfterHeader(header) => {
                let len = opened.len().ok_or_else(not_regular)?;
                pass.hashers.update((&header(len)).into());
                pass.declared_len = Some(len);
            }
            MessagePlan::InParts(part_len) => {
                pass.boundary = part_len.get();
                pass.boundary_results = Some(Box::new(BoundaryResults::Parts {
                    part_len: *part_len,
                    fresh: Box::new(task.function.hasher()),
                    composite: Box::new(task.function.hasher()),
                }));
            }
            MessagePlan::InSegments(segments) => {
                let segment_len = segments.segment_len();
                let no_values = |it: &HashFunction| Some((it.resumable()?, Vec::new()));
                if segments.record
                    && opened
                        .len()
                        .is_none_or(|len| len >= MIN_SEGMENTS * segment_len)
                    && let Some(values) = task.functions().map(no_values).collect()
                {
                    pass.boundary = segment_len;
                    pass.boundary_results = Some(Box::new(BoundaryResults::Checkpoints {
                        segment_len,
                        values,
                    }));
                }
            }
        }
        Ok(pass)
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Returns the prefix of `bytes` that lies before the next boundary.
    #[inline]
    pub fn before_boundary<'b>(&self, bytes: VolatileBytes<'b>) -> VolatileBytes<'b> {
        bytes.take(usize::try_from(self.boundary - self.offset).unwrap_or(usize::MAX))
    }

    /// Lets [`Self::update`] run the hashers on up to `threads()` cores, if there are several hashers
    /// and the input has proved to be long. Call it repeatedly while cores are idle.
    pub fn spread(&mut self, threads: impl FnOnce() -> usize) {
        if !self.hashers.others.is_empty() && self.offset >= SPREAD_AFTER_LEN {
            let hashers = self.hashers.iter().count();
            (self.spread).get_or_init(|| Spread::start(hashers, threads()).map(Box::new));
        }
    }

    /// Hashes `bytes`, which may cross any number of boundaries.
    pub fn update(&mut self, mut bytes: VolatileBytes<'_>) {
        while !bytes.is_empty() {
            let run = self.before_boundary(bytes);
            match self.spread.get_mut() {
                Some(Some(spread)) if run.len() >= MIN_SPREAD_RUN_LEN => {
                    spread.update(self.hashers.iter_mut(), run);
                }
                _ => self.hashers.update(run),
            }
            self.count_hashed(run.len() as u64);
            bytes = bytes.slice(run.len()..);
        }
    }

    /// Advances the offset by `len` bytes that the hashers have already absorbed, for example
    /// through a lane kernel. The bytes may end on a boundary but must not cross one.
    #[inline]
    pub fn count_hashed(&mut self, len: u64) {
        self.offset += len;
        if self.offset == self.boundary {
            self.cross_boundary();
        }
    }

    fn cross_boundary(&mut self) {
        let spacing = match self.boundary_results.as_deref_mut() {
            None => return,
            Some(BoundaryResults::Checkpoints {
                segment_len,
                values,
            }) => {
                for (hasher, (_, values)) in self.hashers.iter().zip(values) {
                    let midstate = hasher.midstate().expect("segments are whole blocks");
                    values.extend_from_slice(midstate.as_bytes());
                }
                *segment_len
            }
            Some(BoundaryResults::Parts {
                part_len,
                fresh,
                composite,
            }) => {
                composite
                    .update(&mem::replace(&mut self.hashers.first, Hasher::clone(fresh)).finish());
                part_len.get()
            }
        };
        self.boundary = self.boundary.saturating_add(spacing);
    }

    /// Finishes the hashers and returns the results. The pass must not be used afterwards.
    pub fn finish(&mut self) -> io::Result<Reading> {
        let len = self.offset;
        if self.declared_len.is_some_and(|declared| declared != len) {
            return Err(io::Error::other(
                "file changed length while it was being read",
            ));
        }
        let mut reading = Reading {
            digest: self.hashers.first.finish_in_place(),
            other_digests: self
                .hashers
                .others
                .iter_mut()
                .map(Hasher::finish_in_place)
                .collect(),
            len,
            executable: self.executable,
            revision: self.revision,
            part_count: None,
            recorded: Vec::new(),
            fit: mem::replace(&mut self.fit, CheckpointFit::Unused),
        };
        match self.boundary_results.take().map(|results| *results) {
            None => {}
            Some(BoundaryResults::Checkpoints { segment_len, .. })
                if len < MIN_SEGMENTS * segment_len => {}
            Some(BoundaryResults::Checkpoints {
                segment_len,
                values,
            }) => {
                let record = |((algorithm, values), digest): (_, Digest)| Checkpoints {
                    algorithm,
                    segment_len,
                    input_len: len,
                    digest,
                    values,
                };
                reading.recorded = values
                    .into_iter()
                    .zip(reading.digests())
                    .map(record)
                    .collect();
            }
            Some(BoundaryResults::Parts {
                part_len,
                mut composite,
                ..
            }) => {
                // The last part is still pending if it is short. An empty input is one empty part.
                if len == 0 || !len.is_multiple_of(part_len.get()) {
                    composite.update(&reading.digest);
                }
                reading.digest = composite.finish();
                reading.part_count = Some(part_digest::count(len, part_len));
            }
        }
        Ok(reading)
    }
}
