//! Hashes many inputs at once, on every core, and returns the results in input order.
//!
//! One SHA-2 stream is limited by the latency of its rounds, so a core can hash several streams in
//! little more than the time of one. The scheduler keeps each core supplied with streams. The
//! calling thread feeds jobs into a bounded reorder buffer. Each worker thread claims jobs from the
//! buffer and advances several files with each kernel call, using the kernel that
//! [`KernelSelector`] picks for their number. The worker that finishes the oldest job delivers its
//! result to the [`Sink`], along with the finished results that directly follow it.
//!
//! Pipes, devices and stdin never enter a lane. Each is read only after every earlier result has
//! been delivered, as it would be by a program that takes one file at a time.
//!
//! # Glossary
//!
//! - A **job** ([`Job`]) is one position in the output order: a payload and, usually, a task.
//! - A **task** ([`Task`]) is an input and the digests wanted from one read of it.
//! - A **payload** is the caller's own data for a job. It comes back unchanged with the result.
//! - A **pass** ([`pass::Pass`]) is a task's hashers and how far into the input they are.
//! - A **lane** ([`lane::Lane`]) is a byte range that is being hashed, with the pass over it. The
//!   range is usually a whole file. A **run** is the bytes that one step takes from a lane.
//! - A **piece** is a range of a file that can be hashed independently, in a lane of its own: a
//!   *part* of an S3-style part digest, a *segment* between two checkpoints, or a *range* whose CRC
//!   is combined with those of the others.
//! - A **load** ([`load::Load`]) is all that one worker holds: its lanes, and a backlog of work
//!   that is waiting for a lane.
//!
//! # Example
//!
//! Two workers with two lanes each hash five files: A (6 MiB), B (2), C (1), D (2) and E (8).
//! Suppose that every lane hashes 1 MiB per tick. `A6` is a lane with 6 MiB of A left. In the
//! reorder buffer, `A` is claimed, `A?` is unclaimed and `A*` is finished. Which worker claims
//! which job depends on timing, so this is one possible schedule.
//!
//! | Tick | Event               | Worker 1 | Worker 2 | Reorder buffer  | Delivered  |
//! |------|---------------------|----------|----------|-----------------|------------|
//! | 0    | The lanes fill      | `A6 C1`  | `B2 D2`  | `A B C D E?`    |            |
//! | 1    | C ends, E starts    | `A5 E8`  | `B1 D1`  | `A B C* D E`    |            |
//! | 2    | B and D end         | `A4 E7`  | asleep   | `A B* C* D* E`  |            |
//! | 2    | Worker 1 donates A  | `E7`     | `A4`     | `A B* C* D* E`  |            |
//! | 6    | A ends              | `E3`     | asleep   | `E`             | A, B, C, D |
//! | 9    | E ends              | exits    | exits    | empty           | E          |
//!
//! C finishes first, but its result waits in the buffer behind A. At tick 2, worker 2 finds nothing
//! to claim and sleeps. Worker 1 notices, and donates half of its load: A's lane moves in mid-hash,
//! and each worker continues with the single-stream kernel. Worker 2 finishes A, the oldest job, so
//! it is worker 2 that delivers A to D.
//!
//! # Files
//!
//! - [`job`] has the types that callers use, and [`digest_spec`] builds tasks for the commands that
//!   print digests.
//! - [`queue`] is the lock and the waiting around the [`reorder`] buffer.
//! - [`worker`] is each thread's loop over its [`load`], within a [`budget`] of file descriptors
//!   and memory. [`lane`] and [`pass`] do the hashing.
//! - [`pieces`] spreads one file over many lanes and workers, as its [`piece_layout`] describes.
//! - [`spread`] gives the functions of one input to different cores.
//! - [`single_input`] hashes one input while the caller waits.
//! - [`sweep()`] is for work on many files that reads none of them.

mod budget;
mod digest_spec;
mod job;
mod lane;
mod load;
mod pass;
mod piece_layout;
mod pieces;
mod queue;
mod reorder;
mod single_input;
mod spread;
mod sweep;
mod worker;

