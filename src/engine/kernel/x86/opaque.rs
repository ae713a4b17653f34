//! Identity functions that the optimiser cannot see through, and that cost no instruction.
//!
//! The rounds of these hashes are chains of additions, whose speed is that of the longest chain.
//! The compiler reorders a sum without knowing which term arrives last; passing a partial sum
//! through one of these keeps the order as written.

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

/// A word in a general register.
pub trait Opaque {
    fn opaque(self) -> Self;
}

impl Opaque for u32 {
    #[inline(always)]
    fn opaque(self) -> Self {
        hide!("/* {:e} */", reg, self)
    }
}

impl Opaque for u64 {
    #[inline(always)]
    fn opaque(self) -> Self {
        hide!("/* {} */", reg, self)
    }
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
