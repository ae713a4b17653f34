//! The NEON lane kernels for MD5 and SHA-1. A vector has four lanes, and each kernel works on a
//! [`Pair`] of vectors, so it hashes eight streams.

use std::arch::aarch64::*;
use std::arch::asm;

use crate::engine::hash::kernel::generic::pair::Pair;
use crate::engine::hash::kernel::generic::rounds::{Md5, Sha1};
use crate::engine::hash::kernel::generic::vector::Vector;
use crate::engine::hash::kernel::generic::{lanes, vector_methods};
use crate::engine::hash::kernel::{ChainingValue, Kernel, LanesEntry, kernel};

/// A NEON register of four 32-bit words.
#[derive(Clone, Copy)]
struct Quad(uint32x4_t);

// SAFETY: the type is private, and everything here needs only NEON.
unsafe impl Vector for Quad {
    type Word = u32;
    const LANES: usize = 4;
    const SIDE: usize = 4;

    #[inline(always)]
    unsafe fn load(words: &[u32]) -> Self {
        // SAFETY: the caller promises NEON, and the slice is a vector long.
        Self(unsafe { vld1q_u32(words[..Self::LANES].as_ptr()) })
    }

    #[inline(always)]
    unsafe fn load_row(starts: &[*const u8], offset: usize) -> Self {
        // SAFETY: the caller promises NEON and readable bytes.
        Self(unsafe { vreinterpretq_u32_u8(vld1q_u8(starts[0].add(offset))) })
    }

    vector_methods! {
        fn store(self, words: &mut [u32]) {
            vst1q_u32(words[..Self::LANES].as_mut_ptr(), self.0)
        }
        fn swap_bytes(self) -> Self {
            Self(vreinterpretq_u32_u8(vrev32q_u8(vreinterpretq_u8_u32(self.0))))
        }
        fn add(self, other: Self) -> Self {
            Self(vaddq_u32(self.0, other.0))
        }
        fn add_to_each(self, word: u32) -> Self {
            Self(vaddq_u32(self.0, vdupq_n_u32(word)))
        }
        fn rotate_right(self, bits: u32) -> Self {
            let wrapped = vshlq_u32(self.0, vdupq_n_s32(32 - bits as i32));
            Self(vorrq_u32(self.shift_right(bits).0, wrapped))
        }
        fn shift_right(self, bits: u32) -> Self {
            Self(vshlq_u32(self.0, vdupq_n_s32(-(bits as i32))))
        }
        fn xor(self, other: Self) -> Self {
            Self(veorq_u32(self.0, other.0))
        }
        fn xor3(self, y: Self, z: Self) -> Self {
            Self(veorq_u32(veorq_u32(self.0, y.0), z.0))
        }
        fn choice(self, y: Self, z: Self) -> Self {
            Self(vbslq_u32(self.0, y.0, z.0))
        }
        fn majority(self, y: Self, z: Self) -> Self {
            // Where y and z differ, the majority is `self`. Elsewhere it is y.
            Self(vbslq_u32(veorq_u32(y.0, z.0), self.0, y.0))
        }
        fn md5_i(self, y: Self, z: Self) -> Self {
            Self(veorq_u32(vornq_u32(self.0, z.0), y.0))
        }
        fn opaque(self) -> Self {
            let mut bits = self.0;
            asm!("/* {:v} */", inout(vreg) bits, options(pure, nomem, nostack, preserves_flags));
            Self(bits)
        }
        fn zip(self, other: Self) -> [Self; 2] {
            [Self(vzip1q_u32(self.0, other.0)), Self(vzip2q_u32(self.0, other.0))]
        }
    }
}

pub const MD5_LANES: Kernel<LanesEntry> = kernel!(
    Neon,
    8,
    ["neon"],
    |values: &mut [ChainingValue], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with NEON.
        unsafe { lanes::compress::<Pair<Quad>, Md5, _>(values, runs) }
    }
);

pub const SHA1_LANES: Kernel<LanesEntry> = kernel!(
    Neon,
    8,
    ["neon"],
    |values: &mut [ChainingValue], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with NEON.
        unsafe { lanes::compress::<Pair<Quad>, Sha1, _>(values, runs) }
    }
);
