//! Where the feeder, the workers and the sink meet, and wait for each other.

use std::mem;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::load::{Load, Work};
use super::window::{JobWindow, Room, Slot, Stage};
use super::{Hashed, Job, Options, Sink, Task};

struct Outlet<'a, S, E> {
    sink: &'a mut S,
    /// An error here has ended the run.
    result: Result<(), E>,
}

/// Runs a task that stays out of the lanes.
type HashStream = fn(Task<'_>, Options<'_>) -> Hashed;

pub struct Queue<'a, 'f, T, S: Sink<T>> {
    state: Mutex<JobWindow<'f, T>>,
    outlet: Mutex<Outlet<'a, S, S::Error>>,
    work_arrived: Condvar,
    room_made: Condvar,
    /// Workers asleep that nobody has woken. Changed only under the lock, but read without it.
    sleepers: AtomicUsize,
    stopped: AtomicBool,
    workers: usize,
    options: Options<'a>,
    hash_stream: HashStream,
}

impl<'a, 'f, T, S: Sink<T>> Queue<'a, 'f, T, S> {
    pub fn new(
        sink: &'a mut S,
        options: Options<'a>,
        workers: usize,
        hash_stream: HashStream,
    ) -> Self {
        Self {
            state: Mutex::new(JobWindow::new()),
            outlet: Mutex::new(Outlet {
                sink,
                result: Ok(()),
            }),
            work_arrived: Condvar::new(),
            room_made: Condvar::new(),
            sleepers: AtomicUsize::new(0),
            stopped: AtomicBool::new(false),
            workers,
            options,
            hash_stream,
        }
    }

    pub fn into_result(self) -> Result<(), S::Error> {
        self.outlet
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .result
    }

    pub fn has_sleepers(&self) -> bool {
        self.sleepers.load(Relaxed) > 0
    }

    /// Whether all workers but one are asleep.
    pub fn others_sleep(&self) -> bool {
        self.workers > 1 && self.sleepers.load(Relaxed) == self.workers - 1
    }

    /// Adds every job, waiting whenever the window is full.
    pub fn feed(&self, jobs: impl Iterator<Item = Job<'f, T>>) {
        for Job { tag, task } in jobs {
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
                tag,
                stage,
                name_len,
            });
            state.name_bytes += name_len;
            self.wake_one(&mut state);
            if is_stream {
                self.wait_for(Room::All, state);
            } else if state.is_full() {
                self.wait_for(Room::Half, state);
            }
            if self.stopped.load(Relaxed) {
                break;
            }
        }
        self.lock().fed_all = true;
        self.work_arrived.notify_all();
    }

    /// Makes `work` the only job, in the place of [`Self::feed`].
    pub fn adopt(&self, tag: T, work: Work<'f>) {
        let mut state = self.lock();
        state.slots.push_back(Slot {
            tag,
            stage: Stage::Claimed,
            name_len: 0,
        });
        state.gifts.push(Load::of(work));
        state.fed_all = true;
    }

    /// A worker's one call: hands in `finished`, delivers what is ready, and claims up to `wanted`
    /// jobs. With an empty `load` it waits for work. Returns false when the run is over.
    pub fn exchange(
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
            if load.is_empty()
                && let Some(gift) = state.gifts.pop()
            {
                *load = gift;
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

    /// Passes part of a worker's load to a sleeping worker, if there still is one.
    pub fn give_away(&self, split_off: impl FnOnce() -> Load<'f>) {
        let mut state = self.lock();
        if self.wake_one(&mut state) {
            state.gifts.push(split_off());
        }
    }

    /// Takes at most a fair share, so that two files on two cores use both.
    fn claim(&self, state: &mut JobWindow<'f, T>, load: &mut Load<'f>, wanted: usize) {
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

    /// Passes the finished jobs at the head of the window to the sink, with the lock released.
    fn deliver<'s>(
        &'s self,
        mut state: MutexGuard<'s, JobWindow<'f, T>>,
    ) -> MutexGuard<'s, JobWindow<'f, T>> {
        /// Bounds the slots that have left the window but are still in memory.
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
            let mut outlet = self.outlet.lock().unwrap_or_else(PoisonError::into_inner);
            outlet.result = self.pass_on(batch, outlet.sink);
            let failed = outlet.result.is_err();
            drop(outlet);

            state = self.lock();
            state.delivering = false;
            state.name_bytes -= name_bytes;
            self.stopped.store(failed, Relaxed);
            if state
                .feeder_waits_for
                .is_some_and(|room| failed || state.has(room))
            {
                state.feeder_waits_for = None;
                self.room_made.notify_one();
            }
        }
        state
    }

    fn pass_on(&self, batch: Vec<Slot<'f, T>>, sink: &mut S) -> Result<(), S::Error> {
        for Slot { tag, stage, .. } in batch {
            let hashed = match stage {
                Stage::Done(hashed) => hashed,
                Stage::Deferred(task) => {
                    sink.flush()?;
                    Some((self.hash_stream)(task, self.options))
                }
                Stage::Unclaimed(_) | Stage::Claimed => {
                    unreachable!("only ready slots leave the window")
                }
            };
            sink.accept(tag, hashed)?;
        }
        sink.flush()
    }

    fn wait_for(&self, room: Room, mut state: MutexGuard<'_, JobWindow<'f, T>>) {
        while !state.has(room) && !self.stopped.load(Relaxed) {
            state.feeder_waits_for = Some(room);
            state = self
                .room_made
                .wait(state)
                .unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Counting sleepers keeps the feeder from making a system call for every job.
    fn wake_one(&self, state: &mut JobWindow<'f, T>) -> bool {
        let any = self.has_sleepers();
        if any {
            self.sleepers.fetch_sub(1, Relaxed);
            state.wakeups += 1;
            self.work_arrived.notify_one();
        }
        any
    }

    /// Every waiting worker is counted once, in `sleepers` or in `wakeups`. It does not matter in
    /// which, so one that wakes, even spuriously, takes itself off `wakeups` if it can.
    fn sleep<'s>(
        &'s self,
        state: MutexGuard<'s, JobWindow<'f, T>>,
    ) -> MutexGuard<'s, JobWindow<'f, T>> {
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

    fn lock(&self) -> MutexGuard<'_, JobWindow<'f, T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
