//! Reads an input as a stream, through the decoders that its first bytes call for.
//!
//! [`StoppableBytes`] supplies the raw bytes. [`DecodedStream`] sniffs them, puts a decompressor on
//! top if they are compressed, and sniffs again, so that gzipped UTF-16 is decompressed and then
//! converted to UTF-8. Only one level of compression is accepted.

use std::io::{self, Read};

use super::decompress::{Decoder, serial};
use super::lookahead::Blocks;
use super::sniff::{FileType, Peekable};
use super::{InputError, Opened, PlainFile};
use crate::engine::io::compression::CompressionFormat;
use crate::engine::io::meter::Meter;
use crate::engine::io::text::decoding_reader;
use crate::engine::sys::stop::Stop;
use crate::engine::sys::timed::TimedReader;

/// The raw bytes of an input, beneath any decoder. A read fails once `stop` is due. It fails with
/// `WouldBlock` if no data arrives for a while, and every decoder above can resume after that
/// error.
pub struct StoppableBytes<'a> {
    /// `None` after EOF, since another read of a terminal would wait for more input.
    pub bytes: Option<Bytes>,
    pub stop: &'a Stop,
    pub meter: &'a Meter,
}

/// Where the raw bytes come from.
pub enum Bytes {
    /// A regular file and the next offset. It is read by offset so that it can be read again later.
    Seekable(PlainFile, u64),
    /// A pipe, a terminal or any other input that can only be read in order.
    Streamed(Opened, TimedReader),
}

impl Read for StoppableBytes<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match &mut self.bytes {
            None => return Ok(0),
            Some(_) if self.stop.is_due() => return Err(io::Error::other("reading was stopped")),
            Some(Bytes::Seekable(file, offset)) => {
                let count = file.read_at(buffer, *offset)?;
                *offset += count as u64;
                count
            }
            Some(Bytes::Streamed(opened, reader)) => {
                reader.read(opened.file(), buffer, self.stop.patience())?
            }
        };
        if count == 0 && !buffer.is_empty() {
            match self.bytes.take() {
                Some(Bytes::Seekable(file, end)) => file.finish_at(end)?,
                Some(Bytes::Streamed(opened, _)) => opened.check_not_truncated(None)?,
                None => {}
            }
        }
        self.meter.advance(count as u64);
        Ok(count)
    }
}

/// A stream that stacks decoders on an input, as its magic bytes require.
pub struct DecodedStream<'a> {
    stream: Peekable<'a>,
    compression: Option<CompressionFormat>,
    /// Whether sniffing is over, so that no more decoders will be added.
    is_settled: bool,
}

impl<'a> DecodedStream<'a> {
    /// Wraps `bytes` without reading any.
    pub fn new(bytes: StoppableBytes<'a>) -> Self {
        Self {
            stream: Peekable::new(serial(bytes)),
            compression: None,
            is_settled: false,
        }
    }

    /// Whether the input has been found to be compressed.
    pub fn is_compressed(&self) -> bool {
        self.compression.is_some()
    }

    /// Reads decoded bytes, and returns their count: 0 at EOF, or `None` if no data has arrived for
    /// a while.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<Option<usize>, InputError> {
        if !self.detect_format()? {
            return Ok(None);
        }
        let count = self.stream.read(buffer);
        self.none_if_would_block(count)
    }

    /// Takes what comes next as compressed blocks, if they need nothing but decompressing.
    pub fn take_blocks(&mut self) -> Option<Blocks> {
        self.is_settled.then(|| self.stream.take_blocks())?
    }

    /// Sniffs the input and adds its decoders. Returns false if too few bytes have arrived to
    /// decide, in which case it can be called again.
    pub fn detect_format(&mut self) -> Result<bool, InputError> {
        while !self.is_settled {
            let file_type = self.stream.file_type();
            match self.none_if_would_block(file_type)? {
                None => return Ok(false),
                Some(None) => self.is_settled = true,
                Some(Some(file_type)) => self.add_decoder(file_type)?,
            }
        }
        Ok(true)
    }

    /// Puts the decoder for `file_type` on top of the stream, or refuses a type that has none.
    fn add_decoder(&mut self, file_type: FileType) -> Result<(), InputError> {
        let source = std::mem::replace(&mut self.stream, Peekable::new(serial(io::empty())));
        let decoder = match file_type {
            FileType::Compressed(compression) => {
                if let Some(outer) = self.compression {
                    let (inner, outer) = (compression.name(), outer.name());
                    return Err(InputError::NestedCompression { inner, outer });
                }
                self.compression = Some(compression);
                compression.decoder(Box::new(source))?
            }
            FileType::Utf16 => {
                self.is_settled = true;
                serial(decoding_reader(source))
            }
            FileType::Foreign(format) => {
                let outer = self.compression.map(CompressionFormat::name);
                return Err(InputError::Foreign { format, outer });
            }
            FileType::SavedSample => return Err(InputError::SavedSample),
        };
        self.stream = Peekable::new(decoder);
        Ok(())
    }

    /// Turns `WouldBlock` into `None`, and any other error into an [`InputError`].
    fn none_if_would_block<T>(&self, outcome: io::Result<T>) -> Result<Option<T>, InputError> {
        match (outcome, self.compression) {
            (Ok(value), _) => Ok(Some(value)),
            (Err(error), _) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            (Err(error), Some(compression)) => Err(compression.classify_error(error)),
            (Err(error), None) => Err(error.into()),
        }
    }
}
