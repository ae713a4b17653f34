//! One open input as a sequence of chunks, whether it is read or mapped.

use std::fs::File;
use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::ops::Range;

use super::mapped::{Mapping, Windows};
use super::{Input, Window, truncated};
use crate::engine::os::window::mapping_fills_holes;

/// Small enough to stay in the second-level cache between the read and the hash.
const BUFFER_LEN: usize = 128 << 10;

/// An input that reports its end only once it is sure that every byte handed out was the file's.
/// A file that grows is read on to its new end; one that shrinks is an error.
pub struct Source {
    file: File,
    /// For a regular file, its length when it was opened.
    initial_len: Option<u64>,
    /// The file offset that the current chunk ends at.
    offset: u64,
    /// The part of the current chunk that is not yet consumed.
    unread: Range<usize>,
    /// Holds the current chunk, unless `window` does.
    buffer: Vec<u8>,
    window: Option<Window>,
    /// Present for as long as the file is being mapped.
    windows: Option<Windows>,
    ended: bool,
}

impl Source {
    /// Opens `input` for plain reads, so that a chunk can be passed on as soon as it is seen.
    pub fn open(input: &Input) -> io::Result<Self> {
        Self::open_mapped(input, Mapping::NEVER)
    }

    /// Opens `input`, and maps it if `mapping` says so. A mapped chunk may hold zeros in place of
    /// lost bytes, which is reported as an error only before the end.
    pub fn open_mapped(input: &Input, mapping: Mapping) -> io::Result<Self> {
        let mut file = input.open()?;
        let metadata = file.metadata()?;
        let initial_len = metadata.is_file().then_some(metadata.len());
        let offset = match input {
            Input::Stdin if metadata.is_file() => file.stream_position()?,
            _ => 0,
        };
        // Fresh pages cost a fault each, so a small file gets a small buffer. One that reports
        // no length may still have content, as in /proc.
        let buffer_len = match initial_len {
            Some(len @ 1..) if len < BUFFER_LEN as u64 => (len as usize + 1).next_multiple_of(4096),
            _ => BUFFER_LEN,
        };
        Ok(Self::new(
            file,
            initial_len,
            offset,
            mapping,
            vec![0; buffer_len],
        ))
    }

    /// Reads a regular file that was just opened with length `len`, reusing `buffer`.
    pub fn regular(file: File, len: u64, mapping: Mapping, buffer: Vec<u8>) -> Self {
        Self::new(file, Some(len), 0, mapping, buffer)
    }

    fn new(
        file: File,
        initial_len: Option<u64>,
        offset: u64,
        mapping: Mapping,
        buffer: Vec<u8>,
    ) -> Self {
        let windows = initial_len
            .filter(|len| {
                len.saturating_sub(offset) >= mapping.min_file_len && !mapping_fills_holes(&file)
            })
            .map(|len| Windows::new(offset..len, mapping.window_len));
        Self {
            file,
            initial_len,
            offset,
            unread: 0..0,
            buffer,
            window: None,
            windows,
            ended: false,
        }
    }

    /// Closes the file, and gives its buffer for the next one.
    pub fn into_buffer(self) -> Vec<u8> {
        self.buffer
    }

    /// How many bytes are still to come, if the input is a regular file and keeps its length.
    pub fn remaining(&self) -> Option<u64> {
        Some(self.initial_len?.saturating_sub(self.offset) + self.unread.len() as u64)
    }

    /// What [`BufRead::fill_buf`] last gave, less what was consumed since.
    #[inline]
    pub fn chunk(&self) -> &[u8] {
        &self.window.as_deref().unwrap_or(&self.buffer)[self.unread.clone()]
    }

    /// Says that a core is free to prepare this file's windows.
    pub fn map_ahead(&mut self) {
        if let Some(windows) = &mut self.windows {
            windows.map_ahead(&self.file);
        }
    }

    fn next_chunk(&mut self) -> io::Result<()> {
        self.unread = 0..0;
        if let Some(windows) = &mut self.windows {
            if let Some(window) = self.window.take() {
                windows.retire(window, &self.file)?;
            }
            self.window = windows.next(&self.file);
            self.offset = windows.offset();
            if let Some(window) = &self.window {
                self.unread = 0..window.len();
                return Ok(());
            }
            self.windows = None;
            self.check_not_shrunk()?;
            self.file.seek(SeekFrom::Start(self.offset))?;
        }
        self.read_chunk()
    }

    fn read_chunk(&mut self) -> io::Result<()> {
        let len = loop {
            match self.file.read(&mut self.buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.offset += len as u64;
        // A short read that lands on the known length is the end, and saves asking again.
        let at_known_end = len < self.buffer.len() && self.initial_len == Some(self.offset);
        if len == 0 && !at_known_end {
            self.check_not_shrunk()?;
        }
        self.unread = 0..len;
        self.ended = len == 0 || at_known_end;
        Ok(())
    }

    /// An early end alone proves nothing: files in /sys claim a page and hold less.
    fn check_not_shrunk(&self) -> io::Result<()> {
        match self.initial_len {
            Some(initial_len) if self.file.metadata()?.len() < initial_len => Err(truncated()),
            _ => Ok(()),
        }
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
