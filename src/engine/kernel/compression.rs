//! The compression functions of MD5, SHA-1 and SHA-2. Layers above know them only through this type.

use super::{ChainingValue, CompressEntry, Kernel, LanesEntry, Word, tables};

/// Algorithms that share a compression function can share the lanes of a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compression {
    Sha256,
    Sha512,
    Sha1,
    Md5,
}

/// How a compression function's words are written as bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Little32,
    Big32,
    Big64,
}

struct CompressionRow {
    name: &'static str,
    encoding: Encoding,
    state_len: usize,
    kernels: &'static [Kernel<CompressEntry>],
    lane_kernels: &'static [Kernel<LanesEntry>],
}

#[rustfmt::skip]
const ROWS: [CompressionRow; Compression::ALL.len()] = {
    use {Encoding::*, tables::*};
    [
        CompressionRow { name: "sha256", encoding: Big32, state_len: 32, kernels: SHA256, lane_kernels: SHA256_LANES },
        CompressionRow { name: "sha512", encoding: Big64, state_len: 64, kernels: SHA512, lane_kernels: SHA512_LANES },
        CompressionRow { name: "sha1", encoding: Big32, state_len: 20, kernels: SHA1, lane_kernels: SHA1_LANES },
        CompressionRow { name: "md5", encoding: Little32, state_len: 16, kernels: MD5, lane_kernels: MD5_LANES },
    ]
};

impl Compression {
    pub const ALL: [Self; 4] = [Self::Sha256, Self::Sha512, Self::Sha1, Self::Md5];

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn kernels(self) -> &'static [Kernel<CompressEntry>] {
        self.row().kernels
    }

    pub fn lane_kernels(self) -> &'static [Kernel<LanesEntry>] {
        self.row().lane_kernels
    }

    /// Sixteen words.
    #[inline(always)]
    pub fn block_len(self) -> usize {
        match self.row().encoding {
            Encoding::Little32 | Encoding::Big32 => 64,
            Encoding::Big64 => 128,
        }
    }

    /// The bytes of a chaining value.
    #[inline]
    pub fn state_len(self) -> usize {
        self.row().state_len
    }

    /// Pads the `tail_len` bytes at the start of the otherwise zero `buffer`, which end a message
    /// of `length` bytes, and gives the blocks that result (FIPS 180-4 §5.1, RFC 1321 §3.1).
    #[inline(always)]
    pub fn pad(self, buffer: &mut [u8], tail_len: usize, length: u64) -> &mut [u8] {
        let end = self.padded_len(tail_len);
        let (blocks, bits) = (&mut buffer[..end], u128::from(length) * 8);
        blocks[tail_len] = 0x80;
        match self.row().encoding {
            Encoding::Little32 => blocks[end - 8..].copy_from_slice(&(bits as u64).to_le_bytes()),
            Encoding::Big32 => blocks[end - 8..].copy_from_slice(&(bits as u64).to_be_bytes()),
            Encoding::Big64 => blocks[end - 16..].copy_from_slice(&bits.to_be_bytes()),
        }
        blocks
    }

    /// The length of `len` bytes with their padding: a marker byte, zeros, and two words of length.
    #[inline(always)]
    pub fn padded_len(self, len: usize) -> usize {
        let block_len = self.block_len();
        (len + block_len / 8 + block_len) & !(block_len - 1)
    }

    /// The words in order, and zeros after the first [`Self::state_len`] bytes.
    #[inline(always)]
    pub fn encode(self, value: &ChainingValue) -> [u8; 64] {
        let (mut value, mut bytes) = (*value, [0; 64]);
        fn write<W: Word, const N: usize>(
            words: &[W; 8],
            bytes: &mut [u8],
            encode: impl Fn(W) -> [u8; N],
        ) {
            for (out, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
                *out = encode(*word);
            }
        }
        match self.row().encoding {
            Encoding::Little32 => write(value.words(), &mut bytes, u32::to_le_bytes),
            Encoding::Big32 => write(value.words(), &mut bytes, u32::to_be_bytes),
            Encoding::Big64 => write(value.words(), &mut bytes, u64::to_be_bytes),
        }
        bytes
    }

    /// The inverse of [`Self::encode`].
    pub fn decode(self, bytes: &[u8; 64]) -> ChainingValue {
        fn read<W, const N: usize>(bytes: &[u8], decode: impl Fn([u8; N]) -> W) -> [W; 8] {
            std::array::from_fn(|i| decode(bytes.as_chunks().0[i]))
        }
        match self.row().encoding {
            Encoding::Little32 => ChainingValue::narrow(read(bytes, u32::from_le_bytes)),
            Encoding::Big32 => ChainingValue::narrow(read(bytes, u32::from_be_bytes)),
            Encoding::Big64 => ChainingValue::wide(read(bytes, u64::from_be_bytes)),
        }
    }

    #[inline(always)]
    fn row(self) -> &'static CompressionRow {
        &ROWS[self as usize]
    }
}
