//! One thread's loop: open files into lanes, advance them, hand in the results.

use std::time::{Duration, Instant};

use super::budget::{Budget, LANE_BUFFER_LEN};
use super::lane::{self, Lane};
use super::pass::Pass;
use super::queue::{Load, Queue, Stage};
use super::{Hashed, Sink, Task};
use crate::engine::hash::Plans;
use crate::engine::input::{Opened, Source};
use crate::engine::meter::Meter;

/// Small files are claimed this many at a time, so that the queue's lock is seldom contended.
const SMALL_FILE_BATCH: usize = 64;
/// The longest that a result or a free lane waits for the next visit to the queue.
const EXCHANGE_INTERVAL: Duration = Duration::from_millis(1);
/// A file with less left than this is finished sooner than another thread could wake to take it.
const WORTH_MOVING_LEN: u64 = 1 << 20;

pub struct Worker<'w, 'a, 'f, T, S: Sink<T>> {
    queue: &'w Queue<'a, 'f, T, S>,
    plans: &'w Plans,
    budget: Budget,
    meter: &'w Meter,
    load: Load<'f>,
    finished: Vec<(u64, Stage<'f>)>,
    spare_buffers: Vec<Vec<u8>>,
    /// Whether the last file opened fitted one buffer, which is the best guess for the next.
    files_are_small: bool,
    /// Whether the queue had nothing to claim at the last visit.
    starved: bool,
    unreported: Unreported,
}

/// Progress that the meter has yet to hear of.
#[derive(Default)]
struct Unreported {
    files_opened: u64,
    bytes_opened: u64,
    bytes_hashed: u64,
}

impl<'w, 'a, 'f, T, S: Sink<T>> Worker<'w, 'a, 'f, T, S> {
    pub fn new(
        queue: &'w Queue<'a, 'f, T, S>,
        plans: &'w Plans,
        budget: Budget,
        meter: &'w Meter,
    ) -> Self {
        Self {
            queue,
            plans,
            budget,
            meter,
            load: Load::default(),
            finished: Vec::new(),
            spare_buffers: Vec::new(),
            files_are_small: false,
            starved: false,
            unreported: Unreported::default(),
        }
    }

    pub fn run(mut self) {
        while self.exchange() {
            let deadline = Instant::now() + EXCHANGE_INTERVAL;
            while self.step() && Instant::now() < deadline {}
            self.share();
        }
    }

    fn exchange(&mut self) -> bool {
        let tally = std::mem::take(&mut self.unreported);
        self.meter
            .open_files(tally.files_opened, tally.bytes_opened);
        self.meter.advance(tally.bytes_hashed);

        // Large files are claimed only for lanes that are free, so that none waits behind them.
        let batch = if self.files_are_small {
            SMALL_FILE_BATCH
        } else {
            self.free_lanes()
        };
        let wanted = batch.saturating_sub(self.load.backlog.len());
        let more = self
            .queue
            .exchange(&mut self.finished, &mut self.load, wanted);
        self.starved = wanted > 0 && self.load.backlog.is_empty();
        more
    }

    /// Fills the free lanes and advances them once. Returns false if it is time to visit the queue.
    fn step(&mut self) -> bool {
        if self.free_lanes() > 0 {
            match self.load.backlog.pop_front() {
                Some((index, task)) => {
                    self.admit(index, task);
                    return true;
                }
                None if !self.starved || self.load.lanes.is_empty() => return false,
                None => {}
            }
        }
        self.unreported.bytes_hashed += lane::advance(&mut self.load.lanes, self.plans) as u64;
        for position in (0..self.load.lanes.len()).rev() {
            self.prepare_or_retire(position);
        }
        true
    }

    fn free_lanes(&self) -> usize {
        let width = match self.load.lanes.first() {
            Some(lane) => self.plans.width(lane.pass.first.compression()),
            None => 1,
        };
        width
            .min(self.budget.lanes)
            .saturating_sub(self.load.lanes.len())
    }

    fn admit(&mut self, index: u64, task: Task<'f>) {
        self.unreported.files_opened += 1;
        let opened = task.open_regular().and_then(|opened| {
            let start = |file: Opened| {
                let pass = Pass::start(&task, &file)?;
                let len = file.len().unwrap_or(0);
                Ok((file, len, pass))
            };
            opened.map(start).transpose()
        });
        let stage = match opened {
            Ok(Some((file, len, pass))) => {
                self.unreported.bytes_opened += len;
                self.files_are_small = len < LANE_BUFFER_LEN as u64;
                let buffer = self
                    .spare_buffers
                    .pop()
                    .unwrap_or_else(|| vec![0; LANE_BUFFER_LEN]);
                self.load.lanes.push(Box::new(Lane {
                    index,
                    input: task.input,
                    source: Source::with_buffer(file, self.budget.mapping, buffer),
                    pass,
                }));
                return self.prepare_or_retire(self.load.lanes.len() - 1);
            }
            Ok(None) => Stage::Deferred(task),
            Err(error) => Stage::Done(Some(Hashed {
                input: task.input,
                reading: Err(error),
            })),
        };
        self.finished.push((index, stage));
    }

    fn prepare_or_retire(&mut self, position: usize) {
        let prepared = self.load.lanes[position].prepare();
        if matches!(prepared, Ok(true)) {
            return;
        }
        let Lane {
            index,
            input,
            source,
            pass,
        } = *self.load.lanes.remove(position);
        // Lanes that came as gifts bring buffers with them, which must not pile up here.
        if self.spare_buffers.len() + self.load.lanes.len() < self.budget.lanes {
            self.spare_buffers.push(source.into_buffer());
        }
        let reading = prepared.and_then(|_| pass.finish());
        self.finished
            .push((index, Stage::Done(Some(Hashed { input, reading }))));
    }

    /// Puts idle cores to use: on half of this worker's files or, if it has just one, on
    /// preparing that file's windows.
    fn share(&mut self) {
        if !self.queue.has_sleepers() {
            return;
        }
        let Load { lanes, backlog } = &mut self.load;
        let is_long = |lane: &Lane| lane.source.remaining() >= Some(WORTH_MOVING_LEN);
        let long_lanes = lanes.iter().filter(|lane| is_long(lane)).count();
        if long_lanes > 1 || backlog.len() > 1 || (long_lanes == 1 && !backlog.is_empty()) {
            self.queue.give_away(|| Load {
                lanes: lanes
                    .extract_if(.., |lane| is_long(lane))
                    .take(long_lanes / 2)
                    .collect(),
                backlog: backlog.split_off(backlog.len() / 2),
            });
        } else if let [only] = &mut lanes[..]
            && self.queue.others_sleep()
        {
            only.source.map_ahead();
        }
    }
}
