//! What SHA-2 needs of a vector of words, one word a lane.

use crate::engine::kernel::Word;
use crate::engine::kernel::unroll;

/// Only the constructors are unsafe: they require the CPU features of the implementing type.
/// A value is thus proof of those features, which makes the operations on it safe.
pub trait Vector: Copy {
    type Word: Word;
    /// A power of two, at most 16.
    const LANES: usize;

    /// Loads the first `LANES` words.
    unsafe fn load(words: &[Self::Word]) -> Self;
    /// Loads `LANES` big-endian words, for which `bytes` must be readable.
    unsafe fn load_big_endian(bytes: *const u8) -> Self;
    /// Stores over the first `LANES` words.
    fn store(self, words: &mut [Self::Word]);

    fn add(self, other: Self) -> Self;
    fn add_to_each(self, word: Self::Word) -> Self;
    fn rotate_right(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn xor3(self, y: Self, z: Self) -> Self;
    /// Ch and Maj of FIPS 180-4 §4.1.
    fn choice(self, y: Self, z: Self) -> Self;
    fn majority(self, y: Self, z: Self) -> Self;
    /// The same value, hidden from the optimiser so that a sum keeps the order it is written in.
    fn opaque(self) -> Self;
    /// Alternates the words of the two: `[x0 y0 x1 y1 …]`, in two vectors.
    fn zip(self, other: Self) -> [Self; 2];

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
pub unsafe fn load_blocks<V: Vector>(lanes: &[*const u8; 16], offset: usize) -> [V; 16] {
    // SAFETY: as the caller promises.
    let mut rows = [unsafe { V::load_big_endian(lanes[0].add(offset)) }; 16];
    // A block is 16 / LANES vectors, and the lanes' nth vectors form a square.
    unroll!(i in ..16 => {
        let square = i / V::LANES;
        // SAFETY: the vector lies within the block that the caller vouches for.
        rows[i] = unsafe { V::load_big_endian(lanes[i % V::LANES].add(offset + square * size_of::<V>())) };
    });
    // A perfect shuffle of its rows, done log2(side) times, transposes a square.
    unroll!(pass in [0 1 2 3] => {
        if 1 << pass < V::LANES {
            let before = rows;
            unroll!(pair in ..8 => {
                let half = V::LANES / 2;
                let upper = pair / half * V::LANES + pair % half;
                [rows[2 * pair], rows[2 * pair + 1]] = before[upper].zip(before[upper + half]);
            });
        }
    });
    rows
}
