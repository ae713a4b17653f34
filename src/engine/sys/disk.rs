//! Detects whether a thread's reads come from the disk or from the page cache, and starts disk I/O
//! early, ahead of a read or an fsync.
//!
//! All of this affects only speed, so errors are ignored. It does nothing except on Linux.

use std::fs::File;

/// Watches one thread's count of blocks read from disk. Use it only on the thread that started it.
pub struct DiskWatch {
    blocks_read: Option<u64>,
}

impl DiskWatch {
    pub fn start() -> Self {
        Self {
            blocks_read: blocks_read(),
        }
    }

    /// Returns whether this thread has caused any disk reads since the last call.
    pub fn was_read(&mut self) -> bool {
        let before = std::mem::replace(&mut self.blocks_read, blocks_read());
        self.blocks_read != before
    }
}

/// Returns how many blocks this thread has read from disk, including read-ahead that it requested.
#[cfg(target_os = "linux")]
fn blocks_read() -> Option<u64> {
    let mut usage = std::mem::MaybeUninit::<libc::rusage>::uninit();
    // SAFETY: `usage` is valid for writes, and is read only after the call has filled it.
    unsafe {
        (libc::getrusage(libc::RUSAGE_THREAD, usage.as_mut_ptr()) == 0)
            .then(|| usage.assume_init().ru_inblock as u64)
    }
}

#[cfg(not(target_os = "linux"))]
fn blocks_read() -> Option<u64> {
    None
}

/// Starts reading the first `len` bytes of `file` into the page cache, without waiting for them.
#[cfg(target_os = "linux")]
pub fn will_need(file: &File, len: u32) {
    let len = std::num::NonZeroU64::new(len.into());
    _ = rustix::fs::fadvise(file, 0, len, rustix::fs::Advice::WillNeed);
}

#[cfg(not(target_os = "linux"))]
pub fn will_need(_file: &File, _len: u32) {}

/// Starts writing the dirty pages of `file` to disk, without waiting for them.
#[cfg(target_os = "linux")]
pub fn start_writeback(file: &File) {
    use std::os::fd::AsRawFd;
    // SAFETY: the descriptor is open, and the call reads no memory of ours.
    unsafe { libc::sync_file_range(file.as_raw_fd(), 0, 0, libc::SYNC_FILE_RANGE_WRITE) };
}

#[cfg(not(target_os = "linux"))]
pub fn start_writeback(_file: &File) {}
