//! Memory for the system to read into.

use std::ops::{Deref, DerefMut};

use crate::engine::os::memory::recoverable;

/// A large allocation begins 16 bytes into a page. On Zen 3 the kernel copies whole pages to just
/// such an address five times as slowly as to any multiple of this.
const ALIGNMENT: usize = 64;

/// Bytes that begin on a cache line.
#[derive(Default)]
pub struct ReadBuffer {
    bytes: Vec<u8>,
    start: usize,
}

impl ReadBuffer {
    pub fn new(len: usize) -> Self {
        Self::within(vec![0; len + ALIGNMENT], len)
    }

    /// An empty one that can [`Self::grow`] to `len`, and touches no page until it does. `None` if
    /// there is not the memory.
    pub(super) fn reserved(len: usize) -> Option<Self> {
        let mut bytes = Vec::new();
        recoverable(|| bytes.try_reserve_exact(len + ALIGNMENT)).ok()?;
        Some(Self::within(bytes, 0))
    }

    pub(super) fn grow(&mut self, len: usize) -> &mut [u8] {
        self.bytes.resize(self.start + len, 0);
        self
    }

    fn within(bytes: Vec<u8>, len: usize) -> Self {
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
