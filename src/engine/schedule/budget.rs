//! Divides file descriptors and mapped memory among the workers, so that neither total grows with
//! the input or the number of cores.
//!
//! A low `ulimit -n` means fewer lanes or fewer workers, and many lanes mean smaller mapped
//! regions.

use std::sync::OnceLock;

use crate::engine::hash::kernel::MAX_LANES;
use crate::engine::io::input::{ALWAYS_MAPPED_LEN, Mapping};
use crate::engine::sys::descriptors;

const MAX_WORKERS: usize = 256;
/// The most files in lanes, over all workers. Each has a buffer of [`LANE_BUFFER_LEN`] bytes.
const MAX_OPEN_FILES: usize = 512;
pub const LANE_BUFFER_LEN: usize = 64 << 10;
/// The most files opened early for prefetching, over all workers. It is about the depth of a disk's
/// request queue.
const MAX_FILES_AHEAD: usize = 256;
/// Descriptors left free for the manifest or directory being read, a stream, and a file being
/// mapped ahead.
const RESERVED_DESCRIPTORS: usize = 5;
/// The most bytes mapped at once, over all lanes.
const MAX_MAPPED_LEN: u64 = 64 << 20;
/// For a smaller region, mapping and unmapping cost more than reading. If the regions would be
/// smaller, only files of at least [`ALWAYS_MAPPED_LEN`] bytes are mapped.
const MIN_REGION_LEN: u64 = 1 << 20;

/// The number of workers, and the resources that each may use.
pub struct Budget {
    pub workers: usize,
    /// The most lanes for each worker.
    pub lanes: usize,
    pub mapping: Mapping,
    files_ahead: OnceLock<usize>,
}

impl Budget {
    pub fn new(threads: usize, allow_mapping: bool) -> Self {
        let wanted = threads.saturating_mul(MAX_LANES).min(MAX_OPEN_FILES);
        let free = descriptors::available(wanted + RESERVED_DESCRIPTORS);
        let usable = free.saturating_sub(RESERVED_DESCRIPTORS);
        let files = usable.clamp(1, wanted);
        let workers = threads.min(MAX_WORKERS).min(files);
        let lanes = files / workers;

        let share = MAX_MAPPED_LEN / (workers * lanes) as u64;
        let region_len = Mapping::DEFAULT.region_len.min(1 << share.ilog2());
        let mapping = match allow_mapping {
            false => Mapping::NEVER,
            true if region_len >= MIN_REGION_LEN => Mapping {
                region_len,
                ..Mapping::DEFAULT
            },
            true => Mapping {
                region_len,
                min_file_len: ALWAYS_MAPPED_LEN,
            },
        };
        Self {
            workers,
            lanes,
            mapping,
            files_ahead: OnceLock::new(),
        }
    }

    /// Returns how many files a worker may hold open besides those in its lanes.
    ///
    /// Counting free descriptors takes a syscall for each, so it is delayed until a worker has had
    /// to wait for the disk. Files that are in lanes by then are subtracted twice, which errs on
    /// the safe side.
    pub fn files_ahead(&self) -> usize {
        *self.files_ahead.get_or_init(|| {
            let reserved = self.workers * self.lanes + RESERVED_DESCRIPTORS;
            let free = descriptors::available(reserved + MAX_FILES_AHEAD);
            free.saturating_sub(reserved) / self.workers
        })
    }
}
