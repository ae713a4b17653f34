//! Advances several hashers through one kernel call, and picks the kernel for their number.
//!
//! A wide kernel costs the same however few of its lanes are in use, and where it overtakes the
//! narrow ones differs from one CPU to the next. So the kernels are timed, once, the first time
//! that two messages share a compression function. That takes a few tens of microseconds, and can
//! change only the speed.

use std::hint::black_box;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;

use super::{Compression, Hasher};
use crate::engine::dispatch::Dispatch;
use crate::engine::kernel::{ChainingValue, LanesEntry, MAX_LANES, Usable};

/// A kernel that advances several streams of one compression function at once.
#[derive(Clone, Copy)]
pub struct LaneKernel {
    compression: Compression,
    pub(super) kernel: Usable<LanesEntry>,
}

impl LaneKernel {
    /// Those that `dispatch` allows, the preferred one first.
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

    /// Gives each hasher its run, as `update` would.
    ///
    /// There are from one to [`Self::lanes`] hashers, all of this kernel's compression function and
    /// at a block boundary. The runs are equally many whole blocks.
    pub fn advance(self, hashers: &mut [&mut Hasher], runs: &[&[u8]]) {
        let run_len = runs[0].len();
        assert!(run_len.is_multiple_of(self.compression.block_len()));
        assert!(runs.iter().all(|run| run.len() == run_len));
        // Collecting it, or iterating over it by value, would copy the room for all lanes.
        let mut values = ArrayVec::<ChainingValue, MAX_LANES>::new();
        for hasher in hashers.iter_mut() {
            values.push(*hasher.chaining_value(self.compression));
        }
        self.kernel.compress_lanes(&mut values, runs);
        for (hasher, &value) in hashers.iter_mut().zip(&values) {
            *hasher.chaining_value(self.compression) = value;
            hasher.count_absorbed(run_len);
        }
    }
}

/// For each count of live lanes, the fastest kernel. `None` is the single-stream one.
struct KernelChoice([Option<LaneKernel>; MAX_LANES + 1]);

impl KernelChoice {
    fn measure(compression: Compression, dispatch: Dispatch) -> Self {
        let run = [0x5a; 1024];
        let runs = [&run[..]; MAX_LANES];
        let mut values = [ChainingValue::default(); MAX_LANES];
        let single = dispatch.best(compression.kernels());
        let alone = fastest_time(|| single.compress(black_box(&mut values[0]), &run));
        let mut costs = vec![(None, alone)];
        for candidate in LaneKernel::candidates(compression, dispatch) {
            let (values, runs) = (&mut values[..candidate.lanes()], &runs[..candidate.lanes()]);
            let together =
                fastest_time(|| candidate.kernel.compress_lanes(black_box(values), runs));
            costs.push((Some(candidate), together));
        }
        Self::from_costs(&costs)
    }

    /// `costs` holds the time that each kernel takes to advance all its lanes by the same amount.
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

/// The least of several timings, which leaves out cold caches and interruptions.
fn fastest_time(mut work: impl FnMut()) -> Duration {
    (0..8).fold(Duration::MAX, |fastest, _| {
        let start = Instant::now();
        work();
        fastest.min(start.elapsed())
    })
}

/// The plan for each compression function, made when first needed.
pub struct Plans {
    dispatch: Dispatch,
    plans: [OnceLock<KernelChoice>; Compression::ALL.len()],
}

impl Plans {
    pub fn measured(dispatch: Dispatch) -> Self {
        Self {
            dispatch,
            plans: Default::default(),
        }
    }

    /// Plans that use a lane kernel for any two messages, however slow it is, to test or time it.
    pub fn eager(dispatch: Dispatch) -> Self {
        let plans = Compression::ALL.map(|compression| {
            let kernel = LaneKernel::candidates(compression, dispatch).next();
            KernelChoice::from_costs(&[(kernel, Duration::ZERO)]).into()
        });
        Self { dispatch, plans }
    }

    /// The fastest kernel for `live` messages, which may have fewer lanes than that. `None` if
    /// they are better hashed one at a time.
    #[inline]
    pub fn kernel(&self, compression: Compression, live: usize) -> Option<LaneKernel> {
        if live < 2 {
            return None;
        }
        let plan = self.plans[compression as usize]
            .get_or_init(|| KernelChoice::measure(compression, self.dispatch));
        plan.0[live.min(MAX_LANES)]
    }

    /// How many messages are worth keeping in flight.
    pub fn width(&self, compression: Option<Compression>) -> usize {
        compression
            .and_then(|compression| self.kernel(compression, MAX_LANES))
            .map_or(1, LaneKernel::lanes)
    }
}
