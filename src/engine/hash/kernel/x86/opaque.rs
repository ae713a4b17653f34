//! Optimisation barriers: identity functions that the optimiser cannot see through, and that
//! compile to no instruction.
//!
//! The speed of a hash round is set by its longest chain of dependent additions. The compiler
//! reorders a sum without knowing which term is ready last. Passing a partial sum through one of
//! these functions keeps the order as written.

use std::arch::asm;
use std::arch::x86_64::{__m128i, __m256i, __m512i};

macro_rules! hide {
    ($template:literal, $class:ident, $value:expr) => {{
        let mut value = $value;
        // SAFETY: the assembly is only a comment.
        unsafe { asm!($template, inout($class) value, options(pure, nomem, nostack, preserves_flags)) };
        value
    }};
}

/// Keeps a loop's pointer from being rewritten as a base and an index, in two registers.
#[inline(always)]
pub fn opaque_pointer<T>(pointer: *const T) -> *const T {
    std::ptr::with_exposed_provenance(hide!("/* {} */", reg, pointer.expose_provenance()))
}

#[inline(always)]
pub fn opaque_32(value: u32) -> u32 {
    hide!("/* {:e} */", reg, value)
}

#[inline(always)]
pub fn opaque_128(value: __m128i) -> __m128i {
    hide!("/* {} */", xmm_reg, value)
}

#[inline]
#[target_feature(enable = "avx")]
pub fn opaque_256(value: __m256i) -> __m256i {
    hide!("/* {} */", ymm_reg, value)
}

#[inline]
#[target_feature(enable = "avx512f")]
pub fn opaque_512(value: __m512i) -> __m512i {
    hide!("/* {} */", zmm_reg, value)
}
