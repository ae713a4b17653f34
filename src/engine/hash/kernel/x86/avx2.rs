//! The AVX2 kernels, on 256-bit vectors: 16 lanes of MD5, 8 of SHA-1 and SHA-256, 4 of SHA-512,
//! SHA-3 and BLAKE2b, and single-stream SHA-2 and SHA-3, which also need BMI1 and BMI2.
//!
//! This file implements [`Vector`], and instantiates the generic algorithms with it.

use std::arch::x86_64::*;
use std::marker::PhantomData;

use super::opaque::opaque_256;
use super::sha2_single;
use crate::engine::hash::kernel::generic::pair::Pair;
use crate::engine::hash::kernel::generic::rounds::{Md5, Sha1, Sha2};
use crate::engine::hash::kernel::generic::vector::Vector;
use crate::engine::hash::kernel::generic::{blake2b, keccak, lanes, vector_methods};
use crate::engine::hash::kernel::{
    Blake2bState, ChainingValue, CompressEntry, Kernel, LanesEntry, Sponge, kernel, portable,
};

/// A 256-bit register of `W` words.
#[derive(Clone, Copy)]
struct Ymm<W>(__m256i, PhantomData<W>);

impl<W> Ymm<W> {
    #[inline(always)]
    fn new(bits: __m256i) -> Self {
        Self(bits, PhantomData)
    }
}

macro_rules! implement {
    ($word:ty, $add:ident, $splat:ident, $left:ident, $right:ident, $low:ident, $high:ident) => {
        // SAFETY: the type is private, and everything here needs only AVX2.
        unsafe impl Vector for Ymm<$word> {
            type Word = $word;
            const LANES: usize = 32 / size_of::<$word>();
            const SIDE: usize = Self::LANES / 2;

            #[inline(always)]
            unsafe fn load(words: &[$word]) -> Self {
                // SAFETY: the caller promises AVX2, and the slice is a vector long.
                Self::new(unsafe { _mm256_loadu_si256(words[..Self::LANES].as_ptr().cast()) })
            }

            #[inline(always)]
            unsafe fn load_row(starts: &[*const u8], offset: usize) -> Self {
                // SAFETY: the caller promises AVX2 and readable bytes.
                Self::new(unsafe {
                    _mm256_loadu2_m128i(starts[Self::SIDE].add(offset).cast(), starts[0].add(offset).cast())
                })
            }

            vector_methods! {
                fn swap_bytes(self) -> Self {
                    let order = const { &super::byte_reversal::<$word>() };
                    Self::new(_mm256_shuffle_epi8(self.0, _mm256_loadu_si256(order.as_ptr().cast())))
                }
                fn store(self, words: &mut [$word]) {
                    _mm256_storeu_si256(words[..Self::LANES].as_mut_ptr().cast(), self.0)
                }
                fn add(self, other: Self) -> Self {
                    Self::new($add(self.0, other.0))
                }
                fn add_to_each(self, word: $word) -> Self {
                    Self::new($add(self.0, $splat(word.cast_signed())))
                }
                fn rotate_right(self, bits: u32) -> Self {
                    let wrapped = $left(self.0, _mm_cvtsi32_si128((<$word>::BITS - bits) as i32));
                    Self::new(_mm256_or_si256(self.shift_right(bits).0, wrapped))
                }
                fn shift_right(self, bits: u32) -> Self {
                    Self::new($right(self.0, _mm_cvtsi32_si128(bits as i32)))
                }
                fn xor(self, other: Self) -> Self {
                    Self::new(_mm256_xor_si256(self.0, other.0))
                }
                fn xor3(self, y: Self, z: Self) -> Self {
                    Self::new(_mm256_xor_si256(_mm256_xor_si256(self.0, y.0), z.0))
                }
                fn and_not(self, other: Self) -> Self {
                    Self::new(_mm256_andnot_si256(other.0, self.0))
                }
                fn choice(self, y: Self, z: Self) -> Self {
                    Self::new(_mm256_xor_si256(_mm256_and_si256(self.0, _mm256_xor_si256(y.0, z.0)), z.0))
                }
                fn majority(self, y: Self, z: Self) -> Self {
                    // One round's x ^ y is the next one's y ^ z, so this is three operations.
                    let outvoted = _mm256_and_si256(_mm256_xor_si256(self.0, y.0), _mm256_xor_si256(y.0, z.0));
                    Self::new(_mm256_xor_si256(outvoted, y.0))
                }
                fn md5_i(self, y: Self, z: Self) -> Self {
                    let not_z = opaque_256(_mm256_xor_si256(z.0, _mm256_set1_epi8(-1)));
                    Self::new(_mm256_xor_si256(_mm256_or_si256(self.0, not_z), y.0))
                }
                fn opaque(self) -> Self {
                    Self::new(opaque_256(self.0))
                }
                fn zip(self, other: Self) -> [Self; 2] {
                    [Self::new($low(self.0, other.0)), Self::new($high(self.0, other.0))]
                }
            }
        }
    };
}

