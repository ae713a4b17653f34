//! The value that a compression function carries from block to block.

use super::Word;

/// Room for the words of any compression function. Those that it does not use stay zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct ChainingValue([u64; 8]);

impl zeroize::DefaultIsZeroes for ChainingValue {}

impl ChainingValue {
    pub const fn narrow<const N: usize>(words: [u32; N]) -> Self {
        let mut value = Self([0; 8]);
        *value.words() = words;
        value
    }

    pub const fn wide(words: [u64; 8]) -> Self {
        Self(words)
    }

    /// The first `N` words.
    #[inline(always)]
    pub(super) const fn words<W: Word, const N: usize>(&mut self) -> &mut [W; N] {
        const { assert!(size_of::<[W; N]>() <= size_of::<Self>()) };
        // SAFETY: the array fits. `Word` is sealed to `u32` and `u64`, which need no more alignment
        // than `self` has, and for which every bit pattern is valid.
        unsafe { &mut *self.0.as_mut_ptr().cast() }
    }
}
