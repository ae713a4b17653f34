//! The lane kernel of SHA-3: the portable Keccak permutation, run on vectors that hold the same
//! word of several sponges.

use super::vector::Vector;
use crate::engine::hash::kernel::portable::keccak::{KeccakWord, Sponge, permute};
use crate::engine::hash::kernel::{MAX_LANES, prefetch};

/// How many bytes ahead to prefetch in each lane.
const PREFETCH_DISTANCE: usize = 512;

impl<V: Vector<Word = u64>> KeccakWord for V {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Vector::xor(self, other)
    }

    #[inline(always)]
    fn xor_constant(self, constant: u64) -> Self {
        // SAFETY: `self` is proof that the CPU has the type's features.
        Vector::xor(self, unsafe { V::load(&[constant; MAX_LANES]) })
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        Vector::rotate_left(self, bits)
    }

    #[inline(always)]
    fn chi(self, y: Self, z: Self) -> Self {
        Vector::xor(self, z.and_not(y))
    }
}

/// Absorbs each of the first `V::LANES` runs into the sponge with the same index. The sponges must
/// have the same rate.
///
/// # Safety
/// The CPU has `V`'s features.
#[inline(always)]
pub unsafe fn absorb<V: Vector<Word = u64>>(sponges: &mut [Sponge], runs: &[&[u8]]) {
    let (sponges, runs) = (&mut sponges[..V::LANES], &runs[..V::LANES]);
    let rate = sponges[0].rate;
    // The same word of every lane, on its way into or out of a vector.
    let mut column = [0; MAX_LANES];
    // SAFETY: the caller promises the features.
    let mut state = [unsafe { V::load(&column) }; 25];
    for (i, vector) in state.iter_mut().enumerate() {
        for (word, sponge) in column.iter_mut().zip(&*sponges) {
            *word = sponge.words[i];
        }
        // SAFETY: likewise.
        *vector = unsafe { V::load(&column) };
    }

    for block in 0..runs[0].len() / rate {
        for (i, vector) in state[..rate / 8].iter_mut().enumerate() {
            let offset = block * rate + 8 * i;
            for (word, run) in column.iter_mut().zip(runs) {
                *word = u64::from_le_bytes(run[offset..][..8].as_chunks().0[0]);
                if i % 8 == 0 {
                    prefetch(run.as_ptr().wrapping_add(offset + PREFETCH_DISTANCE));
                }
            }
            // SAFETY: likewise.
            *vector = Vector::xor(*vector, unsafe { V::load(&column) });
        }
        permute(&mut state);
    }

    for (i, vector) in state.iter().enumerate() {
        vector.store(&mut column);
        for (word, sponge) in column.iter().zip(&mut *sponges) {
            sponge.words[i] = *word;
        }
    }
}
