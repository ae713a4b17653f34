//! SipTreeHash with AVX2 or AVX-512. Each 256-bit vector holds the same word of all four SipHash
//! states, so one SipHash round on vectors advances them all.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::engine::hash::kernel::{Kernel, SipTreeEntry, SipTreeState, kernel, prefetch};

/// The same source as [`AVX2`]. With AVX-512, each rotation compiles to one instruction.
pub const AVX512: Kernel<SipTreeEntry> = kernel!(
    Avx512,
    1,
    ["avx512f", "avx512vl"],
    |state: &mut SipTreeState, blocks: &[[u8; 32]], rounds: u8| {
        // SAFETY: AVX-512 includes AVX2.
        unsafe { absorb_unrolled(state, blocks, rounds) }
    }
);

pub const AVX2: Kernel<SipTreeEntry> = kernel!(
    Avx2,
    1,
    ["avx2"],
    |state: &mut SipTreeState, blocks: &[[u8; 32]], rounds: u8| {
        // SAFETY: this kernel runs only on a CPU with AVX2.
        unsafe { absorb_unrolled(state, blocks, rounds) }
    }
);

/// Calls [`absorb`] with a constant for the usual round counts, so that its loop is unrolled.
///
/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn absorb_unrolled(state: &mut SipTreeState, blocks: &[[u8; 32]], rounds: u8) {
    // SAFETY: as the caller promises.
    unsafe {
        match rounds {
            1 => absorb(state, blocks, 1),
            2 => absorb(state, blocks, 2),
            _ => absorb(state, blocks, rounds),
        }
    }
}

/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn absorb(state: &mut SipTreeState, blocks: &[[u8; 32]], rounds: u8) {
    macro_rules! rotate_left {
        ($x:expr, $bits:literal) => {
            _mm256_or_si256(
                _mm256_slli_epi64::<$bits>($x),
                _mm256_srli_epi64::<{ 64 - $bits }>($x),
            )
        };
    }
    // SAFETY: the caller promises AVX2. A block and a row of the state are each as long as a
    // vector, and every bit pattern is valid for all three.
    unsafe {
        let [mut v0, mut v1, mut v2, mut v3] = transmute::<SipTreeState, [__m256i; 4]>(*state);
        for block in blocks {
            prefetch(block.as_ptr().wrapping_add(1024));
            let words = _mm256_loadu_si256(block.as_ptr().cast());
            v3 = _mm256_xor_si256(v3, words);
            for _ in 0..rounds {
                v0 = _mm256_add_epi64(v0, v1);
                v2 = _mm256_add_epi64(v2, v3);
                v1 = _mm256_xor_si256(rotate_left!(v1, 13), v0);
                v3 = _mm256_xor_si256(rotate_left!(v3, 16), v2);
                v2 = _mm256_add_epi64(v2, v1);
                v0 = _mm256_add_epi64(rotate_left!(v0, 32), v3);
                v1 = _mm256_xor_si256(rotate_left!(v1, 17), v2);
                v3 = _mm256_xor_si256(rotate_left!(v3, 21), v0);
                v2 = rotate_left!(v2, 32);
            }
            v0 = _mm256_xor_si256(v0, words);
        }
        *state = transmute::<[__m256i; 4], SipTreeState>([v0, v1, v2, v3]);
    }
}
