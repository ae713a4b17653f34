//! The SHA-2 compression function (FIPS 180-4 §6.2.2 and §6.4.2), for both word sizes.

use crate::engine::hash::kernel::{ChainingValue, Word};

pub fn sha256(state: &mut ChainingValue, blocks: &[u8]) {
    compress::<u32>(state.words(), blocks);
}

pub fn sha512(state: &mut ChainingValue, blocks: &[u8]) {
    compress::<u64>(state.words(), blocks);
}

#[inline(always)]
pub fn compress<W: Word>(state: &mut [W; 8], blocks: &[u8]) {
    for block in blocks.chunks_exact(W::BLOCK_LEN) {
        // Step 1: the message schedule.
        let mut w = [W::default(); 80];
        for (word, bytes) in w.iter_mut().zip(block.chunks_exact(W::LEN)) {
            *word = W::read(bytes);
        }
        for t in 16..W::K.len() {
            w[t] = small_sigma(1, w[t - 2])
                .plus(w[t - 7])
                .plus(small_sigma(0, w[t - 15]))
                .plus(w[t - 16]);
        }

        // Steps 2 and 3. Each round rotates the eight variables by one place, so with eight rounds
        // in each iteration they end up in their original registers.
        let mut working = *state;
        for (k, w) in W::K.as_chunks::<8>().0.iter().zip(w.as_chunks::<8>().0) {
            for t in 0..8 {
                working = round(working, k[t].plus(w[t]));
            }
        }

        // Step 4.
        for (word, addend) in state.iter_mut().zip(working) {
            *word = word.plus(addend);
        }
    }
}

#[inline(always)]
fn round<W: Word>([a, b, c, d, e, f, g, h]: [W; 8], k_plus_w: W) -> [W; 8] {
    let choice = (e & f) ^ (!e & g);
    let majority = (a & b) ^ (a & c) ^ (b & c);
    let t1 = h.plus(k_plus_w).plus(choice).plus(big_sigma(1, e));
    let t2 = big_sigma(0, a).plus(majority);
    [t1.plus(t2), a, b, c, d.plus(t1), e, f, g]
}

#[inline(always)]
fn big_sigma<W: Word>(which: usize, x: W) -> W {
    let [first, second, third] = W::BIG_SIGMA[which];
    x.rotr(first) ^ x.rotr(second) ^ x.rotr(third)
}

#[inline(always)]
fn small_sigma<W: Word>(which: usize, x: W) -> W {
    let [first, second, shift] = W::SMALL_SIGMA[which];
    x.rotr(first) ^ x.rotr(second) ^ (x >> shift)
}
