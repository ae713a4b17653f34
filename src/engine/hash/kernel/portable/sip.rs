//! The SipHash rounds (Aumasson and Bernstein, 2012), for one state and for the four states of
//! SipTreeHash. Padding is left to the `siphash` and `siptree` modules.

use crate::engine::hash::kernel::prefetch;

/// The C and D of SipHash-C-D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SipRounds {
    /// Rounds for each word of the message.
    pub compression: u8,
    /// Rounds for each word of the result.
    pub finalization: u8,
}

impl SipRounds {
    pub const STANDARD: Self = Self {
        compression: 2,
        finalization: 4,
    };
    pub const FAST: Self = Self {
        compression: 1,
        finalization: 3,
    };
}

/// The words v0 to v3.
pub type SipState = [u64; 4];

/// Four SipHash states side by side: `[word][lane]`, so that a row is one vector.
pub type SipTreeState = [[u64; 4]; 4];

/// Returns the initial state for the key `k0`, `k1`.
#[inline(always)]
pub fn start(k0: u64, k1: u64) -> SipState {
    [
        k0 ^ u64::from_be_bytes(*b"somepseu"),
        k1 ^ u64::from_be_bytes(*b"dorandom"),
        k0 ^ u64::from_be_bytes(*b"lygenera"),
        k1 ^ u64::from_be_bytes(*b"tedbytes"),
    ]
}

#[inline(always)]
fn round([v0, v1, v2, v3]: &mut SipState) {
    *v0 = v0.wrapping_add(*v1);
    *v2 = v2.wrapping_add(*v3);
    *v1 = v1.rotate_left(13) ^ *v0;
    *v3 = v3.rotate_left(16) ^ *v2;
    *v0 = v0.rotate_left(32);
    *v2 = v2.wrapping_add(*v1);
    *v0 = v0.wrapping_add(*v3);
    *v1 = v1.rotate_left(17) ^ *v2;
    *v3 = v3.rotate_left(21) ^ *v0;
    *v2 = v2.rotate_left(32);
}

/// Mixes one message word into the state. It is inlined so that a constant `rounds` is unrolled.
#[inline(always)]
pub fn absorb_word(state: &mut SipState, word: u64, rounds: u8) {
    state[3] ^= word;
    for _ in 0..rounds {
        round(state);
    }
    state[0] ^= word;
}

#[inline(always)]
pub fn absorb(state: &mut SipState, words: &[[u8; 8]], rounds: u8) {
    let mut local = *state;
    let (cache_lines, rest) = words.as_chunks::<8>();
    for cache_line in cache_lines {
        prefetch(cache_line.as_ptr().cast::<u8>().wrapping_add(2048));
        for word in cache_line {
            absorb_word(&mut local, u64::from_le_bytes(*word), rounds);
        }
    }
    for word in rest {
        absorb_word(&mut local, u64::from_le_bytes(*word), rounds);
    }
    *state = local;
}

/// Runs the finalisation rounds, and returns one word of the result.
#[inline(always)]
pub fn squeeze(state: &mut SipState, rounds: u8) -> u64 {
    for _ in 0..rounds {
        round(state);
    }
    state[0] ^ state[1] ^ state[2] ^ state[3]
}

/// Mixes blocks into SipTreeHash's state. Lane i absorbs word i of each block.
pub fn absorb_tree(state: &mut SipTreeState, blocks: &[[u8; 32]], rounds: u8) {
    let mut lanes = transpose(*state);
    for block in blocks {
        for (lane, word) in lanes.iter_mut().zip(block.as_chunks().0) {
            absorb_word(lane, u64::from_le_bytes(*word), rounds);
        }
    }
    *state = transpose(lanes);
}

/// Turns four states into a [`SipTreeState`], or back.
pub fn transpose(rows: [[u64; 4]; 4]) -> [[u64; 4]; 4] {
    std::array::from_fn(|column| rows.map(|row| row[column]))
}
