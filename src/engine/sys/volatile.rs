//! [`VolatileBytes`]: bytes that another process may change while they are being read.
//!
//! Rust code assumes that the bytes behind a `&[u8]` stay the same. If a parser checks that some
//! bytes are UTF-8 and they then change, the resulting `&str` is invalid, which is undefined
//! behaviour. The bytes of a memory-mapped file can change at any time, so they are only ever
//! handed out as this type, which does not dereference to a slice. Safe code has to copy them.

use std::ops::RangeBounds;

/// A borrowed range of bytes that may change at any time. Ordinary slices convert to it, so one
/// function can take both mapped bytes and bytes that were read.
#[derive(Clone, Copy)]
pub struct VolatileBytes<'a>(&'a [u8]);

impl<'a> VolatileBytes<'a> {
    #[inline]
    pub fn len(self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// Returns a part of the bytes. Panics if `range` is out of bounds.
    #[inline]
    pub fn slice(self, range: impl RangeBounds<usize>) -> Self {
        Self(&self.0[(range.start_bound().cloned(), range.end_bound().cloned())])
    }

    /// Returns the first `len` bytes, or all of them if there are fewer.
    #[inline]
    pub fn take(self, len: usize) -> Self {
        self.slice(..len.min(self.len()))
    }

    #[inline]
    pub fn split_at(self, middle: usize) -> (Self, Self) {
        (self.slice(..middle), self.slice(middle..))
    }

    /// Returns a copy of each byte in turn.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator {
        self.0.iter().copied()
    }

    /// Copies the bytes to the start of `target`. Panics if it is too short.
    #[inline]
    pub fn copy_to(self, target: &mut [u8]) {
        target[..self.len()].copy_from_slice(self.0);
    }

    /// Replaces the contents of `buffer` with the bytes, and returns that copy.
    #[inline]
    pub fn copy_into(self, buffer: &mut Vec<u8>) -> &[u8] {
        self.0.clone_into(buffer);
        buffer
    }

    /// Returns the bytes without a copy, for the hash kernels.
    ///
    /// # Safety
    /// The caller's memory safety must not depend on the bytes' values, or on two reads of a byte
    /// being equal. In particular, the slice must never be converted to `str`.
    #[inline]
    pub unsafe fn as_slice(self) -> &'a [u8] {
        self.0
    }
}

impl<'a, T: AsRef<[u8]> + ?Sized> From<&'a T> for VolatileBytes<'a> {
    #[inline]
    fn from(bytes: &'a T) -> Self {
        Self(bytes.as_ref())
    }
}
