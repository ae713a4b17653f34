//! A [`Load`] is the work that one worker holds: its lanes, and a backlog that waits for a lane.
//!
//! A load can be divided, even in mid-hash, so that a busy worker can donate to an idle one.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Task;
use super::lane::Lane;
use super::pieces::PiecewiseFile;
use crate::engine::io::input::Opened;
use crate::engine::sys::disk;

/// A lane with fewer bytes left is not donated: it would finish before another thread could wake.
const WORTH_MOVING_LEN: u64 = 1 << 20;
/// How many bytes to prefetch from a file that is waiting for a lane. The operating system's own
/// read-ahead takes over from there.
const READ_AHEAD_LEN: u32 = 512 << 10;

#[derive(Default)]
pub struct Load<'f> {
    /// Boxed, since lanes are large and are removed from the middle.
    #[allow(clippy::vec_box)]
    pub lanes: Vec<Box<Lane<'f>>>,
    pub backlog: VecDeque<Work<'f>>,
}

/// An item that is waiting for a lane. The `u64` is the job's index in the output order.
pub enum Work<'f> {
    Unopened(u64, Task<'f>),
    /// A task whose file is already open.
    Opened(u64, Task<'f>, Opened),
    /// The remaining pieces of a file. Several workers may hold the same file, and each takes the
    /// next piece when it has a free lane.
    Pieces(Arc<PiecewiseFile<'f>>),
}

impl<'f> Load<'f> {
    pub fn of(work: Work<'f>) -> Self {
        Self {
            lanes: Vec::new(),
            backlog: [work].into(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lanes.is_empty() && self.backlog.is_empty()
    }

    /// Puts `file` at the front of the backlog, unless it is already in the backlog or has no piece
    /// available.
    pub fn push_pieces_front(&mut self, file: Arc<PiecewiseFile<'f>>) {
        let is_held =
            |work: &Work<'f>| matches!(work, Work::Pieces(held) if Arc::ptr_eq(held, &file));
        if !self.backlog.iter().any(is_held) && file.has_piece() {
            self.backlog.push_front(Work::Pieces(file));
        }
    }

    /// Opens the files among the first `count` items of the backlog, and asks the operating system
    /// to start reading them into the page cache.
    pub fn open_ahead(&mut self, count: usize) {
        for position in 0..count.min(self.backlog.len()) {
            // Errors are ignored here. The open is retried, and reported, when the file's turn
            // comes.
            if let Work::Unopened(_, task) = &self.backlog[position]
                && let Ok(Some(opened)) = task.open_regular()
                && let Some(Work::Unopened(index, task)) = self.backlog.remove(position)
            {
                disk::will_need(opened.file(), READ_AHEAD_LEN);
                (self.backlog).insert(position, Work::Opened(index, task, opened));
            }
        }
    }

    /// Whether [`Self::split_off`] would leave both workers with something to do.
    pub fn can_be_shared(&self) -> bool {
        let long_lanes = self.long_lanes();
        self.next_piecewise_file().is_some() || long_lanes + self.backlog.len() > 1
    }

    /// Returns a load for another worker. If the next item is a file with pieces available, both
    /// workers share that file. Otherwise this removes half of the long lanes and half of the
    /// backlog.
    pub fn split_off(&mut self) -> Self {
        if let Some(file) = self.next_piecewise_file() {
            return Self::of(Work::Pieces(Arc::clone(file)));
        }
        let half = self.long_lanes() / 2;
        let long_lanes = self.lanes.extract_if(.., |lane| is_long(lane));
        Self {
            lanes: long_lanes.take(half).collect(),
            backlog: self.backlog.split_off(self.backlog.len() / 2),
        }
    }

    fn next_piecewise_file(&self) -> Option<&Arc<PiecewiseFile<'f>>> {
        match self.backlog.front()? {
            Work::Pieces(file) if file.has_piece() => Some(file),
            _ => None,
        }
    }

    fn long_lanes(&self) -> usize {
        self.lanes.iter().filter(|lane| is_long(lane)).count()
    }
}

fn is_long(lane: &Lane<'_>) -> bool {
    lane.source.remaining() >= Some(WORTH_MOVING_LEN)
}
