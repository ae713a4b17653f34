//! Many messages that are all in memory, hashed in lanes.

use arrayvec::ArrayVec;

use super::function::FunctionState;
use super::plain::PlainHash;
use super::{BlockHash, Digest, HashFunction, LaneKernel};
use crate::engine::kernel::{ChainingValue, MAX_LANES};

/// Room for a message's last, padded blocks.
const TAIL_LEN: usize = 256;

impl HashFunction {
    /// Appends each message's digest to `digests`, in order.
    ///
    /// Padding and HMAC's outer hash go through the lanes too, since they are most of the work on a
    /// short message. `kernel` must be of this function's compression.
    pub fn digest_each(
        &self,
        kernel: Option<LaneKernel>,
        messages: &[&[u8]],
        digests: &mut Vec<Digest>,
    ) {
        match (&self.0, kernel) {
            (FunctionState::Plain(hash), Some(kernel)) => {
                Batch::new(kernel, hash, None).run(messages, digests)
            }
            (FunctionState::Hmac(hmac), Some(kernel)) => {
                Batch::new(kernel, &hmac.inner, Some(&hmac.outer)).run(messages, digests);
            }
            _ => digests.extend(messages.iter().map(|message| self.digest(message))),
        }
    }
}

struct Batch<'f> {
    kernel: LaneKernel,
    inner: &'f PlainHash,
    outer: Option<&'f PlainHash>,
    values: ArrayVec<ChainingValue, MAX_LANES>,
    tails: [[u8; TAIL_LEN]; MAX_LANES],
}

impl<'f> Batch<'f> {
    fn new(kernel: LaneKernel, inner: &'f PlainHash, outer: Option<&'f PlainHash>) -> Self {
        Self {
            kernel,
            inner,
            outer,
            values: ArrayVec::new(),
            tails: [[0; TAIL_LEN]; MAX_LANES],
        }
    }

    fn run(&mut self, messages: &[&[u8]], digests: &mut Vec<Digest>) {
        let (compression, len) = (self.inner.compression, self.inner.output_len());
        for group in messages.chunks(self.kernel.lanes()) {
            self.hash(self.inner, group);
            if let Some(outer) = self.outer {
                let inner: ArrayVec<_, MAX_LANES> = self
                    .values
                    .iter()
                    .map(|value| compression.encode(value))
                    .collect();
                let inner: ArrayVec<_, MAX_LANES> =
                    inner.iter().map(|digest| &digest[..len]).collect();
                self.hash(outer, &inner);
            }
            digests.extend(
                self.values
                    .iter()
                    .map(|value| Digest::new(compression.encode(value), len)),
            );
        }
    }

    fn hash(&mut self, start: &PlainHash, group: &[&[u8]]) {
        let block_len = start.block_len();
        let key_len = if self.outer.is_some() { block_len } else { 0 };
        self.values.clear();
        self.values.extend(group.iter().map(|_| start.value));
        let (mut bodies, mut tails) = (
            ArrayVec::<_, MAX_LANES>::new(),
            ArrayVec::<_, MAX_LANES>::new(),
        );
        for (message, buffer) in group.iter().zip(&mut self.tails) {
            let (body, tail) = message.split_at(message.len() & !(block_len - 1));
            buffer.fill(0);
            buffer[..tail.len()].copy_from_slice(tail);
            bodies.push(body);
            tails.push(&*start.compression.pad(
                buffer,
                tail.len(),
                (key_len + message.len()) as u64,
            ));
        }
        for runs in [bodies, tails] {
            let shared = runs.iter().map(|run| run.len()).min().unwrap_or(0);
            if shared > 0 {
                let heads: ArrayVec<_, MAX_LANES> = runs.iter().map(|run| &run[..shared]).collect();
                self.kernel.kernel.compress_lanes(&mut self.values, &heads);
            }
            for (value, run) in self
                .values
                .iter_mut()
                .zip(runs)
                .filter(|(_, run)| run.len() > shared)
            {
                let mut alone = start.clone();
                alone.value = *value;
                alone.absorb(&run[shared..]);
                *value = alone.value;
            }
        }
    }
}
