//! Waits for pipes and terminals to become ready. All such waiting goes through `until_ready`.
//!
//! A parent may leave stdin or stdout non-blocking. The flag is shared with other processes, so we
//! must not clear it. Instead, the reads and writes here wait and retry after `EAGAIN`.
//!
//! The wait uses `select`, because `poll` is unreliable on macOS. There it is built on kqueue,
//! which reports a FIFO as readable only while it holds data, and so misses the EOF when the last
//! writer closes (golang/go#24164). It also rejects devices such as `/dev/tty` and `/dev/null`.
//! Linux uses `select` too, so that the tests run the same code.

use std::fs::File;
use std::io::{self, Read};
#[cfg(unix)]
use std::{io::Write, time::Duration};

/// How long to wait before retrying a non-blocking read or write regardless. On macOS, a read that
/// finds a FIFO empty clears its EOF flag, so `select` can miss a writer that closes just then.
#[cfg(unix)]
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// Reads once, waiting for as long as the writer takes.
pub fn read(mut file: &File, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match file.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            #[cfg(unix)]
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                _ = until_ready(file, Direction::Read, RETRY_INTERVAL);
            }
            outcome => return outcome,
        }
    }
}

/// Writes all of `bytes`, waiting for as long as the reader takes.
#[cfg(unix)]
pub fn write_all(mut file: &File, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match file.write(bytes) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(count) => bytes = &bytes[count..],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                // If the wait fails for a reason that matters, the next write reports it.
                _ = until_ready(file, Direction::Write, RETRY_INTERVAL);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

#[cfg(unix)]
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Read,
    Write,
}

/// Waits until a read or a write would not block. EOF and errors count as ready, and the read or
/// write that follows reports them. Fails with `WouldBlock` after `timeout`, and with `Interrupted`
/// if a signal handler runs on this thread.
///
/// For a descriptor below 1024 this does not allocate, and is async-signal-safe.
#[cfg(unix)]
pub(super) fn until_ready(file: &File, direction: Direction, timeout: Duration) -> io::Result<()> {
    use rustix::event::{FdSetElement, Timespec, fd_set_insert, fd_set_num_elements, select};
    use smallvec::{SmallVec, smallvec};

    let descriptor = std::os::fd::AsRawFd::as_raw_fd(file);
    // C's `fd_set` ends at `FD_SETSIZE`, but rustix takes a set of any length, on macOS too.
    let mut set: SmallVec<[FdSetElement; 32]> =
        smallvec![FdSetElement::default(); fd_set_num_elements(1, descriptor + 1)];
    fd_set_insert(&mut set, descriptor);
    let (readable, writable) = match direction {
        Direction::Read => (Some(&mut set[..]), None),
        Direction::Write => (None, Some(&mut set[..])),
    };
    let timeout = Timespec::try_from(timeout).ok();
    // SAFETY: the only descriptor in the set is that of `file`, which is open while it is borrowed.
    match unsafe { select(descriptor + 1, readable, writable, None, timeout.as_ref()) }? {
        0 if !is_path_only(file) => Err(io::ErrorKind::WouldBlock.into()),
        _ => Ok(()),
    }
}

/// Returns whether `file` was opened with `O_PATH`, as [`super::stdio`]'s placeholder for a closed
/// stdin is. Reading it fails at once, but older Linux kernels never report it as ready.
#[cfg(target_os = "linux")]
fn is_path_only(file: &File) -> bool {
    rustix::fs::fcntl_getfl(file).is_ok_and(|flags| flags.contains(rustix::fs::OFlags::PATH))
}

#[cfg(all(unix, not(target_os = "linux")))]
fn is_path_only(_file: &File) -> bool {
    false
}
