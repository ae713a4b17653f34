//! A regular, uncompressed file, which any thread can read at any offset.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};

use super::signature::{self, Signature};
use crate::engine::input::{Window, truncated};
use crate::engine::os::window::mapping_fills_holes;
use crate::engine::sample::Fault;

/// Offsets count from where the file stood when it was opened.
#[derive(Debug)]
pub struct PlainFile {
    file: File,
    start: u64,
    length: u64,
}

impl PlainFile {
    /// `None` if `file` is anything else, in which case its offset has not moved.
    pub fn new(mut file: &File) -> io::Result<Option<Self>> {
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Ok(None);
        }
        let Ok(start) = file.stream_position() else {
            return Ok(None);
        };
        let plain = Self {
            file: file.try_clone()?,
            start,
            length: metadata.len().saturating_sub(start),
        };
        let mut first = [0; signature::LENGTH];
        let count = plain.read_at(&mut first, 0)?;
        // Windows moves the offset even on a positioned read.
        file.seek(SeekFrom::Start(start))?;
        // The files of /proc have contents but no size.
        let sized = plain.length >= count as u64;
        Ok((sized && Signature::of(&first[..count]).is_none()).then_some(plain))
    }

    /// The length when it was opened.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Fills `buffer` unless the file ends first, and returns the bytes read.
    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() {
            let (rest, at) = (&mut buffer[filled..], self.start + offset + filled as u64);
            #[cfg(unix)]
            let outcome = std::os::unix::fs::FileExt::read_at(&self.file, rest, at);
            #[cfg(windows)]
            let outcome = std::os::windows::fs::FileExt::seek_read(&self.file, rest, at);
            match outcome {
                Ok(0) => break,
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(filled)
    }

    pub fn may_be_mapped(&self) -> bool {
        !mapping_fills_holes(&self.file)
    }

    pub fn map(&self, offset: u64, len: usize) -> io::Result<Window> {
        Window::map(&self.file, self.start + offset, len)
    }

    /// Checks that the file is still whole, and leaves its offset at the end, as reading it
    /// through would have: standard input shares that offset with the next command.
    pub fn finish(&self) -> Result<(), Fault> {
        let end = (&self.file).seek(SeekFrom::End(0)).map_err(Fault::Read)?;
        if end.saturating_sub(self.start) < self.length {
            return Err(Fault::Read(truncated()));
        }
        Ok(())
    }
}
