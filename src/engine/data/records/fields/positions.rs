//! Iterates over the offsets of chosen bytes in a record, such as its delimiters, using a bit mask
//! for each 64-byte block. They are usually so close together that a `memchr` for each is slower.

use crate::engine::hash::kernel::count::BITMAP_BLOCK_LEN;

/// Yields the offset of each marked byte. `mark` is called on one block of up to
/// [`BITMAP_BLOCK_LEN`] bytes at a time, and returns a mask with one bit for each byte.
pub struct Positions<'a, F> {
    blocks: std::slice::Chunks<'a, u8>,
    mark: F,
    bits: u64,
    next_block: usize,
}

impl<'a, F: FnMut(&'a [u8]) -> u64> Positions<'a, F> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8], mark: F) -> Self {
        Self {
            blocks: bytes.chunks(BITMAP_BLOCK_LEN),
            mark,
            bits: 0,
            next_block: 0,
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<usize> {
        self.nth(0)
    }

    /// Returns the number of offsets that remain.
    #[inline(always)]
    pub fn count(self) -> usize {
        let words = self.blocks.map(self.mark).chain([self.bits]);
        words.map(|bits| bits.count_ones() as usize).sum()
    }

    /// Skips `before` offsets and returns the next, like [`Iterator::nth`].
    #[inline(always)]
    pub fn nth(&mut self, mut before: usize) -> Option<usize> {
        loop {
            while self.bits == 0 {
                self.bits = (self.mark)(self.blocks.next()?);
                self.next_block += BITMAP_BLOCK_LEN;
            }
            let lowest = self.bits.trailing_zeros() as usize;
            self.bits &= self.bits - 1;
            if before == 0 {
                return Some(self.next_block - BITMAP_BLOCK_LEN + lowest);
            }
            before -= 1;
        }
    }
}
