//! [`Source`]: reads an open input, or a range of it, as a sequence of chunks.
//!
//! It works like [`BufRead`](std::io::BufRead): call [`Source::fill`], use the bytes, then call
//! [`Source::consume`]. A chunk is either a mapped region or the result of one read.

use std::io::{self, Write};
use std::ops::Range;

use super::mapped::{MappedRegions, Mapping};
use super::{Opened, ReadBuffer, truncated};
use crate::engine::sys::mapping::MappedRegion;
use crate::engine::sys::volatile::VolatileBytes;
use crate::engine::sys::wait;

/// The default buffer size, small enough to stay in the L2 cache between reading and hashing.
const BUFFER_LEN: usize = 128 << 10;

/// A sequential reader that reports EOF only after checking that every byte it returned really came
/// from the file. A file that grows is read to its new end. One that shrinks is an error.
pub struct Source {
    opened: Opened,
    /// The offset that the current chunk ends at.
    offset: u64,
    /// The end of the range to read, or `None` to read until EOF.
    limit: Option<u64>,
    /// Whether to use positioned reads, because the descriptor's own offset may not equal `offset`.
    is_positioned: bool,
    /// The part of the current chunk that is not yet consumed.
    unread: Range<usize>,
    /// Holds the current chunk, unless `region` does.
    buffer: ReadBuffer,
    region: Option<MappedRegion>,
    /// Present for as long as the file is being mapped.
    regions: Option<MappedRegions>,
    ended: bool,
}

impl Source {
    /// Creates a source that reads `opened`, or maps it if `mapping` says so.
    ///
    /// If a mapped file is truncated, a chunk may hold zeros in place of the lost bytes, and the
    /// error is returned only by a later call. So a caller that outputs chunks as they arrive must
    /// pass [`Mapping::NEVER`].
    pub fn new(opened: Opened, mapping: Mapping) -> Self {
        // Each new page costs a page fault, so a small file gets a small buffer. A file that
        // reports a length of zero gets the full size, since it may still have content, as in
        // /proc.
        let buffer_len = match opened.len() {
            Some(len @ 1..) if len < BUFFER_LEN as u64 => (len as usize + 1).next_multiple_of(4096),
            _ => BUFFER_LEN,
        };
        Self::with_buffer(opened, mapping, ReadBuffer::new(buffer_len))
    }

    /// Like [`Self::new`], but reuses `buffer`, which must not be empty.
    pub fn with_buffer(opened: Opened, mapping: Mapping, buffer: ReadBuffer) -> Self {
        Self::starting_at(opened, 0, None, mapping, buffer)
    }

    /// Creates a source for `range` of a regular file. Other sources may read the same file at the
    /// same time. EOF before the end of the range is an error.
    pub fn of_range(
        opened: Opened,
        range: Range<u64>,
        mapping: Mapping,
        buffer: ReadBuffer,
    ) -> Self {
        Self::starting_at(opened, range.start, Some(range.end), mapping, buffer)
    }

    /// Creates a source for a regular file from `offset` to EOF. Sources from [`Self::of_range`]
    /// may read the same file at the same time.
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
        let regions = MappedRegions::new(&opened, offset..limit.unwrap_or(u64::MAX), mapping);
        // On Windows, another source's positioned read moves the offset.
        let is_offset_unreliable = cfg!(windows) && opened.len().is_some();
        Self {
            is_positioned: offset > 0
                || limit.is_some()
                || regions.is_some()
                || is_offset_unreliable,
            opened,
            offset,
            limit,
            unread: 0..0,
            buffer,
            region: None,
            regions,
            ended: false,
        }
    }

    /// Ends this source, and returns its buffer for reuse with the next file.
    pub fn take_buffer(&mut self) -> ReadBuffer {
        (self.unread, self.ended) = (0..0, true);
        std::mem::take(&mut self.buffer)
    }

    /// Returns the number of bytes left, assuming that the file's length does not change. Returns
    /// `None` if the input is not a regular file.
    pub fn remaining(&self) -> Option<u64> {
        let end = self.limit.or(self.opened.len())?;
        Some(end.saturating_sub(self.offset) + self.unread.len() as u64)
    }

    /// Returns the unconsumed part of the current chunk, after getting the next chunk if none is
    /// left. The result is empty at EOF.
    #[inline]
    pub fn fill(&mut self) -> io::Result<VolatileBytes<'_>> {
        if self.unread.is_empty() && !self.ended {
            self.next_chunk()?;
        }
        Ok(self.chunk())
    }

    /// Returns the unconsumed part of the current chunk.
    #[inline]
    pub fn chunk(&self) -> VolatileBytes<'_> {
        let whole = (self.region.as_ref())
            .map_or(VolatileBytes::from(&self.buffer[..]), MappedRegion::bytes);
        whole.slice(self.unread.clone())
    }

    /// Like [`Self::chunk`], but returns a plain slice, or `None` if the chunk is mapped.
    pub fn unmapped_chunk(&self) -> Option<&[u8]> {
        (self.region.is_none()).then(|| &self.buffer[self.unread.clone()])
    }

    /// Marks the first `len` bytes of [`Self::chunk`] as used.
    #[inline]
    pub fn consume(&mut self, len: usize) {
        debug_assert!(len <= self.unread.len());
        self.unread.start += len;
    }

    /// Writes all that is left to `output`.
    pub fn copy_to(mut self, output: &mut impl Write) -> io::Result<()> {
        let mut copy = Vec::new();
        while !self.fill()?.is_empty() {
            let unmapped = self.unmapped_chunk();
            output.write_all(unmapped.unwrap_or_else(|| self.chunk().copy_into(&mut copy)))?;
            self.consume(self.unread.len());
        }
        Ok(())
    }

    /// Lets a background thread map this file's regions ahead of the reader. Call it if a core is
    /// idle.
    pub fn map_ahead(&mut self) {
        if let Some(regions) = &mut self.regions {
            regions.map_ahead();
        }
    }

    fn next_chunk(&mut self) -> io::Result<()> {
        self.unread = 0..0;
        if let Some(regions) = &mut self.regions {
            if let Some(region) = self.region.take() {
                regions.retire(region)?;
            }
            self.region = regions.next();
            if let Some(region) = &self.region {
                if self.limit.is_some() {
                    region.prefer_huge_reads();
                }
                self.offset += region.bytes().len() as u64;
                self.unread = 0..region.bytes().len();
                return Ok(());
            }
            self.regions = None;
            // Truncation within the last page raises no fault, so check the length as well.
            self.opened.check_not_truncated(None)?;
        }
        match self.limit {
            Some(limit) => self.read_within_limit(limit),
            None => self.read_without_limit(),
        }
    }

    fn read_within_limit(&mut self, limit: u64) -> io::Result<()> {
        let wanted = limit
            .saturating_sub(self.offset)
            .min(self.buffer.len() as u64);
        if wanted > 0 && self.read_chunk(wanted as usize)? == 0 {
            return Err(truncated());
        }
        self.ended = self.offset >= limit;
        Ok(())
    }

    fn read_without_limit(&mut self) -> io::Result<()> {
        let len = self.read_chunk(self.buffer.len())?;
        // A short read that ends at the known length is taken as EOF, which saves a syscall.
        let at_known_end = len < self.buffer.len() && self.opened.len() == Some(self.offset);
        if len == 0 && !at_known_end {
            self.opened.check_not_truncated(Some(self.offset))?;
        }
        self.ended = len == 0 || at_known_end;
        if self.ended && self.is_positioned {
            self.opened.seek_stdin_to(self.offset)?;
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
