//! The CRC kernel: folding with `pmull`, which Rust counts as part of the `aes` feature.

use std::arch::aarch64::*;

use crate::engine::hash::kernel::generic::crc::{Carryless, update};
use crate::engine::hash::kernel::generic::vector_methods;
use crate::engine::hash::kernel::{CrcEntry, Kernel, Polynomial, kernel};

#[derive(Clone, Copy)]
struct Bytes(uint8x16_t);

// SAFETY: the type is private, and is loaded only by a kernel that has NEON and PMULL.
unsafe impl Carryless for Bytes {
    const LEN: usize = 16;

    #[inline(always)]
    unsafe fn load(bytes: &[u8]) -> Self {
        // SAFETY: the caller promises the features, and the slice is a vector long.
        Self(unsafe { vld1q_u8(bytes[..Self::LEN].as_ptr()) })
    }

    vector_methods! {
        fn store(self, bytes: &mut [u8]) {
            vst1q_u8(bytes[..Self::LEN].as_mut_ptr(), self.0)
        }
        fn shuffle(self, indices: Self) -> Self {
            Self(vqtbl1q_u8(self.0, indices.0))
        }
        fn fold(self, keys: Self, next: Self) -> Self {
            let (sum, keys) = (vreinterpretq_p64_u8(self.0), vreinterpretq_p64_u8(keys.0));
            let low = vreinterpretq_u8_p128(vmull_p64(vgetq_lane_p64::<0>(sum), vgetq_lane_p64::<0>(keys)));
            let high = vreinterpretq_u8_p128(vmull_high_p64(sum, keys));
            Self(veorq_u8(veorq_u8(low, next.0), high))
        }
    }
}

pub const NEON: Kernel<CrcEntry> = kernel!(Neon, 1, ["neon", "aes"], |polynomial: &Polynomial,
                                                                      register: u64,
                                                                      bytes: &[u8]|
 -> u64 {
    // SAFETY: this kernel runs only on a CPU with NEON and PMULL.
    unsafe { update::<Bytes>(polynomial, register, bytes) }
});