use std::iter;
use std::num::NonZeroUsize;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::engine::hash::KernelSelector;
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::io::meter::Meter;
use budget::Budget;
pub use digest_spec::DigestSpec;
pub use job::{FileKind, Hashed, Job, Reading, Sink, Task};
use queue::Queue;
pub use single_input::{hash_and_copy, hash_one, hash_opened, read_to_eof};
pub use sweep::sweep;
use worker::Worker;

/// Up to this many small files at the start of a run are hashed on the calling thread. That takes
/// less time than starting workers, which a short run then never does.
const QUICK_JOBS: usize = 8;

/// The settings that apply to every job of one call.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub dispatch: Dispatch,
    /// The most worker threads to use. `None` means one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Whether large files may be memory-mapped rather than read.
    pub allow_mapping: bool,
    /// Receives progress, for the progress bar.
    pub meter: &'a Meter,
}

/// Returns `threads`, or the number of cores if it is `None`. Counting the cores reads several
/// files, so callers delay this until they need the answer.
pub fn threads_or_cores(threads: Option<NonZeroUsize>) -> NonZeroUsize {
    let cores = || std::thread::available_parallelism().ok();
    threads.or_else(cores).unwrap_or(NonZeroUsize::MIN)
}

/// Runs every job, and passes each result to `sink` in the order of `jobs`. An input that fails
/// affects only its own result. Only an error from `sink` stops the remaining jobs.
///
/// `jobs` is advanced on the calling thread, a bounded distance ahead of `sink`. It may block
/// without delaying earlier results. If its size hint shows at most one job, that job goes to
/// [`hash_one`], which starts threads only for a large file.
pub fn hash_in_order<'f, T: Send, S: Sink<T>>(
    jobs: impl Iterator<Item = Job<'f, T>>,
    options: Options<'_>,
    sink: &mut S,
) -> Result<(), S::Error> {
    let mut jobs = jobs.peekable();
    if jobs.size_hint().1.is_none_or(|most_jobs| most_jobs > 1) {
        let is_quick = |job: &Job<'f, T>| job.task.as_ref().is_none_or(Task::is_small_file);
        let quick = iter::from_fn(|| jobs.next_if(is_quick)).take(QUICK_JOBS);
        hash_one_by_one(quick, options, sink)?;
    }
    if jobs.peek().is_none() {
        return Ok(());
    }
    hash_with_selector(
        jobs,
        options,
        &KernelSelector::measured(options.dispatch),
        sink,
    )
}

/// Does the work of [`hash_in_order`] with the given choice of kernels, so that tests can force the
/// lane kernels to run.
pub(in crate::engine) fn hash_with_selector<'f, T: Send, S: Sink<T>>(
    jobs: impl Iterator<Item = Job<'f, T>>,
    options: Options<'_>,
    selector: &KernelSelector,
    sink: &mut S,
) -> Result<(), S::Error> {
    let most_jobs = jobs.size_hint().1.unwrap_or(usize::MAX);
    if most_jobs <= 1 {
        return hash_one_by_one(jobs, options, sink);
    }
    // More threads than jobs are useful only if files can be hashed in pieces. The tasks of one
    // call are all alike in that respect, so the first one decides.
    let mut jobs = jobs.peekable();
    let first_task = jobs.peek().and_then(|job| job.task.as_ref());
    let most_threads = match first_task.is_none_or(Task::may_have_pieces) {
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
        scope.spawn_broadcast(|_, _| Worker::new(&queue, selector, &budget, options.meter).run());
        queue.feed(jobs);
    });
    queue.into_result()
}

/// Starts threads, and waits until each has set up its thread-local data. glibc aborts if there is no
/// memory for that, as could happen under a tight limit once the first thread has taken its buffers.
fn start_pool(threads: usize) -> Option<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
    pool.broadcast(|_| rayon::yield_now());
    Some(pool)
}

/// Runs the jobs one at a time on the calling thread. This serves a single job, the first small
/// files, and a process that cannot start threads.
fn hash_one_by_one<'f, T, S: Sink<T>>(
    jobs: impl Iterator<Item = Job<'f, T>>,
    options: Options<'_>,
    sink: &mut S,
) -> Result<(), S::Error> {
    for Job { payload, task } in jobs {
        sink.accept(payload, task.map(|task| hash_one(task, options)))?;
        sink.flush()?;
    }
    Ok(())
}
