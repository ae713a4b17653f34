//! BGZF, the blocked gzip of section 4.1 of the SAM specification, which `bgzip` writes.
//!
//! A block is an ordinary gzip member of at most 64 KiB, whose header has an extra field with the
//! member's length. So every gzip reader accepts the format, and a reader that knows the field can
//! find the next block without decompressing this one.

use std::io;

use libdeflater::{CompressionLvl, Compressor, Decompressor, crc32};

use super::BlockStart;

/// The most that a block may hold, before or after compression.
const MAX_BLOCK_LEN: usize = 1 << 16;
/// The text in each block that is written. This leaves room for text that does not compress.
pub const BLOCK_INPUT_LEN: usize = 0xff00;

/// A gzip header with no time, and the extra field `BC` up to its value, which is the block's
/// length less one.
const HEADER_START: [u8; 16] = *b"\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0";
const HEADER_LEN: usize = HEADER_START.len() + 2;
/// The CRC-32 and the length of the text.
const TRAILER_LEN: usize = 8;

/// The empty block that ends a file, by which htslib knows that it was not cut short.
pub const END_OF_FILE: [u8; 28] =
    *b"\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0\x1b\0\x03\0\0\0\0\0\0\0\0\0";

/// Compresses `text` into as many blocks as it needs, at gzip's default level.
pub fn compress(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::default());
    let mut deflated = vec![0; MAX_BLOCK_LEN - HEADER_LEN - TRAILER_LEN];
    let mut blocks = Vec::new();
    for part in text.chunks(BLOCK_INPUT_LEN) {
        let len = (compressor.deflate_compress(part, &mut deflated)).map_err(io::Error::other)?;
        blocks.extend(HEADER_START);
        blocks.extend(((HEADER_LEN + len + TRAILER_LEN - 1) as u16).to_le_bytes());
        blocks.extend_from_slice(&deflated[..len]);
        blocks.extend(trailer_of(part));
    }
    Ok(blocks)
}

fn trailer_of(text: &[u8]) -> [u8; TRAILER_LEN] {
    (u64::from(crc32(text)) | (text.len() as u64) << 32).to_le_bytes()
}

pub fn block_at(bytes: &[u8]) -> BlockStart {
    let Some(header) = bytes.first_chunk::<HEADER_LEN>() else {
        return BlockStart::Incomplete;
    };
    // Bytes 4 to 9 are the time, the level and the operating system, which may be anything.
    let is_bgzf = header[..4] == HEADER_START[..4] && header[10..16] == HEADER_START[10..];
    let len = usize::from(u16::from_le_bytes([header[16], header[17]])) + 1;
    if !is_bgzf || len < HEADER_LEN + TRAILER_LEN {
        return BlockStart::Other;
    }
    let Some(&text_len) = bytes.get(..len).and_then(<[u8]>::last_chunk) else {
        return BlockStart::Incomplete;
    };
    match u32::from_le_bytes(text_len) as usize {
        max_unpacked @ ..=MAX_BLOCK_LEN => BlockStart::Whole { len, max_unpacked },
        _ => BlockStart::Other,
    }
}

/// Decompresses whole blocks into `output`, and returns the length of their text.
pub fn decompress(mut blocks: &[u8], output: &mut [u8]) -> io::Result<usize> {
    let (mut decompressor, mut filled) = (Decompressor::new(), 0);
    while let BlockStart::Whole { len, max_unpacked } = block_at(blocks) {
        let (deflated, trailer) = blocks[HEADER_LEN..len].split_at(len - HEADER_LEN - TRAILER_LEN);
        let text = &mut output[filled..][..max_unpacked];
        let unpacked = decompressor.deflate_decompress(deflated, text);
        if unpacked != Ok(max_unpacked) || trailer != trailer_of(text) {
            return Err(io::Error::other("a block does not match its checksum"));
        }
        (blocks, filled) = (&blocks[len..], filled + max_unpacked);
    }
    Ok(filled)
}
