//! Single-stream MD5. Its speed is set by the dependency chain from each step's `b` to the next's.
//!
//! The terms that do not depend on `b` are computed first, and hidden from the optimiser so that it
//! cannot reorder them. That leaves a chain of five operations for each step in two of the rounds,
//! and four in the others.

use super::opaque::opaque_32;
use crate::engine::hash::kernel::portable::md5::{ROTATIONS, SINES, word_index};
use crate::engine::hash::kernel::{ChainingValue, prefetch, unroll};

pub fn single(value: &mut ChainingValue, blocks: &[u8]) {
    let mut state: [u32; 4] = *value.words();
    for block in blocks.as_chunks::<64>().0 {
        prefetch(block.as_ptr().wrapping_add(1024));
        let x: &[[u8; 4]] = block.as_chunks().0;
        let [mut a, mut b, mut c, mut d] = state;
        unroll!(round in [0 1 2 3] => {
            unroll!(step in ..16 => {
                let word = u32::from_le_bytes(x[word_index(round, step)]);
                let early = opaque_32(opaque_32(a.wrapping_add(SINES[16 * round + step])).wrapping_add(word));
                let sum = match round {
                    0 => early.wrapping_add((b & opaque_32(c ^ d)) ^ d),
                    // The two halves of G share no bit, so each can be added when it is ready.
                    1 => opaque_32(early.wrapping_add(c & !d)).wrapping_add(b & d),
                    2 => early.wrapping_add(b ^ opaque_32(c ^ d)),
                    _ => early.wrapping_add(c ^ (b | opaque_32(!d))),
                };
                [a, b, c, d] = [d, b.wrapping_add(sum.rotate_left(ROTATIONS[round][step % 4])), b, c];
            });
        });
        for (word, addend) in state.iter_mut().zip([a, b, c, d]) {
            *word = word.wrapping_add(addend);
        }
    }
    *value.words() = state;
}
