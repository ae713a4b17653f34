//! [`ReadBuffer`]: a buffer for `read` syscalls. It is aligned to a cache line, because the kernel
//! can be much slower at copying to an unaligned address.

use std::ops::{Deref, DerefMut};

use crate::engine::sys::memory::recoverable;

/// The size of a cache line. A large allocation normally starts 16 bytes into a page. On Zen 3, the
/// kernel copies whole pages to such an address five times slower than to an aligned one.
const ALIGNMENT: usize = 64;

/// A byte buffer that starts on a cache line boundary.
#[derive(Default)]
pub struct ReadBuffer {
    bytes: Vec<u8>,
    /// The offset of the first aligned byte in `bytes`.
    start: usize,
}

impl ReadBuffer {
    pub fn new(len: usize) -> Self {
        Self::aligned_in(vec![0; len + ALIGNMENT], len)
    }

    /// Returns an empty buffer with room to [`Self::grow`] to `len` bytes. Its pages are not
    /// touched until it grows. Returns `None` if the allocation fails.
    pub(super) fn reserved(len: usize) -> Option<Self> {
        let mut bytes = Vec::new();
        recoverable(|| bytes.try_reserve_exact(len + ALIGNMENT)).ok()?;
        Some(Self::aligned_in(bytes, 0))
    }

    /// Resizes the buffer to `len` bytes, and returns them. `len` must be within the reserved
    /// length, since reallocating could lose the alignment.
    pub(super) fn grow(&mut self, len: usize) -> &mut [u8] {
        self.bytes.resize(self.start + len, 0);
        self
    }

    /// Returns the first `len` bytes, after replacing the buffer if it is shorter than that.
    pub(super) fn fit(&mut self, len: usize) -> &mut [u8] {
        if self.len() < len {
            *self = Self::new(len.max(super::CHUNK_SIZE).next_power_of_two());
        }
        &mut self[..len]
    }

    fn aligned_in(bytes: Vec<u8>, len: usize) -> Self {
        let start = bytes.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        let mut buffer = Self { bytes, start };
        buffer.grow(len);
        buffer
    }
}

impl Deref for ReadBuffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for ReadBuffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_of_any_length_begins_on_a_cache_line() {
        for len in [1, 4096, 64 << 10, 256 << 10] {
            let mut reserved = ReadBuffer::reserved(len).unwrap();
            assert!(reserved.is_empty());
            for buffer in [&ReadBuffer::new(len)[..], reserved.grow(len)] {
                assert_eq!((buffer.as_ptr().addr() % 64, buffer.len()), (0, len));
            }
        }
    }
}
