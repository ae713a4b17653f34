//! Picks the kernel for a given number of live lanes.
//!
//! A wide kernel costs the same however few of its lanes are in use, and where it overtakes the
//! narrow ones differs from one CPU to the next. So the kernels are timed, once, the first time
//! that a worker has two files of a family. That takes a few tens of microseconds, and can change
//! only the speed.

use std::hint::black_box;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::engine::dispatch::Dispatch;
use crate::engine::hash::Family;
use crate::engine::kernel::{MAX_LANES, Sha2LanesEntry, Usable, Word};

pub type LaneKernel<W> = Usable<Sha2LanesEntry<W>>;

/// For each count of live lanes, the fastest kernel. `None` is the single-stream one.
pub struct Plan<W: Word>([Option<LaneKernel<W>>; MAX_LANES + 1]);

impl<W: Word> Plan<W> {
    pub fn measure(dispatch: Dispatch) -> Self {
        let run = [0x5a; 1024];
        let runs = [&run[..]; MAX_LANES];
        let mut states = [[W::default(); 8]; MAX_LANES];
        let single = dispatch.best(W::kernels());
        let mut costs = vec![(
            None,
            fastest_time(|| single.compress(black_box(&mut states[0]), &run)),
        )];
        for kernel in dispatch.candidates(W::lane_kernels()) {
            let (states, runs) = (&mut states[..kernel.lanes], &runs[..kernel.lanes]);
            costs.push((
                Some(kernel),
                fastest_time(|| kernel.compress_lanes(black_box(states), runs)),
            ));
        }
        Self::from_costs(&costs)
    }

    /// `costs` holds the time that each kernel takes to advance all its lanes by the same amount.
    fn from_costs(costs: &[(Option<LaneKernel<W>>, Duration)]) -> Self {
        Self(std::array::from_fn(|live| {
            let cheapest = costs.iter().min_by_key(|(kernel, cost)| {
                let served = kernel.map_or(1, |kernel| kernel.lanes).min(live.max(1));
                *cost / served as u32
            });
            cheapest
                .and_then(|(kernel, _)| *kernel)
                .filter(|_| live > 1)
        }))
    }

    pub fn kernel(&self, live: usize) -> Option<LaneKernel<W>> {
        self.0[live.min(MAX_LANES)]
    }

    /// How many files are worth keeping in flight.
    pub fn width(&self) -> usize {
        self.kernel(MAX_LANES).map_or(1, |kernel| kernel.lanes)
    }
}

/// The least of several timings, which leaves out cold caches and interruptions.
fn fastest_time(mut work: impl FnMut()) -> Duration {
    (0..8).fold(Duration::MAX, |fastest, _| {
        let start = Instant::now();
        work();
        fastest.min(start.elapsed())
    })
}

/// The plan for each family, made when first needed.
pub struct Plans {
    dispatch: Dispatch,
    sha256: OnceLock<Plan<u32>>,
    sha512: OnceLock<Plan<u64>>,
}

impl Plans {
    pub fn measured(dispatch: Dispatch) -> Self {
        Self {
            dispatch,
            sha256: OnceLock::new(),
            sha512: OnceLock::new(),
        }
    }

    /// Plans that use a lane kernel for any two files, however slow it is, so that tests reach it.
    #[cfg(test)]
    pub fn eager(dispatch: Dispatch) -> Self {
        fn plan<W: Word>(dispatch: Dispatch) -> OnceLock<Plan<W>> {
            let kernel = dispatch.candidates(W::lane_kernels()).next();
            Plan::from_costs(&[(kernel, Duration::ZERO)]).into()
        }
        Self {
            dispatch,
            sha256: plan(dispatch),
            sha512: plan(dispatch),
        }
    }

    pub fn sha256(&self) -> &Plan<u32> {
        self.sha256.get_or_init(|| Plan::measure(self.dispatch))
    }

    pub fn sha512(&self) -> &Plan<u64> {
        self.sha512.get_or_init(|| Plan::measure(self.dispatch))
    }

    pub fn width(&self, family: Family) -> usize {
        match family {
            Family::Sha256 => self.sha256().width(),
            Family::Sha512 => self.sha512().width(),
            Family::Other => 1,
        }
    }
}
