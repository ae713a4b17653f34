//! Divides a file into pieces: the byte range of each, the hash state that it starts from, and the
//! state that it should end on.
//!
//! A part, or a range of a CRC, starts from the initial state and has nothing to match. A segment
//! starts from one checkpoint and should end on the next.

use std::ops::Range;

use super::Task;
use super::job::MessagePlan;
use super::pass::{Hashers, Pass};
use crate::engine::formats::checkpoints::{CheckpointFit, Checkpoints};
use crate::engine::hash::HashFunction;

/// Shorter parts are hashed in one stream, since each piece costs a syscall.
const MIN_PART_LEN: u64 = 4096;
/// The length of the ranges of a CRC. It is long enough for a disk to read each range at full speed.
const RANGE_LEN: u64 = 16 << 20;

pub struct PieceLayout<'f> {
    functions: Vec<&'f HashFunction>,
    /// The stored checkpoints for each function. Empty unless the pieces are segments.
    pub known: Vec<&'f Checkpoints>,
    pub locate_damage: bool,
    /// Whether the pieces are ranges, whose results are appended to the job's own hashers.
    pub are_ranges: bool,
    pub piece_len: u64,
    /// The pieces cover the bytes before this offset. For segments, it is the file's length or the
    /// length recorded with the checkpoints, whichever is less.
    pub covered_len: u64,
}

impl<'f> PieceLayout<'f> {
    /// Returns the layout for `task`, or `None` if the file is better hashed in one stream. If the
    /// reason is that the file and its checkpoints have no whole segment in common, this records
    /// the mismatch in `pass.fit`.
    pub fn of(task: &Task<'f>, file_len: u64, pass: &mut Pass) -> Option<Self> {
        let (piece_len, covered_len, known, locate_damage) = match &task.plan {
            MessagePlan::Plain if file_len > RANGE_LEN && task.combines_ranges() => {
                (RANGE_LEN, file_len, Vec::new(), false)
            }
            MessagePlan::InParts(part_len)
                if (MIN_PART_LEN..file_len).contains(&part_len.get()) =>
            {
                (part_len.get(), file_len, Vec::new(), false)
            }
            MessagePlan::InSegments(segments) => {
                let known_len = segments.known.first()?.input_len;
                let common_len = file_len.min(known_len);
                if common_len < segments.segment_len() {
                    let all = Vec::from_iter(Some(0..file_len.max(known_len)));
                    pass.fit = CheckpointFit::of(all, segments.locate_damage);
                    return None;
                }
                let known = segments.known.clone();
                (
                    segments.segment_len(),
                    common_len,
                    known,
                    segments.locate_damage,
                )
            }
            _ => return None,
        };
        Some(Self {
            functions: task.functions().collect(),
            known,
            locate_damage,
            are_ranges: matches!(task.plan, MessagePlan::Plain),
            piece_len,
            covered_len,
        })
    }

    pub fn range(&self, number: u64) -> Range<u64> {
        let start = number * self.piece_len;
        start..start.saturating_add(self.piece_len).min(self.covered_len)
    }

    /// Returns the hashers that piece `number` starts with. For a segment after the first, their
    /// state comes from a checkpoint that has not been verified yet.
    pub fn initial_hashers(&self, number: u64) -> Hashers {
        let hasher = |(position, function): (usize, &&HashFunction)| {
            let claim = self
                .known
                .get(position)
                .and_then(|known| known.after(number));
            // If the checkpoint is missing, the previous segment cannot end on it. This piece's
            // result is then never adopted, so any starting state will do.
            (claim.and_then(|claim| function.resume(&claim))).unwrap_or_else(|| function.hasher())
        };
        Hashers::new(self.functions.iter().enumerate().map(hasher))
    }

    /// Whether piece `number` ended on the whole chaining value that the next piece starts from. A
    /// short final segment is compared with the recorded digest instead. Other pieces have no
    /// checkpoints, so they always pass.
    pub fn ends_on_checkpoint(&self, number: u64, hashers: &Hashers) -> bool {
        let range = self.range(number);
        hashers.iter().zip(&self.known).all(|(hasher, known)| {
            if range.end - range.start == self.piece_len {
                let claim = known.after(number + 1);
                claim.is_some() && hasher.midstate() == claim
            } else {
                range.end == known.input_len && hasher.clone().finish() == known.digest
            }
        })
    }
}
