//! Hashes many inputs at once, and hands back the results in order.
//!
//! The calling thread feeds jobs into a bounded [`queue`]. Each rayon [`worker`] keeps several
//! files in flight as [`lane`]s, and advances them together with the kernel that the [`plan`]
//! picks. Whichever worker completes the oldest job passes the finished ones to the [`Sink`].
//!
//! Pipes, devices and standard input stay out of the lanes. Each is read only when everything
//! before it has been delivered, as a program that takes one file at a time would.

pub mod batch;
mod budget;
mod job;
mod lane;
pub(super) mod plan;
mod queue;
mod worker;

use std::io::{self, BufRead};
use std::num::NonZeroUsize;

use super::dispatch::Dispatch;
use super::hash::Digest;
use super::input::{Mapping, Source};
use super::meter::Meter;
use super::os::memory::has_room_for_threads;
use budget::Budget;
pub use job::{Hashed, Job, Kind, Sink, Task};
use plan::Plans;
use queue::Queue;
use worker::Worker;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub dispatch: Dispatch,
    /// `None` is as many as there are cores.
    pub threads: Option<NonZeroUsize>,
    pub allow_mapping: bool,
    pub meter: &'a Meter,
}

/// Counting the cores reads several files, so callers put it off until the answer matters.
pub fn threads_or_cores(threads: Option<NonZeroUsize>) -> NonZeroUsize {
    let cores = || std::thread::available_parallelism().ok();
    threads.or_else(cores).unwrap_or(NonZeroUsize::MIN)
}

/// Runs every job, and gives each result to `sink` in the order of `jobs`. An input that fails
/// affects only its own result. Only an error from `sink` ends the run early.
///
/// `jobs` is advanced on the calling thread, a bounded distance ahead of `sink`, and may block
/// without holding up earlier results. No thread is started if its size hint shows a single job.
pub fn hash_in_order<'f, T: Send, S: Sink<T>>(
    jobs: impl Iterator<Item = Job<'f, T>>,
    options: Options<'_>,
    sink: &mut S,
) -> Result<(), S::Error> {
    hash_with_plans(jobs, options, &Plans::measured(options.dispatch), sink)
}

pub(super) fn hash_with_plans<'f, T: Send, S: Sink<T>>(
    jobs: impl Iterator<Item = Job<'f, T>>,
    options: Options<'_>,
    plans: &Plans,
    sink: &mut S,
) -> Result<(), S::Error> {
    let most_jobs = jobs.size_hint().1.unwrap_or(usize::MAX);
    if most_jobs <= 1 {
        return hash_one_by_one(jobs, options, sink);
    }
    let budget = Budget::new(
        threads_or_cores(options.threads).get().min(most_jobs),
        options.allow_mapping,
    );
    let start_pool = || {
        rayon::ThreadPoolBuilder::new()
            .num_threads(budget.workers)
            .build()
            .ok()
    };
    let Some(pool) = has_room_for_threads(budget.workers)
        .then(start_pool)
        .flatten()
    else {
        return hash_one_by_one(jobs, options, sink);
    };
    let queue = Queue::new(sink, options, budget.workers);
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| Worker::new(&queue, plans, budget, options.meter).run());
        queue.feed(jobs);
    });
    queue.into_result()
}

/// The path for a single job, and for a process that cannot start threads.
fn hash_one_by_one<'f, T, S: Sink<T>>(
    jobs: impl Iterator<Item = Job<'f, T>>,
    options: Options<'_>,
    sink: &mut S,
) -> Result<(), S::Error> {
    for Job { tag, task } in jobs {
        sink.accept(tag, task.map(|task| hash_alone(task, options)))?;
        sink.flush()?;
    }
    Ok(())
}

/// Hashes one input of any kind on this thread, waiting for it as long as it takes.
fn hash_alone(task: Task<'_>, options: Options<'_>) -> Hashed {
    /// Keeps the meter moving within a large window.
    const STEP_LEN: usize = 1 << 20;

    let digest = || -> io::Result<Digest> {
        if task.kind == Kind::MustBeRegular {
            task.regular_len()?;
        }
        let mapping = if options.allow_mapping {
            Mapping::DEFAULT
        } else {
            Mapping::NEVER
        };
        let mut source = Source::open_mapped(&task.input, mapping)?;
        match source.remaining() {
            Some(len) => options.meter.expect(len),
            // A folder fails here, and so does not cost the whole run its total.
            None => source.fill_buf().map(|_| options.meter.expect_unknown())?,
        }
        if source.remaining() >= Some(mapping.min_file_len)
            && threads_or_cores(options.threads).get() > 1
        {
            source.map_ahead();
        }
        let mut hasher = task.function.hasher();
        loop {
            let chunk = source.fill_buf()?;
            let len = chunk.len().min(STEP_LEN);
            if len == 0 {
                return Ok(hasher.finish());
            }
            hasher.update(&chunk[..len]);
            source.consume(len);
            options.meter.advance(len as u64);
        }
    };
    Hashed {
        digest: digest(),
        input: task.input,
    }
}
