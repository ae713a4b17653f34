//! The reorder buffer: the jobs that have been fed and not yet delivered, in output order.
//!
//! Jobs finish in any order, but each keeps its slot until all earlier jobs have left. The buffer
//! limits both the number of slots and the total length of the input names, so memory stays bounded
//! however slow the oldest job is.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::load::Load;
use super::{Hashed, Task};

const MAX_SLOTS: usize = 16 << 10;
const MAX_NAME_BYTES: usize = 4 << 20;
const PREVIEW_INTERVAL: Duration = Duration::from_secs(1);

/// How far a job has progressed.
pub enum Stage<'f> {
    /// Waiting for a worker.
    Unclaimed(Task<'f>),
    /// In a worker's load.
    Claimed,
    /// Not a regular file, so it is read only when it reaches the head of the buffer.
    Deferred(Task<'f>),
    /// Waiting to be delivered. `None` is a job without a task.
    Done(Option<Hashed>),
}

pub struct Slot<'f, T> {
    pub payload: T,
    pub stage: Stage<'f>,
    pub name_len: usize,
    pub is_previewed: bool,
}

/// The slots, and the rest of the state that the queue's lock guards. A job's *index* is its
/// position in the output order, counted from 0.
pub struct ReorderBuffer<'f, T> {
    pub slots: VecDeque<Slot<'f, T>>,
    /// The index of the job in `slots[0]`.
    pub head: u64,
    /// The index at which the search for unclaimed jobs starts. No earlier job is unclaimed.
    pub claimed: u64,
    /// The total `name_len` of the jobs that have not been delivered.
    pub name_bytes: usize,
    /// Work that busy workers have given up. One sleeping worker was woken for each load.
    pub donated_loads: Vec<Load<'f>>,
    /// The number of workers that have been notified but have not woken yet.
    pub wakeups: usize,
    /// Set while the feeder is blocked.
    pub feeder_waits_for: Option<DrainLevel>,
    pub fed_all: bool,
    /// A worker is passing results to the sink, and will look for more before it stops.
    pub delivering: bool,
    last_preview: Instant,
}

/// How far the buffer must drain before the feeder continues.
#[derive(Clone, Copy)]
pub enum DrainLevel {
    /// At most half of each limit is in use.
    HalfEmpty,
    /// Every job so far has been delivered.
    Empty,
}

impl<T> ReorderBuffer<'_, T> {
    pub fn new() -> Self {
        Self {
            slots: VecDeque::new(),
            head: 0,
            claimed: 0,
            name_bytes: 0,
            donated_loads: Vec::new(),
            wakeups: 0,
            feeder_waits_for: None,
            fed_all: false,
            delivering: false,
            last_preview: Instant::now(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.slots.len() >= MAX_SLOTS || self.name_bytes >= MAX_NAME_BYTES
    }

    pub fn has_drained_to(&self, level: DrainLevel) -> bool {
        match level {
            DrainLevel::HalfEmpty => {
                self.slots.len() <= MAX_SLOTS / 2 && self.name_bytes <= MAX_NAME_BYTES / 2
            }
            DrainLevel::Empty => self.slots.is_empty() && !self.delivering,
        }
    }

    /// If it is time for a [`super::Sink::preview`], yields the results that have had none.
    pub fn take_preview(&mut self) -> Option<impl Iterator<Item = (&T, &Hashed)>> {
        if self.delivering || self.last_preview.elapsed() < PREVIEW_INTERVAL {
            return None;
        }
        self.last_preview = Instant::now();
        Some(self.slots.iter_mut().filter_map(|slot| match &slot.stage {
            Stage::Done(Some(hashed)) if !slot.is_previewed => {
                slot.is_previewed = true;
                Some((&slot.payload, hashed))
            }
            _ => None,
        }))
    }

    pub fn head_is_ready(&self) -> bool {
        let head = self.slots.front();
        head.is_some_and(|slot| matches!(slot.stage, Stage::Done(_) | Stage::Deferred(_)))
    }
}
