//! Equally long messages in memory through one lane kernel, for measuring that kernel.
//!
//! As with files, the whole blocks go through the lanes and each message's padded tail goes
//! through the single-stream kernel.

use arrayvec::ArrayVec;

use super::plan::LaneKernel;
use crate::engine::dispatch::Dispatch;
use crate::engine::hash::{Digest, Family, HashFunction, LaneWord};
use crate::engine::kernel::{MAX_LANES, Word};

pub struct Batch<'f> {
    function: &'f HashFunction,
    sha256: Option<LaneKernel<u32>>,
    sha512: Option<LaneKernel<u64>>,
}

impl<'f> Batch<'f> {
    /// Takes the first lane kernel that `dispatch` allows.
    pub fn new(function: &'f HashFunction, dispatch: Dispatch) -> Self {
        Self {
            function,
            sha256: dispatch.candidates(u32::lane_kernels()).next(),
            sha512: dispatch.candidates(u64::lane_kernels()).next(),
        }
    }

    /// There must be no more messages than the kernel has lanes.
    pub fn digest(&self, messages: &[&[u8]]) -> ArrayVec<Digest, MAX_LANES> {
        match (self.function.family(), self.sha256, self.sha512) {
            (Family::Sha256, Some(kernel), _) => self.digest_in(kernel, messages),
            (Family::Sha512, _, Some(kernel)) => self.digest_in(kernel, messages),
            _ => messages
                .iter()
                .map(|message| self.function.digest(message))
                .collect(),
        }
    }

    fn digest_in<W: LaneWord>(
        &self,
        kernel: LaneKernel<W>,
        messages: &[&[u8]],
    ) -> ArrayVec<Digest, MAX_LANES> {
        let run_len = messages[0].len() / W::BLOCK_LEN * W::BLOCK_LEN;
        let start = self.function.hasher().chaining_value();
        let mut states: ArrayVec<[W; 8], MAX_LANES> = messages.iter().map(|_| start).collect();
        if run_len > 0 {
            let runs: ArrayVec<&[u8], MAX_LANES> =
                messages.iter().map(|message| &message[..run_len]).collect();
            kernel.compress_lanes(&mut states, &runs);
        }
        let finish = |(state, message): ([W; 8], &&[u8])| {
            let mut hasher = self.function.hasher();
            hasher.resume(state, run_len);
            hasher.update(&message[run_len..]);
            hasher.finish()
        };
        states.into_iter().zip(messages).map(finish).collect()
    }
}
