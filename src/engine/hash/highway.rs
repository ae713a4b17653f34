//! HighwayHash with a 64-bit, 128-bit or 256-bit result. This module does the keying, pads the last
//! block, and reduces the final state to a digest. A kernel mixes in the blocks.

use std::array::from_fn;

use zeroize::Zeroize;

use super::{BlockHash, Digest, key_words};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::{HighwayEntry, HighwayState, Usable, tables};

const MUL0_START: [u64; 4] = [
    0xdbe6d5d5fe4cce2f,
    0xa4093822299f31d0,
    0x13198a2e03707344,
    0x243f6a8885a308d3,
];
const MUL1_START: [u64; 4] = [
    0x3bd39e10cb0ef593,
    0xc0acf169b5f18a8c,
    0xbe5466cf34e90c6c,
    0x452821e638d01377,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HighwayWidth {
    Bits64,
    Bits128,
    Bits256,
}

impl HighwayWidth {
    fn closing_rounds(self) -> usize {
        match self {
            Self::Bits64 => 4,
            Self::Bits128 => 6,
            Self::Bits256 => 10,
        }
    }
}

#[derive(Clone)]
pub struct HighwayHash {
    state: HighwayState,
    width: HighwayWidth,
    kernel: Usable<HighwayEntry>,
}

impl HighwayHash {
    pub fn new(key: &[u8; 32], width: HighwayWidth, dispatch: Dispatch) -> Self {
        let key: [u64; 4] = key_words(key);
        let state = HighwayState {
            v0: from_fn(|i| MUL0_START[i] ^ key[i]),
            v1: from_fn(|i| MUL1_START[i] ^ key[i].rotate_left(32)),
            mul0: MUL0_START,
            mul1: MUL1_START,
        };
        Self {
            state,
            width,
            kernel: dispatch.best(tables::HIGHWAY),
        }
    }

    fn reduce(&self) -> Digest {
        let [s, u] = summed_rows(&self.state);
        match self.width {
            HighwayWidth::Bits64 => Digest::from_le_words([s[0].wrapping_add(u[0])]),
            HighwayWidth::Bits128 => Digest::from_le_words(reduce_to_128([s, u])),
            HighwayWidth::Bits256 => {
                // Each half is a 254-bit polynomial, reduced modulo x^128 + x^2 + x.
                let [first, second] = [0, 2].map(|i| {
                    let join = |row: [u64; 4]| u128::from(row[i + 1]) << 64 | u128::from(row[i]);
                    let high = join(u) & (u128::MAX >> 2);
                    join(s) ^ high << 1 ^ high << 2
                });
                Digest::from_le_words(
                    [first, first >> 64, second, second >> 64].map(|word| word as u64),
                )
            }
        }
    }
}

/// Mixes the length of `tail` (up to 31 bytes) into the state, and puts the padded last block in
/// `last`, unless `tail` is empty. Building it in place saves a copy that would wait for its bytes.
#[inline]
fn prepare_tail(state: &mut HighwayState, tail: &[u8], last: &mut Option<[u8; 32]>) {
    let len @ 1.. = tail.len() else {
        return;
    };
    let rotate_half = |half: u64| u64::from((half as u32).rotate_left(len as u32));
    state.v0 = state
        .v0
        .map(|word| word.wrapping_add(len as u64 * 0x1_0000_0001));
    state.v1 = state
        .v1
        .map(|word| rotate_half(word >> 32) << 32 | rotate_half(word));

    let (quads, odd) = tail.split_at(len & !3);
    let block = last.insert([0; 32]);
    block[..quads.len()].copy_from_slice(quads);
    if len >= 16 {
        block[28..].copy_from_slice(&tail[len - 4..]);
    } else if !odd.is_empty() {
        block[16..19].copy_from_slice(&[odd[0], odd[odd.len() / 2], odd[odd.len() - 1]]);
    }
}

#[inline]
fn summed_rows(HighwayState { v0, v1, mul0, mul1 }: &HighwayState) -> [[u64; 4]; 2] {
    [(v0, mul0), (v1, mul1)].map(|(v, mul)| from_fn(|i| v[i].wrapping_add(mul[i])))
}

#[inline]
fn reduce_to_128([s, u]: [[u64; 4]; 2]) -> [u64; 2] {
    [s[0].wrapping_add(u[2]), s[1].wrapping_add(u[3])]
}

impl BlockHash for HighwayHash {
    fn block_len(&self) -> usize {
        32
    }

    fn output_len(&self) -> usize {
        match self.width {
            HighwayWidth::Bits64 => 8,
            HighwayWidth::Bits128 => 16,
            HighwayWidth::Bits256 => 32,
        }
    }

    fn absorb(&mut self, blocks: &[u8]) {
        self.kernel.mix(&mut self.state, blocks.as_chunks().0, 0);
    }

    fn finish(&mut self, tail: &[u8], _length: u64) -> Digest {
        let mut last = None;
        prepare_tail(&mut self.state, tail, &mut last);
        self.kernel.mix(
            &mut self.state,
            last.as_slice(),
            self.width.closing_rounds(),
        );
        self.reduce()
    }
}

impl Drop for HighwayHash {
    fn drop(&mut self) {
        let HighwayState { v0, v1, mul0, mul1 } = &mut self.state;
        for row in [v0, v1, mul0, mul1] {
            row.zeroize();
        }
    }
}

/// Computes the 128-bit hashes of many messages. For a short one, the closing rounds are most of
/// the work, and each must wait for the last. So they are put off, and then run for one message
/// after another, which lets the CPU overlap them.
#[derive(Default)]
pub struct HighwayBatch {
    hashes: Vec<u128>,
    /// The state of each message that lacks its closing rounds, and its padded tail.
    unfinished: Vec<(HighwayState, Option<[u8; 32]>)>,
}

impl HighwayBatch {
    /// Few enough to stay in the L1 cache.
    const MAX_UNFINISHED: usize = 32;

    /// Adds the hash of `message` under `function`, which must be the same for a whole batch and
    /// have absorbed nothing.
    #[inline]
    pub fn push(&mut self, function: &HighwayHash, message: &[u8]) {
        if self.unfinished.len() == Self::MAX_UNFINISHED {
            self.finish(function);
        }
        self.unfinished.push((function.state.clone(), None));
        let (state, last) = self.unfinished.last_mut().expect("one was just pushed");
        let (blocks, tail) = message.as_chunks();
        if !blocks.is_empty() {
            function.kernel.mix(state, blocks, 0);
        }
        prepare_tail(state, tail, last);
    }

    /// Completes the hashes of all the messages so far.
    pub fn finish(&mut self, function: &HighwayHash) {
        let closing_rounds = HighwayWidth::Bits128.closing_rounds();
        for (state, last) in &mut self.unfinished {
            function.kernel.mix(state, last.as_slice(), closing_rounds);
        }
        self.hashes.extend(self.unfinished.iter().map(|(state, _)| {
            let [low, high] = reduce_to_128(summed_rows(state));
            u128::from(low) | u128::from(high) << 64
        }));
        self.unfinished.clear();
    }

    /// Returns the hashes up to the last [`Self::finish`].
    pub fn hashes(&self) -> &[u128] {
        &self.hashes
    }

    /// Keeps only the first `count` messages.
    pub fn truncate(&mut self, count: usize) {
        self.hashes.truncate(count);
        self.unfinished.truncate(count - self.hashes.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_gives_the_hashes_of_an_independent_implementation() {
        use highway::HighwayHash as _;

        let key: [u8; 32] = from_fn(|i| i as u8 * 7);
        let function = HighwayHash::new(&key, HighwayWidth::Bits128, Dispatch::detect());
        let text: [u8; 200] = from_fn(|i| (i * i + 1) as u8);
        let (mut batch, mut expected) = (HighwayBatch::default(), Vec::new());
        for len in 0..text.len() {
            batch.push(&function, b"undone");
            batch.truncate(len);
            batch.push(&function, &text[..len]);
            let oracle = highway::PortableHash::new(highway::Key(key_words(&key)));
            let [low, high] = oracle.hash128(&text[..len]).map(u128::from);
            expected.push(low | high << 64);
        }
        batch.finish(&function);
        assert_eq!(batch.hashes(), expected);
    }
}
