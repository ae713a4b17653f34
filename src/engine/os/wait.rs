//! Waits on pipes and terminals, whether or not the parent left them non-blocking.

use std::fs::File;
use std::io::{self, Read, Write};
use std::time::Duration;

/// Writes all of `bytes`, however long the reader takes.
pub fn write_all(mut file: &File, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match file.write(bytes) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(count) => bytes = &bytes[count..],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                // The next write finds out whatever made the wait fail.
                _ = ready(file, Direction::Write, Duration::MAX);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Whether a short write would not wait.
#[cfg(unix)]
pub(super) fn is_writable(file: &File) -> bool {
    ready(file, Direction::Write, Duration::from_millis(100)).is_ok()
}

#[derive(Clone, Copy)]
enum Direction {
    Read,
    Write,
}

/// One read, however long the writer takes.
pub fn read(mut file: &File, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match file.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                _ = ready(file, Direction::Read, Duration::MAX);
            }
            outcome => return outcome,
        }
    }
}

/// Reads one file with a time limit.
#[derive(Debug, Default)]
pub struct TimedReader {
    #[cfg(target_os = "linux")]
    relay: relay::Relay,
}

impl TimedReader {
    /// Fails with `WouldBlock` if nothing came within `patience`, or a signal cut the wait short.
    pub fn read(
        &mut self,
        file: &File,
        buffer: &mut [u8],
        patience: Duration,
    ) -> io::Result<usize> {
        match ready(file, Direction::Read, patience).and_then(|()| self.read_now(file, buffer)) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                Err(io::ErrorKind::WouldBlock.into())
            }
            outcome => outcome,
        }
    }

    fn read_now(&mut self, mut file: &File, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(target_os = "linux")]
        if let Some(outcome) = self.relay.read(file, buffer) {
            return outcome;
        }
        file.read(buffer)
    }
}

/// Waits until a read or a write would not block, or fails with `WouldBlock`.
#[cfg(unix)]
fn ready(file: &File, direction: Direction, patience: Duration) -> io::Result<()> {
    let mut request = libc::pollfd {
        fd: std::os::fd::AsRawFd::as_raw_fd(file),
        events: match direction {
            Direction::Read => libc::POLLIN,
            Direction::Write => libc::POLLOUT,
        },
        revents: 0,
    };
    let milliseconds = patience.as_micros().div_ceil(1000);
    let milliseconds = milliseconds.try_into().unwrap_or(libc::c_int::MAX);
    // SAFETY: The pointer is to one `pollfd`, as the count says, and it outlives the call.
    match unsafe { libc::poll(&raw mut request, 1, milliseconds) } {
        -1 => Err(io::Error::last_os_error()),
        0 => Err(io::ErrorKind::WouldBlock.into()),
        // A hang-up or an error also ends the wait. The read that follows tells which.
        _ => Ok(()),
    }
}

/// Without `poll`, the read itself waits.
#[cfg(not(unix))]
fn ready(_: &File, _: Direction, _: Duration) -> io::Result<()> {
    Ok(())
}

/// Linux holds a pipe's lock while it copies, so a reader and a writer only ever take turns.
/// Moving the pages to a private pipe takes the lock for an instant, and the copy out of that
/// pipe then runs while the writer fills the first.
#[cfg(target_os = "linux")]
mod relay {
    use std::fs::File;
    use std::io::{self, PipeReader, PipeWriter, Read};
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::FileTypeExt;
    use std::ptr::null_mut;

    #[derive(Debug, Default)]
    pub enum Relay {
        #[default]
        Untried,
        Unavailable,
        Ready(PipeReader, PipeWriter),
    }

    impl Relay {
        /// `None` if `source` is to be read directly.
        pub fn read(&mut self, source: &File, buffer: &mut [u8]) -> Option<io::Result<usize>> {
            const WORTHWHILE: usize = 128 << 10;
            if matches!(self, Self::Untried) && buffer.len() >= WORTHWHILE {
                *self = Self::open(source, buffer.len()).unwrap_or(Self::Unavailable);
            }
            let Self::Ready(reader, writer) = self else {
                return None;
            };
            let (from, to) = (source.as_raw_fd(), writer.as_raw_fd());
            let flags = libc::SPLICE_F_NONBLOCK;
            // SAFETY: Both descriptors are open, and the only pointers are the null offsets
            // that pipes require.
            let moved =
                unsafe { libc::splice(from, null_mut(), to, null_mut(), buffer.len(), flags) };
            match usize::try_from(moved).map_err(|_| io::Error::last_os_error()) {
                Ok(moved) => Some(reader.read_exact(&mut buffer[..moved]).map(|()| moved)),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => Some(Err(error)),
                // Nothing was moved, and a sandbox that forbids `splice` still allows `read`.
                Err(_) => {
                    *self = Self::Unavailable;
                    None
                }
            }
        }

        fn open(source: &File, capacity: usize) -> Option<Self> {
            if !source.metadata().ok()?.file_type().is_fifo() {
                return None;
            }
            let (reader, writer) = io::pipe().ok()?;
            let capacity = libc::c_int::try_from(capacity).ok()?;
            // SAFETY: The descriptor is open, and this command takes one integer.
            let granted = unsafe { libc::fcntl(writer.as_raw_fd(), libc::F_SETPIPE_SZ, capacity) };
            (granted > 0).then_some(Self::Ready(reader, writer))
        }
    }
}