#[rustfmt::skip]
implement!(u32, _mm256_add_epi32, _mm256_set1_epi32, _mm256_sll_epi32, _mm256_srl_epi32,
    _mm256_unpacklo_epi32, _mm256_unpackhi_epi32);
#[rustfmt::skip]
implement!(u64, _mm256_add_epi64, _mm256_set1_epi64x, _mm256_sll_epi64, _mm256_srl_epi64,
    _mm256_unpacklo_epi64, _mm256_unpackhi_epi64);

pub const SHA256_LANES: Kernel<LanesEntry> = kernel!(
    Avx2,
    8,
    ["avx2"],
    |states: &mut [ChainingValue], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with AVX2.
        unsafe { lanes::compress::<Ymm<u32>, Sha2, _>(states, runs) }
    }
);

pub const SHA512_LANES: Kernel<LanesEntry> = kernel!(
    Avx2,
    4,
    ["avx2"],
    |states: &mut [ChainingValue], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with AVX2.
        unsafe { lanes::compress::<Ymm<u64>, Sha2, _>(states, runs) }
    }
);

pub const SHA256: Kernel<CompressEntry> = kernel!(
    Avx2,
    1,
    ["avx2", "bmi1", "bmi2"],
    |state: &mut ChainingValue, blocks: &[u8]| {
        // SAFETY: this kernel runs only on a CPU with AVX2 and both BMIs.
        unsafe { sha2_single::compress::<Ymm<u32>>(state.words(), blocks) }
    }
);

pub const SHA512: Kernel<CompressEntry> = kernel!(
    Avx2,
    1,
    ["avx2", "bmi1", "bmi2"],
    |state: &mut ChainingValue, blocks: &[u8]| {
        // SAFETY: this kernel runs only on a CPU with AVX2 and both BMIs.
        unsafe { sha2_single::compress::<Ymm<u64>>(state.words(), blocks) }
    }
);

pub const SHA1_LANES: Kernel<LanesEntry> = kernel!(
    Avx2,
    8,
    ["avx2"],
    |states: &mut [ChainingValue], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with AVX2.
        unsafe { lanes::compress::<Ymm<u32>, Sha1, _>(states, runs) }
    }
);

pub const MD5_LANES: Kernel<LanesEntry> = kernel!(
    Avx2,
    16,
    ["avx2"],
    |states: &mut [ChainingValue], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with AVX2.
        unsafe { lanes::compress::<Pair<Ymm<u32>>, Md5, _>(states, runs) }
    }
);

pub const BLAKE2B_LANES: Kernel<LanesEntry<Blake2bState>> = kernel!(
    Avx2,
    4,
    ["avx2"],
    |states: &mut [Blake2bState], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with AVX2.
        unsafe { blake2b::absorb::<Ymm<u64>>(states, runs) }
    }
);

pub const KECCAK_LANES: Kernel<LanesEntry<Sponge>> = kernel!(
    Avx2,
    4,
    ["avx2"],
    |sponges: &mut [Sponge], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with AVX2.
        unsafe { keccak::absorb::<Ymm<u64>>(sponges, runs) }
    }
);

/// The portable code, compiled with `andn` and `rorx`, which save a `not` and most register copies.
pub const KECCAK: Kernel<CompressEntry<Sponge>> = kernel!(
    Avx2,
    1,
    ["avx2", "bmi1", "bmi2"],
    |sponge: &mut Sponge, blocks: &[u8]| { portable::keccak::absorb(sponge, blocks) }
);
