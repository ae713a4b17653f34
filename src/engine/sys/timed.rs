//! Reads a pipe or a terminal with a timeout, so that a silent input cannot keep `sample` from
//! noticing a deadline or a signal.
//!
//! On Unix, [`TimedReader`] waits in [`super::wait`] until the file is readable, and then reads.
//! On Windows, a helper thread does blocking reads and sends the bytes over a channel.

#[cfg(not(unix))]
pub use threaded::TimedReader;
#[cfg(unix)]
pub use unix::TimedReader;

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io::{self, Read};
    use std::time::Duration;

    #[cfg(target_os = "linux")]
    use super::relay;
    use crate::engine::sys::wait::{self, Direction};

    /// Reads one file with a timeout. Pass the same file to every call.
    #[derive(Debug, Default)]
    pub struct TimedReader {
        #[cfg(target_os = "linux")]
        relay: relay::Relay,
    }

    impl TimedReader {
        /// Reads once. Fails with `WouldBlock` if nothing arrives within `timeout`, or if a signal
        /// interrupts the wait.
        pub fn read(
            &mut self,
            file: &File,
            buffer: &mut [u8],
            timeout: Duration,
        ) -> io::Result<usize> {
            let ready = wait::until_ready(file, Direction::Read, timeout);
            match ready.and_then(|()| self.read_now(file, buffer)) {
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

/// Windows has no single call that waits for both pipes and consoles, so a thread does the reading.
#[cfg(not(unix))]
mod threaded {
    use std::fs::File;
    use std::io::{self, Cursor, Read};
    use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
    use std::time::Duration;

    use crate::engine::sys::wait;

    /// Reads one file with a timeout. Pass the same file to every call.
    #[derive(Debug, Default)]
    pub struct TimedReader {
        arrivals: Option<Receiver<io::Result<Vec<u8>>>>,
        /// The thread's last read, which may be more than the caller's buffer holds.
        latest: Cursor<Vec<u8>>,
    }

    impl TimedReader {
        /// Reads once. Fails with `WouldBlock` if nothing arrives within `timeout`.
        pub fn read(
            &mut self,
            file: &File,
            buffer: &mut [u8],
            timeout: Duration,
        ) -> io::Result<usize> {
            if self.latest.position() == self.latest.get_ref().len() as u64 {
                let arrivals = match self.arrivals.take() {
                    Some(arrivals) => arrivals,
                    None => start_reading(file.try_clone()?)?,
                };
                self.latest = match self.arrivals.insert(arrivals).recv_timeout(timeout) {
                    Ok(bytes) => Cursor::new(bytes?),
                    Err(RecvTimeoutError::Timeout) => return Err(io::ErrorKind::WouldBlock.into()),
                    Err(RecvTimeoutError::Disconnected) => return Ok(0),
                };
            }
            self.latest.read(buffer)
        }
    }

    /// Starts the reading thread. It ends at EOF, at an error, or once the receiver is dropped.
    fn start_reading(file: File) -> io::Result<Receiver<io::Result<Vec<u8>>>> {
        let (deliver, arrivals) = sync_channel(0);
        std::thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 256 << 10];
            loop {
                let bytes = wait::read(&file, &mut buffer).map(|count| buffer[..count].to_vec());
                let has_more = bytes.as_ref().is_ok_and(|bytes| !bytes.is_empty());
                if deliver.send(bytes).is_err() || !has_more {
                    break;
                }
            }
        })?;
        Ok(arrivals)
    }
}

/// Speeds up reading a pipe by passing its data through a second, private pipe.
///
/// Linux holds a pipe's lock while it copies data in or out, so the reader and the writer can only
/// take turns. `splice` moves the pages to the private pipe without copying them, and so holds the
/// lock only briefly. We then copy out of the private pipe while the writer refills the first one.
#[cfg(target_os = "linux")]
mod relay {
    use std::fs::File;
    use std::io::{self, PipeReader, PipeWriter, Read};
    use std::os::unix::fs::FileTypeExt;

    use rustix::io::Errno;
    use rustix::pipe::{SpliceFlags, fcntl_setpipe_size, splice};

    #[derive(Debug, Default)]
    pub enum Relay {
        #[default]
        Untried,
        Unavailable,
        Ready(PipeReader, PipeWriter),
    }

    impl Relay {
        /// Reads once through the relay, or returns `None` if the caller should read `source`
        /// itself.
        pub fn read(&mut self, source: &File, buffer: &mut [u8]) -> Option<io::Result<usize>> {
            /// The smallest buffer for which the extra syscall pays off.
            const WORTHWHILE: usize = 128 << 10;
            if matches!(self, Self::Untried) && buffer.len() >= WORTHWHILE {
                *self = Self::open(source, buffer.len()).unwrap_or(Self::Unavailable);
            }
            let Self::Ready(reader, writer) = self else {
                return None;
            };
            let flags = SpliceFlags::NONBLOCK;
            match splice(source, None, writer, None, buffer.len(), flags) {
                Ok(moved) => Some(reader.read_exact(&mut buffer[..moved]).map(|()| moved)),
                Err(Errno::AGAIN) => Some(Err(Errno::AGAIN.into())),
                // Nothing was moved, so fall back. A sandbox may forbid `splice` but allow `read`.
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
            fcntl_setpipe_size(&writer, capacity).ok()?;
            Some(Self::Ready(reader, writer))
        }
    }
}
