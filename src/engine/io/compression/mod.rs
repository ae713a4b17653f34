//! The compressed formats, and the *blocks* that let several threads work on one archive.
//!
//! A block is a whole archive of bounded size: a gzip member, a zstd frame, or an xz or bzip2
//! stream. Each format allows such archives to be concatenated, so an output is written as a series
//! of blocks. On input, the blocks of [`bgzf`] and [`zstd_frames`] can be found without
//! decompressing them.

#[cfg(feature = "bgzf")]
mod bgzf;
#[cfg(feature = "zstd")]
mod zstd_frames;

use std::io::{self, Read};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CompressionFormat {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
}

/// What some compressed bytes start with.
#[derive(Debug, PartialEq)]
#[cfg_attr(not(feature = "bgzf"), allow(dead_code))]
pub enum BlockStart {
    /// A whole block of `len` bytes, which decompresses to at most `max_unpacked`.
    Whole { len: usize, max_unpacked: usize },
    /// More bytes are needed to tell.
    Incomplete,
    /// Anything else, which only a streaming decoder can read or explain.
    Other,
}

impl CompressionFormat {
    /// Returns the format that a file extension such as `gz` names, in any case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "gz" | "gzip" | "bgz" => Some(Self::Gzip),
            "zst" | "zstd" => Some(Self::Zstd),
            "xz" => Some(Self::Xz),
            "bz2" | "bzip2" => Some(Self::Bzip2),
            _ => None,
        }
    }

    pub fn of_name(name: &Path) -> Option<Self> {
        Self::of_extension(name.extension()?.to_str()?)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::Xz => "xz",
            Self::Bzip2 => "bzip2",
        }
    }

    /// Returns how this build writes the format, or `None` if it was built without the encoder.
    pub fn encoder(self) -> Option<Encoder> {
        let plain = |piece_len, compress| Encoder {
            piece_len,
            compress,
            ending: &[],
        };
        match self {
            #[cfg(feature = "bgzf")]
            Self::Gzip => Some(Encoder {
                ending: &bgzf::END_OF_FILE,
                ..plain(16 * bgzf::BLOCK_INPUT_LEN, bgzf::compress)
            }),
            #[cfg(feature = "zstd")]
            Self::Zstd => Some(plain(zstd_frames::FRAME_INPUT_LEN, zstd_frames::compress)),
            // The dictionary of xz's default preset is 8 MiB.
            #[cfg(feature = "xz")]
            Self::Xz => Some(plain(8 << 20, |text| liblzma::encode_all(text, 6))),
            // A block of bzip2's default level holds a little under 900,000 bytes.
            Self::Bzip2 => Some(plain(890_000, |text| {
                let mut packed = Vec::new();
                let level = bzip2::Compression::best();
                bzip2::bufread::BzEncoder::new(text, level).read_to_end(&mut packed)?;
                Ok(packed)
            })),
            #[cfg(not(all(feature = "bgzf", feature = "zstd", feature = "xz")))]
            _ => None,
        }
    }

    /// Looks for a block at the start of `bytes`.
    pub fn block_at(self, bytes: &[u8]) -> BlockStart {
        match (self, bytes) {
            #[cfg(feature = "bgzf")]
            (Self::Gzip, bytes) => bgzf::block_at(bytes),
            #[cfg(feature = "zstd")]
            (Self::Zstd, bytes) => zstd_frames::frame_at(bytes),
            _ => BlockStart::Other,
        }
    }

    /// Decompresses whole blocks that [`Self::block_at`] has found, and returns the length of the
    /// result. `output` must have room for the `max_unpacked` of them all.
    pub fn unpack_blocks(self, blocks: &[u8], output: &mut [u8]) -> io::Result<usize> {
        match (self, blocks, output) {
            #[cfg(feature = "bgzf")]
            (Self::Gzip, blocks, output) => bgzf::decompress(blocks, output),
            #[cfg(feature = "zstd")]
            (Self::Zstd, blocks, output) => zstd::bulk::decompress_to_buffer(blocks, output),
            _ => unreachable!("no blocks are found in this format"),
        }
    }
}

/// How a format is written: the text is cut into pieces, and each piece is compressed by itself.
#[derive(Clone, Copy)]
pub struct Encoder {
    /// The length of every piece but the last.
    pub piece_len: usize,
    /// Turns one piece into one or more blocks. The result depends only on the piece.
    pub compress: fn(&[u8]) -> io::Result<Vec<u8>>,
    /// What follows the last piece.
    pub ending: &'static [u8],
}
