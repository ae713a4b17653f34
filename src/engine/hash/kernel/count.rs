//! Finds bytes with SIMD, and returns their positions as bitmaps.
//!
//! Text is taken in blocks of 64 bytes, and each block becomes a `u64` whose bit i is set if byte i
//! matches. For example, the newlines in `a\nb\n` are `0b1010`. Skipping lines then only takes
//! counting bits, however short the lines are.

use super::{Usable, kernel_input, prefetch};
use crate::engine::sys::volatile::VolatileBytes;

/// The length of a block: the bytes that one word of a bitmap covers.
pub const BITMAP_BLOCK_LEN: usize = 64;

/// Sets each word to the bitmap of a byte's positions in the block with the same index, and returns
/// the number of matches.
pub type MarkEntry = unsafe fn(&[[u8; BITMAP_BLOCK_LEN]], u8, &mut [u64]) -> u64;

/// A kernel that builds the bitmap for a whole buffer.
pub type Marker = Usable<MarkEntry>;

impl Marker {
    /// Overwrites `bitmap` with the positions of `byte` in `bytes`, and returns how many there are.
    pub fn mark<'a>(
        self,
        bytes: impl Into<VolatileBytes<'a>>,
        byte: u8,
        bitmap: &mut Vec<u64>,
    ) -> u64 {
        let (blocks, tail) = kernel_input(bytes.into()).as_chunks();
        let last = match_bitmap(tail, [byte]);
        bitmap.resize(blocks.len() + 1, 0);
        bitmap[blocks.len()] = last;
        // SAFETY: an entry needs only its CPU features, which `Kernel::detect` checked.
        u64::from(last.count_ones()) + unsafe { (self.entry)(blocks, byte, bitmap) }
    }
}

pub(super) fn mark_portably(blocks: &[[u8; BITMAP_BLOCK_LEN]], byte: u8, words: &mut [u64]) -> u64 {
    mark_each(blocks, words, |block| match_bitmap(block, [byte]))
}

#[inline(always)]
fn mark_each(
    blocks: &[[u8; BITMAP_BLOCK_LEN]],
    words: &mut [u64],
    mark: impl Fn(&[u8; BITMAP_BLOCK_LEN]) -> u64,
) -> u64 {
    let mut count = 0;
    for (block, word) in blocks.iter().zip(words) {
        // Mapped bytes are not in the cache yet, and the CPU's own prefetcher stops at each page
        // boundary, so fetch one page ahead.
        prefetch(block.as_ptr().wrapping_add(4096));
        *word = mark(block);
        count += u64::from(word.count_ones());
    }
    count
}

/// Returns a bitmap of the bytes of `block` that are in `set`. `block` has at most
/// [`BITMAP_BLOCK_LEN`] bytes. This is inlined into the loops over records, so it uses only the
/// instructions that every CPU of the architecture has.
#[inline(always)]
pub fn match_bitmap<const N: usize>(block: &[u8], set: [u8; N]) -> u64 {
    let Some(last) = block.len().checked_sub(16) else {
        return match_bitmap_bytewise(block, set);
    };
    // In a short block the later loads overlap the earlier ones, which saves a branch on its
    // length.
    let mut bits = 0;
    for start in [0, 16, 32, 48].map(|start| last.min(start)) {
        let part = block[start..]
            .first_chunk()
            .expect("16 bytes follow `last`");
        bits |= u64::from(arch::match_bitmap(part, set)) << start;
    }
    bits
}

/// Returns the position of the first byte of `text` that is in `set`. When the match is usually
/// near the start, this is faster than a call to memchr, and it takes a set of any size.
#[inline(always)]
pub fn first_of<const N: usize>(text: &[u8], set: [u8; N]) -> Option<usize> {
    let (blocks, tail) = text.as_chunks();
    for (index, block) in blocks.iter().enumerate() {
        let bits = arch::match_bitmap(block, set);
        if bits != 0 {
            return Some(index * block.len() + bits.trailing_zeros() as usize);
        }
    }
    Some(text.len() - tail.len() + tail.iter().position(|byte| set.contains(byte))?)
}

#[inline(always)]
fn match_bitmap_bytewise<const N: usize>(block: &[u8], set: [u8; N]) -> u64 {
    let append = |bits, byte| bits << 1 | u64::from(set.contains(byte));
    block.iter().rev().fold(0, append)
}

#[cfg(target_arch = "x86_64")]
pub(super) mod arch {
    use std::arch::x86_64::*;

    use super::{BITMAP_BLOCK_LEN, MarkEntry, mark_each};
    use crate::engine::hash::kernel::{Kernel, kernel};

