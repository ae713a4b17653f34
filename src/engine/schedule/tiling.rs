//! Where the pieces of a file lie, what each begins from, and what it should end on.

use std::ops::Range;

use super::Task;
use super::job::MessagePlan;
use super::pass::{Hashers, Pass};
use crate::engine::checkpoints::{CheckpointFit, Checkpoints};
use crate::engine::hash::HashFunction;

/// Shorter parts are hashed in one stream, since each piece costs a system call.
const MIN_PART_LEN: u64 = 4096;

pub struct Tiling<'f> {
    functions: Vec<&'f HashFunction>,
    /// For each function. Parts have none, and each starts afresh.
    pub known: Vec<&'f Checkpoints>,
    pub locate_damage: bool,
    pub piece_len: u64,
    /// The pieces tile the file up to here.
    pub len: u64,
}

impl<'f> Tiling<'f> {
    /// `None` if the file is better hashed in one stream. If that is because its checkpoints
    /// cannot fit, `pass` is told so.
    pub fn of(task: &Task<'f>, file_len: u64, pass: &mut Pass) -> Option<Self> {
        let (piece_len, len, known, locate_damage) = match &task.method {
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
            piece_len,
            len,
        })
    }

    pub fn range(&self, number: u64) -> Range<u64> {
        let start = number * self.piece_len;
        start..start.saturating_add(self.piece_len).min(self.len)
    }

    /// The state that piece `number` begins from. For a segment after the first, that is a claim.
    pub fn start(&self, number: u64) -> Hashers {
        let hasher = |(place, function): (usize, &&HashFunction)| {
            let claim = self.known.get(place).and_then(|known| known.after(number));
            // Without a claim the link before this piece cannot hold, so its start is immaterial.
            (claim.and_then(|claim| function.resume(&claim))).unwrap_or_else(|| function.hasher())
        };
        Hashers::new(self.functions.iter().enumerate().map(hasher))
    }

    /// Whether piece `number` ended on all the words that the next begins from or, if it is the
    /// short one at the end, on the recorded digest. Parts always do, having no checkpoints.
    pub fn holds(&self, number: u64, hashers: &Hashers) -> bool {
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
