//! An open input, or a range of one, as a sequence of chunks, whether it is read or mapped.

use std::io::{self, BufRead, Read, Write};
use std::ops::Range;

use super::mapped::{MappedWindows, Mapping};
use super::{Opened, ReadBuffer, truncated};
use crate::engine::os::wait;
use crate::engine::os::window::Window;

/// Small enough to stay in the second-level cache between the read and the hash.
const BUFFER_LEN: usize = 128 << 10;

/// An input that reports its end only once it is sure that every byte handed out was the file's.
/// A file that grows is read on to its new end; one that shrinks is an error.
pub struct Source {
    opened: Opened,
    /// The offset that the current chunk ends at.
    offset: u64,
    /// Where a range ends. `None` is wherever the file does.
    limit: Option<u64>,
    /// Whether the descriptor's own offset cannot be relied on.
    is_positioned: bool,
    /// The part of the current chunk that is not yet consumed.
    unread: Range<usize>,
    /// Holds the current chunk, unless `window` does.
    buffer: ReadBuffer,
    window: Option<Window>,
    /// Present for as long as the file is being mapped.
    windows: Option<MappedWindows>,
    ended: bool,
}

impl Source {
    /// Reads `opened`, or maps it if `mapping` says so. A mapped chunk may hold zeros in place of
    /// lost bytes, which is reported as an error only before the end, so whatever passes chunks on
    /// as they come must ask for [`Mapping::NEVER`].
    pub fn new(opened: Opened, mapping: Mapping) -> Self {
        // Fresh pages cost a fault each, so a small file gets a small buffer. One that reports
        // no length may still have content, as in /proc.
        let buffer_len = match opened.len() {
            Some(len @ 1..) if len < BUFFER_LEN as u64 => (len as usize + 1).next_multiple_of(4096),
            _ => BUFFER_LEN,
        };
        Self::with_buffer(opened, mapping, ReadBuffer::new(buffer_len))
    }

    /// Reads into `buffer`, which must not be empty.
    pub fn with_buffer(opened: Opened, mapping: Mapping, buffer: ReadBuffer) -> Self {
        Self::starting_at(opened, 0, None, mapping, buffer)
    }

    /// Reads just `range` of a regular file, alongside any other ranges of it. It is an error if
    /// the file ends first.
    pub fn of_range(
        opened: Opened,
        range: Range<u64>,
        mapping: Mapping,
        buffer: ReadBuffer,
    ) -> Self {
        Self::starting_at(opened, range.start, Some(range.end), mapping, buffer)
    }

    /// Reads a regular file from `offset` to wherever it ends, alongside any ranges of it.
    pub fn of_rest(opened: Opened, offset: u64, mapping: Mapping, buffer: ReadBuffer) -> Self {
        Self::starting_at(opened, offset, None, mapping, buffer)
    }

    fn starting_at(
        opened: Opened,
        offset: u64,
        limit: Option<u64>,
        mapping: Mapping,
        buffer: ReadBuffer,
    ) -> Self {
        let windows = MappedWindows::new(&opened, offset..limit.unwrap_or(u64::MAX), mapping);
        // On Windows, another source's positioned read moves the offset.
        let is_shaky = cfg!(windows) && opened.len().is_some();
        Self {
            is_positioned: offset > 0 || limit.is_some() || windows.is_some() || is_shaky,
            opened,
            offset,
            limit,
            unread: 0..0,
            buffer,
            window: None,
            windows,
            ended: false,
        }
    }

    /// Ends the reading, and gives the buffer for the next file.
    pub fn take_buffer(&mut self) -> ReadBuffer {
        (self.unread, self.ended) = (0..0, true);
        std::mem::take(&mut self.buffer)
    }

    /// How many bytes are still to come, if the input is a regular file and keeps its length.
    pub fn remaining(&self) -> Option<u64> {
        let end = self.limit.or(self.opened.len())?;
        Some(end.saturating_sub(self.offset) + self.unread.len() as u64)
    }

    /// What [`BufRead::fill_buf`] last gave, less what was consumed since.
    #[inline]
    pub fn chunk(&self) -> &[u8] {
        &self.window.as_deref().unwrap_or(&self.buffer)[self.unread.clone()]
    }

    /// Writes all that is left to `output`.
    pub fn copy_to(mut self, output: &mut impl Write) -> io::Result<()> {
        while !self.fill_buf()?.is_empty() {
            output.write_all(self.chunk())?;
            self.consume(self.unread.len());
        }
        Ok(())
    }

    /// Says that a core is free to prepare this file's windows.
    pub fn map_ahead(&mut self) {
        if let Some(windows) = &mut self.windows {
            windows.map_ahead();
        }
    }

    fn next_chunk(&mut self) -> io::Result<()> {
        self.unread = 0..0;
        if let Some(windows) = &mut self.windows {
            if let Some(window) = self.window.take() {
                windows.retire(window)?;
            }
            self.window = windows.next();
            if let Some(window) = &self.window {
                if self.limit.is_some() {
                    window.prefer_huge_reads();
                }
                self.offset += window.len() as u64;
                self.unread = 0..window.len();
                return Ok(());
            }
            self.windows = None;
            // A cut within the last page raises no fault.
            self.opened.check_not_cut(None)?;
        }
        match self.limit {
            Some(limit) => self.read_within(limit),
            None => self.read_on(),
        }
    }

    fn read_within(&mut self, limit: u64) -> io::Result<()> {
        let wanted = limit
            .saturating_sub(self.offset)
            .min(self.buffer.len() as u64);
        if wanted > 0 && self.read_chunk(wanted as usize)? == 0 {
            return Err(truncated());
        }
        self.ended = self.offset >= limit;
        Ok(())
    }

    fn read_on(&mut self) -> io::Result<()> {
        let len = self.read_chunk(self.buffer.len())?;
        // A short read that lands on the known length is the end, and saves asking again.
        let at_known_end = len < self.buffer.len() && self.opened.len() == Some(self.offset);
        if len == 0 && !at_known_end {
            self.opened.check_not_cut(Some(self.offset))?;
        }
        self.ended = len == 0 || at_known_end;
        if self.ended && self.is_positioned {
            self.opened.leave_at(self.offset)?;
        }
        Ok(())
    }

    fn read_chunk(&mut self, wanted: usize) -> io::Result<usize> {
        let buffer = &mut self.buffer[..wanted];
        let len = match self.is_positioned {
            true => self.opened.read_at(buffer, self.offset)?,
            false => wait::read(self.opened.file(), buffer)?,
        };
        self.offset += len as u64;
        self.unread = 0..len;
        Ok(len)
    }
}

impl BufRead for Source {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.unread.is_empty() && !self.ended {
            self.next_chunk()?;
        }
        Ok(self.chunk())
    }

    #[inline]
    fn consume(&mut self, len: usize) {
        debug_assert!(len <= self.unread.len());
        self.unread.start += len;
    }
}

impl Read for Source {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(output)?;
        self.consume(len);
        Ok(len)
    }
}
