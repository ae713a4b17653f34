//! Synchronises the feeder (the thread that adds jobs), the workers and the sink.
//!
//! One mutex guards the [`ReorderBuffer`]. The feeder waits on a condition variable while the
//! buffer is full, and idle workers wait on another. There is no output thread: whichever worker
//! finds the oldest job finished calls the sink, with the buffer unlocked.

use std::mem;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::load::{Load, Work};
use super::reorder::{DrainLevel, ReorderBuffer, Slot, Stage};
use super::{Hashed, Job, Options, Sink, Task};
use crate::engine::sys::mutex::lock;

/// The sink, and the outcome of the last delivery to it.
struct SinkState<'a, S, E> {
    sink: &'a mut S,
    /// Once this is an error, nothing more is delivered.
    result: Result<(), E>,
}

/// Hashes an input that cannot go in a lane, such as a pipe. It is passed in as a pointer because
/// its module imports this one.
type HashStream = fn(Task<'_>, Options<'_>) -> Hashed;

/// A worker's view of the queue. It hides the types of the payload and the sink, so that the workers'
/// code is compiled once and not for every caller.
pub trait WorkerQueue<'f>: Sync {
    fn has_sleepers(&self) -> bool;

    /// Whether all workers but one are asleep.
    fn others_sleep(&self) -> bool;

    /// Does all of a worker's business with the queue: stores its `finished` results, delivers
    /// those that are ready, and claims up to `wanted` jobs into `load`. If `load` is empty, this
    /// takes a donated load or sleeps until there is work.
    ///
    /// Returns false once every job has been delivered, or the sink has failed.
    fn exchange(
        &self,
        finished: &mut Vec<(u64, Stage<'f>)>,
        load: &mut Load<'f>,
        wanted: usize,
    ) -> bool;

    /// Wakes a sleeping worker to take a part of `load`. Does nothing if no worker is asleep any
    /// more.
    fn donate(&self, load: &mut Load<'f>);
}

pub struct Queue<'a, 'f, T, S: Sink<T>> {
    state: Mutex<ReorderBuffer<'f, T>>,
    sink_state: Mutex<SinkState<'a, S, S::Error>>,
    /// Wakes idle workers.
    work_arrived: Condvar,
    /// Wakes the feeder.
    buffer_drained: Condvar,
    /// The number of sleeping workers that have not been notified. It is changed only under the
    /// lock, but read without it.
    sleepers: AtomicUsize,
    /// Set when the sink returns an error.
    stopped: AtomicBool,
    workers: usize,
    options: Options<'a>,
    hash_stream: HashStream,
}

impl<'a, 'f, T: Send, S: Sink<T>> Queue<'a, 'f, T, S> {
    pub fn new(
        sink: &'a mut S,
        options: Options<'a>,
        workers: usize,
        hash_stream: HashStream,
    ) -> Self {
        Self {
            state: Mutex::new(ReorderBuffer::new()),
            sink_state: Mutex::new(SinkState {
                sink,
                result: Ok(()),
            }),
            work_arrived: Condvar::new(),
            buffer_drained: Condvar::new(),
            sleepers: AtomicUsize::new(0),
            stopped: AtomicBool::new(false),
            workers,
            options,
            hash_stream,
        }
    }

    pub fn into_result(self) -> Result<(), S::Error> {
        self.sink_state
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .result
    }

    /// Adds every job to the reorder buffer. When the buffer is full, this waits until it is half
    /// empty. After a stream, it waits until the stream's result has been delivered.
    pub fn feed(&self, jobs: impl Iterator<Item = Job<'f, T>>) {
        for Job { payload, task } in jobs {
            let name_len = task
                .as_ref()
                .map_or(0, |task| task.input.name_bytes().len());
            let is_stream = task.as_ref().is_some_and(Task::is_stream);
            let stage = match task {
                None => Stage::Done(None),
                Some(task) if is_stream => Stage::Deferred(task),
                Some(task) => {
                    self.options.meter.queue_files(1);
                    Stage::Unclaimed(task)
                }
            };
            let mut state = self.lock();
            state.slots.push_back(Slot {
                payload,
                stage,
                name_len,
                is_previewed: false,
            });
            state.name_bytes += name_len;
            self.wake_one(&mut state);
            if is_stream {
                self.wait_for_drain(DrainLevel::Empty, state);
            } else if state.is_full() {
                self.wait_for_drain(DrainLevel::HalfEmpty, state);
            }
            if self.stopped.load(Relaxed) {
                break;
            }
        }
        self.lock().fed_all = true;
        self.work_arrived.notify_all();
    }

    /// Makes `work`, which is already open, the queue's only job. Call this instead of
    /// [`Self::feed`].
    pub fn feed_claimed(&self, payload: T, work: Work<'f>) {
        let mut state = self.lock();
        state.slots.push_back(Slot {
            payload,
            stage: Stage::Claimed,
            name_len: 0,
            is_previewed: false,
        });
        state.donated_loads.push(Load::of(work));
        state.fed_all = true;
    }

    /// Moves up to `wanted` unclaimed tasks into `load`. A worker takes no more than its equal
    /// share of the waiting jobs, so that two files on two cores use both cores.
    fn claim(&self, state: &mut ReorderBuffer<'f, T>, load: &mut Load<'f>, wanted: usize) {
        let first = state.claimed.saturating_sub(state.head) as usize;
        let share = (state.slots.len() - first)
            .div_ceil(self.workers)
            .min(wanted);
        let goal = load.backlog.len() + share;
        state.claimed = state.head + first as u64;
        for slot in state.slots.range_mut(first..) {
            if load.backlog.len() == goal {
                break;
            }
            match mem::replace(&mut slot.stage, Stage::Claimed) {
                Stage::Unclaimed(task) => {
                    load.backlog.push_back(Work::Unopened(state.claimed, task))
                }
                other => slot.stage = other,
            }
            state.claimed += 1;
        }
    }

    /// Passes the ready jobs at the head of the reorder buffer to the sink, unless another worker
    /// is already doing so. The lock is released while the sink runs.
    fn deliver<'s>(
        &'s self,
        mut state: MutexGuard<'s, ReorderBuffer<'f, T>>,
    ) -> MutexGuard<'s, ReorderBuffer<'f, T>> {
        /// Limits the slots that have left the reorder buffer but are still in memory.
        const MAX_BATCH: usize = 512;

        while !state.delivering && state.head_is_ready() && !self.stopped.load(Relaxed) {
            let mut batch = Vec::with_capacity(state.slots.len().min(64));
            while state.head_is_ready() && batch.len() < MAX_BATCH {
                batch.extend(state.slots.pop_front());
            }
            state.head += batch.len() as u64;
            state.delivering = true;
            drop(state);

            let name_bytes: usize = batch.iter().map(|slot| slot.name_len).sum();
            let mut sink_state = lock(&self.sink_state);
            sink_state.result = self.send_to_sink(batch, sink_state.sink);
            let failed = sink_state.result.is_err();
            drop(sink_state);

            state = self.lock();
            state.delivering = false;
            state.name_bytes -= name_bytes;
            self.stopped.store(failed, Relaxed);
            if state
                .feeder_waits_for
                .is_some_and(|level| failed || state.has_drained_to(level))
            {
                state.feeder_waits_for = None;
                self.buffer_drained.notify_one();
            }
        }
        state
    }

    /// Sends a batch to the sink. A deferred input is read here, when its turn has come.
    fn send_to_sink(&self, batch: Vec<Slot<'f, T>>, sink: &mut S) -> Result<(), S::Error> {
        for Slot { payload, stage, .. } in batch {
            let hashed = match stage {
                Stage::Done(hashed) => hashed,
                Stage::Deferred(task) => {
                    sink.flush()?;
                    Some((self.hash_stream)(task, self.options))
                }
                Stage::Unclaimed(_) | Stage::Claimed => {
                    unreachable!("only ready slots leave the reorder buffer")
                }
            };
            sink.accept(payload, hashed)?;
        }
        sink.flush()
    }

    fn wait_for_drain(&self, level: DrainLevel, mut state: MutexGuard<'_, ReorderBuffer<'f, T>>) {
        while !state.has_drained_to(level) && !self.stopped.load(Relaxed) {
            state.feeder_waits_for = Some(level);
            state = self
                .buffer_drained
                .wait(state)
                .unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Wakes one sleeping worker, and returns whether there was one. Checking the count first saves
    /// the feeder a syscall for every job.
    fn wake_one(&self, state: &mut ReorderBuffer<'f, T>) -> bool {
        let any = self.has_sleepers();
        if any {
            self.sleepers.fetch_sub(1, Relaxed);
            state.wakeups += 1;
            self.work_arrived.notify_one();
        }
        any
    }

    /// Blocks the calling worker until it is woken.
    ///
    /// Every waiting worker is counted once, in either `sleepers` or `wakeups`. It does not matter
    /// which worker is in which count, so one that wakes, even spuriously, decrements `wakeups` if
    /// that is positive and `sleepers` otherwise.
    fn sleep<'s>(
        &'s self,
        state: MutexGuard<'s, ReorderBuffer<'f, T>>,
    ) -> MutexGuard<'s, ReorderBuffer<'f, T>> {
        self.sleepers.fetch_add(1, Relaxed);
        let mut state = self
            .work_arrived
            .wait(state)
            .unwrap_or_else(PoisonError::into_inner);
        match state.wakeups.checked_sub(1) {
            Some(left) => state.wakeups = left,
            None => _ = self.sleepers.fetch_sub(1, Relaxed),
        }
        state
    }

    fn lock(&self) -> MutexGuard<'_, ReorderBuffer<'f, T>> {
        lock(&self.state)
    }
}

impl<'f, T: Send, S: Sink<T>> WorkerQueue<'f> for Queue<'_, 'f, T, S> {
    fn has_sleepers(&self) -> bool {
        self.sleepers.load(Relaxed) > 0
    }

    fn others_sleep(&self) -> bool {
        self.workers > 1 && self.sleepers.load(Relaxed) == self.workers - 1
    }

    fn exchange(
        &self,
        finished: &mut Vec<(u64, Stage<'f>)>,
        load: &mut Load<'f>,
        wanted: usize,
    ) -> bool {
        let mut state = self.lock();
        for (index, stage) in finished.drain(..) {
            let position = (index - state.head) as usize;
            state.slots[position].stage = stage;
        }
        loop {
            state = self.deliver(state);
            if let Some(mut waiting) = state.take_preview() {
                lock(&self.sink_state).sink.preview(&mut waiting);
            }
            if load.is_empty()
                && let Some(donated) = state.donated_loads.pop()
            {
                *load = donated;
            } else {
                self.claim(&mut state, load, wanted);
            }
            if self.stopped.load(Relaxed) || (state.fed_all && state.slots.is_empty()) {
                self.work_arrived.notify_all();
                return false;
            }
            if !load.is_empty() {
                return true;
            }
            state = self.sleep(state);
        }
    }

    fn donate(&self, load: &mut Load<'f>) {
        let mut state = self.lock();
        if self.wake_one(&mut state) {
            state.donated_loads.push(load.split_off());
        }
    }
}
