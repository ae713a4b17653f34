//! The chaining value: the state that a compression function carries from block to block. One type
//! holds it for every algorithm, so that their kernels have the same signature.

use super::Word;

/// Up to eight words of 32 or 64 bits. The bytes that an algorithm does not use stay zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct ChainingValue([u64; 8]);

impl zeroize::DefaultIsZeroes for ChainingValue {}

impl ChainingValue {
    /// Creates a value from 32-bit words.
    pub const fn narrow<const N: usize>(words: [u32; N]) -> Self {
        let mut value = Self([0; 8]);
        *value.words() = words;
        value
    }

    /// Creates a value from 64-bit words.
    pub const fn wide(words: [u64; 8]) -> Self {
        Self(words)
    }

    /// Views the start of the value as `N` words of type `W`.
    #[inline(always)]
    pub(super) const fn words<W: Word, const N: usize>(&mut self) -> &mut [W; N] {
        const { assert!(size_of::<[W; N]>() <= size_of::<Self>()) };
        // SAFETY: the array fits. `Word` is sealed to `u32` and `u64`, which need no more alignment
        // than `self` has, and for which every bit pattern is valid.
        unsafe { &mut *self.0.as_mut_ptr().cast() }
    }
}
