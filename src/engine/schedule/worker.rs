//! The loop that each worker thread runs.
//!
//! A worker visits the [`WorkerQueue`] to return results and claim jobs. It then fills its free lanes and
//! advances them, until it needs more jobs or [`EXCHANGE_INTERVAL`] has passed. Before the next
//! visit, it donates part of its load if another worker is asleep.

use std::io;
use std::time::{Duration, Instant};

use super::budget::{Budget, LANE_BUFFER_LEN};
use super::lane::{self, Lane, Owner};
use super::load::{Load, Work};
use super::pieces::{HashingPlan, JoinedJob, OpenJob};
use super::queue::WorkerQueue;
use super::reorder::Stage;
use super::{Hashed, Task};
use crate::engine::hash::KernelSelector;
use crate::engine::hash::kernel::MAX_LANES;
use crate::engine::io::input::{Opened, ReadBuffer};
use crate::engine::io::meter::Meter;
use crate::engine::sys::disk::DiskWatch;

/// Small files are claimed this many at a time, so that the queue's lock is seldom contended.
const SMALL_FILE_BATCH: usize = 64;
/// How long a worker hashes before it visits the queue again. This bounds the time that a finished
/// result or a free lane has to wait.
const EXCHANGE_INTERVAL: Duration = Duration::from_millis(1);

pub struct Worker<'w, 'f> {
    queue: &'w dyn WorkerQueue<'f>,
    selector: &'w KernelSelector,
    budget: &'w Budget,
    meter: &'w Meter,
    load: Load<'f>,
    /// The job index and new stage of each job to return at the next visit to the queue.
    finished: Vec<(u64, Stage<'f>)>,
    spare_buffers: Vec<ReadBuffer>,
    /// Whether the last file opened fitted in one buffer, which is the best guess for the next
    /// file.
    files_are_small: bool,
    /// Whether the queue had nothing to claim at the last visit.
    starved: bool,
    disk: DiskWatch,
    unreported: UnreportedProgress,
}

/// Progress since the last visit to the queue, which has not been added to the meter yet.
#[derive(Default)]
struct UnreportedProgress {
    files_opened: u64,
    bytes_opened: u64,
    bytes_hashed: u64,
}

impl<'w, 'f> Worker<'w, 'f> {
    pub fn new(
        queue: &'w dyn WorkerQueue<'f>,
        selector: &'w KernelSelector,
        budget: &'w Budget,
        meter: &'w Meter,
    ) -> Self {
        Self {
            queue,
            selector,
            budget,
            meter,
            load: Load::default(),
            finished: Vec::new(),
            spare_buffers: Vec::new(),
            files_are_small: false,
            starved: false,
            disk: DiskWatch::start(),
            unreported: UnreportedProgress::default(),
        }
    }

    pub fn run(mut self) {
        while self.exchange() {
            let deadline = Instant::now() + EXCHANGE_INTERVAL;
            while self.step() && Instant::now() < deadline {}
            self.share();
        }
    }

    /// Reports progress, returns results to the queue and claims more jobs. Returns false when the
    /// worker should exit.
    fn exchange(&mut self) -> bool {
        let progress = std::mem::take(&mut self.unreported);
        (self.meter).open_files(progress.files_opened, progress.bytes_opened);
        self.meter.advance(progress.bytes_hashed);

        // If files are coming from the disk rather than the page cache, one read at a time would
        // leave the disk mostly idle, so the next files are opened and prefetched.
        let files_ahead = match progress.files_opened > 0 && self.disk.was_read() {
            true => self.budget.files_ahead(),
            false => 0,
        };
        // Large files are claimed only for free lanes, so that no job waits in this backlog while
        // another worker could run it.
        let batch = if self.files_are_small {
            SMALL_FILE_BATCH.max(files_ahead)
        } else {
            self.free_lanes()
        };
        let wanted = batch.saturating_sub(self.load.backlog.len());
        let more = self
            .queue
            .exchange(&mut self.finished, &mut self.load, wanted);
        self.starved = wanted > 0 && self.load.backlog.is_empty();
        self.load.open_ahead(files_ahead);
        more
    }

    /// Fills the free lanes, and advances them all once. Returns false if it is time to visit the
    /// queue instead.
    fn step(&mut self) -> bool {
        while self.free_lanes() > 0 {
            match self.load.backlog.pop_front() {
                Some(work) => self.start_work(work),
                None if !self.starved || self.load.lanes.is_empty() => return false,
                None => break,
            }
        }
        self.unreported.bytes_hashed += lane::advance(&mut self.load.lanes, self.selector) as u64;
        for position in (0..self.load.lanes.len()).rev() {
            self.prepare_or_retire(position);
        }
        true
    }

    /// Returns how many more lanes are worth filling. The target is the width of the best kernel
    /// for the first lane's algorithm, within the budget. An idle worker starts with one lane.
    fn free_lanes(&self) -> usize {
        let first = self.load.lanes.first();
        let width = first.map_or(1, |lane| lane.width(self.selector, MAX_LANES));
        (width.min(self.budget.lanes)).saturating_sub(self.load.lanes.len())
    }

