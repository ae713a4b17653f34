//! The CRC kernels: folding with `pclmulqdq` on 128-bit vectors, and with `vpclmulqdq` on 256-bit
//! and 512-bit ones.

use std::arch::x86_64::*;

use crate::engine::hash::kernel::generic::crc::{Carryless, update};
use crate::engine::hash::kernel::generic::vector_methods;
use crate::engine::hash::kernel::{CrcEntry, Kernel, Polynomial, kernel};

macro_rules! implement {
    ($name:ident($bits:ty), $load:ident, $store:ident, $shuffle:ident, $multiply:ident, $xor:ident) => {
        #[derive(Clone, Copy)]
        struct $name($bits);

        // SAFETY: the type is private, and is loaded only by a kernel that has every feature that
        // these intrinsics need.
        unsafe impl Carryless for $name {
            const LEN: usize = size_of::<$bits>();

            #[inline(always)]
            unsafe fn load(bytes: &[u8]) -> Self {
                // SAFETY: the caller promises the features, and the slice is a vector long.
                Self(unsafe { $load(bytes[..Self::LEN].as_ptr().cast()) })
            }

            vector_methods! {
                fn store(self, bytes: &mut [u8]) {
                    $store(bytes[..Self::LEN].as_mut_ptr().cast(), self.0)
                }
                fn shuffle(self, indices: Self) -> Self {
                    Self($shuffle(self.0, indices.0))
                }
                fn fold(self, keys: Self, next: Self) -> Self {
                    let (low, high) = ($multiply::<0x00>(self.0, keys.0), $multiply::<0x11>(self.0, keys.0));
                    Self($xor($xor(low, next.0), high))
                }
            }
        }
    };
}

#[rustfmt::skip]
implement!(Xmm(__m128i), _mm_loadu_si128, _mm_storeu_si128, _mm_shuffle_epi8,
    _mm_clmulepi64_si128, _mm_xor_si128);
#[rustfmt::skip]
implement!(Ymm(__m256i), _mm256_loadu_si256, _mm256_storeu_si256, _mm256_shuffle_epi8,
    _mm256_clmulepi64_epi128, _mm256_xor_si256);
#[rustfmt::skip]
implement!(Zmm(__m512i), _mm512_loadu_si512, _mm512_storeu_si512, _mm512_shuffle_epi8,
    _mm512_clmulepi64_epi128, _mm512_xor_si512);

pub const SSE41: Kernel<CrcEntry> = kernel!(
    Sse41,
    1,
    ["sse4.1", "pclmulqdq"],
    |polynomial: &Polynomial, register: u64, bytes: &[u8]| -> u64 {
        // SAFETY: this kernel runs only on a CPU with SSE4.1 and PCLMULQDQ.
        unsafe { update::<Xmm>(polynomial, register, bytes) }
    }
);

pub const AVX2: Kernel<CrcEntry> = kernel!(
    Avx2,
    1,
    ["avx2", "vpclmulqdq"],
    |polynomial: &Polynomial, register: u64, bytes: &[u8]| -> u64 {
        // SAFETY: this kernel runs only on a CPU with AVX2 and VPCLMULQDQ.
        unsafe { update::<Ymm>(polynomial, register, bytes) }
    }
);

pub const AVX512: Kernel<CrcEntry> = kernel!(
    Avx512,
    1,
    ["avx512f", "avx512bw", "vpclmulqdq"],
    |polynomial: &Polynomial, register: u64, bytes: &[u8]| -> u64 {
        // SAFETY: this kernel runs only on a CPU with AVX-512 F and BW, and VPCLMULQDQ.
        unsafe { update::<Zmm>(polynomial, register, bytes) }
    }
);
