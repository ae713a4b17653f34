//! The `Keccak-f[1600]` permutation, and the absorbing phase of the sponge on which SHA-3 is built.
//! Section numbers refer to FIPS 202.
//!
//! The permutation is generic over [`KeccakWord`]. With `u64` it hashes one message, and with a SIMD
//! vector it hashes one message in each lane. The standard calls a 64-bit word a "lane", but here
//! that term always means one of several messages.

use crate::engine::hash::kernel::unroll;

/// The state of a sponge. Word (x, y) of the standard has the index x + 5y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sponge {
    pub words: [u64; 25],
    /// The block length in bytes: how much of the state the message is XORed into. It is a multiple
    /// of 8.
    pub rate: usize,
}

/// The operations that the permutation needs.
pub trait KeccakWord: Copy {
    fn xor(self, other: Self) -> Self;
    fn xor_constant(self, constant: u64) -> Self;
    /// `bits` is from 1 to 63.
    fn rotate_left(self, bits: u32) -> Self;
    /// Returns `self ^ (!y & z)`.
    fn chi(self, y: Self, z: Self) -> Self;
}

impl KeccakWord for u64 {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn xor_constant(self, constant: u64) -> Self {
        self ^ constant
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        u64::rotate_left(self, bits)
    }

    #[inline(always)]
    fn chi(self, y: Self, z: Self) -> Self {
        self ^ (!y & z)
    }
}

/// §3.2.2: how far ρ rotates each word.
const ROTATIONS: [u32; 25] = {
    let (mut rotations, mut x, mut y, mut t) = ([0; 25], 1, 0, 0);
    while t < 24 {
        rotations[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
        (x, y, t) = (y, (2 * x + 3 * y) % 5, t + 1);
    }
    rotations
};

/// §3.2.5: the constant that ι adds in each round. Each takes seven bits from an 8-bit LFSR.
const ROUND_CONSTANTS: [u64; 24] = {
    let (mut constants, mut lfsr, mut t) = ([0; 24], 1u8, 0);
    while t < 24 * 7 {
        constants[t / 7] |= ((lfsr & 1) as u64) << ((1 << (t % 7)) - 1);
        lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x71);
        t += 1;
    }
    constants
};

/// XORs each whole block into the state, and permutes the state after each.
#[inline(always)]
pub fn absorb(sponge: &mut Sponge, blocks: &[u8]) {
    for block in blocks.chunks_exact(sponge.rate) {
        for (word, bytes) in sponge.words.iter_mut().zip(block.as_chunks().0) {
            *word ^= u64::from_le_bytes(*bytes);
        }
        permute(&mut sponge.words);
    }
}

/// §3.3. The rounds alternate between two arrays, so that no round ends by copying the state.
#[inline(always)]
pub fn permute<W: KeccakWord>(state: &mut [W; 25]) {
    let (mut even, mut odd) = (*state, *state);
    for &[first, second] in ROUND_CONSTANTS.as_chunks().0 {
        round(&even, &mut odd, first);
        round(&odd, &mut even, second);
    }
    *state = even;
}

#[inline(always)]
fn round<W: KeccakWord>(a: &[W; 25], out: &mut [W; 25], constant: u64) {
    // θ: `c` is the parity of each column, and `d` is what θ adds to each column.
    let (mut c, mut d) = ([a[0]; 5], [a[0]; 5]);
    unroll!(x in ..5 => {
        c[x] = a[x].xor(a[x + 5]).xor(a[x + 10]).xor(a[x + 15]).xor(a[x + 20]);
    });
    unroll!(x in ..5 => {
        d[x] = c[(x + 4) % 5].xor(c[(x + 1) % 5].rotate_left(1));
    });
    // The other steps finish one row of the output at a time, which keeps few values in registers.
    unroll!(y in ..5 => {
        let mut row = d;
        unroll!(x in ..5 => {
            // π moves word (x + 3y, x) to (x, y), after θ and ρ have changed it.
            let column = (x + 3 * y) % 5;
            let word = a[column + 5 * x].xor(d[column]);
            row[x] = match ROTATIONS[column + 5 * x] {
                0 => word,
                bits => word.rotate_left(bits),
            };
        });
        unroll!(x in ..5 => {
            out[x + 5 * y] = row[x].chi(row[(x + 1) % 5], row[(x + 2) % 5]);
        });
    });
    out[0] = out[0].xor_constant(constant);
}
