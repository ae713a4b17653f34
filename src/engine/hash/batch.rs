//! Many messages that are all in memory, hashed in lanes.
//!
//! For a short message the padding and HMAC's outer hash are most of the work, so they go through
//! the lanes too. A group of messages takes three passes: the bodies of the long ones, padded
//! tails, and outer hashes.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::plain::PlainHash;
use super::state::FunctionState;
use super::{BlockHash, Digest, HashFunction, Plans};
use crate::engine::kernel::{ChainingValue, Compression};

/// Enough to keep the lanes full when lengths differ, and few enough to stay in the first cache.
/// It is no more than a block's length, so an index fits below the length of a run.
const GROUP_LEN: usize = 64;
/// The padded tail of any message fits in this, and so does all of a short one.
const TAIL_ROOM: usize = 256;

type Group<'m> = ArrayVec<&'m [u8], GROUP_LEN>;

/// A function, and the room in which it pads messages.
pub struct MessageBatch<'f> {
    function: &'f HashFunction,
    plans: &'f Plans,
    values: [ChainingValue; GROUP_LEN],
    tails: [[u8; TAIL_ROOM]; GROUP_LEN],
    digests: [Digest; GROUP_LEN],
}

impl<'f> MessageBatch<'f> {
    pub fn new(function: &'f HashFunction, plans: &'f Plans) -> Self {
        Self {
            function,
            plans,
            values: [ChainingValue::default(); GROUP_LEN],
            tails: [[0; TAIL_ROOM]; GROUP_LEN],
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
        let (inner, outer) = match &function.0 {
            FunctionState::Plain(hash) => (hash, None),
            FunctionState::Hmac(hmac) => (&hmac.inner, Some(&hmac.outer)),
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

    /// Fills `self.digests`. A constant compression makes the lengths of most copies constant.
    fn hash(&mut self, inner: &PlainHash, outer: Option<&PlainHash>, group: &[&[u8]]) {
        match inner.compression {
            Compression::Sha256 => self.hash_as(Compression::Sha256, inner, outer, group),
            other => self.hash_as(other, inner, outer, group),
        }
    }

    #[inline(always)]
    fn hash_as(
        &mut self,
        compression: Compression,
        inner: &PlainHash,
        outer: Option<&PlainHash>,
        group: &[&[u8]],
    ) {
        let (block_len, len) = (compression.block_len(), inner.output_len());
        let key_len = outer.map_or(0, |_| block_len);
        let values = &mut self.values[..group.len()];
        values.fill(inner.value);

        let (mut bodies, mut tails) = (Group::new(), Group::new());
        for (message, room) in group.iter().zip(&mut self.tails) {
            let padded_len = compression.padded_len(message.len());
            let body_len = if padded_len <= TAIL_ROOM {
                0
            } else {
                message.len() & !(block_len - 1)
            };
            let (body, tail) = message.split_at(body_len);
            room[..TAIL_ROOM / 2].fill(0);
            if padded_len > TAIL_ROOM / 2 {
                room[TAIL_ROOM / 2..].fill(0);
            }
            room[..tail.len()].copy_from_slice(tail);
            bodies.push(body);
            tails.push(compression.pad(room, tail.len(), (key_len + message.len()) as u64));
        }
        compress_each(self.plans, inner, values, &bodies);
        compress_each(self.plans, inner, values, &tails);
        drop((bodies, tails));

        if let Some(outer) = outer {
            let mut blocks = Group::new();
            for (value, room) in values.iter_mut().zip(&mut self.tails) {
                room[..Digest::MAX_LEN].copy_from_slice(&compression.encode(value));
                room[Digest::MAX_LEN..block_len].fill(0);
                if len < compression.state_len() {
                    room[len..Digest::MAX_LEN].fill(0);
                }
                blocks.push(compression.pad(room, len, (key_len + len) as u64));
                *value = outer.value;
            }
            compress_each(self.plans, outer, values, &blocks);
        }
        for (digest, value) in self.digests.iter_mut().zip(values) {
            *digest = Digest::new(compression.encode(value), len);
        }
    }
}

/// Advances each value by its run of whole blocks.
fn compress_each(plans: &Plans, hash: &PlainHash, values: &mut [ChainingValue], runs: &[&[u8]]) {
    if runs.iter().all(|run| run.len() == runs[0].len()) {
        return compress_equal(plans, hash, values, runs);
    }
    // With the longest first, the runs that have blocks left are always at the front.
    let key = |(index, run): (usize, &&[u8])| Reverse(run.len() as u64 | index as u64);
    let mut keys: ArrayVec<_, GROUP_LEN> = runs.iter().enumerate().map(key).collect();
    keys.sort_unstable();
    let order = || keys.iter().map(|key| key.0 as usize % GROUP_LEN);
    let mut sorted: ArrayVec<_, GROUP_LEN> = order().map(|index| values[index]).collect();
    let (mut live, mut done): (Group, _) = (order().map(|index| runs[index]).collect(), 0);
    while let Some(shortest) = live.last().map(|run| run.len()) {
        let steps: Group = live.iter().map(|run| &run[done..shortest]).collect();
        compress_equal(plans, hash, &mut sorted[..steps.len()], &steps);
        live.truncate(live.partition_point(|run| run.len() > shortest));
        done = shortest;
    }
    for (index, value) in order().zip(&sorted) {
        values[index] = *value;
    }
}

/// As [`compress_each`], for runs of one length. `hash`'s own kernel takes those left alone.
fn compress_equal(plans: &Plans, hash: &PlainHash, values: &mut [ChainingValue], runs: &[&[u8]]) {
    if runs[0].is_empty() {
        return;
    }
    let mut done = 0;
    while let Some(lanes) = plans.kernel(hash.compression, runs.len() - done) {
        let served = done..runs.len().min(done + lanes.lanes());
        done = served.end;
        lanes
            .kernel
            .compress_lanes(&mut values[served.clone()], &runs[served]);
    }
    for (value, run) in values.iter_mut().zip(runs).skip(done) {
        hash.kernel.compress(value, run);
    }
}
