//! The outer loop of the SIMD lane kernels, which hash one independent stream in each vector lane.
//!
//! The chaining values and the blocks are transposed, so that each vector holds the same word of
//! every stream. A [`Rounds`] implementation then reads like the scalar algorithm.

use super::vector::{Vector, load_blocks};
use crate::engine::hash::kernel::{ChainingValue, MAX_LANES, Word, prefetch, unroll};

/// How many bytes ahead to prefetch in each lane. The CPU's own prefetcher cannot keep up with so
/// many streams.
const PREFETCH_DISTANCE: usize = 512;

/// The rounds of a compression function whose chaining value has `N` words.
pub trait Rounds<V: Vector, const N: usize> {
    const IS_BIG_ENDIAN: bool;

    /// Runs the rounds for the block `w`, and returns the new working variables. It should call
    /// [`Lookahead::step`] with each of 0 to 15 along the way.
    fn run(working: [V; N], w: [V; 16], ahead: Lookahead<'_>) -> [V; N];
}

/// Prefetches the lanes' upcoming blocks, in sixteen steps that can be spread among the rounds.
#[derive(Clone, Copy)]
pub struct Lookahead<'a> {
    starts: &'a [*const u8; MAX_LANES],
    offset: usize,
}

impl Lookahead<'_> {
    #[inline(always)]
    pub fn step<V: Vector>(self, step: usize) {
        let line = step / V::LANES * 64;
        if line < V::Word::BLOCK_LEN {
            prefetch(
                self.starts[step % V::LANES].wrapping_add(self.offset + line + PREFETCH_DISTANCE),
            );
        }
    }
}

/// Compresses each of the first `V::LANES` runs into the chaining value with the same index.
///
/// # Safety
/// The CPU has `V`'s features.
#[inline(always)]
pub unsafe fn compress<V: Vector, R: Rounds<V, N>, const N: usize>(
    values: &mut [ChainingValue],
    runs: &[&[u8]],
) {
    let block_len = V::Word::BLOCK_LEN;
    let run_len = runs[0].len();
    let mut starts = [std::ptr::null(); MAX_LANES];
    let mut columns = [[V::Word::default(); MAX_LANES]; N];
    for lane in 0..V::LANES {
        starts[lane] = runs[lane][..run_len].as_ptr();
        for (column, word) in columns.iter_mut().zip(values[lane].words::<V::Word, N>()) {
            column[lane] = *word;
        }
    }
    // SAFETY: the caller promises the features.
    let mut state = [unsafe { V::load(&columns[0]) }; N];
    for i in 1..N {
        // SAFETY: likewise.
        state[i] = unsafe { V::load(&columns[i]) };
    }

    for block in 0..run_len / block_len {
        let offset = block * block_len;
        // SAFETY: the caller promises the features, and each run was sliced to `run_len` above.
        let w = unsafe { load_blocks::<V>(&starts, offset, R::IS_BIG_ENDIAN) };
        let working = R::run(
            state,
            w,
            Lookahead {
                starts: &starts,
                offset,
            },
        );
        unroll!(i in ..8 => {
            if let (Some(word), Some(addend)) = (state.get_mut(i), working.get(i)) {
                *word = word.add(*addend);
            }
        });
    }

    for i in 0..N {
        state[i].store(&mut columns[i]);
    }
    for lane in 0..V::LANES {
        for (column, word) in columns.iter().zip(values[lane].words::<V::Word, N>()) {
            *word = column[lane];
        }
    }
}
