//! Lends the chunks of a very large file from mapped windows, which the threads share.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::PlainFile;
use super::chunks::{CHUNK_SIZE, lock};
use crate::engine::input::{ALWAYS_MAPPED_LEN, Window};

/// One huge page of the page cache. A window is unmapped with the last of its chunks.
const WINDOW_LEN: u64 = 2 << 20;

/// The latest window, and its offset.
pub struct Windows(Mutex<Option<(u64, Arc<Window>)>>);

pub struct MappedChunk {
    window: Arc<Window>,
    range: Range<usize>,
}

impl Windows {
    /// `None` if `file` is better read.
    pub fn of(file: &PlainFile) -> Option<Self> {
        (file.length() >= ALWAYS_MAPPED_LEN && file.may_be_mapped()).then(|| Self(Mutex::new(None)))
    }

    /// The chunk at `offset`, or `None` if it must be read. That is so when mapping fails, and
    /// near the end, so that a read always has the last word on where the file ends.
    pub fn chunk(&self, file: &PlainFile, offset: u64) -> Option<MappedChunk> {
        let start = offset - offset % WINDOW_LEN;
        if start + WINDOW_LEN >= file.length() {
            return None;
        }
        let mut latest = lock(&self.0);
        let (window, replaced) = match &*latest {
            Some((latest_start, window)) if *latest_start == start => (Arc::clone(window), None),
            _ => {
                let window = Arc::new(file.map(start, WINDOW_LEN as usize).ok()?);
                (Arc::clone(&window), latest.replace((start, window)))
            }
        };
        // In this order, so that no thread waits for the unmapping.
        drop((latest, replaced));
        let within = (offset - start) as usize;
        Some(MappedChunk {
            window,
            range: within..within + CHUNK_SIZE,
        })
    }
}

impl MappedChunk {
    pub fn bytes(&self) -> &[u8] {
        &self.window[self.range.clone()]
    }

    /// Whether some of the bytes were lost, and read as zeros.
    pub fn faulted(&self) -> bool {
        self.window.faulted()
    }
}
