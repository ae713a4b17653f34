//! Advances several hashers with one kernel call, and picks the fastest kernel for their number.
//!
//! A wide kernel costs the same however few of its lanes are in use, and the number of messages at
//! which it beats a narrower one depends on the CPU. So the kernels are timed once, the first time
//! that two messages could share a compression function. That takes a few tens of microseconds.
//!
//! The outputs of the timed calls are compared too. A lane kernel that disagrees with the
//! single-stream kernel is never used, in case a CPU or an emulator executes it wrongly.

use std::hint::black_box;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;

use super::{Compression, Hasher};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::{
    ChainingValue, CompressEntry, LanesEntry, MAX_LANES, Usable, kernel_input,
};
use crate::engine::sys::volatile::VolatileBytes;

/// A kernel that advances several streams of one compression function at once.
#[derive(Clone, Copy)]
pub struct LaneKernel {
    compression: Compression,
    pub(super) kernel: Usable<LanesEntry>,
}

impl LaneKernel {
    /// Returns the lane kernels for `compression` that `dispatch` allows, the preferred one first.
    fn candidates(compression: Compression, dispatch: Dispatch) -> impl Iterator<Item = Self> {
        dispatch
            .candidates(compression.lane_kernels())
            .map(move |kernel| Self {
                compression,
                kernel,
            })
    }

    pub fn lanes(self) -> usize {
        self.kernel.lanes
    }

    /// Appends each run to the hasher with the same index, as [`Hasher::update`] would.
    ///
    /// There must be from one to [`Self::lanes`] hashers, all using this kernel's compression
    /// function and at a block boundary. Every run must be the same number of whole blocks.
    pub fn advance(self, hashers: &mut [&mut Hasher], runs: &[VolatileBytes<'_>]) {
        let run_len = runs[0].len();
        assert!(run_len.is_multiple_of(self.compression.block_len()));
        assert!(runs.iter().all(|run| run.len() == run_len));
        // These are filled in place and iterated by reference. `collect` or `into_iter` would move
        // the whole array, unused lanes included.
        let mut values = ArrayVec::<ChainingValue, MAX_LANES>::new();
        let mut inputs = ArrayVec::<&[u8], MAX_LANES>::new();
        for (hasher, &run) in hashers.iter_mut().zip(runs) {
            values.push(*hasher.chaining_value(self.compression));
            inputs.push(kernel_input(run));
        }
        self.kernel.compress_lanes(&mut values, &inputs);
        for (hasher, &value) in hashers.iter_mut().zip(&values) {
            *hasher.chaining_value(self.compression) = value;
            hasher.count_absorbed(run_len);
        }
    }
}

/// The fastest kernel for each number of messages, indexed by that number. `None` means the
/// single-stream kernel.
struct KernelChoice([Option<LaneKernel>; MAX_LANES + 1]);

impl KernelChoice {
    fn measure(compression: Compression, dispatch: Dispatch) -> Self {
        let single = dispatch.best(compression.kernels());
        let candidates = LaneKernel::candidates(compression, dispatch);
        Self::from_costs(&Self::costs(single, candidates))
    }

    /// Times `single` and the `candidates` on the same input. A candidate whose results differ
    /// from those of `single` is left out.
    fn costs(
        single: Usable<CompressEntry>,
        candidates: impl Iterator<Item = LaneKernel>,
    ) -> Vec<(Option<LaneKernel>, Duration)> {
        const RUN_LEN: usize = 1024;
        // Each lane starts one byte later, so that a kernel which mixes up its lanes is caught.
        let input: [u8; RUN_LEN + MAX_LANES] = std::array::from_fn(|i| (i % 251) as u8);
        let runs: [&[u8]; MAX_LANES] = std::array::from_fn(|lane| &input[lane..][..RUN_LEN]);
        let initial = [ChainingValue::default(); MAX_LANES];

        let mut expected = initial;
        let times = (expected.iter_mut().zip(runs))
            .map(|(value, run)| time(|| single.compress(black_box(value), run)));
        let mut costs = vec![(None, times.fold(Duration::MAX, Duration::min))];
        for candidate in candidates {
            let lanes = candidate.lanes();
            // Taking the fastest of several tries discounts cold caches and interruptions.
            let fastest = (0..8).try_fold(Duration::MAX, |fastest, _| {
                let values = &mut { initial }[..lanes];
                let taken =
                    time(|| (candidate.kernel).compress_lanes(black_box(values), &runs[..lanes]));
                (*values == expected[..lanes]).then(|| fastest.min(taken))
            });
            costs.extend(fastest.map(|cost| (Some(candidate), cost)));
        }
        costs
    }

    /// Picks the kernel with the least time per message, for each number of messages. `costs` holds
    /// the time that each kernel takes to advance all its lanes by the same amount.
    fn from_costs(costs: &[(Option<LaneKernel>, Duration)]) -> Self {
        Self(std::array::from_fn(|live| {
            let cheapest = costs.iter().min_by_key(|(kernel, cost)| {
                let served = kernel.map_or(1, LaneKernel::lanes).min(live.max(1));
                *cost / served as u32
            });
            cheapest.and_then(|(kernel, _)| *kernel)
        }))
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Chooses the kernel for a given compression function and number of messages. The kernels of each
/// compression function are timed when first needed.
pub struct KernelSelector {
    dispatch: Dispatch,
    choices: [OnceLock<KernelChoice>; Compression::ALL.len()],
}

impl KernelSelector {
    pub fn measured(dispatch: Dispatch) -> Self {
        Self {
            dispatch,
            choices: Default::default(),
        }
    }

    /// Always chooses the preferred lane kernel for two or more messages, however slow it is. This
    /// is for testing or timing that kernel.
    pub fn eager(dispatch: Dispatch) -> Self {
        let choices = Compression::ALL.map(|compression| {
            let kernel = LaneKernel::candidates(compression, dispatch).next();
            KernelChoice::from_costs(&[(kernel, Duration::ZERO)]).into()
        });
        Self { dispatch, choices }
    }

    /// Returns the fastest kernel for `live` messages, or `None` if they are better hashed one at a
    /// time. The kernel may have fewer than `live` lanes.
    #[inline]
    pub fn kernel(&self, compression: Compression, live: usize) -> Option<LaneKernel> {
        if live < 2 {
            return None;
        }
        let choice = self.choices[compression as usize]
            .get_or_init(|| KernelChoice::measure(compression, self.dispatch));
        choice.0[live.min(MAX_LANES)]
    }

    /// Returns how many messages are worth hashing at once: the lanes of the kernel that is fastest
    /// when messages are plentiful.
    pub fn width(&self, compression: Option<Compression>) -> usize {
        compression
            .and_then(|compression| self.kernel(compression, MAX_LANES))
            .map_or(1, LaneKernel::lanes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lane_kernel_is_left_out_if_it_disagrees_with_the_single_stream() {
        let dispatch = Dispatch::detect();
        for compression in Compression::ALL {
            let candidates = || LaneKernel::candidates(compression, dispatch);
            for reference in Compression::ALL {
                let costs = KernelChoice::costs(dispatch.best(reference.kernels()), candidates());
                let kept = costs.iter().filter(|(kernel, _)| kernel.is_some()).count();
                // Another algorithm stands in for a CPU that computes wrongly.
                let agreeing = candidates().filter(|_| reference == compression).count();
                assert_eq!(kept, agreeing, "{compression:?} against {reference:?}");
            }
        }
    }
}
