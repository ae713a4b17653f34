//! SHA-2 over independent streams, one in each lane of a vector.

use super::vector::{Vector, load_blocks};
use crate::engine::kernel::unroll;
use crate::engine::kernel::{ChainingValue, MAX_LANES, Word, prefetch};

/// With this many streams the CPU's own prefetcher falls behind.
const PREFETCH_DISTANCE: usize = 512;

/// # Safety
/// The CPU has `V`'s features.
#[inline(always)]
pub unsafe fn compress<V: Vector>(states: &mut [ChainingValue], runs: &[&[u8]]) {
    let block_len = V::Word::BLOCK_LEN;
    let run_len = runs[0].len();
    let mut starts = [std::ptr::null(); MAX_LANES];
    let mut columns = [[V::Word::default(); MAX_LANES]; 8];
    for lane in 0..V::LANES {
        starts[lane] = runs[lane][..run_len].as_ptr();
        unroll!(i in ..8 => { columns[i][lane] = states[lane].words::<V::Word, 8>()[i] });
    }
    // SAFETY: the caller promises the features.
    let mut state = [unsafe { V::load(&columns[0]) }; 8];
    // SAFETY: likewise.
    unroll!(i in ..8 => { state[i] = unsafe { V::load(&columns[i]) } });

    for block in 0..run_len / block_len {
        let offset = block * block_len;
        // SAFETY: the caller promises the features, and each run was sliced to `run_len` above.
        let mut w = unsafe { load_blocks::<V>(&starts, offset) };
        let (last_constants, constants) = V::Word::K
            .as_chunks::<16>()
            .0
            .split_last()
            .expect("64 or 80");
        let mut working = state;
        for k in constants {
            unroll!(i in ..16 => {
                working = round(working, w[i].add_to_each(k[i]));
                extend_schedule(&mut w, i);
            });
        }
        unroll!(i in ..16 => {
            working = round(working, w[i].add_to_each(last_constants[i]));
            // Sixteen rounds, and at most sixteen cache lines to a step.
            let line = i / V::LANES * 64;
            if line < block_len {
                prefetch(starts[i % V::LANES].wrapping_add(offset + line + PREFETCH_DISTANCE));
            }
        });
        unroll!(i in ..8 => { state[i] = state[i].add(working[i]) });
    }

    unroll!(i in ..8 => { state[i].store(&mut columns[i]) });
    for lane in 0..V::LANES {
        unroll!(i in ..8 => { states[lane].words::<V::Word, 8>()[i] = columns[i][lane] });
    }
}

#[inline(always)]
fn round<V: Vector>([a, b, c, d, e, f, g, h]: [V; 8], k_plus_w: V) -> [V; 8] {
    let early = h.add(k_plus_w).opaque().add(e.choice(f, g)).opaque();
    let t1 = early.add(e.big_sigma(1)).opaque();
    let t2 = a.majority(b, c).add(a.big_sigma(0)).opaque();
    [t1.add(t2), a, b, c, d.add(t1), e, f, g]
}

/// Replaces W[t − 16] with W[t] in a ring of the last 16 schedule words, where `i` is t mod 16.
#[inline(always)]
fn extend_schedule<V: Vector>(w: &mut [V; 16], i: usize) {
    let older = w[i]
        .add(w[(i + 1) % 16].small_sigma(0))
        .add(w[(i + 9) % 16]);
    w[i] = older.add(w[(i + 14) % 16].small_sigma(1));
}
