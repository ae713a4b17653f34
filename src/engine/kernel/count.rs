//! Marks where a byte occurs, one bit for each position.
//!
//! With line ends as a bitmap, passing over lines is counting bits, however short the lines are.

use super::{Usable, prefetch};

/// The bytes that one word of a bitmap covers.
pub const WINDOW: usize = 64;

/// Sets each word to the places of a byte in the block of the same index, and counts them.
pub type MarkEntry = unsafe fn(&[[u8; WINDOW]], u8, &mut [u64]) -> u64;

pub type Marker = Usable<MarkEntry>;

impl Marker {
    /// Makes `bitmap` the places of `byte` in `bytes`, and returns how many there are.
    pub fn mark(self, bytes: &[u8], byte: u8, bitmap: &mut Vec<u64>) -> u64 {
        let (blocks, tail) = bytes.as_chunks();
        let last = matches(tail, [byte]);
        bitmap.resize(blocks.len() + 1, 0);
        bitmap[blocks.len()] = last;
        // SAFETY: an entry needs only its CPU features, which `Kernel::detect` checked.
        u64::from(last.count_ones()) + unsafe { (self.entry)(blocks, byte, bitmap) }
    }
}

pub(super) fn mark_portably(blocks: &[[u8; WINDOW]], byte: u8, words: &mut [u64]) -> u64 {
    mark_each(blocks, words, |block| matches(block, [byte]))
}

#[inline(always)]
fn mark_each(
    blocks: &[[u8; WINDOW]],
    words: &mut [u64],
    mark: impl Fn(&[u8; WINDOW]) -> u64,
) -> u64 {
    let mut count = 0;
    for (block, word) in blocks.iter().zip(words) {
        // Mapped bytes come from memory, a page at a time, which the CPU does not foresee.
        prefetch(block.as_ptr().wrapping_add(4096));
        *word = mark(block);
        count += u64::from(word.count_ones());
    }
    count
}

/// The places of any of `set` in a window of at most [`WINDOW`] bytes. It is inlined into the
/// loop over records, so it uses only what every CPU of the architecture has.
#[inline(always)]
pub fn matches<const N: usize>(window: &[u8], set: [u8; N]) -> u64 {
    let Some(last) = window.len().checked_sub(16) else {
        return matches_plainly(window, set);
    };
    // In a short window the later loads overlap the earlier, which saves a branch on its length.
    let mut bits = 0;
    for start in [0, 16, 32, 48].map(|start| last.min(start)) {
        let part = window[start..]
            .first_chunk()
            .expect("16 bytes follow `last`");
        bits |= u64::from(arch::matches(part, set)) << start;
    }
    bits
}

/// The first place of any of `set` in `text`. For a place that is usually near, this is quicker
/// than a call to memchr, and it takes a set of any size.
#[inline(always)]
pub fn first_of<const N: usize>(text: &[u8], set: [u8; N]) -> Option<usize> {
    let (blocks, tail) = text.as_chunks();
    for (index, block) in blocks.iter().enumerate() {
        let bits = arch::matches(block, set);
        if bits != 0 {
            return Some(index * block.len() + bits.trailing_zeros() as usize);
        }
    }
    Some(text.len() - tail.len() + tail.iter().position(|byte| set.contains(byte))?)
}

#[inline(always)]
fn matches_plainly<const N: usize>(window: &[u8], set: [u8; N]) -> u64 {
    let append = |bits, byte| bits << 1 | u64::from(set.contains(byte));
    window.iter().rev().fold(0, append)
}

#[cfg(target_arch = "x86_64")]
pub(super) mod arch {
    use std::arch::x86_64::*;

    use super::{WINDOW, mark_each};

    #[inline(always)]
    pub fn matches<const N: usize>(bytes: &[u8; 16], set: [u8; N]) -> u16 {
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

    #[target_feature(enable = "avx2,popcnt")]
    pub fn mark_avx2(blocks: &[[u8; WINDOW]], byte: u8, words: &mut [u64]) -> u64 {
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

    #[target_feature(enable = "avx512bw,popcnt")]
    pub fn mark_avx512(blocks: &[[u8; WINDOW]], byte: u8, words: &mut [u64]) -> u64 {
        let wanted = _mm512_set1_epi8(byte as i8);
        mark_each(blocks, words, |block| {
            // SAFETY: the unaligned load covers exactly `block`.
            _mm512_cmpeq_epi8_mask(unsafe { _mm512_loadu_si512(block.as_ptr().cast()) }, wanted)
        })
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod arch {
    use std::arch::aarch64::*;

    /// NEON has no instruction that gathers one bit from each byte, so each byte is given the
    /// value of its bit and the halves are summed.
    #[inline(always)]
    pub fn matches<const N: usize>(bytes: &[u8; 16], set: [u8; N]) -> u16 {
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
    pub fn matches<const N: usize>(bytes: &[u8; 16], set: [u8; N]) -> u16 {
        super::matches_plainly(bytes, set) as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::dispatch::Dispatch;
    use crate::engine::kernel::tables::MARK;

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
                let is_set = |&place: &usize| bitmap[place / WINDOW] >> (place % WINDOW) & 1 == 1;
                let marked: Vec<_> = (0..bitmap.len() * WINDOW).filter(is_set).collect();
                let expected: Vec<_> = (0..length).filter(|&place| bytes[place] == byte).collect();
                assert_eq!(marked, expected, "{} at {length}", marker.backend.name());
                assert_eq!(count, expected.len() as u64);
            }
        }
    }

    #[test]
    fn a_window_of_any_length_matches_any_of_a_set() {
        for window in (0..=WINDOW).map(text) {
            assert_eq!(
                matches(&window, *b"\t\n"),
                matches_plainly(&window, *b"\t\n")
            );
            let text = [&vec![b'a'; window.len()][..], &window].concat();
            assert_eq!(
                first_of(&text, *b"\t\x8a"),
                memchr::memchr2(b'\t', 0x8a, &text)
            );
        }
    }
}
