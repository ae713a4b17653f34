//! The inner loops: whole blocks in, state out.
//!
//! Each algorithm has a table of kernels in [`tables`]. A row's entry point is private, and only
//! a [`Usable`] can call it. The one way to get a `Usable` is [`Kernel::detect`], which asks the
//! CPU, so holding one proves that the kernel's instructions exist.

#[cfg(target_arch = "aarch64")]
mod aarch64;
mod backend;
mod catalogue;
mod chaining;
mod compression;
pub mod count;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod generic;
pub mod portable;
pub mod tables;
mod word;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use backend::Backend;
pub use catalogue::{HIGHWAY_NAME, KernelSummary, SIPTREE_NAME, catalogue};
pub use chaining::ChainingValue;
pub use compression::Compression;
pub use portable::highway::HighwayState;
pub use portable::sip::{SipRounds, SipTreeState};
use word::Word;

/// The most streams that any kernel advances at once.
pub const MAX_LANES: usize = 16;

/// Compresses whole blocks into one chaining value.
pub type CompressEntry = unsafe fn(&mut ChainingValue, &[u8]);
/// Compresses equally many whole blocks into each of exactly `lanes` chaining values.
pub type LanesEntry = unsafe fn(&mut [ChainingValue], &[&[u8]]);
/// HMAC-SHA-256 of `value`, then of that tag, and so on, given the inner and outer keyed states.
/// Each tag goes to the output, and the last to `value`.
pub type HmacChainEntry = unsafe fn(&[ChainingValue; 2], &mut [u8; 32], &mut [[u8; 32]]);
/// Mixes blocks into a HighwayHash state, then runs the given number of closing rounds.
pub type HighwayEntry = unsafe fn(&mut HighwayState, &[[u8; 32]], usize);
/// Absorbs blocks into the four lanes of SipTreeHash, with the given rounds for each word.
pub type SipTreeEntry = unsafe fn(&mut SipTreeState, &[[u8; 32]], u8);

/// One implementation of one algorithm, which this CPU may or may not be able to run.
pub struct Kernel<F: 'static> {
    pub backend: Backend,
    /// How many independent streams one call advances.
    pub lanes: usize,
    /// Checks every CPU feature that `entry` is compiled for.
    supported: fn() -> bool,
    entry: F,
}

impl<F> Kernel<F> {
    pub fn detect(&'static self) -> Option<Usable<F>> {
        (self.supported)().then_some(Usable(self))
    }
}

/// A kernel that this CPU has been seen to support.
#[derive(Clone, Copy)]
pub struct Usable<F: 'static>(&'static Kernel<F>);

impl<F> std::ops::Deref for Usable<F> {
    type Target = Kernel<F>;

    fn deref(&self) -> &Kernel<F> {
        self.0
    }
}

impl Usable<CompressEntry> {
    #[inline]
    pub fn compress(self, state: &mut ChainingValue, blocks: &[u8]) {
        // SAFETY: an entry needs only its CPU features, which `Kernel::detect` checked.
        unsafe { (self.entry)(state, blocks) }
    }
}

impl Usable<LanesEntry> {
    /// Advances each state by its run of blocks. The runs have one length, and there are between
    /// one and `self.lanes` of them.
    #[inline]
    pub fn compress_lanes(self, states: &mut [ChainingValue], runs: &[&[u8]]) {
        assert!(states.len() == runs.len() && runs.len() <= self.lanes);
        if states.len() == self.lanes {
            // SAFETY: an entry needs only its CPU features, which `Kernel::detect` checked.
            return unsafe { (self.entry)(states, runs) };
        }
        self.compress_fewer(states, runs);
    }

    /// Spare lanes repeat the first one, and their results are dropped.
    fn compress_fewer(self, states: &mut [ChainingValue], runs: &[&[u8]]) {
        let mut all_states = [states[0]; MAX_LANES];
        let mut all_runs = [runs[0]; MAX_LANES];
        all_states[..states.len()].copy_from_slice(states);
        all_runs[..runs.len()].copy_from_slice(runs);
        // SAFETY: an entry needs only its CPU features, which `Kernel::detect` checked.
        unsafe { (self.entry)(&mut all_states[..self.lanes], &all_runs[..self.lanes]) }
        states.copy_from_slice(&all_states[..states.len()]);
    }
}

impl Usable<HmacChainEntry> {
    pub fn chain(
        self,
        keyed_states: &[ChainingValue; 2],
        value: &mut [u8; 32],
        output: &mut [[u8; 32]],
    ) {
        // SAFETY: an entry needs only its CPU features, which `Kernel::detect` checked.
        unsafe { (self.entry)(keyed_states, value, output) }
    }
}

impl Usable<HighwayEntry> {
    #[inline]
    pub fn mix(self, state: &mut HighwayState, blocks: &[[u8; 32]], closing_rounds: usize) {
        // SAFETY: an entry needs only its CPU features, which `Kernel::detect` checked.
        unsafe { (self.entry)(state, blocks, closing_rounds) }
    }
}

impl Usable<SipTreeEntry> {
    #[inline]
    pub fn absorb(self, state: &mut SipTreeState, blocks: &[[u8; 32]], rounds: u8) {
        // SAFETY: an entry needs only its CPU features, which `Kernel::detect` checked.
        unsafe { (self.entry)(state, blocks, rounds) }
    }
}

/// Repeats `$body` with `$index` as each of the constants, so that arrays indexed by it can live
/// in registers.
macro_rules! unroll {
    ($index:ident in ..8 => $body:block) => {
        unroll!($index in [0 1 2 3 4 5 6 7] => $body)
    };
    ($index:ident in ..16 => $body:block) => {
        unroll!($index in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => $body)
    };
    ($index:ident in [$($value:literal)*] => $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })*
    };
}
use unroll;

/// Asks for a cache line ahead of its use. Any address will do, even an unmapped one.
#[inline(always)]
pub fn prefetch(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}
