//! [`Content`]: the decompressed and decoded bytes of an input, as numbered chunks.
//!
//! Threads read the chunks of a plain file in parallel, each at its own offset. Anything else, such
//! as a pipe or a compressed file, is a stream that one thread reads at a time. If an archive is
//! made of independent blocks, a thread only cuts off its blocks in its turn, and decompresses them
//! while the next thread reads on.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::decoding::{Bytes, DecodedStream, StoppableBytes};
use super::lookahead::Blocks;
use super::magic;
use super::plain::{AssignedChunk, ChunkAssigner, MappedChunk};
use super::sniff::FileType;
use super::{CHUNK_SIZE, Input, InputError, Opened, PlainFile, ReadBuffer, lock};
use crate::engine::io::meter::Meter;
use crate::engine::sys::stop::Stop;
use crate::engine::sys::timed::TimedReader;
use crate::engine::sys::volatile::VolatileBytes;

/// Why reading ended, if there was no error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// EOF was reached.
    Complete,
    /// The [`Stop`] fired before EOF.
    Stopped,
}

/// An input that is ready to be read by [`for_each_chunk`](super::for_each_chunk).
pub struct Content<'a> {
    source: ChunkSource<'a>,
    is_pipe: bool,
    is_mapped: bool,
    is_abandoned: AtomicBool,
    stop: &'a Stop,
    meter: &'a Meter,
}

enum ChunkSource<'a> {
    /// A regular file that needs no conversion, which threads read in parallel.
    Plain(ChunkAssigner),
    /// A stream, which threads take turns to read. Each read returns the bytes that are available.
    Stream(Mutex<StreamState<'a>>),
}

struct StreamState<'a> {
    /// The index of the next chunk.
    index: u64,
    has_read_bytes: bool,
    /// The reader, with any decompression and decoding. `None` once the stream has ended.
    layers: Option<Box<DecodedStream<'a>>>,
}

/// The result of one [`Content::read`].
pub(super) struct Chunk {
    pub index: u64,
    length: usize,
    /// The file offset at which the chunk ends. Zero for a stream.
    end_offset: u64,
    /// The chunk's bytes, if they are mapped. Otherwise they are in the caller's buffer.
    mapped: Option<MappedChunk>,
    /// Set if no chunk follows.
    pub ending: Option<Result<Ending, InputError>>,
}

