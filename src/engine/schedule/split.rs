//! One file as pieces that can be hashed in any order: its parts, or the segments between its
//! checkpoints.
//!
//! The job's own pass waits while the pieces go through lanes. Their results are joined in order,
//! and the pass takes over each one that began from a true state. Then it goes on from where that
//! leaves it, which is usually the end of the file. So whatever checkpoints say, the pass only ever
//! holds states that a single stream would have gone through.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::pass::{Hashers, Pass};
use super::tiling::Tiling;
use super::{Hashed, Task};
use crate::engine::checkpoints::CheckpointFit;
use crate::engine::input::{Input, Mapping, Opened, ReadBuffer, Source};

/// Bounds the results that wait for a piece whose worker is held up.
const MAX_PIECES_AHEAD: u64 = 4096;

pub struct Split<'f> {
    opened: Opened,
    tiling: Tiling<'f>,
    joint: Mutex<Joint>,
}

/// How far the pieces have come.
struct Joint {
    /// Taken by whoever hands in the last piece.
    job: Option<OpenJob>,
    /// How many pieces are to be hashed. This falls when there is no point in more.
    wanted: u64,
    issued: u64,
    joined: u64,
    /// Pieces that finished before an earlier one.
    early: BTreeMap<u64, io::Result<Hashers>>,
    /// The segments that did not end on their checkpoints. Those after the first prove nothing.
    damaged: Vec<Range<u64>>,
    error: Option<io::Error>,
}

/// A job whose input is open, and which is not in a lane.
pub struct OpenJob {
    /// The job's place in the order of results.
    pub index: u64,
    pub input: Input,
    pub opened: Opened,
    pub pass: Pass,
}

/// How an opened input is to be hashed.
#[allow(clippy::large_enum_variant, reason = "it is taken apart at once")]
pub enum Course<'f> {
    Whole(OpenJob),
    Split(Arc<Split<'f>>),
    Failed(Hashed),
}

impl<'f> Course<'f> {
    /// `index` is the job's place in the order of results.
    #[inline(always)]
    pub fn begin(index: u64, task: Task<'f>, opened: Opened) -> Self {
        let mut pass = match Pass::start(&task, &opened) {
            Ok(pass) => pass,
            Err(error) => return Self::Failed(task.failed(error)),
        };
        let tiling = (opened.len()).and_then(|file_len| Tiling::of(&task, file_len, &mut pass));
        let job = OpenJob {
            index,
            input: task.input,
            opened,
            pass,
        };
        let Some(tiling) = tiling else {
            return Self::Whole(job);
        };
        Self::Split(Arc::new(Split {
            opened: job.opened.clone(),
            joint: Mutex::new(Joint {
                job: Some(job),
                wanted: tiling.len.div_ceil(tiling.piece_len),
                issued: 0,
                joined: 0,
                early: BTreeMap::new(),
                damaged: Vec::new(),
                error: None,
            }),
            tiling,
        }))
    }
}

/// A job whose pieces are all in.
pub struct Rejoined {
    pub job: OpenJob,
    /// How many bytes must be hashed over again, or the first error that a piece met.
    pub repeated_len: io::Result<u64>,
}

impl<'f> Split<'f> {
    pub fn file_len(&self) -> u64 {
        self.opened.len().unwrap_or(0)
    }

    /// How many threads could be kept busy.
    pub fn most_workers(&self) -> usize {
        let shares = self.tiling.len.div_ceil(self.tiling.piece_len.max(1 << 20));
        shares.try_into().unwrap_or(usize::MAX)
    }

    pub fn has_piece(&self) -> bool {
        self.lock().has_piece()
    }

    /// The number of the next piece, if one can be had now.
    pub fn issue(&self) -> Option<u64> {
        let mut joint = self.lock();
        let number = joint.has_piece().then_some(joint.issued)?;
        joint.issued += 1;
        Some(number)
    }

    /// The bytes of piece `number`, and the pass that is to take them.
    pub fn piece(&self, number: u64, mapping: Mapping, buffer: ReadBuffer) -> (Source, Pass) {
        let mapping = match self.tiling.piece_len < mapping.window_len / 2 {
            true => Mapping::NEVER,
            false => mapping,
        };
        let range = self.tiling.range(number);
        let source = Source::of_range(self.opened.clone(), range, mapping, buffer);
        (source, Pass::plain(self.tiling.start(number)))
    }

    /// Takes the result of piece `number`. The last one gives the job back.
    pub fn hand_in(&self, number: u64, result: io::Result<Hashers>) -> Option<Rejoined> {
        let joint = &mut *self.lock();
        joint.early.insert(number, result);
        while let Some(result) = joint.early.remove(&joint.joined) {
            match result {
                Ok(hashers) if joint.error.is_none() => self.join(joint, hashers),
                Ok(_) => {}
                Err(error) => _ = joint.error.get_or_insert(error),
            }
            joint.joined += 1;
        }
        if joint.error.is_some() || !(joint.damaged.is_empty() || self.tiling.locate_damage) {
            joint.wanted = joint.issued;
        }
        (joint.joined == joint.wanted).then(|| self.rejoin(joint))
    }

    fn join(&self, joint: &mut Joint, hashers: Hashers) {
        let range = self.tiling.range(joint.joined);
        let holds = self.tiling.holds(joint.joined, &hashers);
        // The first piece that fails still began from a true state, and so ended on one.
        if joint.damaged.is_empty()
            && let Some(OpenJob { pass, .. }) = &mut joint.job
        {
            pass.hashers = hashers;
            pass.moved_on(range.end - range.start);
        }
        if !holds {
            extend(&mut joint.damaged, range);
        }
    }

    fn rejoin(&self, joint: &mut Joint) -> Rejoined {
        let tiling = &self.tiling;
        let mut job = joint.job.take().expect("only one piece is the last");
        if let Some(known) = tiling.known.first() {
            let mut damaged = std::mem::take(&mut joint.damaged);
            extend(
                &mut damaged,
                tiling.len..known.input_len.max(self.file_len()),
            );
            job.pass.fit = CheckpointFit::of(damaged, tiling.locate_damage);
        }
        let repeated_len = match joint.error.take() {
            Some(error) => Err(error),
            None => Ok(tiling.range(joint.joined - 1).end - job.pass.offset()),
        };
        Rejoined { job, repeated_len }
    }

    fn lock(&self) -> MutexGuard<'_, Joint> {
        self.joint.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Joint {
    fn has_piece(&self) -> bool {
        self.issued < self.wanted.min(self.joined + MAX_PIECES_AHEAD)
    }
}

/// Adds a range after the others, as part of the last one if they touch.
fn extend(ranges: &mut Vec<Range<u64>>, next: Range<u64>) {
    match ranges.last_mut() {
        _ if next.is_empty() => {}
        Some(last) if last.end == next.start => last.end = next.end,
        _ => ranges.push(next),
    }
}
