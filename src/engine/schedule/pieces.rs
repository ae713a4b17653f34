//! Hashes one file as pieces that can run in any order, on any worker: its parts, the ranges of a
//! CRC, or the segments between its checkpoints.
//!
//! The job's own pass waits while the pieces go through lanes, and their results are joined in file
//! order. Each segment but the first starts from a stored checkpoint, which may be wrong. So the
//! pass adopts a segment's final state only if all earlier segments ended on their checkpoints,
//! which proves that this one started from the right state.
//!
//! The pass then hashes the rest of the file as one stream; usually nothing is left. For example,
//! if segment 3 of 10 misses its checkpoint, the pass adopts segments 1 to 3 and hashes 4 to 10
//! itself. A wrong checkpoint can therefore cost time, but can never change a digest.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};

use super::pass::{Hashers, Pass};
use super::piece_layout::PieceLayout;
use super::{Hashed, Task};
use crate::engine::formats::checkpoints::CheckpointFit;
use crate::engine::io::input::{Input, Mapping, Opened, ReadBuffer, Source};
use crate::engine::sys::mutex::lock;

/// How far past the oldest unfinished piece new pieces may start. This bounds the results that pile
/// up when one worker stalls.
const MAX_PIECES_AHEAD: u64 = 4096;

/// A file that is being hashed in pieces, shared by the workers that take them.
pub struct PiecewiseFile<'f> {
    opened: Opened,
    layout: PieceLayout<'f>,
    progress: Mutex<PieceProgress>,
}

/// Which pieces have been started and joined. Pieces are numbered from 0.
struct PieceProgress {
    /// The waiting job. The worker that finishes the last piece takes it.
    job: Option<OpenJob>,
    /// How many pieces to hash. This drops to `issued` after an error, or after a missed checkpoint
    /// unless damage is being located.
    wanted: u64,
    /// How many pieces have been given to lanes.
    issued: u64,
    /// How many pieces, from the start of the file, have finished and been joined.
    joined: u64,
    /// The results of pieces that finished before an earlier one, by piece number.
    out_of_order: BTreeMap<u64, io::Result<Hashers>>,
    /// The byte ranges of the segments that did not end on their checkpoints. Segments after the
    /// first of these started from unverified states, so the pass adopts none of them.
    damaged: Vec<Range<u64>>,
    error: Option<io::Error>,
}

/// A job whose input is open, and which is not in a lane.
pub struct OpenJob {
    /// The job's position in the output order.
    pub index: u64,
    pub input: Input,
    pub opened: Opened,
    pub pass: Pass,
}

/// How an opened input is to be hashed.
#[allow(clippy::large_enum_variant, reason = "it is taken apart at once")]
pub enum HashingPlan<'f> {
    Whole(OpenJob),
    InPieces(Arc<PiecewiseFile<'f>>),
    Failed(Hashed),
}

impl<'f> HashingPlan<'f> {
    /// Starts the task's pass, and decides whether to hash the input whole or in pieces. `index` is
    /// the job's position in the output order.
    #[inline(always)]
    pub fn begin(index: u64, task: Task<'f>, opened: Opened) -> Self {
        let mut pass = match Pass::start(&task, &opened) {
            Ok(pass) => pass,
            Err(error) => return Self::Failed(task.failed(error)),
        };
        let layout =
            (opened.len()).and_then(|file_len| PieceLayout::of(&task, file_len, &mut pass));
        let job = OpenJob {
            index,
            input: task.input,
            opened,
            pass,
        };
        let Some(layout) = layout else {
            return Self::Whole(job);
        };
        Self::InPieces(Arc::new(PiecewiseFile {
            opened: job.opened.clone(),
            progress: Mutex::new(PieceProgress {
                job: Some(job),
                wanted: layout.covered_len.div_ceil(layout.piece_len),
                issued: 0,
                joined: 0,
                out_of_order: BTreeMap::new(),
                damaged: Vec::new(),
                error: None,
            }),
            layout,
        }))
    }
}

/// A job whose pieces have all been joined, and whose own pass can continue.
pub struct JoinedJob {
    pub job: OpenJob,
    /// How many bytes were hashed as pieces but must be hashed again because their results could
    /// not be adopted, or the first error from a piece.
    pub rehash_len: io::Result<u64>,
}

impl<'f> PiecewiseFile<'f> {
    pub fn file_len(&self) -> u64 {
        self.opened.len().unwrap_or(0)
    }

