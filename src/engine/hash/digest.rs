//! [`Digest`], the output of any hash function, stored inline so that hashing never allocates.

use std::fmt;
use std::ops::{Deref, DerefMut};

/// A digest of up to 64 bytes, which derefs to a slice. `==` is not constant-time.
#[derive(Clone, Copy)]
pub struct Digest {
    bytes: [u8; Self::MAX_LEN],
    len: u8,
}

impl Digest {
    pub const MAX_LEN: usize = 64;

    /// Copies `bytes` into a digest, or returns `None` if they exceed [`Self::MAX_LEN`].
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut digest = Self {
            bytes: [0; Self::MAX_LEN],
            len: bytes.len() as u8,
        };
        digest.bytes.get_mut(..bytes.len())?.copy_from_slice(bytes);
        Some(digest)
    }

    /// Like [`Self::from_bytes`], for the output of a hash function, which always fits.
    pub(super) fn copy_of(bytes: &[u8]) -> Self {
        Self::from_bytes(bytes).expect("no digest is longer than 64 bytes")
    }

    /// Creates a digest from the first `len` bytes of `bytes`.
    #[inline]
    pub(super) fn new(bytes: [u8; Self::MAX_LEN], len: usize) -> Self {
        debug_assert!(len <= Self::MAX_LEN);
        Self {
            bytes,
            len: len as u8,
        }
    }

    /// Creates a digest from the words in order, each as little-endian bytes.
    #[inline]
    pub(super) fn from_le_words<const N: usize>(words: [u64; N]) -> Self {
        let mut bytes = [0; Self::MAX_LEN];
        for (out, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
            *out = word.to_le_bytes();
        }
        Self::new(bytes, 8 * N)
    }

    /// Keeps at most the first `len` bytes.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = len.min(self.len()) as u8;
    }
}

impl AsRef<[u8]> for Digest {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Deref for Digest {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..usize::from(self.len)]
    }
}

impl DerefMut for Digest {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..usize::from(self.len)]
    }
}

impl PartialEq for Digest {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Digest {}

impl std::hash::Hash for Digest {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

/// Lower-case hex.
impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = [0; 2 * Self::MAX_LEN];
        let hex = const_hex::encode_to_str(self, &mut buffer[..2 * self.len()]);
        formatter.write_str(hex.expect("the buffer has the right length"))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
