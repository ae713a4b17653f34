//! The MD5 compression function (RFC 1321 §3.4): four rounds of sixteen steps for each block. The
//! other MD5 kernels share its constants.

use crate::engine::hash::kernel::{ChainingValue, unroll};

/// The RFC's table T: the integer part of 2^32 × |sin(i)|, for i from 1.
#[rustfmt::skip]
pub const SINES: [u32; 64] = [
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
];

/// The four left rotations of each round, which its steps cycle through.
pub const ROTATIONS: [[u32; 4]; 4] = [
    [7, 12, 17, 22],
    [5, 9, 14, 20],
    [4, 11, 16, 23],
    [6, 10, 15, 21],
];

/// Returns the index of the message word that the given step of the given round reads.
#[inline(always)]
pub const fn word_index(round: usize, step: usize) -> usize {
    [step, 5 * step + 1, 3 * step + 5, 7 * step][round] % 16
}

pub fn compress(state: &mut ChainingValue, blocks: &[u8]) {
    let state: &mut [u32; 4] = state.words();
    // Hide the constants from the optimiser. It would add a known constant last, which lengthens
    // the dependency chain from step to step.
    let sines = std::hint::black_box(&SINES);
    for block in blocks.as_chunks::<64>().0 {
        let x: &[[u8; 4]] = block.as_chunks().0;
        let mut working = *state;
        unroll!(round in [0 1 2 3] => {
            unroll!(step in ..16 => {
                let word = u32::from_le_bytes(x[word_index(round, step)]);
                working = operation(working, round, step, word.wrapping_add(sines[16 * round + step]));
            });
        });
        for (word, addend) in state.iter_mut().zip(working) {
            *word = word.wrapping_add(addend);
        }
    }
}

#[inline(always)]
fn operation([a, b, c, d]: [u32; 4], round: usize, step: usize, x_plus_t: u32) -> [u32; 4] {
    let mixed = match round {
        0 => (b & c) | (!b & d),
        1 => (b & d) | (c & !d),
        2 => b ^ c ^ d,
        _ => c ^ (b | !d),
    };
    let sum = a.wrapping_add(x_plus_t).wrapping_add(mixed);
    [
        d,
        b.wrapping_add(sum.rotate_left(ROTATIONS[round][step % 4])),
        b,
        c,
    ]
}
