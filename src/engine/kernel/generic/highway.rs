//! The HighwayHash update function over vectors.

use crate::engine::kernel::{HighwayState, prefetch};

/// One row of the state: four 64-bit words. As with `Vector`, only the constructor is unsafe,
/// and a value is proof of the CPU features that its type needs.
///
/// # Safety
/// The type has no other constructor, and its operations need no more features than `load` does.
pub unsafe trait HighwayRow: Copy {
    /// `bytes` must be readable for 32 bytes, at any alignment.
    unsafe fn load(bytes: *const u8) -> Self;
    fn to_words(self) -> [u64; 4];

    fn add(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// For each word, its low half times the high half of the other's.
    fn low_times_high(self, other: Self) -> Self;
    /// Reorders each 16 bytes by `ZIPPER`.
    fn zipper(self) -> Self;
    /// Exchanges the two pairs of words, and the halves of each word.
    fn permute(self) -> Self;
    /// The same value, hidden from the optimiser so that a sum keeps the order it is written in.
    fn opaque(self) -> Self;
}

/// The state in mid-update: `v1` is `v1_early + v1_late`.
///
/// The last addition of one update and the first two of the next all go to v1. Adding the term
/// that arrives last after the others takes one addition off the chain that sets the speed.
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

    /// Here the packet is the last term to arrive.
    #[inline(always)]
    fn closing_round(&mut self) {
        let early = self.v1_early.add(self.mul0).opaque();
        self.update(early.add(self.v1_late).opaque().add(self.v0.permute()));
    }

    /// The rest of an update, given v1 with the packet and mul0 added.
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
    let (lines, last) = blocks.as_chunks::<2>();
    for [first, second] in lines {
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
