//! An input as a stream with layers on it: one that stops, one that unpacks and one that decodes.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::archive::Archive;
use super::signature::{FileSignature, Peekable};
use super::{InputError, Opened, PlainFile, Stream};
use crate::engine::meter::Meter;
use crate::engine::os::timed::TimedReader;
use crate::engine::stop::Stop;

/// The bottom layer. It fails once the stop is due, and with `WouldBlock` after each spell of
/// silence, from which every layer above can go on.
pub struct StoppableBytes<'a> {
    /// `None` past the end, where a terminal would wait for more.
    pub bytes: Option<Bytes>,
    pub stop: &'a Stop,
    pub meter: &'a Meter,
}

pub enum Bytes {
    /// Read by offset, so that it can be read again.
    AtRest(PlainFile, u64),
    Arriving(Opened, TimedReader),
}

impl Read for StoppableBytes<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match &mut self.bytes {
            None => return Ok(0),
            Some(_) if self.stop.is_due() => return Err(io::Error::other("reading was stopped")),
            Some(Bytes::AtRest(file, offset)) => {
                let count = file.read_at(buffer, *offset)?;
                *offset += count as u64;
                count
            }
            Some(Bytes::Arriving(opened, reader)) => {
                reader.read(opened.file(), buffer, self.stop.patience())?
            }
        };
        if count == 0 && !buffer.is_empty() {
            match self.bytes.take() {
                Some(Bytes::AtRest(file, end)) => file.finish_at(end)?,
                Some(Bytes::Arriving(opened, _)) => opened.check_not_cut(None)?,
                None => {}
            }
        }
        self.meter.advance(count as u64);
        Ok(count)
    }
}

/// A stream that adds the layers that its first bytes call for.
pub struct Layers<'a> {
    stream: Peekable<'a>,
    archive: Option<Archive>,
    /// Whether every layer is in place.
    is_settled: bool,
}

impl<'a> Layers<'a> {
    /// With `as_it_is`, no layer is added.
    pub fn new(live: StoppableBytes<'a>, as_it_is: bool) -> Self {
        Self {
            stream: Peekable::new(Box::new(live)),
            archive: None,
            is_settled: as_it_is,
        }
    }

    pub fn is_packed(&self) -> bool {
        self.archive.is_some()
    }

    /// `None` if nothing has arrived for a while.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<Option<usize>, InputError> {
        if !self.settle()? {
            return Ok(None);
        }
        let count = self.stream.read(buffer);
        self.unless_silent(count)
    }

    /// Adds the layers. False if too little has arrived to tell which.
    pub fn settle(&mut self) -> Result<bool, InputError> {
        while !self.is_settled {
            let signature = self.stream.signature();
            match self.unless_silent(signature)? {
                None => return Ok(false),
                Some(None) => self.is_settled = true,
                Some(Some(signature)) => self.add(signature)?,
            }
        }
        Ok(true)
    }

    fn add(&mut self, signature: FileSignature) -> Result<(), InputError> {
        let below = std::mem::replace(&mut self.stream, Peekable::new(Box::new(io::empty())));
        let layer: Stream = match signature {
            FileSignature::Packed(archive) => {
                if let Some(outer) = self.archive {
                    let (inner, outer) = (archive.name(), outer.name());
                    return Err(InputError::NestedArchive { inner, outer });
                }
                self.archive = Some(archive);
                archive.unpack(Box::new(below))?
            }
            FileSignature::Utf16(encoding) => {
                self.is_settled = true;
                let mut decoding = DecodeReaderBytesBuilder::new();
                decoding.encoding(Some(encoding)).bom_sniffing(false);
                Box::new(decoding.build_with_buffer(below, vec![0; 128 << 10])?)
            }
            FileSignature::Foreign(format) => {
                let outer = self.archive.map(Archive::name);
                return Err(InputError::Foreign { format, outer });
            }
            FileSignature::SavedSample => return Err(InputError::SavedSample),
        };
        self.stream = Peekable::new(layer);
        Ok(())
    }

    fn unless_silent<T>(&self, outcome: io::Result<T>) -> Result<Option<T>, InputError> {
        match (outcome, self.archive) {
            (Ok(value), _) => Ok(Some(value)),
            (Err(error), _) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            (Err(error), Some(archive)) => Err(archive.blame(error)),
            (Err(error), None) => Err(error.into()),
        }
    }
}
