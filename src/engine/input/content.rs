//! What an input holds, as numbered chunks that several threads may read: from plain files, pipes
//! and archives alike.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::layers::{Bytes, Layers, StoppableBytes};
use super::magic;
use super::plain::{Dealer, Dealt, MappedChunk};
use super::signature::FileSignature;
use super::{CHUNK_SIZE, Input, InputError, Opened, PlainFile, ReadBuffer, lock};
use crate::engine::meter::Meter;
use crate::engine::os::timed::TimedReader;
use crate::engine::stop::Stop;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Complete,
    /// The [`Stop`] came due first.
    Stopped,
}

pub struct Content<'a> {
    supply: Supply<'a>,
    is_pipe: bool,
    is_mapped: bool,
    is_abandoned: AtomicBool,
    stop: &'a Stop,
    meter: &'a Meter,
}

enum Supply<'a> {
    /// Read in parallel.
    Plain(Dealer),
    /// Gives whatever has arrived, to one thread at a time.
    Stream(Mutex<Turn<'a>>),
}

struct Turn<'a> {
    index: u64,
    has_given: bool,
    /// `None` once it has ended.
    layers: Option<Box<Layers<'a>>>,
}

/// What one read of a [`Content`] gave.
pub(super) struct Chunk {
    pub index: u64,
    length: usize,
    /// Where it ends, in a plain file.
    end_offset: u64,
    /// Holds the bytes in place of the buffer.
    mapped: Option<MappedChunk>,
    /// Set if no chunk follows.
    pub ending: Option<Result<Ending, InputError>>,
}

impl Chunk {
    pub fn bytes<'a>(&'a self, buffer: &'a [u8]) -> &'a [u8] {
        (self.mapped.as_ref()).map_or_else(|| &buffer[..self.length], MappedChunk::bytes)
    }
}

impl<'a> Content<'a> {
    /// Unpacks an archive and decodes UTF-16. `meter` counts the bytes from before that.
    pub fn open(input: &Input, stop: &'a Stop, meter: &'a Meter) -> Result<Self, InputError> {
        Self::of(&open_promptly(input)?, stop, meter)
    }

    /// Gives the bytes as they are.
    pub fn raw(input: &Input, stop: &'a Stop, meter: &'a Meter) -> Result<Self, InputError> {
        Self::new(&open_promptly(input)?, true, stop, meter)
    }

    /// As [`Self::open`]. A regular file that has a length is read from its start each time.
    pub fn of(opened: &Opened, stop: &'a Stop, meter: &'a Meter) -> Result<Self, InputError> {
        Self::new(opened, false, stop, meter)
    }

