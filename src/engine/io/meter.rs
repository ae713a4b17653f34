//! Counts the work done and the work expected, for the progress bar.
//!
//! The threads that read inputs add to a [`Meter`], and the thread that draws the bar reads it. The
//! counters are relaxed atomics, since the display needs only an estimate.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Bytes done and bytes expected, written by any thread.
#[derive(Debug, Default)]
pub struct Meter {
    done: AtomicU64,
    expected: AtomicU64,
    files_queued: AtomicU64,
    files_opened: AtomicU64,
    has_unknown_length: AtomicBool,
}

impl Meter {
    /// Records `bytes` more of finished work.
    pub fn advance(&self, bytes: u64) {
        self.done.fetch_add(bytes, Relaxed);
    }

    /// Adds `bytes` to the work that is known to lie ahead.
    pub fn expect(&self, bytes: u64) {
        self.expected.fetch_add(bytes, Relaxed);
    }

    /// Notes an input of unknown length, such as a pipe. There is no total from then on.
    pub fn expect_unknown(&self) {
        self.has_unknown_length.store(true, Relaxed);
    }

    /// Counts files that are queued but not yet open. Finding their sizes would cost a syscall
    /// each, so the total assumes that they resemble the files opened so far.
    pub fn queue_files(&self, files: u64) {
        self.files_queued.fetch_add(files, Relaxed);
    }

    /// Notes that `files` of the queued files were opened, and hold `bytes` between them.
    pub fn open_files(&self, files: u64, bytes: u64) {
        self.files_opened.fetch_add(files, Relaxed);
        self.expect(bytes);
    }

    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// Returns the estimated total in bytes, or `None` if no size is known yet or an input has an
    /// unknown length.
    pub fn total(&self) -> Option<u64> {
        let expected = self.expected.load(Relaxed);
        if expected == 0 || self.has_unknown_length.load(Relaxed) {
            return None;
        }
        let opened = self.files_opened.load(Relaxed);
        let waiting = self.files_queued.load(Relaxed).saturating_sub(opened);
        let mean = expected.checked_div(opened).unwrap_or(0);
        let total = expected.saturating_add(mean.saturating_mul(waiting));
        Some(total.max(self.done()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_files_count_as_the_mean_of_the_opened_ones() {
        let meter = Meter::default();
        meter.queue_files(10);
        assert_eq!(meter.total(), None);
        meter.open_files(2, 600);
        assert_eq!(meter.total(), Some(3000));
        meter.expect_unknown();
        assert_eq!(meter.total(), None);
    }
}
