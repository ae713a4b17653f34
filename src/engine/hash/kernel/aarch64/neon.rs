//! The NEON lane kernels. Those for MD5 and SHA-1 work on a [`Pair`] of vectors with four lanes
//! each, so they hash eight streams. Those for SHA-3 and BLAKE2b hash two.

use std::arch::aarch64::*;
use std::arch::asm;

use crate::engine::hash::kernel::generic::pair::Pair;
use crate::engine::hash::kernel::generic::rounds::{Md5, Sha1};
use crate::engine::hash::kernel::generic::vector::Vector;
use crate::engine::hash::kernel::generic::{blake2b, keccak, lanes, vector_methods};
use crate::engine::hash::kernel::{
    Blake2bState, ChainingValue, Kernel, LanesEntry, Sponge, kernel,
};

macro_rules! implement {
    (
        $name:ident($bits:ty), $word:ty, $load:ident, $store:ident, $from_bytes:ident, $to_bytes:ident,
        $reverse:ident, $add:ident, $splat:ident, $splat_signed:ident, $shift:ident, $or:ident, $xor:ident,
        $and_not:ident, $or_not:ident, $select:ident, $zip_low:ident, $zip_high:ident
    ) => {
        #[derive(Clone, Copy)]
        struct $name($bits);

        // SAFETY: the type is private, and everything here needs only NEON.
        unsafe impl Vector for $name {
            type Word = $word;
            const LANES: usize = 16 / size_of::<$word>();
            const SIDE: usize = Self::LANES;

            #[inline(always)]
            unsafe fn load(words: &[$word]) -> Self {
                // SAFETY: the caller promises NEON, and the slice is a vector long.
                Self(unsafe { $load(words[..Self::LANES].as_ptr()) })
            }

            #[inline(always)]
            unsafe fn load_row(starts: &[*const u8], offset: usize) -> Self {
                // SAFETY: the caller promises NEON and readable bytes.
                Self(unsafe { $from_bytes(vld1q_u8(starts[0].add(offset))) })
            }

            vector_methods! {
                fn store(self, words: &mut [$word]) {
                    $store(words[..Self::LANES].as_mut_ptr(), self.0)
                }
                fn swap_bytes(self) -> Self {
                    Self($from_bytes($reverse($to_bytes(self.0))))
                }
                fn add(self, other: Self) -> Self {
                    Self($add(self.0, other.0))
                }
                fn add_to_each(self, word: $word) -> Self {
                    Self($add(self.0, $splat(word)))
                }
                fn rotate_right(self, bits: u32) -> Self {
                    let wrapped = $shift(self.0, $splat_signed((<$word>::BITS - bits) as _));
                    Self($or(self.shift_right(bits).0, wrapped))
                }
                fn shift_right(self, bits: u32) -> Self {
                    Self($shift(self.0, $splat_signed((-(bits as i8)).into())))
                }
                fn xor(self, other: Self) -> Self {
                    Self($xor(self.0, other.0))
                }
                fn xor3(self, y: Self, z: Self) -> Self {
                    Self($xor($xor(self.0, y.0), z.0))
                }
                fn and_not(self, other: Self) -> Self {
                    Self($and_not(self.0, other.0))
                }
                fn choice(self, y: Self, z: Self) -> Self {
                    Self($select(self.0, y.0, z.0))
                }
                fn majority(self, y: Self, z: Self) -> Self {
                    // Where y and z differ, the majority is `self`. Elsewhere it is y.
                    Self($select($xor(y.0, z.0), self.0, y.0))
                }
                fn md5_i(self, y: Self, z: Self) -> Self {
                    Self($xor($or_not(self.0, z.0), y.0))
                }
                fn opaque(self) -> Self {
                    let mut bits = self.0;
                    asm!("/* {:v} */", inout(vreg) bits, options(pure, nomem, nostack, preserves_flags));
                    Self(bits)
                }
                fn zip(self, other: Self) -> [Self; 2] {
                    [Self($zip_low(self.0, other.0)), Self($zip_high(self.0, other.0))]
                }
            }
        }
    };
}

#[rustfmt::skip]
implement!(U32x4(uint32x4_t), u32, vld1q_u32, vst1q_u32, vreinterpretq_u32_u8, vreinterpretq_u8_u32,
    vrev32q_u8, vaddq_u32, vdupq_n_u32, vdupq_n_s32, vshlq_u32, vorrq_u32, veorq_u32,
    vbicq_u32, vornq_u32, vbslq_u32, vzip1q_u32, vzip2q_u32);
#[rustfmt::skip]
implement!(U64x2(uint64x2_t), u64, vld1q_u64, vst1q_u64, vreinterpretq_u64_u8, vreinterpretq_u8_u64,
    vrev64q_u8, vaddq_u64, vdupq_n_u64, vdupq_n_s64, vshlq_u64, vorrq_u64, veorq_u64,
    vbicq_u64, vornq_u64, vbslq_u64, vzip1q_u64, vzip2q_u64);

pub const MD5_LANES: Kernel<LanesEntry> = kernel!(
    Neon,
    8,
    ["neon"],
    |values: &mut [ChainingValue], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with NEON.
        unsafe { lanes::compress::<Pair<U32x4>, Md5, _>(values, runs) }
    }
);

pub const SHA1_LANES: Kernel<LanesEntry> = kernel!(
    Neon,
    8,
    ["neon"],
    |values: &mut [ChainingValue], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with NEON.
        unsafe { lanes::compress::<Pair<U32x4>, Sha1, _>(values, runs) }
    }
);

pub const BLAKE2B_LANES: Kernel<LanesEntry<Blake2bState>> = kernel!(
    Neon,
    2,
    ["neon"],
    |states: &mut [Blake2bState], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with NEON.
        unsafe { blake2b::absorb::<U64x2>(states, runs) }
    }
);

pub const KECCAK_LANES: Kernel<LanesEntry<Sponge>> = kernel!(
    Neon,
    2,
    ["neon"],
    |sponges: &mut [Sponge], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with NEON.
        unsafe { keccak::absorb::<U64x2>(sponges, runs) }
    }
);

/// The same code, in which the compiler merges operations into the SHA-3 instructions.
pub const KECCAK_LANES_SHA3: Kernel<LanesEntry<Sponge>> = kernel!(
    ArmSha,
    2,
    ["neon", "sha3"],
    |sponges: &mut [Sponge], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with NEON.
        unsafe { keccak::absorb::<U64x2>(sponges, runs) }
    }
);
