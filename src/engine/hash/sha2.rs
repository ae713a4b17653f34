//! SHA-2 (FIPS 180-4): the six variants, each an initial value and a truncation, and the padding.

use super::{BlockHash, Digest};
use crate::engine::dispatch::Dispatch;
use crate::engine::kernel::{Sha2Entry, Usable, Word};

/// §5.3.5. The high halves start SHA-256 (§5.3.3).
#[rustfmt::skip]
const SHA512_START: [u64; 8] = [
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
];

/// §5.3.4. The low halves start SHA-224 (§5.3.2).
#[rustfmt::skip]
const SHA384_START: [u64; 8] = [
    0xcbbb9d5dc1059ed8, 0x629a292a367cd507, 0x9159015a3070dd17, 0x152fecd8f70e5939,
    0x67332667ffc00b31, 0x8eb44a8768581511, 0xdb0c2e0d64f98fa7, 0x47b5481dbefa4fa4,
];

/// §5.3.6.1.
#[rustfmt::skip]
const SHA512_224_START: [u64; 8] = [
    0x8c3d37c819544da2, 0x73e1996689dcd4d6, 0x1dfab7ae32ff9c82, 0x679dd514582f9fcf,
    0x0f6d2b697bd44da8, 0x77e36f7304c48942, 0x3f9d85a86a1d36c8, 0x1112e6ad91d692a1,
];

/// §5.3.6.2.
#[rustfmt::skip]
const SHA512_256_START: [u64; 8] = [
    0x22312194fc2bf72c, 0x9f555fa3c84c64c2, 0x2393b86b6f53b151, 0x963877195940eabd,
    0x96283ee2a88effe3, 0xbe5e1e2553863992, 0x2b0199fc2c85b8aa, 0x0eb72ddc81c52ca2,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sha2Variant {
    Sha224,
    Sha256,
    Sha384,
    Sha512,
    Sha512_224,
    Sha512_256,
}

/// A variant's first chaining value, which also tells its word size.
pub enum InitialValue {
    Narrow([u32; 8]),
    Wide([u64; 8]),
}

impl Sha2Variant {
    pub const ALL: [Self; 6] = [
        Self::Sha224,
        Self::Sha256,
        Self::Sha384,
        Self::Sha512,
        Self::Sha512_224,
        Self::Sha512_256,
    ];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sha224 => "sha224",
            Self::Sha256 => "sha256",
            Self::Sha384 => "sha384",
            Self::Sha512 => "sha512",
            Self::Sha512_224 => "sha512-224",
            Self::Sha512_256 => "sha512-256",
        }
    }

    pub fn output_len(self) -> usize {
        match self {
            Self::Sha224 | Self::Sha512_224 => 28,
            Self::Sha256 | Self::Sha512_256 => 32,
            Self::Sha384 => 48,
            Self::Sha512 => 64,
        }
    }

    pub fn initial_value(self) -> InitialValue {
        match self {
            Self::Sha224 => InitialValue::Narrow(SHA384_START.map(|word| word as u32)),
            Self::Sha256 => InitialValue::Narrow(SHA512_START.map(|word| (word >> 32) as u32)),
            Self::Sha384 => InitialValue::Wide(SHA384_START),
            Self::Sha512 => InitialValue::Wide(SHA512_START),
            Self::Sha512_224 => InitialValue::Wide(SHA512_224_START),
            Self::Sha512_256 => InitialValue::Wide(SHA512_256_START),
        }
    }
}

/// A chaining value and the kernel that advances it.
#[derive(Clone)]
pub struct Sha2<W: Word> {
    pub(super) words: [W; 8],
    kernel: Usable<Sha2Entry<W>>,
    output_len: usize,
}

impl<W: Word> Sha2<W> {
    pub fn new(words: [W; 8], output_len: usize, dispatch: Dispatch) -> Self {
        Self {
            words,
            kernel: dispatch.best(W::kernels()),
            output_len,
        }
    }

    /// The chaining value as bytes, not yet truncated.
    #[inline]
    pub(super) fn to_bytes(&self) -> [u8; Digest::MAX_LEN] {
        let mut bytes = [0; Digest::MAX_LEN];
        for (word, out) in self.words.iter().zip(bytes.chunks_exact_mut(W::LEN)) {
            word.write(out);
        }
        bytes
    }
}

/// §5.1: pads the `tail_len` bytes at the start of the otherwise zero `buffer`, which end a
/// message of `length` bytes. Gives the one or two blocks that result.
#[inline]
pub(super) fn pad<W: Word>(buffer: &mut [u8; 256], tail_len: usize, length: u64) -> &mut [u8] {
    let field_len = 2 * W::LEN;
    let end = (tail_len + 1 + field_len).next_multiple_of(W::BLOCK_LEN);
    let bits = (u128::from(length) * 8).to_be_bytes();
    buffer[tail_len] = 0x80;
    buffer[end - field_len..end].copy_from_slice(&bits[bits.len() - field_len..]);
    &mut buffer[..end]
}

impl<W: Word> BlockHash for Sha2<W> {
    const BLOCK_LEN: usize = W::BLOCK_LEN;

    fn output_len(&self) -> usize {
        self.output_len
    }

    #[inline]
    fn absorb(&mut self, blocks: &[u8]) {
        self.kernel.compress(&mut self.words, blocks);
    }

    fn finish(&mut self, tail: &[u8], length: u64) -> Digest {
        let mut buffer = [0; 256];
        buffer[..tail.len()].copy_from_slice(tail);
        self.absorb(pad::<W>(&mut buffer, tail.len(), length));
        Digest::new(self.to_bytes(), self.output_len)
    }
}
