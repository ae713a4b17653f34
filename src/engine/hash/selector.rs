//! Picks the fastest kernel for a number of messages, and hashes them with it.
//!
//! A wide kernel costs the same however few of its lanes are in use, and the number of messages at
//! which it beats a narrower one depends on the CPU. So the kernels are timed once, the first time
//! that two messages of a [`LaneFamily`] could share one. That takes a few tens of microseconds.
//!
//! The outputs of the timed calls are compared too. A lane kernel that disagrees with the
//! single-stream kernel is never used, in case a CPU or an emulator executes it wrongly.

use std::hint::black_box;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::lanes::LaneKernel;
use super::{Algorithm, Compression, HashFunction, Hasher, LaneFamily};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::{LanesEntry, MAX_LANES, Usable};
use crate::engine::sys::volatile::VolatileBytes;

/// The algorithms on which the families' kernels are timed, in the order of [`timed_index`].
const TIMED: [Algorithm; 6] = {
    use Algorithm::*;
    [Sha256, Sha512, Sha1, Md5, Sha3_256, Blake2b]
};

fn timed_index(family: LaneFamily) -> usize {
    match family {
        LaneFamily::Compression(compression) => compression as usize,
        LaneFamily::Sha3 { .. } => Compression::ALL.len(),
        LaneFamily::Blake2b => Compression::ALL.len() + 1,
    }
}

/// The fastest kernel for each number of messages, indexed by that number. `None` means the
/// single-stream kernel.
struct KernelChoice([Option<LaneKernel>; MAX_LANES + 1]);

/// A kernel, and the time that it takes to advance all its lanes by a fixed amount.
type Cost = (Option<LaneKernel>, Duration);

impl KernelChoice {
    fn measure(family: LaneFamily, dispatch: Dispatch) -> Self {
        let algorithm = TIMED[timed_index(family)].computable();
        let fresh = HashFunction::plain(algorithm.expect("it has kernels"), dispatch).hasher();
        Self::from_costs(&Self::costs(
            &fresh,
            &LaneKernel::candidates(family, dispatch),
        ))
    }

