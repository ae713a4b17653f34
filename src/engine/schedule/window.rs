//! The jobs that have been fed and not yet delivered.
//!
//! A job keeps its slot for all that time. The window is bounded in slots and in bytes of names, so
//! a slow first job cannot make the rest pile up.

use std::collections::VecDeque;

use super::load::Load;
use super::{Hashed, Task};

const MAX_SLOTS: usize = 16 << 10;
const MAX_NAME_BYTES: usize = 4 << 20;

/// Where a job stands.
pub enum Stage<'f> {
    Unclaimed(Task<'f>),
    Claimed,
    /// Not a regular file: it is read when it reaches the head of the window.
    Deferred(Task<'f>),
    Done(Option<Hashed>),
}

pub struct Slot<'f, T> {
    pub tag: T,
    pub stage: Stage<'f>,
    pub name_len: usize,
}

pub struct JobWindow<'f, T> {
    pub slots: VecDeque<Slot<'f, T>>,
    /// The place in the order of `slots[0]`.
    pub head: u64,
    /// No slot before this place is unclaimed.
    pub claimed: u64,
    pub name_bytes: usize,
    /// Work given up by busy workers. Each has had a sleeper woken for it.
    pub gifts: Vec<Load<'f>>,
    /// Workers that were told to wake and have yet to.
    pub wakeups: usize,
    pub feeder_waits_for: Option<Room>,
    pub fed_all: bool,
    /// A worker is passing results to the sink, and will look for more before it stops.
    pub delivering: bool,
}

#[derive(Clone, Copy)]
pub enum Room {
    Half,
    All,
}

impl<T> JobWindow<'_, T> {
    pub fn new() -> Self {
        Self {
            slots: VecDeque::new(),
            head: 0,
            claimed: 0,
            name_bytes: 0,
            gifts: Vec::new(),
            wakeups: 0,
            feeder_waits_for: None,
            fed_all: false,
            delivering: false,
        }
    }

    pub fn is_full(&self) -> bool {
        self.slots.len() >= MAX_SLOTS || self.name_bytes >= MAX_NAME_BYTES
    }

    pub fn has(&self, room: Room) -> bool {
        match room {
            Room::Half => {
                self.slots.len() <= MAX_SLOTS / 2 && self.name_bytes <= MAX_NAME_BYTES / 2
            }
            Room::All => self.slots.is_empty() && !self.delivering,
        }
    }

    pub fn head_is_ready(&self) -> bool {
        let head = self.slots.front();
        head.is_some_and(|slot| matches!(slot.stage, Stage::Done(_) | Stage::Deferred(_)))
    }
}
