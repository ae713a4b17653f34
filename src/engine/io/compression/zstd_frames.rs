//! Writes zstd frames, and finds where one ends by following its headers (RFC 8878, section 3.1).
//!
//! The RFC calls the parts of a frame blocks. Here they are "parts", since a block is what can be
//! decompressed by itself, and in zstd that is the whole frame.

use std::io;

use zstd::zstd_safe::get_frame_content_size;

use super::BlockStart;

/// The text in each frame that is written. It is the window of zstd's default level, and makes an
/// archive about 2% larger than a single frame would.
pub const FRAME_INPUT_LEN: usize = 2 << 20;

/// A larger frame is left to the streaming decoder, since each thread holds two frames whole.
const MAX_FRAME_LEN: usize = 16 << 20;
/// So is a frame of more parts, which keeps short the repeated scans of one that is still arriving.
const MAX_PARTS: usize = 4096;
const MAX_PART_LEN: usize = 128 << 10;

/// Compresses `text` into one frame at the default level, with its length and its checksum.
pub fn compress(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(zstd::DEFAULT_COMPRESSION_LEVEL)?;
    compressor.include_checksum(true)?;
    compressor.compress(text)
}

pub fn frame_at(bytes: &[u8]) -> BlockStart {
    let found = match *bytes {
        [0x28, 0xb5, 0x2f, 0xfd, descriptor, _, _, _, ..] => measure(bytes, descriptor),
        // A skippable frame, in which pzstd and the seekable format keep their indexes.
        [0x50..=0x5f, 0x2a, 0x4d, 0x18, a, b, c, d, ..] => {
            Ok((8 + u64::from(u32::from_le_bytes([a, b, c, d])), 0))
        }
        _ if bytes.len() < 8 => Err(BlockStart::Incomplete),
        _ => Err(BlockStart::Other),
    };
    match found {
        Err(start) => start,
        Ok((len, _)) if len > MAX_FRAME_LEN as u64 => BlockStart::Other,
        Ok((len, _)) if len > bytes.len() as u64 => BlockStart::Incomplete,
        Ok((len, max_unpacked)) => BlockStart::Whole {
            len: len as usize,
            max_unpacked,
        },
    }
}

/// Returns the length of the frame that starts `bytes`, and the most that it can decompress to.
fn measure(bytes: &[u8], descriptor: u8) -> Result<(u64, usize), BlockStart> {
    let is_single_segment = descriptor & 0x20 != 0;
    let window_len = usize::from(!is_single_segment);
    let dictionary_len = [0, 1, 2, 4][usize::from(descriptor & 3)];
    let size_len = [usize::from(is_single_segment), 2, 4, 8][usize::from(descriptor >> 6)];
    let checksum_len = if descriptor & 4 != 0 { 4 } else { 0 };

    let mut len = 5 + window_len + dictionary_len + size_len;
    let header = bytes.get(..len).ok_or(BlockStart::Incomplete)?;
    // A frame that was written from a pipe does not state its size.
    let stated = get_frame_content_size(header).map_err(|_| BlockStart::Other)?;
    for parts in 1..=MAX_PARTS {
        let max_unpacked = stated.unwrap_or((parts * MAX_PART_LEN) as u64);
        if max_unpacked.max(len as u64) > MAX_FRAME_LEN as u64 {
            break;
        }
        let Some(&[a, b, c]) = bytes.get(len..len + 3) else {
            return Err(BlockStart::Incomplete);
        };
        let part = u32::from_le_bytes([a, b, c, 0]) as usize;
        let (is_last, is_one_repeated_byte) = (part & 1 == 1, part >> 1 & 3 == 1);
        len += 3 + if is_one_repeated_byte { 1 } else { part >> 3 };
        if is_last {
            return Ok(((len + checksum_len) as u64, max_unpacked as usize));
        }
    }
    Err(BlockStart::Other)
}
