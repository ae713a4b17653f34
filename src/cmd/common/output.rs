//! Buffered standard output, on which no failed write goes unnoticed.

use std::fs::File;
use std::io::{self, IsTerminal, Write};

use super::{progress, report};
use crate::engine::os::{descriptors, stdio};

/// Linux's `PIPE_BUF`: a write of at most this is never interleaved with another process's.
const ATOMIC_LEN: usize = 4096;
const BULK_LEN: usize = 64 << 10;

/// Call [`Output::finish`] at the end: dropping it loses what is still buffered.
/// Every error reads `write error: CAUSE`.
pub struct Output {
    file: File,
    buffer: Vec<u8>,
    is_terminal: bool,
    /// Whether this is a pipe, whose reader may print what it gets on the terminal, as `tee` does.
    may_be_relayed: bool,
}

impl Output {
    pub fn stdout() -> io::Result<Self> {
        let file = stdio::stdout().map_err(write_error)?;
        Ok(Self {
            is_terminal: file.is_terminal(),
            may_be_relayed: is_pipe(&file),
            file,
            buffer: Vec::new(),
        })
    }

    /// For bytes that are not meant for the eye, so that the bar can stay while a pipe takes them.
    pub fn for_data(self) -> Self {
        Self {
            may_be_relayed: false,
            ..self
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The open file, for asking what it is.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Adds the whole line, terminator included, that `compose` appends. It reaches the stream in
    /// one piece, even when other processes write to the same pipe.
    pub fn write_line(&mut self, compose: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let earlier = self.buffer.len();
        compose(&mut self.buffer);
        if self.buffer.len() > ATOMIC_LEN {
            self.send_buffered(earlier)?;
        }
        Ok(())
    }

    /// Flushes and closes, which is when some file systems first report a failure.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        descriptors::close(self.file).map_err(write_error)
    }

    /// Sends the first `len` buffered bytes. After a failure they are not tried again.
    fn send_buffered(&mut self, len: usize) -> io::Result<()> {
        let sent = self.send(&self.buffer[..len]);
        self.buffer.drain(..len);
        sent
    }

    fn send(&self, bytes: &[u8]) -> io::Result<()> {
        let write = || (&self.file).write_all(bytes).map_err(write_error);
        match bytes.last() {
            None => Ok(()),
            Some(&last) if self.is_terminal => {
                // Redrawing the bar would wipe a line that is not yet complete.
                if last != b'\n' {
                    progress::dismiss();
                }
                progress::hidden(write)
            }
            Some(_) if self.may_be_relayed => {
                progress::dismiss();
                write()
            }
            Some(_) => write(),
        }
    }
}

/// For bulk data, which goes out in larger pieces. One call's bytes are never split by buffering.
impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.len() + bytes.len() > BULK_LEN {
            self.flush()?;
        }
        if bytes.len() >= BULK_LEN {
            self.send(bytes)?;
        } else {
            self.buffer.extend_from_slice(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send_buffered(self.buffer.len())
    }
}

#[cfg(unix)]
fn is_pipe(file: &File) -> bool {
    use std::os::unix::fs::FileTypeExt;
    file.metadata()
        .is_ok_and(|found| found.file_type().is_fifo() || found.file_type().is_socket())
}

#[cfg(not(unix))]
fn is_pipe(file: &File) -> bool {
    !file.metadata().is_ok_and(|found| found.is_file())
}

fn write_error(error: io::Error) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("write error: {}", report::cause(&error)),
    )
}
