//! SHA-2 of one stream, with scalar rounds and a vectorised message schedule.
//!
//! The rounds are serial, but a block's schedule depends on that block alone. So consecutive
//! blocks take the lanes of a vector, and their schedules are made together.

use super::unroll;
use super::vector::{Vector, extend_schedule, load_blocks};
use crate::engine::kernel::{MAX_LANES, Word, portable, prefetch};

/// K[t] + W[t] for each round t and each of `N` blocks.
#[repr(align(64))]
struct Schedules<W, const N: usize>([[W; N]; 80]);

/// # Safety
/// The CPU has `V`'s features.
#[inline(always)]
pub unsafe fn compress<V: Vector, const N: usize>(state: &mut [V::Word; 8], blocks: &[u8]) {
    const { assert!(N == V::LANES) };
    let block_len = V::Word::BLOCK_LEN;
    let batches = blocks.chunks_exact(N * block_len);
    let rest = batches.remainder();
    if batches.len() > 0 {
        let mut schedules = Schedules([[V::Word::default(); N]; 80]);
        for batch in batches {
            // SAFETY: the caller promises the features.
            unsafe { schedule::<V, N>(batch, &mut schedules) };
            for block in 0..N {
                prefetch(batch.as_ptr().wrapping_add((2 * N + block) * block_len));
                prefetch(
                    batch
                        .as_ptr()
                        .wrapping_add((2 * N + block) * block_len + 64),
                );
                rounds(state, &schedules, block);
            }
        }
    }
    portable::sha2::compress(state, rest);
}

/// # Safety
/// The CPU has `V`'s features.
#[inline(always)]
unsafe fn schedule<V: Vector, const N: usize>(batch: &[u8], schedules: &mut Schedules<V::Word, N>) {
    let block_len = V::Word::BLOCK_LEN;
    let mut starts = [std::ptr::null(); MAX_LANES];
    for block in 0..N {
        starts[block] = batch[block * block_len..][..block_len].as_ptr();
    }
    // SAFETY: the caller promises the features, and each pointer is from a slice of one block.
    let mut w = unsafe { load_blocks::<V>(&starts, 0) };
    unroll!(i in ..16 => { w[i].add_to_each(V::Word::K[i]).store(&mut schedules.0[i]) });
    for (k, out) in V::Word::K
        .as_chunks::<16>()
        .0
        .iter()
        .zip(schedules.0.as_chunks_mut::<16>().0)
        .skip(1)
    {
        unroll!(i in ..16 => {
            extend_schedule(&mut w, i);
            w[i].add_to_each(k[i]).store(&mut out[i]);
        });
    }
}

#[inline(always)]
fn rounds<W: Word, const N: usize>(state: &mut [W; 8], schedules: &Schedules<W, N>, block: usize) {
    let mut working = *state;
    for eight in schedules.0[..W::K.len()].as_chunks::<8>().0 {
        unroll!(i in ..8 => { working = portable::sha2::round(working, eight[i][block]) });
    }
    unroll!(i in ..8 => { state[i] = state[i].plus(working[i]) });
}
