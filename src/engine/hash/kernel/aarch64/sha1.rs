//! SHA-1 with the ARMv8 instructions, which Rust counts as part of the `sha2` feature.

use std::arch::aarch64::*;

use super::sha256::load_message;
use crate::engine::hash::kernel::portable::sha1::K;
use crate::engine::hash::kernel::{ChainingValue, CompressEntry, Kernel, kernel, unroll};

pub const SINGLE: Kernel<CompressEntry> = kernel!(
    ArmSha,
    1,
    ["sha2"],
    |value: &mut ChainingValue, blocks: &[u8]| {
        let words: &mut [u32; 5] = value.words();
        // SAFETY: the array holds the four words that are loaded.
        let (mut abcd, mut e) = (unsafe { vld1q_u32(words.as_ptr()) }, words[4]);
        for block in blocks.as_chunks().0 {
            let mut w = load_message(block);
            let start = (abcd, e);
            unroll!(stage in [0 1 2 3] => {
                unroll!(step in [0 1 2 3 4] => {
                    let group = 5 * stage + step;
                    let [oldest, second, third, newest] = [0, 1, 2, 3].map(|i| (group + i) % 4);
                    let k_plus_w = vaddq_u32(w[oldest], vdupq_n_u32(K[stage]));
                    // After four rounds, e is the current a, rotated.
                    let next_e = vsha1h_u32(vgetq_lane_u32::<0>(abcd));
                    abcd = match stage {
                        0 => vsha1cq_u32(abcd, e, k_plus_w),
                        2 => vsha1mq_u32(abcd, e, k_plus_w),
                        _ => vsha1pq_u32(abcd, e, k_plus_w),
                    };
                    e = next_e;
                    if group < 16 {
                        w[oldest] = vsha1su1q_u32(vsha1su0q_u32(w[oldest], w[second], w[third]), w[newest]);
                    }
                });
            });
            (abcd, e) = (vaddq_u32(abcd, start.0), e.wrapping_add(start.1));
        }
        // SAFETY: the array has room for the four words that are stored.
        unsafe { vst1q_u32(words.as_mut_ptr(), abcd) };
        words[4] = e;
    }
);