/// The bytes of one chunk.
#[derive(Clone, Copy)]
pub enum ChunkBytes<'a> {
    /// The bytes were read into a buffer.
    Buffered(&'a [u8]),
    /// The bytes are in a mapped file. This occurs only after [`Content::allow_mapping`].
    Mapped(VolatileBytes<'a>),
}

impl Chunk {
    fn of_stream(index: u64, length: usize, ending: Option<Result<Ending, InputError>>) -> Self {
        Self {
            index,
            length,
            mapped: None,
            ending,
            end_offset: 0,
        }
    }

    /// Returns the chunk's bytes. `buffer` must be the one that was passed to [`Content::read`].
    pub fn bytes<'a>(&'a self, buffer: &'a [u8]) -> ChunkBytes<'a> {
        match &self.mapped {
            Some(mapped) => ChunkBytes::Mapped(mapped.bytes()),
            None => ChunkBytes::Buffered(&buffer[..self.length]),
        }
    }
}

impl<'a> Content<'a> {
    /// Opens `input`, decompressing it and decoding UTF-16 as needed. `meter` counts the raw bytes,
    /// before either conversion.
    pub fn open(input: &Input, stop: &'a Stop, meter: &'a Meter) -> Result<Self, InputError> {
        Self::of(&open_without_blocking(input)?, stop, meter)
    }

    /// Like [`Self::open`], for an input that is already open. A regular file with a nonzero length
    /// is read from its start on every call, so it can be read more than once.
    pub fn of(opened: &Opened, stop: &'a Stop, meter: &'a Meter) -> Result<Self, InputError> {
        let content = |source, is_compressed: bool| Self {
            source,
            is_pipe: opened.len().is_none() && !is_compressed,
            is_mapped: false,
            is_abandoned: AtomicBool::new(false),
            stop,
            meter,
        };
        match opened.len() {
            Some(len) => meter.open_files(1, len),
            None => meter.expect_unknown(),
        }
        let mut start = [0; magic::LENGTH];
        let seekable = match opened.has_length() {
            true => PlainFile::raw_with_prefix(opened, &mut start)?,
            false => None,
        };
        let bytes = Some(match seekable {
            Some((file, start)) if FileType::of(start).is_none() => {
                return Ok(content(ChunkSource::Plain(ChunkAssigner::new(file)), false));
            }
            Some((file, _)) => Bytes::Seekable(file, 0),
            None => Bytes::Streamed(opened.clone(), TimedReader::default()),
        });
        let mut layers = Box::new(DecodedStream::new(StoppableBytes { bytes, stop, meter }));
        let settled = layers.detect_format();
        let is_compressed = layers.is_compressed();
        let layers = match settled {
            Err(_) if stop.is_due() => None,
            settled => settled.map(|_| Some(layers))?,
        };
        let stream = Mutex::new(StreamState {
            index: 0,
            has_read_bytes: false,
            layers,
        });
        Ok(content(ChunkSource::Stream(stream), is_compressed))
    }

    /// Memory-maps the input if it is a very large plain file. If the file is then truncated, the
    /// lost bytes read as zeros until the error is detected. So only a caller that writes no output
    /// before EOF may use this.
    pub fn allow_mapping(&mut self) {
        if let ChunkSource::Plain(assigner) = &mut self.source {
            self.is_mapped = assigner.map();
        }
    }

    /// Whether the input is neither a regular file nor compressed. Its bytes then usually come
    /// straight from another process, which needs a core of its own.
    pub fn is_pipe(&self) -> bool {
        self.is_pipe
    }

    /// Whether the input is a stream that has produced no bytes, such as a FIFO with no writer yet.
    pub fn has_been_silent(&self) -> bool {
        matches!(&self.source, ChunkSource::Stream(stream) if !lock(stream).has_read_bytes)
    }

    pub(super) fn is_mapped(&self) -> bool {
        self.is_mapped
    }

    /// Reads the next chunk. It is empty if a stream has been idle for a while.
    pub(super) fn read(&self, buffer: &mut ReadBuffer) -> Chunk {
        let mut chunk = match &self.source {
            ChunkSource::Plain(assigner) => self.read_plain(assigner, buffer),
            ChunkSource::Stream(stream) => {
                let mut stream = lock(stream);
                stream.layers.take_if(|_| self.is_abandoned.load(Relaxed));
                match stream.layers.as_mut().and_then(|it| it.take_blocks()) {
                    None => stream.read(buffer, self.stop),
                    Some(blocks) => {
                        let index = stream.next_index();
                        drop(stream);
                        self.unpack(index, &blocks, buffer)
                    }
                }
            }
        };
        // Ctrl-C also kills the writer of a pipe. So once the stop is due, EOF or incomplete
        // compressed data is reported as the stop. Otherwise a stream is not stopped here, so that
        // bytes already buffered in its layers are still delivered.
        let is_plain = matches!(self.source, ChunkSource::Plain(_));
        if (is_plain || chunk.ending.is_some()) && self.stop.is_due() {
            chunk.ending = Some(Ok(Ending::Stopped));
        }
        chunk
    }

    fn unpack(&self, index: u64, blocks: &Blocks, buffer: &mut ReadBuffer) -> Chunk {
        let (format, room) = (blocks.format, buffer.fit(blocks.max_unpacked));
        let (length, ending) = match format.unpack_blocks(&blocks.bytes, room) {
            Ok(length) => (length, self.stop.is_due().then_some(Ok(Ending::Stopped))),
            Err(error) => (0, Some(Err(format.classify_error(error)))),
        };
        Chunk::of_stream(index, length, ending)
    }

    fn read_plain(&self, assigner: &ChunkAssigner, buffer: &mut ReadBuffer) -> Chunk {
        let AssignedChunk {
            index,
            offset,
            mapped,
        } = assigner.assign_next();
        let (length, end) = match &mapped {
            Some(mapped) => (mapped.bytes().len(), None),
            None => match assigner.file.read_at(buffer.grow(CHUNK_SIZE), offset) {
                Ok(CHUNK_SIZE) => (CHUNK_SIZE, None),
                Ok(length) => (length, Some(Ok(Ending::Complete))),
                Err(error) => (0, Some(Err(error.into()))),
            },
        };
        self.meter.advance(length as u64);
        Chunk {
            index,
            length,
            mapped,
            ending: end,
            end_offset: offset + length as u64,
        }
    }

    /// Fails if the file was truncated under `chunk`. That error takes priority over any result of
    /// consuming the chunk, which may have contained zeros. At the last chunk this also moves
    /// stdin's offset, so chunks must be passed in order.
    pub(super) fn confirm(&self, chunk: &Chunk, was_rejected: bool) -> Result<(), InputError> {
        let ChunkSource::Plain(assigner) = &self.source else {
            return Ok(());
        };
        if let Some(mapped) = &chunk.mapped {
            assigner.check(mapped)?;
            // A truncation within the last page raises no fault, but its zeros can fail to parse.
            if was_rejected {
                assigner.file.opened().check_not_truncated(None)?;
            }
        }
        if let Some(Ok(_)) = chunk.ending {
            assigner.file.finish_at(chunk.end_offset)?;
        }
        Ok(())
    }

    /// Makes later reads of a stream return EOF, so that no more threads block on it after an
    /// error.
    pub(super) fn abandon(&self) {
        self.is_abandoned.store(true, Relaxed);
    }
}

impl StreamState<'_> {
    fn read(&mut self, buffer: &mut ReadBuffer, stop: &Stop) -> Chunk {
        let outcome = (self.layers.as_mut())
            .map_or(Ok(Some(0)), |layers| layers.read(buffer.grow(CHUNK_SIZE)));
        let (length, ending) = match outcome {
            Ok(Some(0)) => (0, Some(Ok(Ending::Complete))),
            // A few compressed bytes can take minutes to decompress, with no read of the input that
            // would notice the stop. So check for it here.
            Ok(length)
                if self.layers.as_ref().is_some_and(|it| it.is_compressed()) && stop.is_due() =>
            {
                (length.unwrap_or(0), Some(Ok(Ending::Stopped)))
            }
            Ok(length) => (length.unwrap_or(0), None),
            Err(error) => (0, Some(Err(error))),
        };
        self.has_read_bytes |= length > 0;
        if ending.is_some() {
            self.layers = None;
        }
        Chunk::of_stream(self.next_index(), length, ending)
    }

    fn next_index(&mut self) -> u64 {
        self.index += 1;
        self.index - 1
    }
}

/// Opens `input` without waiting for a FIFO's writer, so that a [`Stop`] can interrupt that wait.
/// This is done only on Linux, since other systems may report EOF on a FIFO with no writer yet.
fn open_without_blocking(input: &Input) -> std::io::Result<Opened> {
    match input {
        Input::Path(file) if cfg!(target_os = "linux") => Opened::without_waiting(file.path()),
        _ => input.open(),
    }
}
