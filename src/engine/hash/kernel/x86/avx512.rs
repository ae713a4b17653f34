//! The AVX-512 kernels, on 512-bit vectors: 16 lanes of MD5, SHA-1 and SHA-256, 8 of SHA-512,
//! SHA-3 and BLAKE2b, and single-stream SHA-512.
//!
//! This file implements [`Vector`], and instantiates the generic algorithms with it.

use std::arch::x86_64::*;
use std::marker::PhantomData;

use super::opaque::opaque_512;
use super::sha2_single;
use crate::engine::hash::kernel::generic::rounds::{Md5, Sha1, Sha2};
use crate::engine::hash::kernel::generic::vector::Vector;
use crate::engine::hash::kernel::generic::{blake2b, keccak, lanes, vector_methods};
use crate::engine::hash::kernel::{
    Blake2bState, ChainingValue, CompressEntry, Kernel, LanesEntry, Sponge, kernel,
};

// Truth tables for `vpternlog`, which computes any boolean function of three inputs. X, Y and Z are
// the input columns, so applying a function to them yields its table.
const X: i32 = 0b1111_0000;
const Y: i32 = 0b1100_1100;
const Z: i32 = 0b1010_1010;
const XOR3: i32 = X ^ Y ^ Z;
const CHOICE: i32 = (X & Y) ^ (!X & Z);
const MAJORITY: i32 = (X & Y) ^ (X & Z) ^ (Y & Z);
const MD5_I: i32 = (Y ^ (X | !Z)) & 0xff;

/// A 512-bit register of `W` words.
#[derive(Clone, Copy)]
struct Zmm<W>(__m512i, PhantomData<W>);

impl<W> Zmm<W> {
    #[inline(always)]
    fn new(bits: __m512i) -> Self {
        Self(bits, PhantomData)
    }
}

macro_rules! implement {
    ($word:ty, $add:ident, $splat:ident, $rotate:ident, $shift:ident, $logic:ident, $pick:ident) => {
        // SAFETY: the type is private, and everything here needs only AVX-512 F and BW.
        unsafe impl Vector for Zmm<$word> {
            type Word = $word;
            const LANES: usize = 64 / size_of::<$word>();
            const SIDE: usize = Self::LANES;

            #[inline(always)]
            unsafe fn load(words: &[$word]) -> Self {
                // SAFETY: the caller promises AVX-512, and the slice is a vector long.
                Self::new(unsafe { _mm512_loadu_si512(words[..Self::LANES].as_ptr().cast()) })
            }

            #[inline(always)]
            unsafe fn load_row(starts: &[*const u8], offset: usize) -> Self {
                // SAFETY: the caller promises AVX-512 and readable bytes.
                Self::new(unsafe { _mm512_loadu_si512(starts[0].add(offset).cast()) })
            }

            vector_methods! {
                fn swap_bytes(self) -> Self {
                    let order = const { &super::byte_reversal::<$word>() };
                    Self::new(_mm512_shuffle_epi8(self.0, _mm512_loadu_si512(order.as_ptr().cast())))
                }
                fn store(self, words: &mut [$word]) {
                    _mm512_storeu_si512(words[..Self::LANES].as_mut_ptr().cast(), self.0)
                }
                fn add(self, other: Self) -> Self {
                    Self::new($add(self.0, other.0))
                }
                fn add_to_each(self, word: $word) -> Self {
                    Self::new($add(self.0, $splat(word.cast_signed())))
                }
                fn rotate_right(self, bits: u32) -> Self {
                    Self::new($rotate(self.0, $splat(bits as _)))
                }
                fn shift_right(self, bits: u32) -> Self {
                    Self::new($shift(self.0, $splat(bits as _)))
                }
                fn xor(self, other: Self) -> Self {
                    Self::new(_mm512_xor_si512(self.0, other.0))
                }
                fn xor3(self, y: Self, z: Self) -> Self {
                    Self::new($logic::<XOR3>(self.0, y.0, z.0))
                }
                fn and_not(self, other: Self) -> Self {
                    Self::new(_mm512_andnot_si512(other.0, self.0))
                }
                fn choice(self, y: Self, z: Self) -> Self {
                    Self::new($logic::<CHOICE>(self.0, y.0, z.0))
                }
                fn majority(self, y: Self, z: Self) -> Self {
                    Self::new($logic::<MAJORITY>(self.0, y.0, z.0))
                }
                fn md5_i(self, y: Self, z: Self) -> Self {
                    Self::new($logic::<MD5_I>(self.0, y.0, z.0))
                }
                fn opaque(self) -> Self {
                    Self::new(opaque_512(self.0))
                }
                fn zip(self, other: Self) -> [Self; 2] {
                    // Indices from LANES up are `other`'s words.
                    const ORDER: [$word; 32] = {
                        let mut order = [0; 32];
                        let mut i = 0;
                        while i < order.len() {
                            order[i] = (i / 2 + i % 2 * <Zmm<$word>>::LANES) as $word;
                            i += 1;
                        }
                        order
                    };
                    [
                        Self::new($pick(self.0, Self::load(&ORDER).0, other.0)),
                        Self::new($pick(self.0, Self::load(&ORDER[Self::LANES..]).0, other.0)),
                    ]
                }
            }
        }
    };
}

