//! The HighwayHash update function, written once over [`HighwayRow`], which each instruction set
//! implements. The additions are reordered for speed; the portable kernel is the plain version.

use crate::engine::hash::kernel::{HighwayState, prefetch};

/// One row of the state: four 64-bit words. As with `Vector`, only the constructor is unsafe,
/// and a value is proof of the CPU features that its type needs.
///
/// # Safety
/// The type has no other constructor, and its operations need no more features than `load` does.
pub unsafe trait HighwayRow: Copy {
    /// Loads a row. `bytes` must be readable for 32 bytes, at any alignment.
    unsafe fn load(bytes: *const u8) -> Self;
    fn to_words(self) -> [u64; 4];

    fn add(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Multiplies the low 32 bits of each word by the high 32 bits of the same word of `other`.
    fn low_times_high(self, other: Self) -> Self;
    /// Reorders each 16 bytes by `ZIPPER`.
    fn zipper(self) -> Self;
    /// Exchanges the two pairs of words, and the halves of each word.
    fn permute(self) -> Self;
    /// Returns `self`, hidden from the optimiser so that a sum is computed in the order written.
    fn opaque(self) -> Self;
}

/// The state between updates, with v1 kept as two terms: v1 is `v1_early + v1_late`.
///
/// The last addition of one update and the first two of the next all go to v1. `v1_late` is the
/// last term to be computed, so adding it after the others takes one addition off the critical
/// path.
struct Rows<R> {
    v0: R,
    v1_early: R,
    v1_late: R,
    mul0: R,
    mul1: R,
}

impl<R: HighwayRow> Rows<R> {
    #[inline(always)]
    fn absorb(&mut self, packet: R) {
        let early = self.v1_early.add(packet).opaque();
        self.update(early.add(self.mul0).opaque().add(self.v1_late));
    }

    /// Runs one finalisation round. Its packet is derived from v0 and is the last term to be ready,
    /// so it is added last.
    #[inline(always)]
    fn closing_round(&mut self) {
        let early = self.v1_early.add(self.mul0).opaque();
        self.update(early.add(self.v1_late).opaque().add(self.v0.permute()));
    }

    /// Completes an update, given v1 with the packet and mul0 already added.
    #[inline(always)]
    fn update(&mut self, v1: R) {
        self.mul0 = self.mul0.xor(v1.low_times_high(self.v0));
        let v0 = self.v0.add(self.mul1).opaque();
        self.mul1 = self.mul1.xor(v0.low_times_high(v1));
        self.v0 = v0.add(v1.zipper());
        self.v1_early = v1;
        self.v1_late = self.v0.zipper();
    }
}

/// Mixes `blocks` into the state, then runs `closing_rounds` rounds of finalisation.
///
/// # Safety
/// The CPU has `R`'s features.
#[inline(always)]
pub unsafe fn mix<R: HighwayRow>(
    state: &mut HighwayState,
    blocks: &[[u8; 32]],
    closing_rounds: usize,
) {
    // SAFETY: the caller promises the features, and each array is 32 bytes.
    let mut rows = unsafe {
        Rows {
            v0: R::load(state.v0.as_ptr().cast()),
            v1_early: R::load(state.v1.as_ptr().cast()),
            v1_late: R::load([0; 32].as_ptr()),
            mul0: R::load(state.mul0.as_ptr().cast()),
            mul1: R::load(state.mul1.as_ptr().cast()),
        }
    };
    let (cache_lines, last) = blocks.as_chunks::<2>();
    for [first, second] in cache_lines {
        prefetch(first.as_ptr().wrapping_add(4096));
        // SAFETY: the caller promises the features, and a block is 32 bytes.
        let packets = unsafe { [R::load(first.as_ptr()), R::load(second.as_ptr())] };
        rows.absorb(packets[0]);
        rows.absorb(packets[1]);
    }
    if let [block] = last {
        // SAFETY: the caller promises the features, and a block is 32 bytes.
        rows.absorb(unsafe { R::load(block.as_ptr()) });
    }
    for _ in 0..closing_rounds {
        rows.closing_round();
    }
    state.v0 = rows.v0.to_words();
    state.v1 = rows.v1_early.add(rows.v1_late).to_words();
    state.mul0 = rows.mul0.to_words();
    state.mul1 = rows.mul1.to_words();
}
