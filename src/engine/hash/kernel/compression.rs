//! Describes the compression functions of MD5, SHA-1 and SHA-2: their block length, byte order,
//! padding and kernel tables. The code above handles all four through [`Compression`].

use super::{ChainingValue, CompressEntry, Kernel, LanesEntry, Word, tables};

/// A compression function. Algorithms that share one, such as SHA-224 and SHA-256, can share the
/// lanes of a kernel.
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

    /// Returns the length of a block in bytes. A block is always sixteen words.
    #[inline(always)]
    pub fn block_len(self) -> usize {
        match self.row().encoding {
            Encoding::Little32 | Encoding::Big32 => 64,
            Encoding::Big64 => 128,
        }
    }

    /// Returns the length of a chaining value in bytes.
    #[inline]
    pub fn state_len(self) -> usize {
        self.row().state_len
    }

    /// Adds the final padding, and returns the padded blocks (FIPS 180-4 §5.1, RFC 1321 §3.1).
    /// `buffer` must hold the last `tail_len` bytes of the message, followed by zeros. `length` is
    /// the length of the whole message in bytes.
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

    /// Returns the length of `len` bytes after padding, which adds a marker byte, zeros, and a
    /// length field of two words.
    #[inline(always)]
    pub fn padded_len(self, len: usize) -> usize {
        let block_len = self.block_len();
        (len + block_len / 8 + block_len) & !(block_len - 1)
    }

    /// Returns the words of `value` in the algorithm's byte order. The bytes after the first
    /// [`Self::state_len`] are zero.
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