    fn new(
        opened: &Opened,
        as_it_is: bool,
        stop: &'a Stop,
        meter: &'a Meter,
    ) -> Result<Self, InputError> {
        let content = |supply, is_packed: bool| Self {
            supply,
            is_pipe: opened.len().is_none() && !is_packed,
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
        let at_rest = match opened.has_length() {
            true => PlainFile::with_start(opened, &mut start)?,
            false => None,
        };
        let bytes = Some(match at_rest {
            Some((file, start)) if as_it_is || FileSignature::of(start).is_none() => {
                return Ok(content(Supply::Plain(Dealer::new(file)), false));
            }
            Some((file, _)) => Bytes::AtRest(file, 0),
            None => Bytes::Arriving(opened.clone(), TimedReader::default()),
        });
        let mut layers = Box::new(Layers::new(StoppableBytes { bytes, stop, meter }, as_it_is));
        let settled = layers.settle();
        let is_packed = layers.is_packed();
        let layers = match settled {
            Err(_) if stop.is_due() => None,
            settled => settled.map(|_| Some(layers))?,
        };
        let turn = Mutex::new(Turn {
            index: 0,
            has_given: false,
            layers,
        });
        Ok(content(Supply::Stream(turn), is_packed))
    }

    /// Maps a very large plain file. Bytes that it then loses read as zeros until the loss is
    /// noticed, so this is only for readers that write nothing before the end.
    pub fn allow_mapping(&mut self) {
        if let Supply::Plain(dealer) = &mut self.supply {
            self.is_mapped = dealer.map();
        }
    }

    /// Whether the bytes come straight from another process, which needs a core of its own.
    pub fn is_pipe(&self) -> bool {
        self.is_pipe
    }

    /// Whether it is a stream that has given no byte, such as a FIFO whose writer has not come.
    pub fn has_been_silent(&self) -> bool {
        matches!(&self.supply, Supply::Stream(turn) if !lock(turn).has_given)
    }

    pub(super) fn is_mapped(&self) -> bool {
        self.is_mapped
    }

    /// Reads the next chunk, which is empty if nothing has arrived for a while.
    pub(super) fn read(&self, buffer: &mut ReadBuffer) -> Chunk {
        let mut chunk = match &self.supply {
            Supply::Plain(dealer) => self.read_plain(dealer, buffer),
            Supply::Stream(turn) => {
                let mut turn = lock(turn);
                turn.layers.take_if(|_| self.is_abandoned.load(Relaxed));
                turn.read(buffer, self.stop)
            }
        };
        // Ctrl-C also kills the writer of a pipe, so an end or a torn archive that comes with a
        // stop is part of the stop. But bytes that its layers have given up are never dropped.
        let is_plain = matches!(self.supply, Supply::Plain(_));
        if (is_plain || chunk.ending.is_some()) && self.stop.is_due() {
            chunk.ending = Some(Ok(Ending::Stopped));
        }
        chunk
    }

    fn read_plain(&self, dealer: &Dealer, buffer: &mut ReadBuffer) -> Chunk {
        let Dealt {
            index,
            offset,
            mapped,
        } = dealer.deal();
        let (length, end) = match &mapped {
            Some(mapped) => (mapped.bytes().len(), None),
            None => match dealer.file.read_at(buffer.grow(CHUNK_SIZE), offset) {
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

    /// Fails if the file has lost bytes, which outranks whatever was made of `chunk`.
    /// Chunks must come here in order.
    pub(super) fn confirm(&self, chunk: &Chunk) -> Result<(), InputError> {
        let Supply::Plain(dealer) = &self.supply else {
            return Ok(());
        };
        if let Some(mapped) = &chunk.mapped {
            dealer.check(mapped)?;
        }
        if let Some(Ok(_)) = chunk.ending {
            dealer.file.finish_at(chunk.end_offset)?;
        }
        Ok(())
    }

    /// Ends a stream, so that no more threads wait for it.
    pub(super) fn abandon(&self) {
        self.is_abandoned.store(true, Relaxed);
    }
}

impl Turn<'_> {
    fn read(&mut self, buffer: &mut ReadBuffer, stop: &Stop) -> Chunk {
        let outcome = (self.layers.as_mut())
            .map_or(Ok(Some(0)), |layers| layers.read(buffer.grow(CHUNK_SIZE)));
        let (length, ending) = match outcome {
            Ok(Some(0)) => (0, Some(Ok(Ending::Complete))),
            // A few packed bytes can unpack for minutes, with no read that would notice the stop.
            Ok(length)
                if self.layers.as_ref().is_some_and(|it| it.is_packed()) && stop.is_due() =>
            {
                (length.unwrap_or(0), Some(Ok(Ending::Stopped)))
            }
            Ok(length) => (length.unwrap_or(0), None),
            Err(error) => (0, Some(Err(error))),
        };
        self.has_given |= length > 0;
        if ending.is_some() {
            self.layers = None;
        }
        self.index += 1;
        Chunk {
            index: self.index - 1,
            length,
            mapped: None,
            ending,
            end_offset: 0,
        }
    }
}

/// Does not wait for the writer of a FIFO, so that a [`Stop`] can end that wait too. Only Linux is
/// known not to report such a FIFO as ended before its writer has come.
fn open_promptly(input: &Input) -> std::io::Result<Opened> {
    match input {
        Input::Path(file) if cfg!(target_os = "linux") => Opened::without_waiting(file.path()),
        _ => input.open(),
    }
}
