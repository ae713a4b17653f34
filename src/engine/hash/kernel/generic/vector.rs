//! The [`Vector`] trait: the SIMD operations that MD5 and the SHA family need, on one word in each
//! lane. [`load_blocks`] uses it to transpose message blocks into that layout.

use crate::engine::hash::kernel::{Word, unroll};

/// A SIMD vector of `LANES` words.
///
/// Only the constructors are unsafe to call: they require the CPU features of the implementing
/// type. A value is thus proof of those features, which makes the operations on it safe.
///
/// # Safety
/// The type has no other constructor, its operations need no more features than its constructors
/// do, and `load_row` reads only the bytes that its documentation names. `SIDE` and `LANES` are
/// powers of two, with 2 ≤ `SIDE` ≤ `LANES` ≤ 16.
pub unsafe trait Vector: Copy {
    type Word: Word;
    const LANES: usize;
    /// The number of lanes in a *group*, within which words are cheap to shuffle: a 128-bit half in
    /// AVX2, for example. It is the side of the squares that [`load_blocks`] transposes.
    const SIDE: usize;

    /// Loads the first `LANES` words.
    unsafe fn load(words: &[Self::Word]) -> Self;
    /// Fills group g with the `SIDE` little-endian words at `starts[g * SIDE] + offset`, which
    /// must be readable.
    unsafe fn load_row(starts: &[*const u8], offset: usize) -> Self;
    /// Stores over the first `LANES` words.
    fn store(self, words: &mut [Self::Word]);

    fn swap_bytes(self) -> Self;
    fn add(self, other: Self) -> Self;
    fn add_to_each(self, word: Self::Word) -> Self;
    fn rotate_right(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Returns `self ^ y ^ z`. Pass the operand that is ready last as `z`, which is applied last.
    fn xor3(self, y: Self, z: Self) -> Self;
    /// Returns `self & !other`.
    fn and_not(self, other: Self) -> Self;
    /// Ch and Maj of FIPS 180-4 §4.1.
    fn choice(self, y: Self, z: Self) -> Self;
    fn majority(self, y: Self, z: Self) -> Self;
    /// I of RFC 1321 §3.4: `y ^ (self | !z)`.
    fn md5_i(self, y: Self, z: Self) -> Self;
    /// Returns `self`, hidden from the optimiser so that steps are computed as written.
    fn opaque(self) -> Self;
    /// Interleaves the words of `self` and `other` within each group, as `[x0 y0 x1 y1 …]`. The
    /// result takes two vectors.
    fn zip(self, other: Self) -> [Self; 2];

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        self.rotate_right(8 * Self::Word::LEN as u32 - bits)
    }

    #[inline(always)]
    fn big_sigma(self, which: usize) -> Self {
        let [first, second, third] = Self::Word::BIG_SIGMA[which];
        self.rotate_right(first)
            .xor3(self.rotate_right(second), self.rotate_right(third))
    }

    #[inline(always)]
    fn small_sigma(self, which: usize) -> Self {
        let [first, second, shift] = Self::Word::SMALL_SIGMA[which];
        self.rotate_right(first)
            .xor3(self.rotate_right(second), self.shift_right(shift))
    }
}

/// Loads one block for each lane, and transposes them so that vector t holds every lane's word t.
///
/// # Safety
/// The CPU has `V`'s features, and the first `V::LANES` pointers are readable for a block at
/// `offset`.
#[inline(always)]
pub unsafe fn load_blocks<V: Vector>(
    starts: &[*const u8; 16],
    offset: usize,
    is_big_endian: bool,
) -> [V; 16] {
    // SAFETY: as the caller promises.
    let mut words = [unsafe { V::load_row(starts, offset) }; 16];
    // Transpose one square at a time: `SIDE` words from each of a group's `SIDE` blocks.
    for square in 0..16 / V::SIDE {
        let mut rows = [words[0]; 16];
        unroll!(i in ..16 => {
            if i < V::SIDE {
                // SAFETY: the square lies within the blocks that the caller vouches for.
                let row = unsafe { V::load_row(&starts[i..], offset + square * V::SIDE * V::Word::LEN) };
                rows[i] = if is_big_endian { row.swap_bytes() } else { row };
            }
        });
        // A perfect shuffle of its rows, done log2(side) times, transposes a square.
        unroll!(pass in [0 1 2 3] => {
            if 1 << pass < V::SIDE {
                let before = rows;
                unroll!(pair in ..8 => {
                    if pair < V::SIDE / 2 {
                        [rows[2 * pair], rows[2 * pair + 1]] = before[pair].zip(before[pair + V::SIDE / 2]);
                    }
                });
            }
        });
        unroll!(i in ..16 => {
            if i < V::SIDE {
                words[square * V::SIDE + i] = rows[i];
            }
        });
    }
    words
}
