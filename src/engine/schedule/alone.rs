//! One input of any kind, which the calling thread waits for as long as it takes.

use std::convert::Infallible;
use std::io::{self, BufRead};
use std::sync::Arc;

use super::budget::Budget;
use super::load::Work;
use super::pass::Pass;
use super::queue::Queue;
use super::split::{Course, OpenJob, Split};
use super::worker::Worker;
use super::{Hashed, Options, Reading, Sink, Task, start_pool, threads_or_cores};
use crate::engine::hash::Plans;
use crate::engine::input::{Mapping, Opened, Source};

/// Keeps the meter moving within a large window.
const STEP_LEN: usize = 1 << 20;

/// Runs a single task. Threads are started only for a large file.
pub fn hash_one(task: Task<'_>, options: Options<'_>) -> Hashed {
    match task.open() {
        Ok(opened) => hash_opened(task, opened, options),
        Err(error) => task.failed(error),
    }
}

/// As [`hash_one`], for an input that the caller has opened. A file of several parts is read by
/// position, so it can be given again.
pub fn hash_opened(task: Task<'_>, opened: Opened, options: Options<'_>) -> Hashed {
    match Course::begin(0, task, opened) {
        Course::Failed(hashed) => hashed,
        Course::Split(split) => hash_pieces(split, options),
        Course::Whole(OpenJob {
            input,
            opened,
            pass,
            ..
        }) => {
            let Ok(reading) = read_through(opened, pass, options, |_| Ok::<(), Infallible>(()));
            Hashed { input, reading }
        }
    }
}

/// Runs a single task, and passes the input's bytes to `copy` as they arrive. They are read and
/// never mapped, so they are exactly the bytes that are hashed. The outer error is `copy`'s.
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
        Ok((pass, opened)) => read_through(opened, pass, options, copy)?,
        Err(error) => Err(error),
    };
    let input = task.input;
    Ok(Hashed { input, reading })
}

fn read_through<E>(
    opened: Opened,
    mut pass: Pass,
    options: Options<'_>,
    mut copy: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<io::Result<Reading>, E> {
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
        let chunk = match source.fill_buf() {
            Ok([]) => return Ok(pass.finish()),
            Ok(chunk) => &chunk[..chunk.len().min(STEP_LEN)],
            Err(error) => return Ok(Err(error)),
        };
        // Only after a read, so that a folder does not cost the whole run its total.
        if len.is_none() {
            options.meter.expect_unknown();
        }
        copy(chunk)?;
        pass.update(chunk);
        let taken = chunk.len();
        source.consume(taken);
        options.meter.advance(taken as u64);
    }
}

/// Puts workers on the pieces of one file. With no other thread, this one still has lanes.
fn hash_pieces(split: Arc<Split<'_>>, options: Options<'_>) -> Hashed {
    options.meter.expect(split.file_len());
    let threads = threads_or_cores(options.threads).get();
    let budget = Budget::new(threads.min(split.most_workers()), options.allow_mapping);
    let pool = (budget.workers > 1).then(|| start_pool(budget.workers - 1));
    let plans = Plans::measured(options.dispatch);

    let mut result = OnlyResult(None);
    let queue = Queue::new(&mut result, options, budget.workers, hash_one);
    queue.adopt((), Work::Pieces(split));
    let work = || Worker::new(&queue, &plans, &budget, options.meter).run();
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
