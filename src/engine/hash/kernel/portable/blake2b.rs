//! The compression function of BLAKE2b. Section numbers refer to RFC 7693.
//!
//! The rounds are generic over [`Blake2bWord`]. With `u64` they hash one message, and with a SIMD
//! vector they hash one message in each lane.

use crate::engine::hash::kernel::unroll;

pub const BLOCK_LEN: usize = 128;

/// §2.6. SHA-512 has the same.
#[rustfmt::skip]
pub const IV: [u64; 8] = [
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
];

/// §2.7: the order in which each round takes the block's words. The last two rounds start over.
const SIGMA: [[usize; 16]; 10] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    [14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3],
    [11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4],
    [7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8],
    [9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13],
    [2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9],
    [12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11],
    [13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10],
    [6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5],
    [10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blake2bState {
    pub words: [u64; 8],
    /// How many bytes have been compressed. The standard's counter has 128 bits, but no input
    /// reaches its high half.
    pub length: u64,
}

/// The operations that the rounds need.
pub trait Blake2bWord: Copy {
    fn plus(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn rotate_right(self, bits: u32) -> Self;
}

impl Blake2bWord for u64 {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn rotate_right(self, bits: u32) -> Self {
        u64::rotate_right(self, bits)
    }
}

/// Compresses whole blocks, none of which is the last of the message.
pub fn absorb(state: &mut Blake2bState, blocks: &[u8]) {
    for block in blocks.as_chunks().0 {
        state.length += BLOCK_LEN as u64;
        compress(state, block, false);
    }
}

/// §3.2. `state.length` must already count the block's bytes, without any padding.
#[inline(never)]
pub fn compress(state: &mut Blake2bState, block: &[u8; BLOCK_LEN], is_last: bool) {
    let mut v = [0; 16];
    v[..8].copy_from_slice(&state.words);
    v[8..].copy_from_slice(&IV);
    v[12] ^= state.length;
    v[14] ^= if is_last { u64::MAX } else { 0 };
    let words = block.as_chunks().0;
    let m = std::array::from_fn(|i| u64::from_le_bytes(words[i]));
    rounds(&mut v, &m);
    for (i, word) in state.words.iter_mut().enumerate() {
        *word ^= v[i] ^ v[i + 8];
    }
}

/// Runs the twelve rounds on the working variables `v`, for the block `m`.
#[inline(always)]
pub fn rounds<W: Blake2bWord>(v: &mut [W; 16], m: &[W; 16]) {
    unroll!(round in [0 1 2 3 4 5 6 7 8 9 0 1] => {
        // G mixes the four columns of `v`, and then its four diagonals. Each four are independent,
        // and the CPU overlaps them better if they take turns, half of G at a time.
        unroll!(step in [0 1 2 3] => {
            let (slant, half) = (step / 2, step % 2);
            unroll!(i in [0 1 2 3] => {
                let cells = [i, 4 + (i + slant) % 4, 8 + (i + 2 * slant) % 4, 12 + (i + 3 * slant) % 4];
                let word = m[SIGMA[round][8 * slant + 2 * i + half]];
                half_of_g(v, cells, word, [[32, 24], [16, 63]][half]);
            });
        });
    });
}

/// §3.1. The two halves of G differ only in their word of the message and their rotations.
#[inline(always)]
fn half_of_g<W: Blake2bWord>(v: &mut [W; 16], [a, b, c, d]: [usize; 4], word: W, bits: [u32; 2]) {
    v[a] = v[a].plus(word).plus(v[b]);
    v[d] = v[d].xor(v[a]).rotate_right(bits[0]);
    v[c] = v[c].plus(v[d]);
    v[b] = v[b].xor(v[c]).rotate_right(bits[1]);
}
