//! Hashes many in-memory messages, such as lines or fields, in the lanes of a kernel.
//!
//! For a short message, the padding and HMAC's outer hash are most of the work, so they go through
//! the lanes too. Messages are taken in groups, and each group takes three steps: the whole blocks
//! of the long messages, the padded tails, and HMAC's outer hashes.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::merkle_damgard::MerkleDamgard;
use super::state::FunctionState;
use super::{BlockHash, Digest, HashFunction, KernelSelector};
use crate::engine::hash::kernel::{ChainingValue, Compression};

/// The number of messages in a group: enough to keep the lanes full when lengths differ, and few
/// enough to stay in the L1 cache. It must not exceed the shortest block length, because
/// [`compress_each`] packs a message's index into the low bits of its run's length.
const GROUP_LEN: usize = 64;
/// Large enough for the padded tail of any message. A short message fits whole, with its padding.
const TAIL_BUFFER_LEN: usize = 256;

type Group<'m> = ArrayVec<&'m [u8], GROUP_LEN>;

/// A hash function, with reusable buffers for hashing a group of messages at a time.
pub struct MessageBatch<'f> {
    function: &'f HashFunction,
    selector: &'f KernelSelector,
    values: [ChainingValue; GROUP_LEN],
    tails: [[u8; TAIL_BUFFER_LEN]; GROUP_LEN],
    digests: [Digest; GROUP_LEN],
}

impl<'f> MessageBatch<'f> {
    pub fn new(function: &'f HashFunction, selector: &'f KernelSelector) -> Self {
        Self {
            function,
            selector,
            values: [ChainingValue::default(); GROUP_LEN],
            tails: [[0; TAIL_BUFFER_LEN]; GROUP_LEN],
            digests: [Digest::new([0; Digest::MAX_LEN], 0); GROUP_LEN],
        }
    }

    /// Calls `each` with every message and its digest, in order.
    #[inline]
    pub fn digest_each<'m>(
        &mut self,
        messages: impl IntoIterator<Item = &'m [u8]>,
        mut each: impl FnMut(&'m [u8], &mut Digest),
    ) {
        let (function, mut messages) = (self.function, messages.into_iter().fuse());
        let (inner, outer) = match &function.initial {
            FunctionState::MerkleDamgard(it) => (&it.hash, None),
            FunctionState::Hmac(it) => (&it.hash.inner, Some(&it.hash.outer)),
            _ => return messages.for_each(|message| each(message, &mut function.digest(message))),
        };
        loop {
            let group: Group<'m> = messages.by_ref().take(GROUP_LEN).collect();
            if group.is_empty() {
                return;
            }
            self.hash(inner, outer, &group);
            for (message, digest) in group.iter().zip(&mut self.digests) {
                each(message, digest);
            }
        }
    }

    /// Hashes `group` into `self.digests`. `outer` is HMAC's outer state, or `None` for a plain
    /// hash. SHA-256 gets its own inlined instance of the code, in which most byte copies have
    /// constant lengths.
    fn hash(&mut self, inner: &MerkleDamgard, outer: Option<&MerkleDamgard>, group: &[&[u8]]) {
        match inner.compression {
            Compression::Sha256 => self.hash_as(Compression::Sha256, inner, outer, group),
            other => self.hash_as(other, inner, outer, group),
        }
    }

    #[inline(always)]
    fn hash_as(
        &mut self,
        compression: Compression,
        inner: &MerkleDamgard,
        outer: Option<&MerkleDamgard>,
        group: &[&[u8]],
    ) {
        let (block_len, len) = (compression.block_len(), inner.output_len());
        let key_len = outer.map_or(0, |_| block_len);
        let values = &mut self.values[..group.len()];
        values.fill(inner.value);

        let (mut bodies, mut tails) = (Group::new(), Group::new());
        for (message, buffer) in group.iter().zip(&mut self.tails) {
            let padded_len = compression.padded_len(message.len());
            let body_len = if padded_len <= TAIL_BUFFER_LEN {
                0
            } else {
                message.len() & !(block_len - 1)
            };
            let (body, tail) = message.split_at(body_len);
            buffer[..TAIL_BUFFER_LEN / 2].fill(0);
            if padded_len > TAIL_BUFFER_LEN / 2 {
                buffer[TAIL_BUFFER_LEN / 2..].fill(0);
            }
            buffer[..tail.len()].copy_from_slice(tail);
            bodies.push(body);
            tails.push(compression.pad(buffer, tail.len(), (key_len + message.len()) as u64));
        }
        compress_each(self.selector, inner, values, &bodies);
        compress_each(self.selector, inner, values, &tails);
        drop((bodies, tails));

        if let Some(outer) = outer {
            let mut blocks = Group::new();
            for (value, buffer) in values.iter_mut().zip(&mut self.tails) {
                buffer[..Digest::MAX_LEN].copy_from_slice(&compression.encode(value));
                buffer[Digest::MAX_LEN..block_len].fill(0);
                if len < compression.state_len() {
                    buffer[len..Digest::MAX_LEN].fill(0);
                }
                blocks.push(compression.pad(buffer, len, (key_len + len) as u64));
                *value = outer.value;
            }
            compress_each(self.selector, outer, values, &blocks);
        }
        for (digest, value) in self.digests.iter_mut().zip(values) {
            *digest = Digest::new(compression.encode(value), len);
        }
    }
}

/// Compresses each run into the chaining value with the same index. The runs may differ in length:
/// all advance by the shortest, which then drops out, and so on.
fn compress_each(
    selector: &KernelSelector,
    hash: &MerkleDamgard,
    values: &mut [ChainingValue],
    runs: &[&[u8]],
) {
    if runs.iter().all(|run| run.len() == runs[0].len()) {
        return compress_equal(selector, hash, values, runs);
    }
    // Sort longest first, so that the runs with blocks left are always a prefix. A length is a
    // multiple of the block length, which leaves its low bits free for the index.
    let key = |(index, run): (usize, &&[u8])| Reverse(run.len() as u64 | index as u64);
    let mut keys: ArrayVec<_, GROUP_LEN> = runs.iter().enumerate().map(key).collect();
    keys.sort_unstable();
    let order = || keys.iter().map(|key| key.0 as usize % GROUP_LEN);
    let mut sorted: ArrayVec<_, GROUP_LEN> = order().map(|index| values[index]).collect();
    let (mut live, mut done): (Group, _) = (order().map(|index| runs[index]).collect(), 0);
    while let Some(shortest) = live.last().map(|run| run.len()) {
        let steps: Group = live.iter().map(|run| &run[done..shortest]).collect();
        compress_equal(selector, hash, &mut sorted[..steps.len()], &steps);
        live.truncate(live.partition_point(|run| run.len() > shortest));
        done = shortest;
    }
    for (index, value) in order().zip(&sorted) {
        values[index] = *value;
    }
}

/// Like [`compress_each`], for runs of equal length. Runs that are too few for a lane kernel go
/// through the single-stream kernel of `hash`.
fn compress_equal(
    selector: &KernelSelector,
    hash: &MerkleDamgard,
    values: &mut [ChainingValue],
    runs: &[&[u8]],
) {
    if runs[0].is_empty() {
        return;
    }
    let mut done = 0;
    while let Some(lanes) = selector.compression_kernel(hash.compression, runs.len() - done) {
        let served = done..runs.len().min(done + lanes.lanes);
        done = served.end;
        lanes.compress_lanes(&mut values[served.clone()], &runs[served]);
    }
    for (value, run) in values.iter_mut().zip(runs).skip(done) {
        hash.kernel.compress(value, run);
    }
}
