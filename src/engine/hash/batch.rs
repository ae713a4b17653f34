//! Many messages that are all in memory, hashed in lanes.
//!
//! For a short message the padding and HMAC's outer hash are most of the work, so they go through
//! the lanes too. A group of messages takes three passes: whole blocks, padded tails, outer hashes.

use arrayvec::ArrayVec;

use super::function::FunctionState;
use super::plain::PlainHash;
use super::{BlockHash, Digest, HashFunction, Plans};
use crate::engine::kernel::{ChainingValue, MAX_LANES};

/// Enough to keep the lanes full when lengths differ, and few enough to stay in the first cache.
const GROUP_LEN: usize = 4 * MAX_LANES;
/// The longest block. A padded tail takes two at most.
const BLOCK_ROOM: usize = 128;

type Group<'m> = ArrayVec<&'m [u8], GROUP_LEN>;

/// A function, and the room in which it pads messages.
pub struct Batch<'f> {
    function: &'f HashFunction,
    plans: &'f Plans,
    values: [ChainingValue; GROUP_LEN],
    tails: [[u8; 2 * BLOCK_ROOM]; GROUP_LEN],
}

impl<'f> Batch<'f> {
    pub fn new(function: &'f HashFunction, plans: &'f Plans) -> Self {
        Self {
            function,
            plans,
            values: [ChainingValue::default(); GROUP_LEN],
            tails: [[0; 2 * BLOCK_ROOM]; GROUP_LEN],
        }
    }

    /// Calls `each` with every message and its digest, in order.
    #[inline]
    pub fn digest_each<'m>(
        &mut self,
        messages: impl IntoIterator<Item = &'m [u8]>,
        mut each: impl FnMut(&'m [u8], Digest),
    ) {
        let (function, mut messages) = (self.function, messages.into_iter().fuse());
        let (inner, outer) = match &function.0 {
            FunctionState::Plain(hash) => (hash, None),
            FunctionState::Hmac(hmac) => (&hmac.inner, Some(&hmac.outer)),
            _ => return messages.for_each(|message| each(message, function.digest(message))),
        };
        let (compression, len) = (inner.compression, inner.output_len());
        loop {
            let group: Group<'m> = messages.by_ref().take(GROUP_LEN).collect();
            if group.is_empty() {
                return;
            }
            self.hash(inner, outer, &group);
            for (message, value) in group.iter().zip(&self.values) {
                each(message, Digest::new(compression.encode(value), len));
            }
        }
    }

    /// Leaves each message's last chaining value in `self.values`.
    fn hash(&mut self, inner: &PlainHash, outer: Option<&PlainHash>, group: &[&[u8]]) {
        let (compression, block_len) = (inner.compression, inner.block_len());
        let key_len = outer.map_or(0, |_| block_len);
        let values = &mut self.values[..group.len()];
        values.fill(inner.value);

        let (mut bodies, mut tails) = (Group::new(), Group::new());
        for (message, room) in group.iter().zip(&mut self.tails) {
            let (body, tail) = message.split_at(message.len() & !(block_len - 1));
            room[..BLOCK_ROOM].fill(0);
            if block_len == BLOCK_ROOM {
                room[BLOCK_ROOM..].fill(0);
            }
            room[..tail.len()].copy_from_slice(tail);
            bodies.push(body);
            tails.push(compression.pad(room, tail.len(), (key_len + message.len()) as u64));
        }
        compress_each(self.plans, inner, values, &bodies);
        compress_each(self.plans, inner, values, &tails);
        drop((bodies, tails));

        let Some(outer) = outer else { return };
        let len = inner.output_len();
        let is_truncated = len < compression.state_len();
        let mut blocks = Group::new();
        for (value, room) in values.iter_mut().zip(&mut self.tails) {
            room[..Digest::MAX_LEN].copy_from_slice(&compression.encode(value));
            room[Digest::MAX_LEN..BLOCK_ROOM].fill(0);
            if is_truncated {
                room[len..Digest::MAX_LEN].fill(0);
            }
            blocks.push(compression.pad(room, len, (key_len + len) as u64));
            *value = outer.value;
        }
        compress_each(self.plans, outer, values, &blocks);
    }
}

/// Advances each value by its run of whole blocks, with `hash`'s own kernel for a run left alone.
fn compress_each(plans: &Plans, hash: &PlainHash, values: &mut [ChainingValue], runs: &[&[u8]]) {
    let mut done = 0;
    if runs.iter().all(|run| run.len() == runs[0].len()) {
        if runs[0].is_empty() {
            return;
        }
        // Equal runs, the usual case, need no shuffling among the lanes.
        if let Some(lanes) = plans.kernel(hash.compression, runs.len()) {
            let width = lanes.lanes();
            for (values, runs) in values.chunks_exact_mut(width).zip(runs.chunks_exact(width)) {
                lanes.kernel.compress_lanes(values, runs);
                done += width;
            }
        }
    }

    // The runs in flight, each with the index of its value. A lane is refilled when its run ends.
    let mut live = ArrayVec::<(usize, &[u8]), MAX_LANES>::new();
    let numbered = runs.iter().copied().enumerate().skip(done);
    let mut waiting = numbered.filter(|(_, run)| !run.is_empty());
    loop {
        live.extend(waiting.by_ref().take(live.remaining_capacity()));
        let Some(lanes) = plans.kernel(hash.compression, live.len()) else {
            for (index, run) in live.into_iter().chain(waiting) {
                hash.kernel.compress(&mut values[index], run);
            }
            return;
        };
        let served = live.len().saturating_sub(lanes.lanes())..;
        let served = &mut live[served];
        let step = served.iter().map(|(_, run)| run.len()).min().unwrap_or(0);
        let (mut states, heads): (ArrayVec<_, MAX_LANES>, ArrayVec<_, MAX_LANES>) = served
            .iter()
            .map(|&(index, run)| (values[index], &run[..step]))
            .unzip();
        lanes.kernel.compress_lanes(&mut states, &heads);
        for ((index, run), state) in served.iter_mut().zip(states) {
            (values[*index], *run) = (state, &run[step..]);
        }
        live.retain(|(_, run)| !run.is_empty());
    }
}