    /// Starts one item from the backlog: a task, or the next piece of a file.
    fn start_work(&mut self, work: Work<'f>) {
        match work {
            Work::Unopened(index, task) => {
                let opened = task.open_regular();
                self.start_task(index, task, opened);
            }
            Work::Opened(index, task, opened) => self.start_task(index, task, Ok(Some(opened))),
            Work::Pieces(file) => {
                if let Some(number) = file.issue() {
                    let lane = Lane::of_piece(&file, number, self.budget.mapping, self.buffer());
                    self.load.push_pieces_front(file);
                    self.start(lane);
                }
            }
        }
    }

    /// Acts on the result of opening a task's input. `Ok(None)` means that the input is not a
    /// regular file, so the task goes back to the queue to be read in its turn.
    fn start_task(&mut self, index: u64, task: Task<'f>, opened: io::Result<Option<Opened>>) {
        self.unreported.files_opened += 1;
        let opened = match opened {
            Ok(Some(opened)) => opened,
            Ok(None) => return self.finished.push((index, Stage::Deferred(task))),
            Err(error) => return self.finish_job(index, task.failed(error)),
        };
        let len = opened.len().unwrap_or(0);
        self.unreported.bytes_opened += len;
        self.files_are_small = len < LANE_BUFFER_LEN as u64;
        match HashingPlan::begin(index, task, opened) {
            HashingPlan::Whole(job) => self.start_job(job),
            HashingPlan::InPieces(file) => self.load.push_pieces_front(file),
            HashingPlan::Failed(hashed) => self.finish_job(index, hashed),
        }
    }

    fn start_job(&mut self, job: OpenJob) {
        let lane = Lane::of_job(job, self.budget.mapping, self.buffer());
        self.start(lane);
    }

    fn buffer(&mut self) -> ReadBuffer {
        (self.spare_buffers.pop()).unwrap_or_else(|| ReadBuffer::new(LANE_BUFFER_LEN))
    }

    fn start(&mut self, lane: Box<Lane<'f>>) {
        self.load.lanes.push(lane);
        self.prepare_or_retire(self.load.lanes.len() - 1);
    }

    /// Prepares the lane at `position` for the next step, or removes it at its end or on an error.
    fn prepare_or_retire(&mut self, position: usize) {
        let prepared = self.load.lanes[position].prepare();
        if !matches!(prepared, Ok(true)) {
            let lane = self.load.lanes.remove(position);
            self.retire(lane, prepared.map(drop));
        }
    }

    /// Passes a removed lane's result to its owner. `read_result` is `Ok` if the lane's whole range
    /// was read.
    #[allow(
        clippy::boxed_local,
        reason = "taking it out first would copy all of it"
    )]
    fn retire(&mut self, mut lane: Box<Lane<'f>>, read_result: io::Result<()>) {
        // Donated lanes bring their own buffers, so the spares need a limit.
        if self.spare_buffers.len() + self.load.lanes.len() < self.budget.lanes {
            self.spare_buffers.push(lane.source.take_buffer());
        }
        match lane.owner {
            Owner::Job(index, input) => {
                let reading = match read_result {
                    Ok(()) => lane.pass.finish(),
                    Err(error) => Err(error),
                };
                self.finish_job(index, Hashed { input, reading });
            }
            Owner::Piece(file, number) => {
                let hashers = lane.pass.hashers;
                match file.finish_piece(number, read_result.map(|()| hashers)) {
                    Some(joined) => self.resume(joined),
                    None => self.load.push_pieces_front(file),
                }
            }
        }
    }

    /// Continues a job whose pieces are done, in a lane that hashes whatever is left of the file.
    fn resume(&mut self, JoinedJob { job, rehash_len }: JoinedJob) {
        match rehash_len {
            Ok(len) => {
                self.meter.expect(len);
                self.start_job(job);
            }
            Err(error) => {
                let (input, reading) = (job.input, Err(error));
                self.finish_job(job.index, Hashed { input, reading });
            }
        }
    }

    /// Keeps a job's result for the next visit to the queue.
    fn finish_job(&mut self, index: u64, hashed: Hashed) {
        self.finished.push((index, Stage::Done(Some(hashed))));
    }

    /// Puts idle cores to use by donating part of this worker's load. If only one lane is left and
    /// all other workers are asleep, helper threads map that file's next regions instead, which
    /// takes the page faults off this thread, and share its hash functions if it has several.
    fn share(&mut self) {
        if !self.queue.has_sleepers() {
            return;
        }
        if self.load.can_be_shared() {
            self.queue.donate(&mut self.load);
        } else if let [only] = &mut self.load.lanes[..]
            && self.queue.others_sleep()
        {
            only.source.map_ahead();
            only.pass.spread(|| self.budget.workers);
        }
    }
}
