//! HighwayHash for ARM: implements [`HighwayRow`] as two 128-bit NEON vectors.

use std::arch::aarch64::*;
use std::arch::asm;
use std::mem::transmute;

use crate::engine::hash::kernel::generic::highway::{self, HighwayRow};
use crate::engine::hash::kernel::generic::vector_methods;
use crate::engine::hash::kernel::portable::highway::ZIPPER;
use crate::engine::hash::kernel::{HighwayEntry, HighwayState, Kernel, kernel};

#[derive(Clone, Copy)]
struct Halves(uint64x2_t, uint64x2_t);

// SAFETY: the type is private, and its operations need no more features than its `load`.
unsafe impl HighwayRow for Halves {
    #[inline(always)]
    unsafe fn load(bytes: *const u8) -> Self {
        // SAFETY: the caller promises NEON and 32 readable bytes.
        unsafe {
            Self(
                vreinterpretq_u64_u8(vld1q_u8(bytes)),
                vreinterpretq_u64_u8(vld1q_u8(bytes.add(16))),
            )
        }
    }

    vector_methods! {
        fn to_words(self) -> [u64; 4] {
            transmute::<[uint64x2_t; 2], [u64; 4]>([self.0, self.1])
        }
        fn add(self, other: Self) -> Self {
            Self(vaddq_u64(self.0, other.0), vaddq_u64(self.1, other.1))
        }
        fn xor(self, other: Self) -> Self {
            Self(veorq_u64(self.0, other.0), veorq_u64(self.1, other.1))
        }
        fn low_times_high(self, other: Self) -> Self {
            Self(
                vmull_u32(vmovn_u64(self.0), vshrn_n_u64::<32>(other.0)),
                vmull_u32(vmovn_u64(self.1), vshrn_n_u64::<32>(other.1)),
            )
        }
        fn zipper(self) -> Self {
            let order = vld1q_u8(ZIPPER.as_ptr());
            Self(
                vreinterpretq_u64_u8(vqtbl1q_u8(vreinterpretq_u8_u64(self.0), order)),
                vreinterpretq_u64_u8(vqtbl1q_u8(vreinterpretq_u8_u64(self.1), order)),
            )
        }
        fn permute(self) -> Self {
            Self(
                vreinterpretq_u64_u32(vrev64q_u32(vreinterpretq_u32_u64(self.1))),
                vreinterpretq_u64_u32(vrev64q_u32(vreinterpretq_u32_u64(self.0))),
            )
        }
        fn opaque(self) -> Self {
            let Self(mut low, mut high) = self;
            asm!("/* {:v} {:v} */", inout(vreg) low, inout(vreg) high, options(pure, nomem, nostack, preserves_flags));
            Self(low, high)
        }
    }
}

pub const NEON: Kernel<HighwayEntry> = kernel!(
    Neon,
    1,
    ["neon"],
    |state: &mut HighwayState, blocks: &[[u8; 32]], closing_rounds: usize| {
        // SAFETY: this kernel runs only on a CPU with NEON.
        unsafe { highway::mix::<Halves>(state, blocks, closing_rounds) }
    }
);
