//! HighwayHash for x86-64: implements [`HighwayRow`] as one AVX2 vector, and as two SSE4.1 vectors.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::opaque::{opaque_128, opaque_256};
use crate::engine::hash::kernel::generic::highway::{self, HighwayRow};
use crate::engine::hash::kernel::generic::vector_methods;
use crate::engine::hash::kernel::portable::highway::ZIPPER;
use crate::engine::hash::kernel::{HighwayEntry, HighwayState, Kernel, kernel};

/// For `pshufd`: exchanges the halves of each 64-bit word.
const SWAP_HALVES: i32 = 0b10_11_00_01;

#[derive(Clone, Copy)]
struct Avx2Row(__m256i);

// SAFETY: the type is private, and its operations need no more features than its `load`.
unsafe impl HighwayRow for Avx2Row {
    #[inline(always)]
    unsafe fn load(bytes: *const u8) -> Self {
        // SAFETY: the caller promises AVX2 and 32 readable bytes.
        Self(unsafe { _mm256_loadu_si256(bytes.cast()) })
    }

    vector_methods! {
        fn to_words(self) -> [u64; 4] {
            transmute::<__m256i, [u64; 4]>(self.0)
        }
        fn add(self, other: Self) -> Self {
            Self(_mm256_add_epi64(self.0, other.0))
        }
        fn xor(self, other: Self) -> Self {
            Self(_mm256_xor_si256(self.0, other.0))
        }
        fn low_times_high(self, other: Self) -> Self {
            Self(_mm256_mul_epu32(self.0, _mm256_srli_epi64::<32>(other.0)))
        }
        fn zipper(self) -> Self {
            Self(_mm256_shuffle_epi8(self.0, transmute::<[[u8; 16]; 2], __m256i>([ZIPPER; 2])))
        }
        fn permute(self) -> Self {
            // The order is hidden from the optimiser, which would compile a constant order to two
            // dependent shuffles.
            let order = opaque_256(_mm256_setr_epi32(5, 4, 7, 6, 1, 0, 3, 2));
            Self(_mm256_permutevar8x32_epi32(self.0, order))
        }
        fn opaque(self) -> Self {
            Self(opaque_256(self.0))
        }
    }
}

#[derive(Clone, Copy)]
struct Sse41Row(__m128i, __m128i);

// SAFETY: the type is private, and its operations need no more features than its `load`.
unsafe impl HighwayRow for Sse41Row {
    #[inline(always)]
    unsafe fn load(bytes: *const u8) -> Self {
        // SAFETY: the caller promises 32 readable bytes.
        unsafe {
            Self(
                _mm_loadu_si128(bytes.cast()),
                _mm_loadu_si128(bytes.add(16).cast()),
            )
        }
    }

    vector_methods! {
        fn to_words(self) -> [u64; 4] {
            transmute::<[__m128i; 2], [u64; 4]>([self.0, self.1])
        }
        fn add(self, other: Self) -> Self {
            Self(_mm_add_epi64(self.0, other.0), _mm_add_epi64(self.1, other.1))
        }
        fn xor(self, other: Self) -> Self {
            Self(_mm_xor_si128(self.0, other.0), _mm_xor_si128(self.1, other.1))
        }
        fn low_times_high(self, other: Self) -> Self {
            Self(
                _mm_mul_epu32(self.0, _mm_srli_epi64::<32>(other.0)),
                _mm_mul_epu32(self.1, _mm_srli_epi64::<32>(other.1)),
            )
        }
        fn zipper(self) -> Self {
            let order = transmute::<[u8; 16], __m128i>(ZIPPER);
            Self(_mm_shuffle_epi8(self.0, order), _mm_shuffle_epi8(self.1, order))
        }
        fn permute(self) -> Self {
            Self(_mm_shuffle_epi32::<SWAP_HALVES>(self.1), _mm_shuffle_epi32::<SWAP_HALVES>(self.0))
        }
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        Self(opaque_128(self.0), opaque_128(self.1))
    }
}

pub const AVX2: Kernel<HighwayEntry> = kernel!(
    Avx2,
    1,
    ["avx2"],
    |state: &mut HighwayState, blocks: &[[u8; 32]], closing_rounds: usize| {
        // SAFETY: this kernel runs only on a CPU with AVX2.
        unsafe { highway::mix::<Avx2Row>(state, blocks, closing_rounds) }
    }
);

pub const SSE41: Kernel<HighwayEntry> = kernel!(
    Sse41,
    1,
    ["sse4.1"],
    |state: &mut HighwayState, blocks: &[[u8; 32]], closing_rounds: usize| {
        // SAFETY: this kernel runs only on a CPU with SSE4.1.
        unsafe { highway::mix::<Sse41Row>(state, blocks, closing_rounds) }
    }
);
