//! Runs the hash functions of one large input on different cores, from a single read.
//!
//! The threads meet after each chunk, so a chunk takes as long as its slowest function. The calling
//! thread always takes that one, so it never waits for a helper to wake. Each of the others goes to
//! whichever thread is free, the slowest first.

use std::cmp::Reverse;
use std::iter;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::engine::hash::Hasher;
use crate::engine::sys::mutex::lock;
use crate::engine::sys::volatile::VolatileBytes;

/// The helper threads of one input.
pub struct Spread {
    helpers: ThreadPool,
    /// The time that each hasher has taken so far.
    costs: Vec<Duration>,
}

impl Spread {
    /// Returns `None` if there is only one hasher or one thread, or if threads cannot be started.
    pub fn start(hashers: usize, threads: usize) -> Option<Self> {
        let helpers = Some(hashers.min(threads) - 1).filter(|&helpers| helpers > 0)?;
        Some(Self {
            helpers: ThreadPoolBuilder::new().num_threads(helpers).build().ok()?,
            costs: vec![Duration::ZERO; hashers],
        })
    }

    /// Appends `bytes` to each of `hashers`, which must be the same ones at every call.
    pub fn update<'h>(
        &mut self,
        hashers: impl Iterator<Item = &'h mut Hasher>,
        bytes: VolatileBytes<'_>,
    ) {
        let mut by_cost: Vec<(&mut Hasher, &mut Duration)> = hashers.zip(&mut self.costs).collect();
        by_cost.sort_unstable_by_key(|(_, cost)| Reverse(**cost));
        let waiting = Mutex::new(by_cost.into_iter());
        let next = || lock(&waiting).next();
        let run = |(hasher, cost): (&mut Hasher, &mut Duration)| {
            let start = Instant::now();
            hasher.update(bytes);
            *cost += start.elapsed();
        };
        let slowest = next();
        self.helpers.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| iter::from_fn(next).for_each(run));
            slowest.into_iter().chain(iter::from_fn(next)).for_each(run);
        });
    }
}
