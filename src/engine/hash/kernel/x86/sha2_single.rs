//! Single-stream SHA-2, with scalar rounds and a vectorised message schedule.
//!
//! The rounds are serial, but a block's schedule depends only on that block. So consecutive blocks
//! form a *batch*, with one block in each vector lane, and their schedules are computed together.
//! That work is interleaved, a few words at a time, with the rounds of the previous batch.
//!
//! The rounds take twelve general registers. To avoid spills, the inner loop keeps only two
//! pointers, and finds everything else at fixed offsets from them.

use super::opaque::opaque_pointer;
use super::sha2_round::ScalarRound;
use crate::engine::hash::kernel::generic::vector::{Vector, load_blocks};
use crate::engine::hash::kernel::{MAX_LANES, Word, portable, prefetch, unroll};

/// One round of the schedule, with a word for each block of a batch.
#[derive(Clone, Copy)]
#[repr(C)]
struct ScheduleRow<V> {
    k_plus_w: V,
    w: V,
    k: V,
}

type Schedule<V> = [ScheduleRow<V>; 80];

/// Compresses `blocks` into `state`. Blocks that do not fill a batch go to the portable code.
///
/// # Safety
/// The CPU has BMI1, BMI2 and `V`'s features.
#[inline(always)]
pub unsafe fn compress<V: Vector<Word: ScalarRound>>(state: &mut [V::Word; 8], blocks: &[u8]) {
    let block_len = V::Word::BLOCK_LEN;
    let mut batches = blocks.chunks_exact(V::LANES * block_len);
    let rest = batches.remainder();
    if let Some(first) = batches.next() {
        // SAFETY: the caller promises the features. Rows from 16 on have 16 rows before them.
        unsafe {
            let zero = V::load(&[V::Word::default(); MAX_LANES]);
            let mut schedules = [[ScheduleRow {
                k_plus_w: zero,
                w: zero,
                k: zero,
            }; 80]; 2];
            let [current, next] = &mut schedules;
            let (mut current, mut next) = (current, next);
            for (t, &k) in V::Word::K.iter().enumerate() {
                (current[t].k, next[t].k) = (zero.add_to_each(k), zero.add_to_each(k));
            }
            start(current, first);
            for t in 16..V::Word::K.len() {
                let mut extension = Extension::new(current.as_mut_ptr().add(t));
                unroll!(stage in [0 1 2 3] => { extension.stage(stage) });
            }
            // Each iteration hashes the previous batch while it schedules `batch`. The last batch
            // has no successor, so the first is scheduled again and the result is unused.
            for batch in batches.chain([first]) {
                start(next, batch);
                for block in 0..V::LANES {
                    let ahead = batch
                        .as_ptr()
                        .wrapping_add((2 * V::LANES + block) * block_len);
                    prefetch(ahead);
                    prefetch(ahead.wrapping_add(64));
                    compress_block(state, current, next, block);
                }
                std::mem::swap(&mut current, &mut next);
            }
        }
    }
    portable::sha2::compress(state, rest);
}

impl<V: Vector> ScheduleRow<V> {
    #[inline(always)]
    fn set(&mut self, word: V) {
        (self.w, self.k_plus_w) = (word, word.add(self.k));
    }
}

/// Fills rows 0 to 15 of the schedule, which are the words of the blocks themselves.
#[inline(always)]
fn start<V: Vector>(schedule: &mut Schedule<V>, batch: &[u8]) {
    let block_len = V::Word::BLOCK_LEN;
    let mut starts = [std::ptr::null(); MAX_LANES];
    for block in 0..V::LANES {
        starts[block] = batch[block * block_len..][..block_len].as_ptr();
    }
    // SAFETY: the schedule's vectors prove the features, and each pointer is from a slice of one
    // block.
    let w = unsafe { load_blocks::<V>(&starts, 0, true) };
    unroll!(t in ..16 => { schedule[t].set(w[t]) });
}

/// Computes one row of the schedule from earlier rows, in four stages that can be spread among
/// scalar rounds. In one burst, the vector instructions would leave the scalar units idle for a
/// tenth of the time.
struct Extension<V> {
    row: *mut ScheduleRow<V>,
    sum: V,
    sigma: V,
}