    /// Returns how many workers the file could keep busy: one for each piece, or for each MiB if
    /// the pieces are shorter than that.
    pub fn most_workers(&self) -> usize {
        let shares = self
            .layout
            .covered_len
            .div_ceil(self.layout.piece_len.max(1 << 20));
        shares.try_into().unwrap_or(usize::MAX)
    }

    pub fn has_piece(&self) -> bool {
        self.lock().has_piece()
    }

    /// Claims the next piece and returns its number, or `None` if no piece is available at present.
    pub fn issue(&self) -> Option<u64> {
        let mut progress = self.lock();
        let number = progress.has_piece().then_some(progress.issued)?;
        progress.issued += 1;
        Some(number)
    }

    /// Returns the source and the pass for piece `number`. A piece shorter than half a region is
    /// read rather than mapped.
    pub fn piece(&self, number: u64, mapping: Mapping, buffer: ReadBuffer) -> (Source, Pass) {
        let mapping = match self.layout.piece_len < mapping.region_len / 2 {
            true => Mapping::NEVER,
            false => mapping,
        };
        let range = self.layout.range(number);
        let source = Source::of_range(self.opened.clone(), range, mapping, buffer);
        (source, Pass::plain(self.layout.initial_hashers(number)))
    }

    /// Stores the result of piece `number`, and joins every piece whose predecessors are all done.
    /// Returns the job if this was the last outstanding piece.
    pub fn finish_piece(&self, number: u64, result: io::Result<Hashers>) -> Option<JoinedJob> {
        let progress = &mut *self.lock();
        progress.out_of_order.insert(number, result);
        while let Some(result) = progress.out_of_order.remove(&progress.joined) {
            match result {
                Ok(hashers) if progress.error.is_none() => self.join(progress, hashers),
                Ok(_) => {}
                Err(error) => _ = progress.error.get_or_insert(error),
            }
            progress.joined += 1;
        }
        if progress.error.is_some() || !(progress.damaged.is_empty() || self.layout.locate_damage) {
            progress.wanted = progress.issued;
        }
        (progress.joined == progress.wanted).then(|| self.take_job(progress))
    }

    /// Joins the next piece in file order, whose final state is `hashers`.
    fn join(&self, progress: &mut PieceProgress, hashers: Hashers) {
        let range = self.layout.range(progress.joined);
        let is_intact = self.layout.ends_on_checkpoint(progress.joined, &hashers);
        // The first segment that misses its checkpoint still started from a verified state, so its
        // final state is correct and is adopted too.
        if progress.damaged.is_empty()
            && let Some(OpenJob { pass, .. }) = &mut progress.job
        {
            if self.layout.are_ranges {
                let pairs = pass.hashers.iter_mut().zip(hashers.iter());
                pairs.for_each(|(so_far, next)| so_far.append(next));
            } else {
                pass.hashers = hashers;
            }
            pass.count_hashed(range.end - range.start);
        }
        if !is_intact {
            push_range(&mut progress.damaged, range);
        }
    }

    /// Takes the job out after the last piece, and records how the file fitted its checkpoints.
    /// Bytes that were added or removed at the end of the file count as damaged.
    fn take_job(&self, progress: &mut PieceProgress) -> JoinedJob {
        let layout = &self.layout;
        let mut job = progress.job.take().expect("only one piece is the last");
        if let Some(known) = layout.known.first() {
            let mut damaged = std::mem::take(&mut progress.damaged);
            push_range(
                &mut damaged,
                layout.covered_len..known.input_len.max(self.file_len()),
            );
            job.pass.fit = CheckpointFit::of(damaged, layout.locate_damage);
        }
        let rehash_len = match progress.error.take() {
            Some(error) => Err(error),
            None => Ok(layout.range(progress.joined - 1).end - job.pass.offset()),
        };
        JoinedJob { job, rehash_len }
    }

    fn lock(&self) -> MutexGuard<'_, PieceProgress> {
        lock(&self.progress)
    }
}

impl PieceProgress {
    fn has_piece(&self) -> bool {
        self.issued < self.wanted.min(self.joined + MAX_PIECES_AHEAD)
    }
}

/// Appends `next` to `ranges`, and merges it into the last range if the two are adjacent.
fn push_range(ranges: &mut Vec<Range<u64>>, next: Range<u64>) {
    match ranges.last_mut() {
        _ if next.is_empty() => {}
        Some(last) if last.end == next.start => last.end = next.end,
        _ => ranges.push(next),
    }
}
