//! From an open file to chunks of bytes: plain files, pipes and compressed streams alike.

mod chunks;
mod gzip;
mod mapped;
mod plain;
mod signature;

use std::fs::File;
use std::io::{self, Read};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use self::chunks::{CHUNK_SIZE, for_each_chunk};
use self::chunks::{Filled, lock};
use self::mapped::Windows;
pub use self::plain::PlainFile;
use self::signature::{Signature, Stream};
use super::Fault;
use crate::engine::input::Input;
use crate::engine::meter::Meter;
use crate::engine::os::descriptors;
use crate::engine::os::wait::TimedReader;
pub use crate::engine::stop::Stop;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Complete,
    /// The [`Stop`] came due first.
    Stopped,
}

/// Opens `input` without waiting for the writer of a FIFO, so that a [`Stop`] can end that wait
/// too. Only Linux is known not to report such a FIFO as ended before its writer has come.
pub fn open(input: &Input) -> io::Result<File> {
    match input {
        Input::Path(path) if cfg!(target_os = "linux") => {
            descriptors::open_without_waiting(path).inspect(descriptors::grow_pipe)
        }
        _ => input.open(),
    }
}

/// One input, which several threads may read numbered chunks from.
pub struct Source<'a> {
    kind: Kind<'a>,
    windows: Option<Windows>,
    next_chunk: AtomicU64,
    stop: &'a Stop,
    meter: &'a Meter,
}

enum Kind<'a> {
    Plain(PlainFile),
    Stream {
        /// `None` once it has ended.
        stream: Mutex<Option<Stream<'a>>>,
        archive: Option<Signature>,
    },
}

impl<'a> Source<'a> {
    /// `meter` counts the bytes of `file` as they are read, before any unpacking.
    pub fn new(file: File, stop: &'a Stop, meter: &'a Meter) -> Result<Self, Fault> {
        let kind = match PlainFile::new(&file).map_err(Fault::Read)? {
            Some(plain) => Kind::Plain(plain),
            None => {
                let reader = Some(TimedReader::new(file));
                match Kind::of_stream(Box::new(Live {
                    reader,
                    stop,
                    meter,
                })) {
                    Err(_) if stop.is_due() => Kind::Stream {
                        stream: Mutex::new(None),
                        archive: None,
                    },
                    opened => opened?,
                }
            }
        };
        Ok(Self {
            kind,
            windows: None,
            next_chunk: AtomicU64::new(0),
            stop,
            meter,
        })
    }

    /// Maps a very large plain file. Bytes that it then loses read as zeros until the loss is
    /// noticed, so this is only for samplers that write nothing before the end.
    pub fn allow_mapping(&mut self) {
        if let Kind::Plain(file) = &self.kind {
            self.windows = Windows::of(file);
        }
    }

    /// Whether the bytes come from another process, which needs a core of its own.
    pub fn is_pipe(&self) -> bool {
        matches!(self.kind, Kind::Stream { archive: None, .. })
    }

    /// Whether a thread that waits on this input can be called back when another fails.
    pub fn can_be_shared(&self) -> bool {
        cfg!(unix) || matches!(self.kind, Kind::Plain(_))
    }

    /// Reads the next chunk, and returns its number. A file is read in parallel; a stream gives
    /// whatever has arrived, to one thread at a time.
    fn read(&self, buffer: &mut Vec<u8>) -> (u64, Filled) {
        let mut mapped = None;
        let (index, length, end) = match &self.kind {
            Kind::Plain(file) => {
                let index = self.next_chunk.fetch_add(1, Relaxed);
                let offset = index * CHUNK_SIZE as u64;
                mapped = self
                    .windows
                    .as_ref()
                    .and_then(|windows| windows.chunk(file, offset));
                let outcome = match mapped {
                    Some(_) => Ok(CHUNK_SIZE),
                    None => file.read_at(whole(buffer), offset),
                };
                let length = *outcome.as_ref().unwrap_or(&0);
                self.meter.advance(length as u64);
                let ended = length < CHUNK_SIZE;
                let end = || outcome.map_err(Fault::Read).and_then(|_| file.finish());
                (index, length, ended.then(end))
            }
            Kind::Stream { stream, archive } => {
                let mut stream = lock(stream);
                let outcome = stream
                    .as_mut()
                    .map_or(Ok(0), |stream| stream.read(whole(buffer)));
                let length = *outcome.as_ref().unwrap_or(&0);
                let end = (length == 0).then(|| {
                    *stream = None;
                    outcome
                        .map(drop)
                        .map_err(|error| read_fault(error, *archive))
                });
                (self.next_chunk.fetch_add(1, Relaxed), length, end)
            }
        };
        // Ctrl-C also kills the writer of a pipe, so an end or a torn archive that comes with a
        // stop is part of the stop. But bytes that a stream has given up are never dropped.
        let ending = match (&self.kind, end) {
            (Kind::Stream { .. }, None) => None,
            _ if self.stop.is_due() => Some(Ok(Ending::Stopped)),
            (_, end) => end.map(|end| end.map(|()| Ending::Complete)),
        };
        (
            index,
            Filled {
                length,
                mapped,
                ending,
            },
        )
    }

    /// Calls back the threads that are waiting for input.
    fn abandon(&self) {
        self.stop.abandon();
    }
}

impl<'a> Kind<'a> {
    fn of_stream(stream: Stream<'a>) -> Result<Self, Fault> {
        let (archive, mut stream) = Signature::peek(stream).map_err(Fault::Read)?;
        if let Some(signature) = archive {
            let unpacked = Signature::peek(signature.unpack(stream)?);
            let inner;
            (inner, stream) = unpacked.map_err(|error| read_fault(error, archive))?;
            if let Some(inner) = inner {
                return Err(inner.refusal(archive));
            }
        }
        let stream = Mutex::new(Some(stream));
        Ok(Self::Stream { stream, archive })
    }
}

/// A buffer is sized only when it is read into, so that mapping leaves its pages untouched.
fn whole(buffer: &mut Vec<u8>) -> &mut [u8] {
    buffer.resize(CHUNK_SIZE, 0);
    buffer
}

/// An error that did not come from the operating system came from the decoder.
fn read_fault(cause: io::Error, archive: Option<Signature>) -> Fault {
    match archive.map(Signature::name) {
        Some(_)
            if cause
                .get_ref()
                .is_some_and(|inner| inner.is::<gzip::TrailingData>()) =>
        {
            Fault::TrailingData
        }
        // The zstd crate gives only the text of an error.
        Some(_) if cause.to_string().contains("requires too much memory") => Fault::WindowTooLarge,
        Some(format) if cause.raw_os_error().is_none() => Fault::Archive { format, cause },
        _ => Fault::Read(cause),
    }
}

/// A stream that fails once the stop is due, however silent its writer is.
struct Live<'a> {
    /// `None` past the end, where a terminal would wait for more.
    reader: Option<TimedReader>,
    stop: &'a Stop,
    meter: &'a Meter,
}

impl Read for Live<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(reader) = &mut self.reader {
            if self.stop.is_due() {
                return Err(io::Error::other("reading was stopped"));
            }
            match reader.read(buffer, self.stop.patience())? {
                None => {}
                Some(0) => self.reader = None,
                Some(count) => {
                    self.meter.advance(count as u64);
                    return Ok(count);
                }
            }
        }
        Ok(0)
    }
}
