//! Single-stream SHA-1 with the SHA extensions (SHA-NI). `sha1rnds4` runs four rounds at a time.
//! These instructions expect the first of four words in the highest element of the vector.

use std::arch::x86_64::*;

use super::sha_ni::{keep_in_step, vector};
use crate::engine::hash::kernel::{ChainingValue, CompressEntry, Kernel, kernel, prefetch, unroll};

pub const SINGLE: Kernel<CompressEntry> = kernel!(
    ShaNi,
    1,
    ["sha", "sse4.1"],
    |value: &mut ChainingValue, blocks: &[u8]| {
        let words: &mut [u32; 5] = value.words();
        let [a, b, c, d, e] = *words;
        let (mut abcd, mut e) = (vector([d, c, b, a]), vector([0, 0, 0, e]));
        let reversal = vector([0x0c0d_0e0f, 0x0809_0a0b, 0x0405_0607, 0x0001_0203]);
        for block in blocks.as_chunks::<64>().0 {
            prefetch(block.as_ptr().wrapping_add(1024));
            let mut w = [reversal; 4];
            for (words, bytes) in w.iter_mut().zip(block.as_chunks::<16>().0) {
                // SAFETY: the bytes are a vector long, and the load needs no alignment.
                *words =
                    _mm_shuffle_epi8(unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) }, reversal);
            }
            let start = abcd;
            // After four rounds, e is the old a, rotated. So `sha1nexte` derives e from the state
            // before the previous four rounds.
            let mut before = abcd;
            unroll!(stage in [0 1 2 3] => {
                unroll!(step in [0 1 2 3 4] => {
                    let group = 5 * stage + step;
                    let [oldest, second, third, newest] = [0, 1, 2, 3].map(|i| (group + i) % 4);
                    let e_plus_w = match group {
                        0 => _mm_add_epi32(e, w[oldest]),
                        _ => _mm_sha1nexte_epu32(before, w[oldest]),
                    };
                    before = abcd;
                    abcd = match stage {
                        0 => _mm_sha1rnds4_epu32::<0>(abcd, e_plus_w),
                        1 => _mm_sha1rnds4_epu32::<1>(abcd, e_plus_w),
                        2 => _mm_sha1rnds4_epu32::<2>(abcd, e_plus_w),
                        _ => _mm_sha1rnds4_epu32::<3>(abcd, e_plus_w),
                    };
                    if group < 16 {
                        let partial = _mm_xor_si128(_mm_sha1msg1_epu32(w[oldest], w[second]), w[third]);
                        w[oldest] = _mm_sha1msg2_epu32(partial, w[newest]);
                    }
                    keep_in_step(&mut abcd, &mut w[oldest]);
                });
            });
            (abcd, e) = (_mm_add_epi32(abcd, start), _mm_sha1nexte_epu32(before, e));
        }
        // SAFETY: the two types have one size, and every bit pattern is valid for both.
        let [d, c, b, a, _, _, _, e]: [u32; 8] = unsafe { std::mem::transmute([abcd, e]) };
        *words = [a, b, c, d, e];
    }
);
