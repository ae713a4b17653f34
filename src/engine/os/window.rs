//! A read-only view of part of a file, which stays safe to read if the file shrinks.

use std::fs::File;
use std::io;

use memmap2::MmapOptions;

use super::fault::Guarded;

/// Mapped bytes. If the file is cut short meanwhile they turn to zeros, so whatever was computed
/// from them counts only if [`Window::faulted`] is false afterwards **and** the file is still as
/// long: a cut within the last page raises no fault.
pub struct Window {
    map: Guarded,
}

/// Whether mapping a sparse file would make it take more room. Reading a hole leaves it one, but on
/// tmpfs touching it through a mapping fills it for good, or faults when the file system is full.
#[cfg(target_os = "linux")]
pub fn mapping_fills_holes(file: &File) -> bool {
    use std::os::fd::AsRawFd;

    let mut system = std::mem::MaybeUninit::<libc::statfs>::uninit();
    // SAFETY: the descriptor is open, and `system` is read only after the call has filled it.
    unsafe {
        libc::fstatfs(file.as_raw_fd(), system.as_mut_ptr()) == 0
            && system.assume_init().f_type as u32 == libc::TMPFS_MAGIC as u32
    }
}

#[cfg(not(target_os = "linux"))]
pub fn mapping_fills_holes(_file: &File) -> bool {
    false
}

impl Window {
    pub fn map(file: &File, offset: u64, len: usize) -> io::Result<Self> {
        // SAFETY: another process can change these bytes under us, as it can between two reads.
        // Readers use them only as data, so a change can alter a result but not break memory
        // safety. Pages that are lost are replaced by the guard.
        let map = unsafe { MmapOptions::new().offset(offset).len(len).map(file)? };
        let map = Guarded::new(map)?;
        Ok(Self { map })
    }

    /// Takes the page faults now, so that another thread's reading takes none. Linux maps 64 KiB
    /// around each fault, and this measures faster than `MADV_POPULATE_READ`.
    pub fn populate(&self) {
        for stretch in self.map.chunks(64 << 10) {
            std::hint::black_box(stretch[0]);
        }
    }

    /// Has whatever is not in the page cache read in huge pages. The system does that by itself
    /// only once it has seen a file read in order.
    pub fn prefer_huge_reads(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.map.advise(memmap2::Advice::HugePage);
    }

    /// Whether a page could not be read, because of truncation or an I/O error.
    pub fn faulted(&self) -> bool {
        self.map.faulted()
    }
}

impl std::ops::Deref for Window {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.map
    }
}
