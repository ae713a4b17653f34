//! Hashes many inputs at once, and hands back the results in order.
//!
//! The calling thread feeds jobs into a bounded [`queue`]. Each rayon [`worker`] keeps several
//! files in flight as [`lane`]s, and advances them together with the kernel that [`Plans`]
//! picks. Whichever worker completes the oldest job passes the finished ones to the [`Sink`].
//!
//! A lane is a range of bytes and the [`pass`] of its hashers over them. Usually that is a whole
//! file, but one with parts or checkpoints is [`split`] over many lanes and workers.
//!
//! Pipes, devices and standard input stay out of the lanes. Each is read only when everything
//! before it has been delivered, as a program that takes one file at a time would.

mod alone;
mod budget;
mod job;
mod lane;
mod load;
mod pass;
mod queue;
mod split;
mod tiling;
mod window;
mod worker;

use std::num::NonZeroUsize;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::dispatch::Dispatch;
use super::hash::Plans;
use super::meter::Meter;
use super::os::memory::has_room_for_threads;
pub use alone::{hash_and_copy, hash_one, hash_opened};
use budget::Budget;
pub use job::{FileKind, Hashed, Job, Reading, Sink, Task};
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
    // Only whole files leave the other threads nothing to do. A run's tasks are all alike in that.
    let mut jobs = jobs.peekable();
    let first_task = jobs.peek().and_then(|job| job.task.as_ref());
    let most_threads = match first_task.is_none_or(Task::may_be_split) {
        true => usize::MAX,
        false => most_jobs,
    };
    let threads = threads_or_cores(options.threads).get().min(most_threads);
    let budget = Budget::new(threads, options.allow_mapping);
    let Some(pool) = start_pool(budget.workers) else {
        return hash_one_by_one(jobs, options, sink);
    };
    let queue = Queue::new(sink, options, budget.workers, hash_one);
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| Worker::new(&queue, plans, &budget, options.meter).run());
        queue.feed(jobs);
    });
    queue.into_result()
}

fn start_pool(threads: usize) -> Option<ThreadPool> {
    let build = || ThreadPoolBuilder::new().num_threads(threads).build().ok();
    has_room_for_threads(threads).then(build).flatten()
}

/// The path for a single job, and for a process that cannot start threads.
fn hash_one_by_one<'f, T, S: Sink<T>>(
    jobs: impl Iterator<Item = Job<'f, T>>,
    options: Options<'_>,
    sink: &mut S,
) -> Result<(), S::Error> {
    for Job { tag, task } in jobs {
        sink.accept(tag, task.map(|task| hash_one(task, options)))?;
        sink.flush()?;
    }
    Ok(())
}
