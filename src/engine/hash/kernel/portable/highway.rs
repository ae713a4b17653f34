//! The HighwayHash update function (Alakuijala, Cox and Wassenberg, arXiv:1612.06257). Each update
//! mixes a 32-byte block, the paper's "packet", into the state with multiplies and byte shuffles.

use std::array::from_fn;

/// Four rows of four words, under the paper's names.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(test, derive(Debug))]
pub struct HighwayState {
    pub v0: [u64; 4],
    pub v1: [u64; 4],
    pub mul0: [u64; 4],
    pub mul1: [u64; 4],
}

/// The zipper merge: within each 16 bytes of a row, output byte i is input byte `ZIPPER[i]`.
pub const ZIPPER: [u8; 16] = [3, 12, 2, 5, 14, 1, 15, 0, 11, 4, 10, 13, 9, 6, 8, 7];

/// Mixes `blocks` into the state, then runs `closing_rounds` rounds of finalisation.
pub fn mix(state: &mut HighwayState, blocks: &[[u8; 32]], closing_rounds: usize) {
    for block in blocks {
        let words = block.as_chunks().0;
        update(state, from_fn(|i| u64::from_le_bytes(words[i])));
    }
    for _ in 0..closing_rounds {
        update(state, from_fn(|i| state.v0[i ^ 2].rotate_left(32)));
    }
}

#[inline(always)]
fn update(HighwayState { v0, v1, mul0, mul1 }: &mut HighwayState, packet: [u64; 4]) {
    let low_times_high = |x: u64, y: u64| (x & 0xffff_ffff) * (y >> 32);
    for i in 0..4 {
        v1[i] = v1[i].wrapping_add(packet[i]).wrapping_add(mul0[i]);
        mul0[i] ^= low_times_high(v1[i], v0[i]);
        v0[i] = v0[i].wrapping_add(mul1[i]);
        mul1[i] ^= low_times_high(v0[i], v1[i]);
    }
    add_zipped(v0, v1);
    add_zipped(v1, v0);
}

#[inline(always)]
fn add_zipped(sum: &mut [u64; 4], row: &[u64; 4]) {
    for (i, word) in sum.iter_mut().enumerate() {
        let pair = [row[i & 2], row[i | 1]];
        let mut zipped = 0;
        for byte in 0..8 {
            let from = usize::from(ZIPPER[i % 2 * 8 + byte]);
            zipped |= (pair[from / 8] >> (from % 8 * 8) & 0xff) << (byte * 8);
        }
        *word = word.wrapping_add(zipped);
    }
}
