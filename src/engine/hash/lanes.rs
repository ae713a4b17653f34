//! A [`LaneKernel`] advances several hashers of one [`LaneFamily`] with one kernel call.

use arrayvec::ArrayVec;

use super::state::FunctionState;
use super::{Hasher, LaneFamily};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::{
    Blake2bState, ChainingValue, LanesEntry, MAX_LANES, Sponge, Usable, kernel_input, tables,
};
use crate::engine::sys::volatile::VolatileBytes;

#[derive(Clone, Copy)]
pub(super) enum LaneKernel {
    Compression(Usable<LanesEntry>),
    Keccak(Usable<LanesEntry<Sponge>>),
    Blake2b(Usable<LanesEntry<Blake2bState>>),
}

impl LaneKernel {
    /// Returns the lane kernels for `family` that `dispatch` allows, the preferred one first.
    pub fn candidates(family: LaneFamily, dispatch: Dispatch) -> Vec<Self> {
        match family {
            LaneFamily::Compression(it) => {
                let kernels = dispatch.candidates(it.lane_kernels());
                kernels.map(Self::Compression).collect()
            }
            LaneFamily::Sha3 { .. } => {
                let kernels = dispatch.candidates(tables::KECCAK_LANES);
                kernels.map(Self::Keccak).collect()
            }
            LaneFamily::Blake2b => {
                let kernels = dispatch.candidates(tables::BLAKE2B_LANES);
                kernels.map(Self::Blake2b).collect()
            }
        }
    }

    pub fn lanes(self) -> usize {
        match self {
            Self::Compression(kernel) => kernel.lanes,
            Self::Keccak(kernel) => kernel.lanes,
            Self::Blake2b(kernel) => kernel.lanes,
        }
    }

    /// Appends each run to the hasher with the same index, as [`Hasher::update`] would. There must
    /// be from one to [`Self::lanes`] hashers, all of the family that this kernel is for.
    ///
    /// The kernel takes the whole blocks that all the runs have. What comes before and after those
    /// blocks goes to each hasher by itself.
    pub fn update(self, hashers: &mut [&mut Hasher], runs: &[VolatileBytes<'_>]) {
        let (family, mut common_len) = (hashers[0].lane_family(), usize::MAX);
        let mut rests = ArrayVec::<VolatileBytes<'_>, MAX_LANES>::new();
        for (hasher, run) in hashers.iter_mut().zip(runs) {
            assert!(hasher.lane_family() == family);
            let (head, rest) = run.split_at(hasher.bytes_to_fill_block().min(run.len()));
            if !head.is_empty() {
                hasher.update(head);
            }
            common_len = common_len.min(rest.len());
            rests.push(rest);
        }
        // BLAKE2b's kernel cannot take a block that may be the last, so a byte must be left over.
        let common_len = common_len.saturating_sub(matches!(self, Self::Blake2b(_)).into());
        // If a run was too short to fill its hasher's block, this is 0.
        let blocks_len = common_len - common_len % hashers[0].block_len();
        if blocks_len > 0 {
            let mut blocks = ArrayVec::<&[u8], MAX_LANES>::new();
            blocks.extend(rests.iter().map(|rest| kernel_input(rest.take(blocks_len))));
            self.absorb(hashers, &blocks);
        }
        for (hasher, rest) in hashers.iter_mut().zip(&rests) {
            if rest.len() > blocks_len {
                hasher.update(rest.slice(blocks_len..));
            }
        }
    }

    /// Runs the kernel on equally many whole blocks for each hasher.
    fn absorb(self, hashers: &mut [&mut Hasher], runs: &[&[u8]]) {
        match self {
            Self::Compression(kernel) => {
                advance_states(kernel, hashers, runs, |it| chaining_value(it).0);
                for hasher in hashers {
                    *chaining_value(hasher).1 += runs[0].len() as u64;
                }
            }
            Self::Keccak(kernel) => advance_states(kernel, hashers, runs, |it| match &mut it.0 {
                FunctionState::Sha3(sha3) => &mut sha3.sponge,
                _ => unreachable!("this kernel is for SHA-3"),
            }),
            Self::Blake2b(kernel) => advance_states(kernel, hashers, runs, |it| match &mut it.0 {
                FunctionState::Blake2b(blake2b) => blake2b.state_for_more(),
                _ => unreachable!("this kernel is for BLAKE2b"),
            }),
        }
    }
}

/// Copies the hashers' states into an array, runs `kernel` on it, and copies the states back.
#[inline(always)]
fn advance_states<S: Copy>(
    kernel: Usable<LanesEntry<S>>,
    hashers: &mut [&mut Hasher],
    runs: &[&[u8]],
    state_of: impl Fn(&mut Hasher) -> &mut S,
) {
    // The array is filled in place and iterated by reference. `collect` or `into_iter` would move
    // all of it, unused lanes included.
    let mut states = ArrayVec::<S, MAX_LANES>::new();
    states.extend(hashers.iter_mut().map(|hasher| *state_of(hasher)));
    kernel.compress_lanes(&mut states, runs);
    for (hasher, &state) in hashers.iter_mut().zip(&states) {
        *state_of(hasher) = state;
    }
}

/// Returns the chaining value that the message goes into, and the length of the message so far.
fn chaining_value(hasher: &mut Hasher) -> (&mut ChainingValue, &mut u64) {
    match &mut hasher.0 {
        FunctionState::MerkleDamgard(it) => (&mut it.hash.value, &mut it.length),
        FunctionState::Hmac(it) => (&mut it.hash.inner.value, &mut it.length),
        _ => unreachable!("no other function has a chaining value"),
    }
}
