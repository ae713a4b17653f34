//! SHA-256 with the SHA extensions (SHA-NI).
//!
//! One stream is limited by the latency of `sha256rnds2`, so a second can be interleaved at almost
//! no cost. These instructions have no VEX encoding, so nothing here may be compiled for AVX:
//! mixing the two encodings is very slow on some Intel CPUs.

use std::arch::asm;
use std::arch::x86_64::*;

use crate::engine::hash::kernel::{
    ChainingValue, CompressEntry, HmacChainEntry, Kernel, LanesEntry, Word, kernel, prefetch,
    unroll,
};

/// The state in the order that `sha256rnds2` wants, highest word first.
#[derive(Clone, Copy)]
struct Registers {
    abef: __m128i,
    cdgh: __m128i,
}

pub const SHA256: Kernel<CompressEntry> = kernel!(
    ShaNi,
    1,
    ["sha", "sse4.1"],
    |state: &mut ChainingValue, blocks: &[u8]| {
        compress(std::array::from_mut(state), [blocks]);
    }
);

pub const SHA256_PAIR: Kernel<LanesEntry> = kernel!(
    ShaNi,
    2,
    ["sha", "sse4.1"],
    |states: &mut [ChainingValue], runs: &[&[u8]]| {
        compress(states.try_into().expect("two lanes"), [runs[0], runs[1]]);
    }
);

/// The DRBG's inner loop. Each hash's result is the next one's message, and stays in registers.
pub const HMAC_CHAIN: Kernel<HmacChainEntry> = kernel!(
    ShaNi,
    1,
    ["sha", "sse4.1"],
    |keyed_states: &[ChainingValue; 2], value: &mut [u8; 32], output: &mut [[u8; 32]]| {
        // The padding for a 32-byte message that follows HMAC's 64-byte key block.
        let padding = [vector([1 << 31, 0, 0, 0]), vector([0, 0, 0, (64 + 32) * 8])];
        let keyed_states = keyed_states.map(|mut value| Registers::from_words(*value.words()));
        let mut words: [__m128i; 2] = load_words(value);
        for tag in output {
            for start in keyed_states {
                // SAFETY: this kernel runs only on a CPU with the SHA extensions and SSE4.1.
                let [Registers { abef, cdgh }] = unsafe {
                    compress_block([start], [[words[0], words[1], padding[0], padding[1]]])
                };
                let (abef, cdgh) = (_mm_castsi128_ps(abef), _mm_castsi128_ps(cdgh));
                words = [
                    _mm_castps_si128(_mm_shuffle_ps::<0b10_11_10_11>(abef, cdgh)),
                    _mm_castps_si128(_mm_shuffle_ps::<0b00_01_00_01>(abef, cdgh)),
                ];
            }
            // SAFETY: the two types have one size, and every bit pattern is valid for both.
            *tag = unsafe {
                std::mem::transmute::<[__m128i; 2], [u8; 32]>(words.map(|words| swap_bytes(words)))
            };
            *value = *tag;
        }
    }
);

#[inline]
#[target_feature(enable = "sha,sse4.1")]
fn compress<const N: usize>(values: &mut [ChainingValue; N], runs: [&[u8]; N]) {
    let mut states = [Registers::from_words([0; 8]); N];
    for (state, value) in states.iter_mut().zip(&mut *values) {
        *state = Registers::from_words(*value.words());
    }
    // `map` is avoided, since it is not inlined when its closure has this function's features.
    for block in 0..runs[0].len() / 64 {
        let mut messages = [[_mm_setzero_si128(); 4]; N];
        for (message, run) in messages.iter_mut().zip(runs) {
            let bytes = &run.as_chunks::<64>().0[block];
            prefetch(bytes.as_ptr().wrapping_add(1024));
            *message = load_words(bytes);
        }
        // SAFETY: this function is compiled for the same features.
        states = unsafe { compress_block(states, messages) };
    }
    for (value, state) in values.iter_mut().zip(states) {
        *value.words() = state.to_words();
    }
}

