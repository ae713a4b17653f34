//! A task's hashers on their way through its input, and what they leave at each boundary between
//! its segments or parts.

use std::num::NonZeroU64;
use std::{io, iter, mem};

use super::job::MessagePlan;
use super::{Reading, Task};
use crate::engine::checkpoints::{CheckpointFit, Checkpoints};
use crate::engine::hash::{Computable, Digest, HashFunction, Hasher};
use crate::engine::input::{Opened, not_regular};
use crate::engine::parts;

/// An input of fewer segments has little to gain from checkpoints, and gets none.
const MIN_SEGMENTS: u64 = 2;

/// One hasher for each of a task's functions. The usual single one takes no allocation.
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

    fn update(&mut self, bytes: &[u8]) {
        self.first.update(bytes);
        self.others.iter_mut().for_each(|other| other.update(bytes));
    }
}

pub struct Pass {
    pub hashers: Hashers,
    /// How many bytes of the input the hashers have taken.
    offset: u64,
    /// The offset of the next boundary, or the greatest one if there are none.
    boundary: u64,
    trail: Option<Box<Trail>>,
    /// The length that a header has announced.
    promised_len: Option<u64>,
    executable: bool,
    pub fit: CheckpointFit,
}

/// What has been kept from the boundaries so far.
enum Trail {
    Checkpoints {
        segment_len: u64,
        /// The chaining values of each hasher.
        values: Vec<(Computable, Vec<u8>)>,
    },
    Parts {
        part_len: NonZeroU64,
        fresh: Box<Hasher>,
        /// Takes in the digest of each part.
        composite: Box<Hasher>,
    },
}

impl Pass {
    /// A pass that only takes bytes in.
    pub fn plain(hashers: Hashers) -> Self {
        Self {
            hashers,
            offset: 0,
            boundary: u64::MAX,
            trail: None,
            promised_len: None,
            executable: false,
            fit: CheckpointFit::Unused,
        }
    }

    #[inline(always)]
    pub fn start(task: &Task<'_>, opened: &Opened) -> io::Result<Self> {
        let mut pass = Self::plain(Hashers {
            first: task.function.hasher(),
            others: task.other_functions.iter().map(|it| it.hasher()).collect(),
        });
        pass.executable = opened.is_executable();
        match &task.method {
            MessagePlan::Plain => {}
            MessagePlan::AfterHeader(header) => {
                let len = opened.len().ok_or_else(not_regular)?;
                pass.hashers.update(&header(len));
                pass.promised_len = Some(len);
            }
            MessagePlan::InParts(part_len) => {
                pass.boundary = part_len.get();
                pass.trail = Some(Box::new(Trail::Parts {
                    part_len: *part_len,
                    fresh: Box::new(task.function.hasher()),
                    composite: Box::new(task.function.hasher()),
                }));
            }
            MessagePlan::InSegments(segments) => {
                let segment_len = segments.segment_len();
                let no_values = |function: &HashFunction| Some((function.algorithm()?, Vec::new()));
                if segments.record
                    && opened
                        .len()
                        .is_none_or(|len| len >= MIN_SEGMENTS * segment_len)
                    && let Some(values) = task.functions().map(no_values).collect()
                {
                    pass.boundary = segment_len;
                    pass.trail = Some(Box::new(Trail::Checkpoints {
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

    /// As much of `bytes` as lies before the next boundary.
    #[inline]
    pub fn before_boundary<'b>(&self, bytes: &'b [u8]) -> &'b [u8] {
        &bytes[..(self.boundary - self.offset).min(bytes.len() as u64) as usize]
    }

    pub fn update(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let run = self.before_boundary(bytes);
            self.hashers.update(run);
            self.moved_on(run.len() as u64);
            bytes = &bytes[run.len()..];
        }
    }

    /// Notes that the hashers have been given `len` bytes, which do not cross a boundary.
    #[inline]
    pub fn moved_on(&mut self, len: u64) {
        self.offset += len;
        if self.offset == self.boundary {
            self.cross_boundary();
        }
    }

    fn cross_boundary(&mut self) {
        let spacing = match self.trail.as_deref_mut() {
            None => return,
            Some(Trail::Checkpoints {
                segment_len,
                values,
            }) => {
                for (hasher, (_, values)) in self.hashers.iter().zip(values) {
                    let midstate = hasher.midstate().expect("segments are whole blocks");
                    values.extend_from_slice(midstate.as_bytes());
                }
                *segment_len
            }
            Some(Trail::Parts {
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

    /// The pass is of no use afterwards.
    pub fn finish(&mut self) -> io::Result<Reading> {
        let len = self.offset;
        if self.promised_len.is_some_and(|promised| promised != len) {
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
            part_count: None,
            recorded: Vec::new(),
            fit: mem::replace(&mut self.fit, CheckpointFit::Unused),
        };
        match self.trail.take().map(|trail| *trail) {
            None => {}
            Some(Trail::Checkpoints { segment_len, .. }) if len < MIN_SEGMENTS * segment_len => {}
            Some(Trail::Checkpoints {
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
            Some(Trail::Parts {
                part_len,
                mut composite,
                ..
            }) => {
                if len == 0 || !len.is_multiple_of(part_len.get()) {
                    composite.update(&reading.digest);
                }
                reading.digest = composite.finish();
                reading.part_count = Some(parts::count(len, part_len));
            }
        }
        Ok(reading)
    }
}
