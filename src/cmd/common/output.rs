//! Buffered output to stdout or a file, which reports every failed write.
//!
//! There are two ways to write. [`Output::write_line`] is for result lines, and keeps each line
//! whole on a shared pipe. The [`Write`] impl is for bulk data, and uses a larger buffer. Both take
//! the progress bar off the screen when the output may appear on the terminal.

use std::fs::File;
use std::io::{self, IsTerminal, Write};

use super::quote::quote_path;
use super::{bidi, progress, report};
use crate::engine::io::input::Opened;
use crate::engine::io::output::{CompressionPool, Delivery, Destination, OutputError, OutputFile};
use crate::engine::sys::descriptors::FileClass;
use crate::engine::sys::stdio;
use crate::engine::sys::stop::Stop;

/// Linux's `PIPE_BUF`. A write to a pipe of at most this many bytes is never interleaved with
/// another process's write.
const ATOMIC_LEN: usize = 4096;
const BULK_LEN: usize = 64 << 10;
const STDOUT_LABEL: &str = "write error";

/// A buffered writer. Call [`Output::finish`] at the end, since dropping it loses buffered data.
/// Every error reads `NAME: CAUSE`, or for stdout `write error: CAUSE`.
pub struct Output {
    file: OutputFile,
    label: String,
    buffer: Vec<u8>,
    is_terminal: bool,
    /// Whether this is a pipe or socket whose reader may copy the data to the terminal, as `tee`
    /// does.
    may_be_relayed: bool,
}

impl Output {
    pub fn stdout() -> io::Result<Self> {
        let file = stdio::stdout().map_err(|error| labelled(STDOUT_LABEL, error.into()))?;
        Ok(Self::new(file.into(), STDOUT_LABEL.into()))
    }

    /// Opens `destination` for writing. Opening a FIFO waits for a reader, until `stop` ends the
    /// wait.
    pub fn open(destination: Destination, delivery: Delivery, stop: &Stop) -> io::Result<Self> {
        Self::open_with(destination, |it| it.open(delivery, stop))
    }

    /// Like [`Self::open`], but the records are compressed if the name ends in `.gz` or the like.
    pub fn for_records(
        destination: Destination,
        delivery: Delivery,
        stop: &Stop,
        pool: &CompressionPool,
    ) -> io::Result<Self> {
        Self::open_with(destination, |it| it.open_for_records(delivery, stop, pool))
    }

    fn open_with(
        destination: Destination,
        open: impl FnOnce(Destination) -> Result<OutputFile, OutputError>,
    ) -> io::Result<Self> {
        let label = match destination.is_stdout() {
            true => STDOUT_LABEL.into(),
            false => quote_path(destination.name()).into_owned(),
        };
        match open(destination) {
            Ok(file) => Ok(Self::new(file, label)),
            Err(error) => Err(labelled(&label, error)),
        }
    }

    fn new(file: OutputFile, label: String) -> Self {
        let class = file.stream().map(FileClass::of_open);
        Self {
            is_terminal: file.stream().is_some_and(File::is_terminal),
            may_be_relayed: matches!(class, Some(Ok(FileClass::Pipe | FileClass::Socket))),
            file,
            label,
            buffer: Vec::new(),
        }
    }

    /// Returns the file that this output would replace, if another process has created or changed
    /// it since the last look. See [`OutputFile::newcomer`].
    pub fn newcomer(&mut self) -> io::Result<Option<Opened>> {
        let found = self.file.newcomer();
        found.map_err(|error| labelled(&self.label, error))
    }

    /// Marks the output as data that a pipe's reader is unlikely to show on the terminal, so that
    /// writing to a pipe does not remove the progress bar.
    pub fn for_data(self) -> Self {
        Self {
            may_be_relayed: false,
            ..self
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether this is a temporary file, which gets its name only when it is finished.
    pub fn is_staged(&self) -> bool {
        self.file.stream().is_none()
    }

    /// Discards a staged output, and says `why` on stderr.
    pub fn abandon(self, why: &str) {
        report::message(format_args!("{}: not written, since {why}", self.label));
    }

    /// Whether finishing would replace a file that exists now.
    pub fn would_replace(&self) -> bool {
        self.file.would_replace()
    }

    /// Writes one line, which `compose` appends to the buffer together with its terminator.
    ///
    /// The line goes out in one write, so that other processes on the same pipe cannot split it. On
    /// a terminal, bidirectional controls are escaped.
    pub fn write_line(&mut self, compose: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let earlier = self.buffer.len();
        compose(&mut self.buffer);
        if self.is_terminal {
            bidi::escape_from(&mut self.buffer, earlier);
        }
        if self.buffer.len() > ATOMIC_LEN {
            self.send_buffered(earlier)?;
        }
        Ok(())
    }

    /// Flushes and closes the output. Some file systems report a failed write only on close.
    pub fn finish(self) -> io::Result<()> {
        Self::finish_all([self])
    }

    /// Finishes several outputs. No temporary file is renamed into place unless all are complete.
    pub fn finish_all(outputs: impl IntoIterator<Item = Self>) -> io::Result<()> {
        let flushed = |mut output: Self| {
            (output.send_buffered(output.buffer.len())).map(|()| (output.file, output.label))
        };
        let (files, labels): (Vec<_>, Vec<_>) = outputs
            .into_iter()
            .map(flushed)
            .collect::<io::Result<_>>()?;
        OutputFile::finish_all(files).map_err(|(index, error)| labelled(&labels[index], error))
    }

    /// Writes the first `len` buffered bytes. They leave the buffer even if the write fails, so
    /// they are never written twice.
    fn send_buffered(&mut self, len: usize) -> io::Result<()> {
        let buffer = std::mem::take(&mut self.buffer);
        let sent = self.send(&buffer[..len]);
        self.buffer = buffer;
        self.buffer.drain(..len);
        sent
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut write = || self.file.write_all(bytes);
        let sent = match bytes.last() {
            None => Ok(()),
            Some(&last) if self.is_terminal => {
                // Remove the bar for good, since redrawing it would erase the unfinished line.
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
        };
        sent.map_err(|error| labelled(&self.label, error.into()))
    }
}

/// Writes bulk data, up to [`BULK_LEN`] bytes at a time. The buffering never splits the bytes of
/// one call between two writes.
impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.len() + bytes.len() > BULK_LEN {
            self.send_buffered(self.buffer.len())?;
        }
        if bytes.len() >= BULK_LEN {
            self.send(bytes)?;
        } else {
            self.buffer.extend_from_slice(bytes);
        }
        Ok(bytes.len())
    }

    /// Does nothing for a staged file, which no reader can see before it is finished.
    fn flush(&mut self) -> io::Result<()> {
        match self.is_staged() {
            true => Ok(()),
            false => self.send_buffered(self.buffer.len()),
        }
    }
}

fn labelled(label: &str, error: OutputError) -> io::Error {
    let kind = match &error {
        OutputError::Io(error) => error.kind(),
        _ => io::ErrorKind::Other,
    };
    io::Error::new(kind, format!("{label}: {}", report::cause(&error)))
}
