//! Memory-maps a range of a file one region at a time, so that resident memory stays constant
//! however large the file is.
//!
//! The reader can map each region itself, or have a background thread map regions ahead of it. If
//! mapping fails, the caller reads the rest of the file instead.

use std::io;
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::Opened;
use crate::engine::sys::mapping::MappedRegion;

/// By default, regions end at multiples of this, so that the kernel can map whole huge pages of the
/// page cache.
const ALIGNMENT: u64 = 2 << 20;
/// With a mapper thread, this many regions of [`AHEAD_REGION_LEN`] bytes are mapped at a time.
const REGIONS_AHEAD: usize = 3;
const AHEAD_REGION_LEN: u64 = 8 << 20;

/// Files of at least this length are mapped even where the benchmark shows no gain from mapping.
pub const ALWAYS_MAPPED_LEN: u64 = 1_000_000_000;

/// When and how a file is mapped instead of read.
#[derive(Clone, Copy, Debug)]
pub struct Mapping {
    /// Files shorter than this are read instead of mapped.
    pub min_file_len: u64,
    /// The maximum length of a region. It must be a power of two.
    pub region_len: u64,
}

impl Mapping {
    pub const NEVER: Self = Self {
        min_file_len: u64::MAX,
        region_len: ALIGNMENT,
    };
    pub const DEFAULT: Self = Self {
        min_file_len: 2 * ALIGNMENT,
        region_len: ALIGNMENT,
    };
}

/// Maps successive regions of a file.
pub(super) struct MappedRegions {
    opened: Opened,
    /// The part of the range that has not been returned yet.
    rest: Range<u64>,
    region_len: u64,
    mapper: Option<MapperThread>,
}

/// The channels to a thread that maps regions, takes their page faults, and unmaps them afterwards.
struct MapperThread {
    mapped: Receiver<MappedRegion>,
    /// Each message requests one more region, and may pass back a finished one to unmap.
    finished: Sender<Option<MappedRegion>>,
}

/// Fails if part of `region` was replaced by zeros, because of truncation or an I/O error. Call
/// this after reading the region.
pub(super) fn check_region(region: &MappedRegion, opened: &Opened) -> io::Result<()> {
    if !region.faulted() {
        return Ok(());
    }
    opened.check_not_truncated(None)?;
    Err(io::Error::other(
        "file was truncated or the device failed while it was being read",
    ))
}

impl MappedRegions {
    /// Prepares to map the part of `range` that lies within the file. Returns `None` if the file
    /// should be read instead.
    pub fn new(opened: &Opened, range: Range<u64>, mapping: Mapping) -> Option<Self> {
        let len = opened.len()?;
        (len >= mapping.min_file_len && opened.may_be_mapped()).then(|| Self {
            opened: opened.clone(),
            rest: range.start.min(len)..range.end.min(len),
            region_len: mapping.region_len,
            mapper: None,
        })
    }

    /// Releases a region after it has been read. Fails if [`check_region`] does.
    pub fn retire(&mut self, region: MappedRegion) -> io::Result<()> {
        check_region(&region, &self.opened)?;
        if let Some(mapper) = &self.mapper {
            // If the thread has exited, the error holds the region, and dropping it unmaps it here.
            let _ = mapper.finished.send(Some(region));
        }
        Ok(())
    }

    /// Returns the next region. `None` means that the range is finished or mapping failed, and that
    /// the caller must read whatever remains.
    pub fn next(&mut self) -> Option<MappedRegion> {
        if self.rest.is_empty() {
            return None;
        }
        let region = match &self.mapper {
            Some(mapper) => mapper.mapped.recv().ok()?,
            None => {
                let boundary =
                    (self.opened.start() + self.rest.start + 1).next_multiple_of(self.region_len);
                let end = self.rest.end.min(boundary - self.opened.start());
                self.opened.map(self.rest.start..end).ok()?
            }
        };
        self.rest.start += region.bytes().len() as u64;
        Some(region)
    }

    /// Starts a thread to take over the mapping, page faults and unmapping. Does nothing if too
    /// little of the file remains to repay the cost, or if the thread cannot be started.
    pub fn map_ahead(&mut self) {
        if self.mapper.is_some()
            || self.rest.end.saturating_sub(self.rest.start) < 4 * AHEAD_REGION_LEN
        {
            return;
        }
        let mut regions = Self {
            opened: self.opened.clone(),
            rest: self.rest.clone(),
            region_len: AHEAD_REGION_LEN,
            mapper: None,
        };
        let (deliver, mapped) = channel();
        let (finished, requests) = channel();
        let work = move || {
            let requests = std::iter::repeat_with(|| None)
                .take(REGIONS_AHEAD - 1)
                .chain(requests);
            let mut deliver = Some(deliver);
            for finished_region in requests {
                drop::<Option<MappedRegion>>(finished_region);
                // Dropping the sender tells the reader that no more regions will come.
                deliver = deliver.take().and_then(|deliver| {
                    let region = regions.next()?;
                    region.populate();
                    deliver.send(region).ok().map(|()| deliver)
                });
            }
        };
        if std::thread::Builder::new().spawn(work).is_ok() {
            self.mapper = Some(MapperThread { mapped, finished });
        }
    }
}
