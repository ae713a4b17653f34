//! [`Lookahead`]: the buffer between compressed bytes and their decoder, from which whole blocks
//! can be taken for other threads to decompress.

use std::io::{self, BufRead, Read};
use std::ops::Range;

use super::{CHUNK_SIZE, Stream};
use crate::engine::io::compression::{BlockStart, CompressionFormat};

/// The least room that is offered to one read.
const READ_LEN: usize = 128 << 10;

/// Consecutive whole blocks of an archive, still compressed.
pub struct Blocks {
    pub format: CompressionFormat,
    pub bytes: Vec<u8>,
    /// The most that they can decompress to.
    pub max_unpacked: usize,
}

/// A buffered reader whose buffer grows to hold a whole block.
pub struct Lookahead<'a> {
    source: Stream<'a>,
    buffer: Vec<u8>,
    unread: Range<usize>,
    /// An error that was met while looking ahead. It is returned after the bytes before it.
    failure: Option<io::Error>,
}

impl Default for Lookahead<'_> {
    fn default() -> Self {
        Self::new(Box::new(io::empty()))
    }
}

impl<'a> Lookahead<'a> {
    pub fn new(source: Stream<'a>) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            unread: 0..0,
            failure: None,
        }
    }

    /// Takes the next block, and any further ones that are buffered and fit in the same chunk.
    ///
    /// Returns `None` and consumes nothing unless a whole block comes next. So the end of the
    /// input, a pause, an error and a truncated block are all left to the streaming decoder.
    pub fn take_blocks(&mut self, format: CompressionFormat) -> Option<Blocks> {
        let (mut taken, mut total) = (0, 0);
        loop {
            match format.block_at(&self.buffer[self.unread.clone()][taken..]) {
                BlockStart::Whole { len, max_unpacked }
                    if taken == 0 || total + max_unpacked <= CHUNK_SIZE =>
                {
                    (taken, total) = (taken + len, total + max_unpacked);
                }
                BlockStart::Incomplete if taken == 0 && self.failure.is_none() => {
                    match self.read_more() {
                        Ok(0) => return None,
                        Ok(_) => {}
                        Err(error) => self.failure = Some(error),
                    }
                }
                _ if taken == 0 => return None,
                _ => break,
            }
        }
        let bytes = self.buffer[self.unread.start..][..taken].to_vec();
        self.consume(taken);
        Some(Blocks {
            format,
            bytes,
            max_unpacked: total,
        })
    }

    /// Reads once, and appends to the unread bytes.
    fn read_more(&mut self) -> io::Result<usize> {
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        let room = self.unread.end..self.unread.end + READ_LEN;
        self.buffer.resize(room.end.max(self.buffer.len()), 0);
        let count = self.source.read(&mut self.buffer[room])?;
        self.unread.end += count;
        Ok(count)
    }
}

impl BufRead for Lookahead<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.unread.is_empty() {
            (self.failure.take()).map_or_else(|| self.read_more(), Err)?;
        }
        Ok(&self.buffer[self.unread.clone()])
    }

    fn consume(&mut self, len: usize) {
        self.unread.start += len;
    }
}

impl Read for Lookahead<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
