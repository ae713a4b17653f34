//! The inner loops of the hash functions. A *kernel* takes whole blocks and updates a state, using
//! one instruction set. Padding and buffering are left to the layer above. A *single-stream* kernel
//! hashes one message, and a *lane* kernel hashes several independent messages at once.
//!
//! Each algorithm has a table of kernels in [`tables`]. Running a kernel on a CPU that lacks its
//! instructions is undefined behaviour, so a kernel's entry point is private, and only a [`Usable`]
//! can call it. The one way to get a `Usable` is [`Kernel::detect`], which asks the CPU.
//!
//! - [`portable`] is plain Rust, and the reference for the other kernels.
//! - `generic` writes the SIMD algorithms once, over vector traits. `x86` and `aarch64` implement
//!   those traits, and add the kernels that use SHA instructions or assembly.
//! - [`compression`], [`chaining`] and [`word`] describe MD5, SHA-1 and SHA-2.
//! - [`backend`] names the instruction sets, and [`mod@catalogue`] lists the kernels for display.
//! - [`count`] is not a hash: it finds newlines and delimiters, with the same CPU dispatch.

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
pub use catalogue::{KernelSet, KernelSummary, catalogue};
pub use chaining::ChainingValue;
pub use compression::Compression;
pub use portable::blake2b::Blake2bState;
pub use portable::crc::{BitOrder, Polynomial};
pub use portable::highway::HighwayState;
pub use portable::keccak::Sponge;
pub use portable::sip::{SipRounds, SipTreeState};
use word::Word;

use crate::engine::sys::volatile::VolatileBytes;

/// The most streams that any kernel advances at once.
pub const MAX_LANES: usize = 16;

/// Compresses whole blocks into one state: a chaining value, a [`Sponge`] or a [`Blake2bState`].
pub type CompressEntry<S = ChainingValue> = unsafe fn(&mut S, &[u8]);
/// Compresses one run of whole blocks into each of exactly `lanes` states. The runs have equal
/// lengths.
pub type LanesEntry<S = ChainingValue> = unsafe fn(&mut [S], &[&[u8]]);
/// Returns a CRC's register after any number of bytes, given the register before them.
pub type CrcEntry = unsafe fn(&Polynomial, u64, &[u8]) -> u64;
/// Repeats `value = HMAC-SHA-256(value)` once for each element of the output, and stores each tag
/// there. The arguments are the inner and outer keyed states, `value`, and the output.
pub type HmacChainEntry = unsafe fn(&[ChainingValue; 2], &mut [u8; 32], &mut [[u8; 32]]);
/// Mixes blocks into a HighwayHash state, then runs the given number of finalisation rounds.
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

/// Defines a [`Kernel`] from its backend, its number of lanes, the CPU features that it needs, and
/// its body, which is written like a closure with typed parameters.
///
/// The one list of features becomes both the body's `#[target_feature]` and the check at run time,
/// so the two cannot differ.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! kernel {
    (
        $backend:ident, $lanes:literal, [$($feature:tt),+],
        |$($parameter:ident: $type:ty),+| $(-> $result:ty)? { $($body:tt)* }
    ) => {{
        #[cfg(target_arch = "aarch64")]
        use std::arch::is_aarch64_feature_detected as is_detected;
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as is_detected;

        $(#[target_feature(enable = $feature)])+
        fn entry($($parameter: $type),+) $(-> $result)? { $($body)* }

        $crate::engine::hash::kernel::Kernel {
            backend: $crate::engine::hash::kernel::Backend::$backend,
            lanes: $lanes,
            supported: || $(is_detected!($feature))&&+,
            entry,
        }
    }};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use kernel;

impl<F> Kernel<F> {
    /// A single-stream kernel that runs on every CPU of the architecture. `entry` must not have a
    /// `#[target_feature]`: such code is defined with `kernel!`.
    const fn baseline(backend: Backend, entry: F) -> Self {
        Self {
            backend,
            lanes: 1,
            supported: || true,
            entry,
        }
    }

    /// Returns a handle that can run this kernel, or `None` if the CPU lacks one of its features.
    pub fn detect(&'static self) -> Option<Usable<F>> {
        (self.supported)().then_some(Usable(self))
    }
}

/// A kernel whose CPU features have been detected, so that it is safe to call.
#[derive(Clone, Copy)]
pub struct Usable<F: 'static>(&'static Kernel<F>);

impl<F> std::ops::Deref for Usable<F> {
    type Target = Kernel<F>;

    fn deref(&self) -> &Kernel<F> {
        self.0
    }
}

impl<S> Usable<CompressEntry<S>> {
    #[inline]
    pub fn compress(self, state: &mut S, blocks: &[u8]) {
        // SAFETY: an entry needs only its CPU features, which `Kernel::detect` checked.
        unsafe { (self.entry)(state, blocks) }
    }
}

impl<S: Copy> Usable<LanesEntry<S>> {
    /// Compresses each run of blocks into the state with the same index. The runs must have equal
    /// lengths, and there must be from one to `self.lanes` of them.
    #[inline]
    pub fn compress_lanes(self, states: &mut [S], runs: &[&[u8]]) {
        assert!(states.len() == runs.len() && runs.len() <= self.lanes);
        if states.len() == self.lanes {
            // SAFETY: an entry needs only its CPU features, which `Kernel::detect` checked.
            return unsafe { (self.entry)(states, runs) };
        }
        self.compress_fewer(states, runs);
    }

    /// Runs the kernel with fewer streams than it has lanes. The spare lanes repeat the first
    /// stream, and their results are discarded.
    fn compress_fewer(self, states: &mut [S], runs: &[&[u8]]) {
        let mut all_states = [states[0]; MAX_LANES];
        let mut all_runs = [runs[0]; MAX_LANES];
        all_states[..states.len()].copy_from_slice(states);
        all_runs[..runs.len()].copy_from_slice(runs);
        // SAFETY: an entry needs only its CPU features, which `Kernel::detect` checked.
        unsafe { (self.entry)(&mut all_states[..self.lanes], &all_runs[..self.lanes]) }
        states.copy_from_slice(&all_states[..states.len()]);
    }
}

impl Usable<CrcEntry> {
    #[inline]
    pub fn update(self, polynomial: &Polynomial, register: u64, bytes: &[u8]) -> u64 {
        // SAFETY: an entry needs only its CPU features, which `Kernel::detect` checked.
        unsafe { (self.entry)(polynomial, register, bytes) }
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

/// Returns `bytes` as the slice that a kernel takes. This is the only place where mapped bytes
/// become a slice without being copied, so the result must go to a kernel, or to one of the hash
/// crates that stand in for kernels, and nowhere else.
#[inline(always)]
pub(super) fn kernel_input(bytes: VolatileBytes<'_>) -> &[u8] {
    // SAFETY: kernels only do arithmetic on the bytes. No length or type in them depends on a
    // byte's value, and a byte indexes only tables of 256 entries. So bytes that change can alter a
    // result but cannot break memory safety.
    unsafe { bytes.as_slice() }
}

/// Unrolls a loop: repeats `$body` with `$index` bound to each constant in turn, so that arrays
/// indexed by it can stay in registers.
macro_rules! unroll {
    ($index:ident in ..5 => $body:block) => {
        unroll!($index in [0 1 2 3 4] => $body)
    };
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

/// Hints that the cache line at `address` will be read soon. Any address is safe, even an unmapped
/// one. This does nothing except on x86-64.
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