/// Compresses one block for each of `N` streams, switching streams every four rounds.
///
/// # Safety
/// The CPU has SHA and SSE4.1. They are not enabled here, because `#[target_feature]` cannot be
/// combined with `#[inline(always)]`.
#[inline(always)]
unsafe fn compress_block<const N: usize>(
    start: [Registers; N],
    mut messages: [[__m128i; 4]; N],
) -> [Registers; N] {
    let mut states = start;
    // SAFETY: as the caller promises.
    unsafe {
        unroll!(group in ..16 => {
            let k = vector(u32::K.as_chunks().0[group]);
            for (state, w) in states.iter_mut().zip(&mut messages) {
                let [oldest, second, third, newest] = [0, 1, 2, 3].map(|i| (group + i) % 4);
                let k_plus_w = _mm_add_epi32(w[oldest], k);
                state.cdgh = _mm_sha256rnds2_epu32(state.cdgh, state.abef, k_plus_w);
                state.abef = _mm_sha256rnds2_epu32(state.abef, state.cdgh, _mm_shuffle_epi32::<0x0e>(k_plus_w));
                if group < 12 {
                    let seven_back = straddle(w[third], w[newest]);
                    let partial = _mm_add_epi32(_mm_sha256msg1_epu32(w[oldest], w[second]), seven_back);
                    w[oldest] = _mm_sha256msg2_epu32(partial, w[newest]);
                }
                keep_in_step(&mut state.abef, &mut w[oldest]);
            }
        });
        for (state, start) in states.iter_mut().zip(start) {
            state.abef = _mm_add_epi32(state.abef, start.abef);
            state.cdgh = _mm_add_epi32(state.cdgh, start.cdgh);
        }
    }
    states
}

/// Returns the upper three words of `low`, then the lowest word of `high`. It uses assembly because
/// the intrinsic for `palignr` compiles to two instructions.
#[inline]
#[target_feature(enable = "sse4.1")]
fn straddle(low: __m128i, mut high: __m128i) -> __m128i {
    // SAFETY: SSE4.1 includes `palignr`, which touches only these registers.
    unsafe {
        asm!("palignr {}, {}, 4", inout(xmm_reg) high, in(xmm_reg) low, options(pure, nomem, nostack, preserves_flags))
    };
    high
}

/// An optimisation barrier that forces both values to be computed by this point. Without it, the
/// compiler emits the whole message schedule first and then one stream after the other, too far
/// apart for the CPU to overlap them.
#[inline(always)]
pub(super) fn keep_in_step(state: &mut __m128i, message: &mut __m128i) {
    // SAFETY: the assembly is only a comment.
    unsafe {
        asm!(
            "/* {} {} */",
            inout(xmm_reg) * state,
            inout(xmm_reg) * message,
            options(nomem, nostack, preserves_flags)
        )
    }
}

#[inline]
#[target_feature(enable = "sha,sse4.1")]
fn load_words<const N: usize>(bytes: &[u8]) -> [__m128i; N] {
    let quarters: &[[u8; 16]] = bytes.as_chunks().0;
    // SAFETY: each quarter is a vector long, and the load needs no alignment.
    std::array::from_fn(|i| swap_bytes(unsafe { _mm_loadu_si128(quarters[i].as_ptr().cast()) }))
}

/// Reverses the bytes of each 32-bit word, to convert to or from big-endian.
#[inline]
#[target_feature(enable = "sha,sse4.1")]
fn swap_bytes(words: __m128i) -> __m128i {
    _mm_shuffle_epi8(
        words,
        vector([0x0001_0203, 0x0405_0607, 0x0809_0a0b, 0x0c0d_0e0f]),
    )
}

/// Builds a vector with `words[0]` in its lowest element.
#[inline]
pub(super) fn vector(words: [u32; 4]) -> __m128i {
    // SAFETY: the two types have one size, and every bit pattern is valid for both.
    unsafe { std::mem::transmute(words) }
}

impl Registers {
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
