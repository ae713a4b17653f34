//! Memory-mapped regions of a file, which stay safe to read if the file shrinks or changes.
//!
//! Reading a page that truncation has removed would kill the process, so each region is registered
//! with the handler in [`super::fault`]. Its bytes are handed out only as [`VolatileBytes`].

use std::fs::File;
use std::io;

use memmap2::MmapOptions;

use super::fault::Guarded;
use super::volatile::VolatileBytes;

/// A read-only mapping of part of a file.
///
/// If the file is truncated, the lost bytes read as zeros. So a result computed from them counts
/// only if afterwards [`Self::faulted`] is false **and** the file is still as long as it was. Both
/// checks are needed, since a truncation within the last page raises no fault.
pub struct MappedRegion {
    map: Guarded,
}

/// Whether mapping a sparse file would make it take more space. On tmpfs, touching a hole through a
/// mapping allocates it for good, or faults if the file system is full. `read` does neither.
#[cfg(target_os = "linux")]
pub fn mapping_fills_holes(file: &File) -> bool {
    rustix::fs::fstatfs(file).is_ok_and(|stats| stats.f_type as u32 == libc::TMPFS_MAGIC as u32)
}

#[cfg(not(target_os = "linux"))]
pub fn mapping_fills_holes(_file: &File) -> bool {
    false
}

impl MappedRegion {
    pub fn map(file: &File, offset: u64, len: usize) -> io::Result<Self> {
        // SAFETY: another process can change these bytes, so they leave this type only as
        // `VolatileBytes`. Pages that are lost are replaced by the fault handler.
        let map = unsafe { MmapOptions::new().offset(offset).len(len).map(file)? };
        let map = Guarded::new(map)?;
        Ok(Self { map })
    }

    #[inline]
    pub fn bytes(&self) -> VolatileBytes<'_> {
        VolatileBytes::from(&self.map[..])
    }

    /// Takes the page faults now, so that another thread can read the region without any. Linux
    /// maps 64 KiB around each fault, and touching one byte of each is faster than
    /// `MADV_POPULATE_READ`.
    pub fn populate(&self) {
        for pages in self.map.chunks(64 << 10) {
            std::hint::black_box(pages[0]);
        }
    }

    /// Asks Linux to read whatever is not in the page cache in huge pages. By itself, it does that
    /// only once it has seen a file being read in order.
    pub fn prefer_huge_reads(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.map.advise(memmap2::Advice::HugePage);
    }

    /// Whether a page could not be read, because of truncation or an I/O error.
    pub fn faulted(&self) -> bool {
        self.map.faulted()
    }
}
