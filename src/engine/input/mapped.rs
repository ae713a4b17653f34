//! Streams a stretch of a file through successive windows, so that resident memory stays flat.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::{Window, truncated};
use crate::engine::os::memory::has_room_for_threads;

/// Windows end at multiples of this, so that the kernel can map whole huge pages of the page cache.
const ALIGNMENT: u64 = 2 << 20;
/// With a thread of its own, a file keeps this many windows of this length mapped.
const WINDOWS_AHEAD: usize = 3;
const AHEAD_WINDOW_LEN: u64 = 8 << 20;

/// From this length on a file is mapped even where the benchmark shows no gain from it.
pub const ALWAYS_MAPPED_LEN: u64 = 1_000_000_000;

/// When and how a file is mapped instead of read.
#[derive(Clone, Copy, Debug)]
pub struct Mapping {
    /// Shorter files are read.
    pub min_file_len: u64,
    /// A power of two.
    pub window_len: u64,
}

impl Mapping {
    pub const NEVER: Self = Self {
        min_file_len: u64::MAX,
        window_len: ALIGNMENT,
    };
    pub const DEFAULT: Self = Self {
        min_file_len: 2 * ALIGNMENT,
        window_len: ALIGNMENT,
    };
}

/// The windows of a file, in order.
pub(super) struct Windows {
    /// The bytes not yet handed out.
    rest: Range<u64>,
    window_len: u64,
    helper: Option<Helper>,
}

/// The two ends of a thread that maps, faults in and unmaps windows for the reader.
struct Helper {
    mapped: Receiver<Window>,
    /// Each message asks for one more window, and may return a finished one.
    finished: Sender<Option<Window>>,
}

impl Windows {
    pub fn new(stretch: Range<u64>, window_len: u64) -> Self {
        Self {
            rest: stretch,
            window_len,
            helper: None,
        }
    }

    /// The offset of the first byte that no window has covered.
    pub fn offset(&self) -> u64 {
        self.rest.start
    }

    /// Takes back a window that has been read, and says whether its bytes were the file's.
    pub fn retire(&mut self, window: Window, file: &File) -> io::Result<()> {
        if window.faulted() {
            return Err(if file.metadata()?.len() < self.rest.end {
                truncated()
            } else {
                io::Error::other("file was truncated or the device failed while it was being read")
            });
        }
        if let Some(helper) = &self.helper {
            // A helper that has ended leaves the unmapping to us, by way of the returned error.
            let _ = helper.finished.send(Some(window));
        }
        Ok(())
    }

    /// The next window. `None` means that the rest, from [`Self::offset`] on, must be read:
    /// the stretch is over, or mapping failed.
    pub fn next(&mut self, file: &File) -> Option<Window> {
        if self.rest.is_empty() {
            return None;
        }
        let window = match &self.helper {
            Some(helper) => helper.mapped.recv().ok()?,
            None => {
                let end = (self.rest.start + 1)
                    .next_multiple_of(self.window_len)
                    .min(self.rest.end);
                Window::map(file, self.rest.start, (end - self.rest.start) as usize).ok()?
            }
        };
        self.rest.start += window.len() as u64;
        Some(window)
    }

    /// Moves the page faults and the unmapping to another thread, if enough is left to repay
    /// starting one and it can be started.
    pub fn map_ahead(&mut self, file: &File) {
        if self.helper.is_some()
            || self.rest.end - self.rest.start < 4 * AHEAD_WINDOW_LEN
            || !has_room_for_threads(1)
        {
            return;
        }
        let Ok(file) = file.try_clone() else { return };
        let mut windows = Self::new(self.rest.clone(), AHEAD_WINDOW_LEN);
        let (deliver, mapped) = channel();
        let (finished, requests) = channel();
        let work = move || {
            let requests = std::iter::repeat_with(|| None)
                .take(WINDOWS_AHEAD - 1)
                .chain(requests);
            let mut deliver = Some(deliver);
            for finished_window in requests {
                drop::<Option<Window>>(finished_window);
                // Dropping the sender tells the reader that no more windows will come.
                deliver = deliver.take().and_then(|deliver| {
                    let window = windows.next(&file)?;
                    window.populate();
                    deliver.send(window).ok().map(|()| deliver)
                });
            }
        };
        if std::thread::Builder::new().spawn(work).is_ok() {
            self.helper = Some(Helper { mapped, finished });
        }
    }
}