#[rustfmt::skip]
implement!(u32, _mm512_add_epi32, _mm512_set1_epi32, _mm512_rorv_epi32, _mm512_srlv_epi32,
    _mm512_ternarylogic_epi32, _mm512_permutex2var_epi32);
#[rustfmt::skip]
implement!(u64, _mm512_add_epi64, _mm512_set1_epi64, _mm512_rorv_epi64, _mm512_srlv_epi64,
    _mm512_ternarylogic_epi64, _mm512_permutex2var_epi64);

pub const SHA256_LANES: Kernel<LanesEntry> = kernel!(
    Avx512,
    16,
    ["avx512f", "avx512bw"],
    |states: &mut [ChainingValue], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with AVX-512 F and BW.
        unsafe { lanes::compress::<Zmm<u32>, Sha2, _>(states, runs) }
    }
);

pub const SHA512_LANES: Kernel<LanesEntry> = kernel!(
    Avx512,
    8,
    ["avx512f", "avx512bw"],
    |states: &mut [ChainingValue], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with AVX-512 F and BW.
        unsafe { lanes::compress::<Zmm<u64>, Sha2, _>(states, runs) }
    }
);

pub const SHA512: Kernel<CompressEntry> = kernel!(
    Avx512,
    1,
    ["avx512f", "avx512bw", "bmi1", "bmi2"],
    |state: &mut ChainingValue, blocks: &[u8]| {
        // SAFETY: this kernel runs only on a CPU with AVX-512 F and BW, and both BMIs.
        unsafe { sha2_single::compress::<Zmm<u64>>(state.words(), blocks) }
    }
);

pub const SHA1_LANES: Kernel<LanesEntry> = kernel!(
    Avx512,
    16,
    ["avx512f", "avx512bw"],
    |states: &mut [ChainingValue], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with AVX-512 F and BW.
        unsafe { lanes::compress::<Zmm<u32>, Sha1, _>(states, runs) }
    }
);

pub const MD5_LANES: Kernel<LanesEntry> = kernel!(
    Avx512,
    16,
    ["avx512f", "avx512bw"],
    |states: &mut [ChainingValue], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with AVX-512 F and BW.
        unsafe { lanes::compress::<Zmm<u32>, Md5, _>(states, runs) }
    }
);

pub const BLAKE2B_LANES: Kernel<LanesEntry<Blake2bState>> = kernel!(
    Avx512,
    8,
    ["avx512f", "avx512bw"],
    |states: &mut [Blake2bState], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with AVX-512 F and BW.
        unsafe { blake2b::absorb::<Zmm<u64>>(states, runs) }
    }
);

pub const KECCAK_LANES: Kernel<LanesEntry<Sponge>> = kernel!(
    Avx512,
    8,
    ["avx512f", "avx512bw"],
    |sponges: &mut [Sponge], runs: &[&[u8]]| {
        // SAFETY: this kernel runs only on a CPU with AVX-512 F and BW.
        unsafe { keccak::absorb::<Zmm<u64>>(sponges, runs) }
    }
);

#[cfg(test)]
mod tests {
    use super::{CHOICE, MAJORITY, MD5_I, XOR3};

    /// Checks the tables without needing AVX-512. `vpternlog` returns bit 4x + 2y + z of its table.
    #[test]
    fn the_truth_tables_are_those_of_the_standards() {
        for row in 0..8 {
            let [x, y, z] = [4, 2, 1].map(|bit| row & bit != 0);
            let ones = [x, y, z].into_iter().filter(|&bit| bit).count();
            let results = [XOR3, CHOICE, MAJORITY, MD5_I].map(|table| table >> row & 1 == 1);
            assert_eq!(
                results,
                [
                    ones % 2 == 1,
                    if x { y } else { z },
                    ones >= 2,
                    y != (x || !z)
                ]
            );
        }
    }
}
