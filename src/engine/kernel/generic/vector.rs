//! What the hashes need of a vector of words, one word a lane.

use crate::engine::kernel::{Word, unroll};

/// Only the constructors are unsafe to call: they require the CPU features of the implementing
/// type. A value is thus proof of those features, which makes the operations on it safe.
///
/// # Safety
/// The type has no other constructor, its operations need no more features than its constructors
/// do, and `load_row` reads only what it says. `SIDE` and `LANES` are powers of two, with
/// 2 ≤ `SIDE` ≤ `LANES` ≤ 16.
pub unsafe trait Vector: Copy {
    type Word: Word;
    const LANES: usize;
    /// The lanes fall into groups of this many, within which words are cheap to shuffle.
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
    /// `z` may come last without delaying the result.
    fn xor3(self, y: Self, z: Self) -> Self;
    /// Ch and Maj of FIPS 180-4 §4.1.
    fn choice(self, y: Self, z: Self) -> Self;
    fn majority(self, y: Self, z: Self) -> Self;
    /// I of RFC 1321 §3.4: `y ^ (self | !z)`.
    fn md5_i(self, y: Self, z: Self) -> Self;
    /// The same value, hidden from the optimiser so that a sum keeps the order it is written in.
    fn opaque(self) -> Self;
    /// Within each group, alternates the words of the two: `[x0 y0 x1 y1 …]`, in two vectors.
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
/// The CPU has `V`'s features, and the first `V::LANES` pointers are readable for a block at `offset`.
#[inline(always)]
pub unsafe fn load_blocks<V: Vector>(
    starts: &[*const u8; 16],
    offset: usize,
    is_big_endian: bool,
) -> [V; 16] {
    // SAFETY: as the caller promises.
    let mut words = [unsafe { V::load_row(starts, offset) }; 16];
    // Each `SIDE` words of a group's blocks form a square.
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
