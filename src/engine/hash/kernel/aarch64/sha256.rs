//! SHA-256 with the ARMv8 instructions, for one stream or for two. Interleaving two streams hides
//! the latency of the instructions.

use std::arch::aarch64::*;
use std::mem::transmute;

use crate::engine::hash::kernel::{
    ChainingValue, CompressEntry, Kernel, LanesEntry, Word, kernel, unroll,
};

pub const SINGLE: Kernel<CompressEntry> = kernel!(
    ArmSha,
    1,
    ["sha2"],
    |state: &mut ChainingValue, blocks: &[u8]| {
        compress(std::array::from_mut(state), [blocks]);
    }
);

pub const PAIR: Kernel<LanesEntry> = kernel!(
    ArmSha,
    2,
    ["sha2"],
    |states: &mut [ChainingValue], runs: &[&[u8]]| {
        compress(states.try_into().expect("two lanes"), [runs[0], runs[1]]);
    }
);

#[inline]
#[target_feature(enable = "sha2")]
fn compress<const N: usize>(values: &mut [ChainingValue; N], runs: [&[u8]; N]) {
    let runs = runs.map(|run| run.as_chunks::<64>().0);
    // SAFETY: the two types have one size, and every bit pattern is valid for both.
    let mut states =
        values.map(|mut value| unsafe { transmute::<[u32; 8], [uint32x4_t; 2]>(*value.words()) });
    for block in 0..runs[0].len() {
        let mut messages = runs.map(|run| load_message(&run[block]));
        let start = states;
        unroll!(group in ..16 => {
            // SAFETY: the slice holds the four words that are loaded.
            let k = unsafe { vld1q_u32(u32::K[4 * group..][..4].as_ptr()) };
            for ([abcd, efgh], w) in states.iter_mut().zip(&mut messages) {
                let [oldest, second, third, newest] = [0, 1, 2, 3].map(|i| (group + i) % 4);
                let k_plus_w = vaddq_u32(w[oldest], k);
                (*abcd, *efgh) = (vsha256hq_u32(*abcd, *efgh, k_plus_w), vsha256h2q_u32(*efgh, *abcd, k_plus_w));
                if group < 12 {
                    w[oldest] = vsha256su1q_u32(vsha256su0q_u32(w[oldest], w[second]), w[third], w[newest]);
                }
            }
        });
        for (half, start) in states
            .as_flattened_mut()
            .iter_mut()
            .zip(start.as_flattened())
        {
            *half = vaddq_u32(*half, *start);
        }
    }
    for (value, state) in values.iter_mut().zip(states) {
        // SAFETY: the two types have one size, and every bit pattern is valid for both.
        *value.words() = unsafe { transmute::<[uint32x4_t; 2], [u32; 8]>(state) };
    }
}

/// Loads a block as sixteen big-endian words.
#[inline]
#[target_feature(enable = "sha2")]
pub(super) fn load_message(block: &[u8; 64]) -> [uint32x4_t; 4] {
    // SAFETY: the two types have one size, and every bit pattern is valid for both.
    let quarters = unsafe { transmute::<[u8; 64], [uint8x16_t; 4]>(*block) };
    quarters.map(|bytes| vreinterpretq_u32_u8(vrev32q_u8(bytes)))
}
