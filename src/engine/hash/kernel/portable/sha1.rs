//! The SHA-1 compression function, by the alternate method of FIPS 180-4 §6.1.3, which keeps the
//! message schedule in a circular buffer of 16 words.

use crate::engine::hash::kernel::{ChainingValue, unroll};

/// §4.2.1: one constant for each twenty rounds.
pub const K: [u32; 4] = [0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6];

pub fn compress(state: &mut ChainingValue, blocks: &[u8]) {
    let state: &mut [u32; 5] = state.words();
    for block in blocks.as_chunks::<64>().0 {
        let mut w: [u32; 16] = std::array::from_fn(|t| u32::from_be_bytes(block.as_chunks().0[t]));
        let mut working = *state;
        unroll!(pass in ..5 => {
            unroll!(s in ..16 => {
                if pass > 0 {
                    extend_schedule(&mut w, s);
                }
                working = round(working, 16 * pass + s, w[s]);
            });
        });
        for (word, addend) in state.iter_mut().zip(working) {
            *word = word.wrapping_add(addend);
        }
    }
}

#[inline(always)]
fn extend_schedule(w: &mut [u32; 16], s: usize) {
    w[s] = (w[(s + 13) % 16] ^ w[(s + 8) % 16] ^ w[(s + 2) % 16] ^ w[s]).rotate_left(1);
}

#[inline(always)]
fn round([a, b, c, d, e]: [u32; 5], t: usize, w: u32) -> [u32; 5] {
    let f = match t / 20 {
        0 => (b & c) ^ (!b & d),
        2 => (b & c) ^ (b & d) ^ (c & d),
        _ => b ^ c ^ d,
    };
    let sum = e.wrapping_add(K[t / 20]).wrapping_add(w).wrapping_add(f);
    [
        sum.wrapping_add(a.rotate_left(5)),
        a,
        b.rotate_left(30),
        c,
        d,
    ]
}