    /// Times the single-stream kernel of `fresh` and the `candidates` on the same input. A candidate
    /// whose results differ from those of the single stream is left out.
    fn costs(fresh: &Hasher, candidates: &[LaneKernel]) -> Vec<Cost> {
        const MAX_RUN_LEN: usize = 1024;
        let run_len = MAX_RUN_LEN - MAX_RUN_LEN % fresh.block_len();
        // Each lane starts one byte later, so that a kernel which mixes up its lanes is caught.
        let input: [u8; MAX_RUN_LEN + MAX_LANES] = std::array::from_fn(|i| (i % 251) as u8);
        let runs: [VolatileBytes<'_>; MAX_LANES] =
            std::array::from_fn(|lane| input[lane..][..run_len].into());

        let widest = candidates.iter().map(|it| it.lanes()).max().unwrap_or(0);
        let (mut single_time, mut expected) = (Duration::MAX, Vec::new());
        for &run in &runs[..widest] {
            let mut hasher = fresh.clone();
            single_time = single_time.min(time(|| black_box(&mut hasher).update(run)));
            expected.push(hasher.finish());
        }
        let mut costs = vec![(None, single_time)];
        for &candidate in candidates {
            let lanes = candidate.lanes();
            let (mut fastest, mut hashers) = (Duration::MAX, Vec::new());
            // Taking the fastest of several tries discounts cold caches and interruptions.
            for _ in 0..8 {
                hashers = vec![fresh.clone(); lanes];
                let mut group: Vec<&mut Hasher> = hashers.iter_mut().collect();
                fastest = fastest.min(time(|| {
                    candidate.update(black_box(&mut group), &runs[..lanes])
                }));
            }
            if (hashers.into_iter().zip(&expected)).all(|(it, digest)| it.finish() == *digest) {
                costs.push((Some(candidate), fastest));
            }
        }
        costs
    }

    /// Picks the kernel with the least time per message, for each number of messages.
    fn from_costs(costs: &[Cost]) -> Self {
        Self(std::array::from_fn(|live| {
            let cheapest = costs.iter().min_by_key(|(kernel, cost)| {
                let served = kernel.map_or(1, LaneKernel::lanes).min(live.max(1));
                *cost / served as u32
            });
            cheapest.and_then(|(kernel, _)| *kernel)
        }))
    }

    /// Chooses the preferred lane kernel for any number of messages, without timing it.
    fn preferred(family: LaneFamily, dispatch: Dispatch) -> Self {
        let kernel = LaneKernel::candidates(family, dispatch).first().copied();
        Self([kernel; MAX_LANES + 1])
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Chooses the kernel for a given family and number of messages. The choice for each family is made
/// when it is first needed.
pub struct KernelSelector {
    dispatch: Dispatch,
    choose: fn(LaneFamily, Dispatch) -> KernelChoice,
    choices: [OnceLock<KernelChoice>; TIMED.len()],
}

impl KernelSelector {
    pub fn measured(dispatch: Dispatch) -> Self {
        Self {
            dispatch,
            choose: KernelChoice::measure,
            choices: Default::default(),
        }
    }

    /// Always chooses the preferred lane kernel for two or more messages, however slow it is. This
    /// is for testing or timing that kernel.
    pub fn eager(dispatch: Dispatch) -> Self {
        Self {
            choose: KernelChoice::preferred,
            ..Self::measured(dispatch)
        }
    }

    /// Returns how many of `live` messages like that of `hasher` are best hashed at once. It is 1 if
    /// they are better hashed one at a time.
    #[inline]
    pub fn width(&self, hasher: &Hasher, live: usize) -> usize {
        let kernel = hasher.lane_family().and_then(|it| self.kernel(it, live));
        kernel.map_or(1, |kernel| kernel.lanes().min(live))
    }

    /// Appends each run to the hasher with the same index, in lanes as far as that is faster. The
    /// hashers must be of one family, or all of none. There may be at most [`MAX_LANES`].
    ///
    /// Any runs will do, but only the whole blocks that all of them have can go through lanes.
    pub fn update_all(&self, hashers: &mut [&mut Hasher], runs: &[VolatileBytes<'_>]) {
        let (family, mut done) = (hashers[0].lane_family(), 0);
        while let Some(kernel) = family.and_then(|it| self.kernel(it, runs.len() - done)) {
            let served = done..runs.len().min(done + kernel.lanes());
            done = served.end;
            kernel.update(&mut hashers[served.clone()], &runs[served]);
        }
        for (hasher, &run) in hashers.iter_mut().zip(runs).skip(done) {
            hasher.update(run);
        }
    }

    /// Like [`Self::kernel`], for callers that keep bare chaining values in place of hashers.
    #[inline]
    pub(super) fn compression_kernel(
        &self,
        compression: Compression,
        live: usize,
    ) -> Option<Usable<LanesEntry>> {
        match self.kernel(LaneFamily::Compression(compression), live)? {
            LaneKernel::Compression(kernel) => Some(kernel),
            _ => None,
        }
    }

    /// Returns the fastest kernel for `live` messages, or `None` if they are better hashed one at a
    /// time. The kernel may have fewer than `live` lanes.
    #[inline]
    fn kernel(&self, family: LaneFamily, live: usize) -> Option<LaneKernel> {
        if live < 2 {
            return None;
        }
        let choice =
            self.choices[timed_index(family)].get_or_init(|| (self.choose)(family, self.dispatch));
        choice.0[live.min(MAX_LANES)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hasher(algorithm: Algorithm) -> Hasher {
        HashFunction::plain(algorithm.computable().unwrap(), Dispatch::detect()).hasher()
    }

    #[test]
    fn every_lane_kernel_is_timed_on_its_own_family_and_kept() {
        for (index, algorithm) in TIMED.into_iter().enumerate() {
            let family = hasher(algorithm).lane_family().unwrap();
            assert_eq!(timed_index(family), index);
            let candidates = LaneKernel::candidates(family, Dispatch::detect());
            let costs = KernelChoice::costs(&hasher(algorithm), &candidates);
            assert_eq!(costs.len(), 1 + candidates.len(), "{algorithm}");
        }
    }

    /// Another algorithm's kernel stands in for a CPU that computes wrongly.
    #[test]
    fn a_lane_kernel_is_left_out_if_it_disagrees_with_the_single_stream() {
        for compression in Compression::ALL {
            let family = LaneFamily::Compression(compression);
            let candidates = LaneKernel::candidates(family, Dispatch::detect());
            for other in Compression::ALL.into_iter().filter(|&it| it != compression) {
                let costs = KernelChoice::costs(&hasher(TIMED[other as usize]), &candidates);
                assert_eq!(costs.len(), 1, "{compression:?} against {other:?}");
            }
        }
    }
}
