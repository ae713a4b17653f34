//! Streams a stretch of a file through successive windows, so that resident memory stays flat.

use std::io;
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::Opened;
use crate::engine::os::memory::has_room_for_threads;
use crate::engine::os::window::Window;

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
pub(super) struct MappedWindows {
    opened: Opened,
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

/// Says whether the bytes of a window that has been read were the file's.
pub(super) fn check_window(window: &Window, opened: &Opened) -> io::Result<()> {
    if !window.faulted() {
        return Ok(());
    }
    opened.check_not_cut(None)?;
    Err(io::Error::other(
        "file was truncated or the device failed while it was being read",
    ))
}

impl MappedWindows {
    /// Covers as much of `stretch` as the file has. `None` if the file is better read.
    pub fn new(opened: &Opened, stretch: Range<u64>, mapping: Mapping) -> Option<Self> {
        let len = opened.len()?;
        (len >= mapping.min_file_len && opened.may_be_mapped()).then(|| Self {
            opened: opened.clone(),
            rest: stretch.start.min(len)..stretch.end.min(len),
            window_len: mapping.window_len,
            helper: None,
        })
    }

    /// Takes back a window that has been read, and says whether its bytes were the file's.
    pub fn retire(&mut self, window: Window) -> io::Result<()> {
        check_window(&window, &self.opened)?;
        if let Some(helper) = &self.helper {
            // A helper that has ended leaves the unmapping to us, by way of the returned error.
            let _ = helper.finished.send(Some(window));
        }
        Ok(())
    }

    /// The next window. `None` means that the rest must be read: the stretch is over, or mapping
    /// failed.
    pub fn next(&mut self) -> Option<Window> {
        if self.rest.is_empty() {
            return None;
        }
        let window = match &self.helper {
            Some(helper) => helper.mapped.recv().ok()?,
            None => {
                let boundary =
                    (self.opened.start() + self.rest.start + 1).next_multiple_of(self.window_len);
                let end = self.rest.end.min(boundary - self.opened.start());
                self.opened.map(self.rest.start..end).ok()?
            }
        };
        self.rest.start += window.len() as u64;
        Some(window)
    }

    /// Moves the page faults and the unmapping to another thread, if enough is left to repay
    /// starting one and it can be started.
    pub fn map_ahead(&mut self) {
        if self.helper.is_some()
            || self.rest.end.saturating_sub(self.rest.start) < 4 * AHEAD_WINDOW_LEN
            || !has_room_for_threads(1)
        {
            return;
        }
        let mut windows = Self {
            opened: self.opened.clone(),
            rest: self.rest.clone(),
            window_len: AHEAD_WINDOW_LEN,
            helper: None,
        };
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
                    let window = windows.next()?;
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
