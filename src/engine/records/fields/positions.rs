//! Walks over chosen bytes of a record by bit masks, since most lie too close for a search each.

use crate::engine::kernel::count::WINDOW;

/// The positions of the bits that `mark` sets, asking it about one window of bytes at a time.
pub struct Positions<'a, F> {
    windows: std::slice::Chunks<'a, u8>,
    mark: F,
    bits: u64,
    next_window: usize,
}

impl<'a, F: FnMut(&'a [u8]) -> u64> Positions<'a, F> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8], mark: F) -> Self {
        Self {
            windows: bytes.chunks(WINDOW),
            mark,
            bits: 0,
            next_window: 0,
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<usize> {
        self.nth(0)
    }

    /// How many are left.
    #[inline(always)]
    pub fn count(self) -> usize {
        let words = self.windows.map(self.mark).chain([self.bits]);
        words.map(|bits| bits.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn nth(&mut self, mut before: usize) -> Option<usize> {
        loop {
            while self.bits == 0 {
                self.bits = (self.mark)(self.windows.next()?);
                self.next_window += WINDOW;
            }
            let lowest = self.bits.trailing_zeros() as usize;
            self.bits &= self.bits - 1;
            if before == 0 {
                return Some(self.next_window - WINDOW + lowest);
            }
            before -= 1;
        }
    }
}