    #[inline(always)]
    pub fn match_bitmap<const N: usize>(bytes: &[u8; 16], set: [u8; N]) -> u16 {
        // SAFETY: SSE2 is part of x86-64, and the unaligned load covers exactly `bytes`.
        unsafe {
            let bytes = _mm_loadu_si128(bytes.as_ptr().cast());
            let mut found = _mm_setzero_si128();
            for byte in set {
                found = _mm_or_si128(found, _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte as i8)));
            }
            _mm_movemask_epi8(found) as u16
        }
    }

    pub const MARK_AVX2: Kernel<MarkEntry> = kernel!(
        Avx2,
        1,
        ["avx2", "popcnt"],
        |blocks: &[[u8; BITMAP_BLOCK_LEN]], byte: u8, words: &mut [u64]| -> u64 {
            let wanted = _mm256_set1_epi8(byte as i8);
            let half = |bytes: &[u8; 32]| {
                // SAFETY: the unaligned load covers exactly `bytes`.
                let bytes = unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) };
                u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, wanted)) as u32)
            };
            mark_each(blocks, words, |block| {
                let (halves, _) = block.as_chunks();
                half(&halves[0]) | half(&halves[1]) << 32
            })
        }
    );

    pub const MARK_AVX512: Kernel<MarkEntry> = kernel!(
        Avx512,
        1,
        ["avx512bw", "popcnt"],
        |blocks: &[[u8; BITMAP_BLOCK_LEN]], byte: u8, words: &mut [u64]| -> u64 {
            let wanted = _mm512_set1_epi8(byte as i8);
            mark_each(blocks, words, |block| {
                // SAFETY: the unaligned load covers exactly `block`.
                _mm512_cmpeq_epi8_mask(unsafe { _mm512_loadu_si512(block.as_ptr().cast()) }, wanted)
            })
        }
    );
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod arch {
    use std::arch::aarch64::*;

    /// NEON has no instruction that gathers one bit from each byte, so each byte is given the
    /// value of its bit and the halves are summed.
    #[inline(always)]
    pub fn match_bitmap<const N: usize>(bytes: &[u8; 16], set: [u8; N]) -> u16 {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        // SAFETY: the target has NEON, and each load covers exactly one array of 16 bytes.
        unsafe {
            let bytes = vld1q_u8(bytes.as_ptr());
            let mut found = vdupq_n_u8(0);
            for byte in set {
                found = vorrq_u8(found, vceqq_u8(bytes, vdupq_n_u8(byte)));
            }
            let bits = vandq_u8(found, vld1q_u8(BITS.as_ptr()));
            u16::from_le_bytes([vaddv_u8(vget_low_u8(bits)), vaddv_u8(vget_high_u8(bits))])
        }
    }
}

#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon")
)))]
mod arch {
    #[inline(always)]
    pub fn match_bitmap<const N: usize>(bytes: &[u8; 16], set: [u8; N]) -> u16 {
        super::match_bitmap_bytewise(bytes, set) as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::hash::dispatch::Dispatch;
    use crate::engine::hash::kernel::tables::MARK;

    fn text(length: usize) -> Vec<u8> {
        (0..length)
            .map(|index| [b'\n', 0, 0x8a, b'a', b'\t'][index * index % 251 % 5])
            .collect()
    }

    #[test]
    fn every_kernel_marks_every_length_as_a_plain_search_does() {
        for marker in Dispatch::detect().candidates(MARK) {
            // Reused, and so full of stale bits.
            let mut bitmap = Vec::new();
            for (length, byte) in (0..300)
                .rev()
                .flat_map(|length| [(length, b'\n'), (length, 0)])
            {
                let bytes = text(length);
                let count = marker.mark(&bytes, byte, &mut bitmap);
                let is_set = |&position: &usize| {
                    bitmap[position / BITMAP_BLOCK_LEN] >> (position % BITMAP_BLOCK_LEN) & 1 == 1
                };
                let marked: Vec<_> = (0..bitmap.len() * BITMAP_BLOCK_LEN)
                    .filter(is_set)
                    .collect();
                let expected: Vec<_> = (0..length)
                    .filter(|&position| bytes[position] == byte)
                    .collect();
                assert_eq!(marked, expected, "{} at {length}", marker.backend.name());
                assert_eq!(count, expected.len() as u64);
            }
        }
    }

    #[test]
    fn a_block_of_any_length_matches_any_of_a_set() {
        for block in (0..=BITMAP_BLOCK_LEN).map(text) {
            assert_eq!(
                match_bitmap(&block, *b"\t\n"),
                match_bitmap_bytewise(&block, *b"\t\n")
            );
            let text = [&vec![b'a'; block.len()][..], &block].concat();
            assert_eq!(
                first_of(&text, *b"\t\x8a"),
                memchr::memchr2(b'\t', 0x8a, &text)
            );
        }
    }
}
