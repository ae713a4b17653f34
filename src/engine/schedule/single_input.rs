//! Hashes one input of any kind, pipes included, and blocks until it is done.
//!
//! The input is normally read in a plain loop on the calling thread, without lanes. A file that can
//! be hashed in pieces gets a queue and workers of its own.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;

use super::budget::Budget;
use super::load::Work;
use super::pass::Pass;
use super::pieces::{HashingPlan, OpenJob, PiecewiseFile};
use super::queue::Queue;
use super::worker::Worker;
use super::{Hashed, Options, Reading, Sink, Task, start_pool, threads_or_cores};
use crate::engine::hash::KernelSelector;
use crate::engine::io::input::{Mapping, Opened, Source};
use crate::engine::sys::volatile::VolatileBytes;

/// The most bytes hashed between updates of the meter, so that progress shows within a large mapped
/// region.
const STEP_LEN: usize = 1 << 20;

/// Runs a single task. Threads are started only for a large file.
pub fn hash_one(task: Task<'_>, options: Options<'_>) -> Hashed {
    match task.open() {
        Ok(opened) => hash_opened(task, opened, options),
        Err(error) => task.failed(error),
    }
}

/// Like [`hash_one`], for an input that the caller has opened. A file that is hashed in pieces is
/// read at explicit offsets, so the same `Opened` can be hashed again with another part size.
pub fn hash_opened(task: Task<'_>, opened: Opened, options: Options<'_>) -> Hashed {
    match HashingPlan::begin(0, task, opened) {
        HashingPlan::Failed(hashed) => hashed,
        HashingPlan::InPieces(file) => hash_pieces(file, options),
        HashingPlan::Whole(OpenJob {
            input,
            opened,
            pass,
            ..
        }) => {
            let Ok(reading) = hash_to_eof(opened, pass, options, |_| Ok::<(), Infallible>(()));
            Hashed { input, reading }
        }
    }
}

/// Runs a single task, and passes the input's bytes to `copy` as they arrive. The input is read and
/// never mapped, so `copy` gets exactly the bytes that are hashed. An error from `copy` is returned
/// as `Err`, and a read error inside the [`Hashed`].
pub fn hash_and_copy<E>(
    task: Task<'_>,
    options: Options<'_>,
    copy: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<Hashed, E> {
    let options = Options {
        allow_mapping: false,
        ..options
    };
    let start = |opened| Ok((Pass::start(&task, &opened)?, opened));
    let reading = match task.open().and_then(start) {
        Ok((pass, opened)) => hash_to_eof(opened, pass, options, copy)?,
        Err(error) => Err(error),
    };
    let input = task.input;
    Ok(Hashed { input, reading })
}

/// Runs `pass` over all of `opened`, as [`read_to_eof`] reads it.
fn hash_to_eof<E>(
    opened: Opened,
    mut pass: Pass,
    options: Options<'_>,
    copy: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<io::Result<Reading>, E> {
    let update = |chunk: VolatileBytes<'_>| {
        pass.spread(|| threads_or_cores(options.threads).get());
        pass.update(chunk);
    };
    Ok(read_to_eof(opened, options, update, copy)?.and_then(|()| pass.finish()))
}

/// Passes all of `opened` to `hash`, and each chunk that is not mapped to `copy` too. A caller that
/// needs every chunk must forbid mapping in `options`. The outer error comes from `copy`.
pub fn read_to_eof<E>(
    opened: Opened,
    options: Options<'_>,
    mut hash: impl FnMut(VolatileBytes<'_>),
    mut copy: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<io::Result<()>, E> {
    let mapping = match options.allow_mapping {
        true => Mapping::DEFAULT,
        false => Mapping::NEVER,
    };
    let len = opened.len();
    let mut source = Source::new(opened, mapping);
    options.meter.expect(len.unwrap_or(0));
    if len >= Some(mapping.min_file_len) && threads_or_cores(options.threads).get() > 1 {
        source.map_ahead();
    }
    loop {
        let chunk = match source.fill() {
            Ok(chunk) if chunk.is_empty() => return Ok(Ok(())),
            Ok(chunk) => chunk.take(STEP_LEN),
            Err(error) => return Ok(Err(error)),
        };
        let taken = chunk.len();
        hash(chunk);
        // An input of unknown length removes the total from the progress bar. This waits for a
        // successful read because a directory has no length either, and only fails when read.
        if len.is_none() {
            options.meter.expect_unknown();
        }
        if let Some(chunk) = source.unmapped_chunk() {
            copy(&chunk[..taken])?;
        }
        source.consume(taken);
        options.meter.advance(taken as u64);
    }
}

/// Hashes the pieces of one file on several workers, of which the calling thread is one. Even with
/// no other thread, the pieces gain from sharing that worker's lanes.
fn hash_pieces(file: Arc<PiecewiseFile<'_>>, options: Options<'_>) -> Hashed {
    options.meter.expect(file.file_len());
    let threads = threads_or_cores(options.threads).get();
    let budget = Budget::new(threads.min(file.most_workers()), options.allow_mapping);
    let pool = (budget.workers > 1).then(|| start_pool(budget.workers - 1));
    let selector = KernelSelector::measured(options.dispatch);

    let mut result = OnlyResult(None);
    let queue = Queue::new(&mut result, options, budget.workers, hash_one);
    queue.feed_claimed((), Work::Pieces(file));
    let work = || Worker::new(&queue, &selector, &budget, options.meter).run();
    match pool.flatten() {
        None => work(),
        Some(pool) => pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| work());
            work();
        }),
    }
    let Ok(()) = queue.into_result();
    result
        .0
        .expect("the workers stop only after the last result")
}

/// A sink that keeps the result of a queue's only job.
struct OnlyResult(Option<Hashed>);

impl Sink<()> for OnlyResult {
    type Error = Infallible;

    fn accept(&mut self, (): (), hashed: Option<Hashed>) -> Result<(), Infallible> {
        self.0 = hashed;
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
