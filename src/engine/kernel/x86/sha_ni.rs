//! SHA-256 with the SHA extensions.
//!
//! One stream is bound by the latency of `sha256rnds2`, which leaves room for a second stream at
//! almost no cost. These instructions have no VEX form, so nothing here may be compiled for AVX:
//! mixing the two encodings is very slow on some Intel CPUs.

use std::arch::x86_64::*;

use crate::engine::kernel::generic::unroll;
use crate::engine::kernel::{Word, prefetch};

/// The state in the order that `sha256rnds2` wants, highest word first.
#[derive(Clone, Copy)]
struct State {
    abef: __m128i,
    cdgh: __m128i,
}

#[target_feature(enable = "sha,sse4.1")]
pub fn sha256(state: &mut [u32; 8], blocks: &[u8]) {
    compress(std::array::from_mut(state), [blocks]);
}

#[target_feature(enable = "sha,sse4.1")]
pub fn sha256_pair(states: &mut [[u32; 8]], runs: &[&[u8]]) {
    compress(states.try_into().expect("two lanes"), [runs[0], runs[1]]);
}

#[inline]
#[target_feature(enable = "sha,sse4.1")]
fn compress<const N: usize>(words: &mut [[u32; 8]; N], runs: [&[u8]; N]) {
    let runs = runs.map(|run| run.as_chunks::<64>().0);
    let mut states = words.map(State::from_words);
    for block in 0..runs[0].len() {
        let messages = runs.map(|run| {
            prefetch(run[block].as_ptr().wrapping_add(1024));
            load_message(&run[block])
        });
        states = compress_block(states, messages);
    }
    *words = states.map(|state| state.to_words());
}

/// The streams alternate every four rounds.
#[inline]
#[target_feature(enable = "sha,sse4.1")]
fn compress_block<const N: usize>(
    start: [State; N],
    mut messages: [[__m128i; 4]; N],
) -> [State; N] {
    let mut states = start;
    unroll!(group in ..16 => {
        let k = vector(u32::K.as_chunks().0[group]);
        for (state, w) in states.iter_mut().zip(&mut messages) {
            let [oldest, second, third, newest] = [0, 1, 2, 3].map(|i| (group + i) % 4);
            let k_plus_w = _mm_add_epi32(w[oldest], k);
            state.cdgh = _mm_sha256rnds2_epu32(state.cdgh, state.abef, k_plus_w);
            state.abef = _mm_sha256rnds2_epu32(state.abef, state.cdgh, _mm_shuffle_epi32::<0x0e>(k_plus_w));
            if group < 12 {
                let seven_back = _mm_alignr_epi8::<4>(w[newest], w[third]);
                let partial = _mm_add_epi32(_mm_sha256msg1_epu32(w[oldest], w[second]), seven_back);
                w[oldest] = _mm_sha256msg2_epu32(partial, w[newest]);
            }
        }
    });
    for (state, start) in states.iter_mut().zip(start) {
        state.abef = _mm_add_epi32(state.abef, start.abef);
        state.cdgh = _mm_add_epi32(state.cdgh, start.cdgh);
    }
    states
}

#[inline]
#[target_feature(enable = "sha,sse4.1")]
fn load_message(block: &[u8; 64]) -> [__m128i; 4] {
    let order = const { &super::byte_reversal::<u32>() };
    // SAFETY: both arrays are 64 bytes, and are read without regard to alignment.
    let (quarters, order) = unsafe {
        (
            block.as_ptr().cast::<[__m128i; 4]>().read_unaligned(),
            _mm_loadu_si128(order.as_ptr().cast()),
        )
    };
    quarters.map(|quarter| _mm_shuffle_epi8(quarter, order))
}

/// Lowest word first.
#[inline]
fn vector(words: [u32; 4]) -> __m128i {
    // SAFETY: the two types have one size, and every bit pattern is valid for both.
    unsafe { std::mem::transmute(words) }
}

impl State {
    #[inline]
    fn from_words([a, b, c, d, e, f, g, h]: [u32; 8]) -> Self {
        Self {
            abef: vector([f, e, b, a]),
            cdgh: vector([h, g, d, c]),
        }
    }

    #[inline]
    fn to_words(self) -> [u32; 8] {
        // SAFETY: the two types have one size, and every bit pattern is valid for both.
        let [f, e, b, a, h, g, d, c]: [u32; 8] =
            unsafe { std::mem::transmute([self.abef, self.cdgh]) };
        [a, b, c, d, e, f, g, h]
    }
}