impl<V: Vector> Extension<V> {
    /// # Safety
    /// `row` points into a schedule at round 16 or later, which nothing else uses meanwhile.
    #[inline(always)]
    unsafe fn new(row: *mut ScheduleRow<V>) -> Self {
        // SAFETY: as the caller promises.
        let blank = unsafe { (*row).k };
        Self {
            row,
            sum: blank,
            sigma: blank,
        }
    }

    #[inline(always)]
    fn stage(&mut self, stage: usize) {
        let [first, second, shift] = V::Word::SMALL_SIGMA[1];
        let row = self.row;
        // SAFETY: the caller of `new` vouched for this row and the 16 before it.
        unsafe {
            let recent = (*row.sub(2)).w;
            match stage {
                0 => self.sum = (*row.sub(15)).w.small_sigma(0).opaque(),
                1 => {
                    self.sum = self.sum.add((*row.sub(16)).w).add((*row.sub(7)).w).opaque();
                    self.sigma = recent.rotate_right(first).opaque();
                }
                2 => {
                    self.sigma = self
                        .sigma
                        .xor3(recent.rotate_right(second), recent.shift_right(shift))
                        .opaque()
                }
                _ => (*row).set(self.sum.add(self.sigma)),
            }
        }
    }
}

/// Runs the rounds of one block of `current`, and meanwhile computes `1 / V::LANES` of the
/// remaining rows of `next`.
///
/// # Safety
/// The CPU has BMI1 and BMI2, and `block` is less than `V::LANES`.
#[inline(always)]
unsafe fn compress_block<V: Vector<Word: ScalarRound>>(
    state: &mut [V::Word; 8],
    current: &Schedule<V>,
    next: &mut Schedule<V>,
    block: usize,
) {
    const { assert!(matches!(V::LANES, 4 | 8) && size_of::<V>() == V::LANES * V::Word::LEN) };
    // Every eight rounds, except in the last sixteen, also compute one or two rows of `next`.
    let share = (V::Word::K.len() - 16) / V::LANES;
    let mut working = *state;
    let mut b_xor_c = working[1] ^ working[2];
    // SAFETY: the caller promises the features. `k_plus_w` visits this block's word in each row of
    // `current`, and the blocks' shares cover the rows of `next` from 16 on, without overlap.
    unsafe {
        let mut k_plus_w = current.as_ptr().byte_add(block * V::Word::LEN);
        let mut row = next.as_mut_ptr().add(16 + block * share);
        let end = row.add(share);
        while row != end {
            working =
                four_rounds::<V, 0>(working, &mut b_xor_c, k_plus_w, Some(Extension::new(row)));
            let second = if V::LANES == 4 {
                Some(Extension::new(row.add(1)))
            } else {
                None
            };
            working = four_rounds::<V, 4>(working, &mut b_xor_c, k_plus_w, second);
            k_plus_w = opaque_pointer(k_plus_w.add(8));
            row = opaque_pointer(row.add(8 / V::LANES)).cast_mut();
        }
        let end = k_plus_w.wrapping_add(16);
        while k_plus_w != end {
            working = four_rounds::<V, 0>(working, &mut b_xor_c, k_plus_w, None);
            working = four_rounds::<V, 4>(working, &mut b_xor_c, k_plus_w, None);
            k_plus_w = opaque_pointer(k_plus_w.wrapping_add(8));
        }
    }
    unroll!(i in ..8 => { state[i] = state[i].plus(working[i]) });
}

/// Runs four rounds, with one stage of `extension` before each.
///
/// # Safety
/// The CPU has BMI1 and BMI2, and a word is readable at `k_plus_w` plus each of the four rows from
/// `FIRST`.
#[inline(always)]
unsafe fn four_rounds<V: Vector<Word: ScalarRound>, const FIRST: usize>(
    mut working: [V::Word; 8],
    b_xor_c: &mut V::Word,
    k_plus_w: *const ScheduleRow<V>,
    mut extension: Option<Extension<V>>,
) -> [V::Word; 8] {
    macro_rules! rounds {
        ($($step:literal)*) => {$(
            if let Some(extension) = &mut extension {
                extension.stage($step);
            }
            // SAFETY: as the caller promises.
            working = unsafe { V::Word::round::<_, FIRST, $step>(working, b_xor_c, k_plus_w) };
        )*};
    }
    rounds!(0 1 2 3);
    working
}
