//! SHA-2 of one stream, with scalar rounds and a vectorised message schedule.
//!
//! The rounds are serial, but a block's schedule depends on that block alone. So a batch of
//! consecutive blocks takes the lanes of a vector, and their schedules are made together, a few
//! words at a time among the rounds of the batch before.

use super::opaque::Opaque;
use crate::engine::kernel::generic::vector::{Vector, load_blocks};
use crate::engine::kernel::portable::{self, sha2::big_sigma};
use crate::engine::kernel::unroll;
use crate::engine::kernel::{MAX_LANES, Word, prefetch};

/// For each round t, a word for each of the `N` blocks of a batch.
#[repr(align(64))]
struct Schedule<W, const N: usize> {
    w: [[W; N]; 80],
    k_plus_w: [[W; N]; 80],
}

/// # Safety
/// The CPU has `V`'s features.
#[inline(always)]
pub unsafe fn compress<V: Vector<Word: Opaque>, const N: usize>(
    state: &mut [V::Word; 8],
    blocks: &[u8],
) {
    const { assert!(N == V::LANES) };
    let (block_len, rounds) = (V::Word::BLOCK_LEN, V::Word::K.len());
    let mut batches = blocks.chunks_exact(N * block_len);
    let rest = batches.remainder();
    if let Some(first) = batches.next() {
        let blank = || Schedule {
            w: [[V::Word::default(); N]; 80],
            k_plus_w: [[V::Word::default(); N]; 80],
        };
        let (mut current, mut next) = (&mut blank(), &mut blank());
        // SAFETY: the caller promises the features.
        unsafe {
            current.start::<V>(first);
            for t in 16..rounds {
                current.extend::<V>(t);
            }
            // The last batch has no successor, so the first is scheduled again in vain.
            for batch in batches.chain([first]) {
                next.start::<V>(batch);
                for block in 0..N {
                    prefetch(batch.as_ptr().wrapping_add((2 * N + block) * block_len));
                    prefetch(
                        batch
                            .as_ptr()
                            .wrapping_add((2 * N + block) * block_len + 64),
                    );
                    compress_block::<V, N>(state, current, next, block);
                }
                std::mem::swap(&mut current, &mut next);
            }
        }
    }
    portable::sha2::compress(state, rest);
}

impl<W: Word, const N: usize> Schedule<W, N> {
    /// Fills rounds 0 to 15.
    ///
    /// # Safety
    /// The CPU has `V`'s features.
    #[inline(always)]
    unsafe fn start<V: Vector<Word = W>>(&mut self, batch: &[u8]) {
        let mut starts = [std::ptr::null(); MAX_LANES];
        for block in 0..N {
            starts[block] = batch[block * W::BLOCK_LEN..][..W::BLOCK_LEN].as_ptr();
        }
        // SAFETY: the caller promises the features, and each pointer is from a slice of one block.
        let w = unsafe { load_blocks::<V>(&starts, 0) };
        unroll!(t in ..16 => { self.set(t, w[t]) });
    }

    /// Fills round `t` from the rounds before it.
    ///
    /// # Safety
    /// The CPU has `V`'s features.
    #[inline(always)]
    unsafe fn extend<V: Vector<Word = W>>(&mut self, t: usize) {
        // SAFETY: as the caller promises.
        let word = unsafe {
            V::load(&self.w[t - 15])
                .small_sigma(0)
                .add(V::load(&self.w[t - 16]))
                .add(V::load(&self.w[t - 7]))
                .add(V::load(&self.w[t - 2]).small_sigma(1))
        };
        self.set(t, word);
    }

    #[inline(always)]
    fn set<V: Vector<Word = W>>(&mut self, t: usize, word: V) {
        word.store(&mut self.w[t]);
        word.add_to_each(W::K[t]).store(&mut self.k_plus_w[t]);
    }
}

/// Runs the rounds of one block of `current`, and makes that block's share of `next`.
///
/// # Safety
/// The CPU has `V`'s features.
#[inline(always)]
unsafe fn compress_block<V: Vector<Word: Opaque>, const N: usize>(
    state: &mut [V::Word; 8],
    current: &Schedule<V::Word, N>,
    next: &mut Schedule<V::Word, N>,
    block: usize,
) {
    // Each eight rounds but the last sixteen come with one or two words of the schedule.
    let turns = V::Word::K.len() / 8;
    let words_a_turn = 8 / N;
    let mut working = *state;
    let mut b_xor_c = working[1] ^ working[2];
    for turn in 0..turns {
        if turn < turns - 2 {
            for word in 0..words_a_turn {
                // SAFETY: as the caller promises.
                unsafe {
                    next.extend::<V>(16 + (block * (turns - 2) + turn) * words_a_turn + word)
                };
            }
        }
        unroll!(i in ..8 => { working = round(working, &mut b_xor_c, current.k_plus_w[8 * turn + i][block]) });
    }
    unroll!(i in ..8 => { state[i] = state[i].plus(working[i]) });
}

/// One round's a ^ b is the next one's b ^ c, which leaves three operations for Maj.
#[inline(always)]
fn round<W: Word + Opaque>(
    [a, b, c, d, e, f, g, h]: [W; 8],
    b_xor_c: &mut W,
    k_plus_w: W,
) -> [W; 8] {
    let early = h
        .plus(k_plus_w)
        .opaque()
        .plus(!e & g)
        .opaque()
        .plus(e & f)
        .opaque();
    let t1 = early.plus(big_sigma(1, e)).opaque();
    let a_xor_b = (a ^ b).opaque();
    let majority = (a_xor_b & std::mem::replace(b_xor_c, a_xor_b)) ^ b;
    let next_a = t1.plus(majority).opaque().plus(big_sigma(0, a));
    [next_a, a, b, c, d.plus(t1), e, f, g]
}
