//! Reading a pipe or a terminal with a time limit.

#[cfg(unix)]
pub use polled::TimedReader;
#[cfg(not(unix))]
pub use threaded::TimedReader;

#[cfg(unix)]
mod polled {
    use std::fs::File;
    use std::io::{self, Read};
    use std::time::Duration;

    #[cfg(target_os = "linux")]
    use super::relay;
    use crate::engine::os::wait::{Direction, ready};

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
            match ready(file, Direction::Read, patience).and_then(|()| self.read_now(file, buffer))
            {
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
}

/// Windows has no one way to wait for a pipe or a console, so a thread does the reading.
#[cfg(not(unix))]
mod threaded {
    use std::fs::File;
    use std::io::{self, Cursor, Read};
    use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
    use std::time::Duration;

    use crate::engine::os::wait;

    /// Reads one file with a time limit.
    #[derive(Debug, Default)]
    pub struct TimedReader {
        arrivals: Option<Receiver<io::Result<Vec<u8>>>>,
        latest: Cursor<Vec<u8>>,
    }

    impl TimedReader {
        /// Fails with `WouldBlock` if nothing came within `patience`.
        pub fn read(
            &mut self,
            file: &File,
            buffer: &mut [u8],
            patience: Duration,
        ) -> io::Result<usize> {
            if self.latest.position() == self.latest.get_ref().len() as u64 {
                let arrivals = match self.arrivals.take() {
                    Some(arrivals) => arrivals,
                    None => start_reading(file.try_clone()?)?,
                };
                self.latest = match self.arrivals.insert(arrivals).recv_timeout(patience) {
                    Ok(bytes) => Cursor::new(bytes?),
                    Err(RecvTimeoutError::Timeout) => return Err(io::ErrorKind::WouldBlock.into()),
                    Err(RecvTimeoutError::Disconnected) => return Ok(0),
                };
            }
            self.latest.read(buffer)
        }
    }

    /// The thread ends with the file, at an error, or when nothing is listening any more.
    fn start_reading(file: File) -> io::Result<Receiver<io::Result<Vec<u8>>>> {
        let (deliver, arrivals) = sync_channel(0);
        std::thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 256 << 10];
            loop {
                let bytes = wait::read(&file, &mut buffer).map(|count| buffer[..count].to_vec());
                let goes_on = bytes.as_ref().is_ok_and(|bytes| !bytes.is_empty());
                if deliver.send(bytes).is_err() || !goes_on {
                    break;
                }
            }
        })?;
        Ok(arrivals)
    }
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
