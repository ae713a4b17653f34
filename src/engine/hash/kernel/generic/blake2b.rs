//! The lane kernel of BLAKE2b: the portable rounds, run on vectors that hold the same word of
//! several messages.

use super::vector::{Vector, load_blocks};
use crate::engine::hash::kernel::portable::blake2b::{
    BLOCK_LEN, Blake2bState, Blake2bWord, IV, rounds,
};
use crate::engine::hash::kernel::{MAX_LANES, prefetch, unroll};

/// How many bytes ahead to prefetch in each lane.
const PREFETCH_DISTANCE: usize = 512;

impl<V: Vector<Word = u64>> Blake2bWord for V {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.add(other)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Vector::xor(self, other)
    }

    #[inline(always)]
    fn rotate_right(self, bits: u32) -> Self {
        // Otherwise the optimiser merges successive rotations, and loses AVX2's byte shuffles.
        Vector::rotate_right(self, bits).opaque()
    }
}

/// Compresses each of the first `V::LANES` runs into the state with the same index. No block may be
/// the last of its message.
///
/// # Safety
/// The CPU has `V`'s features.
#[inline(always)]
pub unsafe fn absorb<V: Vector<Word = u64>>(states: &mut [Blake2bState], runs: &[&[u8]]) {
    let (states, run_len) = (&mut states[..V::LANES], runs[0].len());
    let mut starts = [std::ptr::null(); MAX_LANES];
    let (mut columns, mut lengths) = ([[0; MAX_LANES]; 8], [0; MAX_LANES]);
    for (lane, state) in states.iter().enumerate() {
        starts[lane] = runs[lane][..run_len].as_ptr();
        lengths[lane] = state.length;
        for (column, word) in columns.iter_mut().zip(state.words) {
            column[lane] = word;
        }
    }
    // SAFETY: the caller promises the features.
    let (mut length, zero) = unsafe { (V::load(&lengths), V::load(&[0; MAX_LANES])) };
    let mut words = [zero; 8];
    // SAFETY: likewise.
    unroll!(i in ..8 => { words[i] = unsafe { V::load(&columns[i]) } });

    for block in 0..run_len / BLOCK_LEN {
        let offset = block * BLOCK_LEN;
        // SAFETY: the caller promises the features, and each run was sliced to `run_len` above.
        let m = unsafe { load_blocks::<V>(&starts, offset, false) };
        for start in &starts[..V::LANES] {
            prefetch(start.wrapping_add(offset + PREFETCH_DISTANCE));
            prefetch(start.wrapping_add(offset + PREFETCH_DISTANCE + 64));
        }
        length = length.add_to_each(BLOCK_LEN as u64);
        let mut v = [zero; 16];
        unroll!(i in ..8 => { (v[i], v[i + 8]) = (words[i], zero.add_to_each(IV[i])) });
        v[12] = Vector::xor(v[12], length);
        rounds(&mut v, &m);
        unroll!(i in ..8 => { words[i] = words[i].xor3(v[i], v[i + 8]) });
    }

    unroll!(i in ..8 => { words[i].store(&mut columns[i]) });
    length.store(&mut lengths);
    for (lane, state) in states.iter_mut().enumerate() {
        state.length = lengths[lane];
        for (column, word) in columns.iter().zip(&mut state.words) {
            *word = column[lane];
        }
    }
}
