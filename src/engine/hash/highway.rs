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

    /// Mixes the length of `tail` (1 to 31 bytes) into the state, and returns the padded last
    /// block.
    fn prepare_tail(&mut self, tail: &[u8]) -> [u8; 32] {
        let len = tail.len();
        let rotate_half = |half: u64| u64::from((half as u32).rotate_left(len as u32));
        self.state.v0 = self
            .state
            .v0
            .map(|word| word.wrapping_add(len as u64 * 0x1_0000_0001));
        self.state.v1 = self
            .state
            .v1
            .map(|word| rotate_half(word >> 32) << 32 | rotate_half(word));

        let (quads, odd) = tail.split_at(len & !3);
        let mut block = [0; 32];
        block[..quads.len()].copy_from_slice(quads);
        if len >= 16 {
            block[28..].copy_from_slice(&tail[len - 4..]);
        } else if !odd.is_empty() {
            block[16..19].copy_from_slice(&[odd[0], odd[odd.len() / 2], odd[odd.len() - 1]]);
        }
        block
    }

    fn reduce(&self) -> Digest {
        let HighwayState { v0, v1, mul0, mul1 } = &self.state;
        let s: [u64; 4] = from_fn(|i| v0[i].wrapping_add(mul0[i]));
        let u: [u64; 4] = from_fn(|i| v1[i].wrapping_add(mul1[i]));
        match self.width {
            HighwayWidth::Bits64 => Digest::from_le_words([s[0].wrapping_add(u[0])]),
            HighwayWidth::Bits128 => {
                Digest::from_le_words([s[0].wrapping_add(u[2]), s[1].wrapping_add(u[3])])
            }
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
        let closing_rounds = match self.width {
            HighwayWidth::Bits64 => 4,
            HighwayWidth::Bits128 => 6,
            HighwayWidth::Bits256 => 10,
        };
        let last = (!tail.is_empty()).then(|| self.prepare_tail(tail));
        self.kernel
            .mix(&mut self.state, last.as_slice(), closing_rounds);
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
