//! SHA-512 with the ARMv8.2 instructions, which Rust counts as part of the `sha3` feature.

use std::arch::aarch64::*;
use std::mem::transmute;

use crate::engine::hash::kernel::{ChainingValue, CompressEntry, Kernel, Word, kernel, unroll};

pub const SINGLE: Kernel<CompressEntry> = kernel!(
    ArmSha,
    1,
    ["sha3"],
    |value: &mut ChainingValue, blocks: &[u8]| {
        let words = value.words();
        // SAFETY: the two types have one size, and every bit pattern is valid for both.
        let mut state = unsafe { transmute::<[u64; 8], [uint64x2_t; 4]>(*words) };
        for block in blocks.as_chunks().0 {
            // SAFETY: as above.
            let bytes = unsafe { transmute::<[u8; 128], [uint8x16_t; 8]>(*block) };
            let mut w = bytes.map(|bytes| vreinterpretq_u64_u8(vrev64q_u8(bytes)));
            let mut working = state;
            for (pass, k) in u64::K.as_chunks::<16>().0.iter().enumerate() {
                unroll!(i in ..8 => {
                    if pass > 0 {
                        let seven_back = vextq_u64::<1>(w[(i + 4) % 8], w[(i + 5) % 8]);
                        w[i] = vsha512su1q_u64(vsha512su0q_u64(w[i], w[(i + 1) % 8]), w[(i + 7) % 8], seven_back);
                    }
                    // SAFETY: the slice holds the two words that are loaded.
                    let k = unsafe { vld1q_u64(k[2 * i..][..2].as_ptr()) };
                    working = two_rounds(working, vaddq_u64(w[i], k));
                });
            }
            unroll!(i in [0 1 2 3] => { state[i] = vaddq_u64(state[i], working[i]) });
        }
        // SAFETY: as above.
        *words = unsafe { transmute::<[uint64x2_t; 4], [u64; 8]>(state) };
    }
);

#[inline]
#[target_feature(enable = "sha3")]
fn two_rounds([ab, cd, ef, gh]: [uint64x2_t; 4], k_plus_w: uint64x2_t) -> [uint64x2_t; 4] {
    // The first round's K + W must be added to h, which is the upper word of `gh`, so the two words
    // of `k_plus_w` are swapped.
    let seeded = vaddq_u64(gh, vextq_u64::<1>(k_plus_w, k_plus_w));
    let t1 = vsha512hq_u64(seeded, vextq_u64::<1>(ef, gh), vextq_u64::<1>(cd, ef));
    [vsha512h2q_u64(t1, cd, ab), ab, vaddq_u64(cd, t1), ef]
}
