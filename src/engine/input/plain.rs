//! A regular file that needs no unpacking or decoding, which any thread can read at any offset.

use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::magic;
use super::mapped::{ALWAYS_MAPPED_LEN, MappedWindows, Mapping, check_window};
use super::signature::FileSignature;
use super::{CHUNK_SIZE, Opened, lock};
use crate::engine::os::window::Window;

impl Opened {
    /// Whether it is a regular file that claims any bytes. Even a look at one that does not, such as
    /// /proc/kmsg, may use its bytes up.
    pub fn has_length(&self) -> bool {
        self.len() > Some(0)
    }

    /// Whether it is a regular file that begins as an archive does.
    pub fn is_archive(&self) -> bool {
        if !self.has_length() {
            return false;
        }
        let mut start = [0; magic::LENGTH];
        let found = PlainFile::with_start(self, &mut start).ok().flatten();
        matches!(
            found.and_then(|(_, start)| FileSignature::of(start)),
            Some(FileSignature::Packed(_))
        )
    }
}

#[derive(Debug)]
pub struct PlainFile {
    opened: Opened,
    length: u64,
}

impl PlainFile {
    /// `None` if `opened` is anything else, in which case its offset has not moved.
    pub fn new(opened: &Opened) -> io::Result<Option<Self>> {
        let mut start = [0; magic::LENGTH];
        let found = Self::with_start(opened, &mut start)?;
        Ok(found.and_then(|(file, start)| FileSignature::of(start).is_none().then_some(file)))
    }

    /// Takes the bytes of any regular file as they are, and reads the first of them. `None` if it
    /// cannot be read at an offset, or holds more than its length, as the files of /proc do.
    pub(super) fn with_start<'a>(
        opened: &Opened,
        start: &'a mut [u8],
    ) -> io::Result<Option<(Self, &'a [u8])>> {
        let Some(length) = opened.len() else {
            return Ok(None);
        };
        let opened = opened.clone();
        let file = Self { opened, length };
        let count = match file.read_at(start, 0) {
            Err(error) if error.kind() == io::ErrorKind::NotSeekable => return Ok(None),
            count => count?,
        };
        if cfg!(windows) {
            file.opened.rewind()?;
        }
        Ok((count as u64 <= length).then_some((file, &start[..count])))
    }

    pub fn opened(&self) -> &Opened {
        &self.opened
    }

    /// The length when it was opened.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Fills `buffer` unless the file ends first, and returns the bytes read. An end that comes of
    /// a cut is an error.
    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() {
            let at = offset + filled as u64;
            match self.opened.read_at(&mut buffer[filled..], at)? {
                0 if at < self.length => {
                    return self.opened.check_not_cut(Some(at)).map(|()| filled);
                }
                0 => break,
                count => filled += count,
            }
        }
        Ok(filled)
    }

    /// Checks that the file is still whole, and leaves standard input at its end.
    pub fn finish(&self) -> io::Result<()> {
        self.finish_at(self.length)
    }

    pub(super) fn finish_at(&self, end: u64) -> io::Result<()> {
        self.opened.check_not_cut(None)?;
        self.opened.leave_at(end)
    }
}

/// Deals a file's chunks out in order, to threads that then read them at the same time.
pub(super) struct Dealer {
    pub file: PlainFile,
    next: Mutex<Next>,
}

#[derive(Default)]
struct Next {
    index: u64,
    offset: u64,
    windows: Option<MappedWindows>,
    /// What is left of the latest window, which is unmapped with the last of its chunks.
    rest: Option<MappedChunk>,
}

pub(super) struct Dealt {
    pub index: u64,
    pub offset: u64,
    /// `None` if the chunk is to be read.
    pub mapped: Option<MappedChunk>,
}

pub(super) struct MappedChunk {
    window: Arc<Window>,
    range: Range<usize>,
}

impl Dealer {
    pub fn new(file: PlainFile) -> Self {
        let next = Mutex::default();
        Self { file, next }
    }

    /// Maps a very large file but for its last stretch, so that a read has the last word on where
    /// it ends. Says whether it does.
    pub fn map(&mut self) -> bool {
        let mapping = Mapping {
            min_file_len: ALWAYS_MAPPED_LEN,
            ..Mapping::DEFAULT
        };
        let end = self.file.length.saturating_sub(1) / mapping.window_len * mapping.window_len;
        let mut next = lock(&self.next);
        next.windows = MappedWindows::new(&self.file.opened, next.offset..end, mapping);
        next.windows.is_some()
    }

    pub fn deal(&self) -> Dealt {
        let mut next = lock(&self.next);
        let mapped = next.mapped_chunk();
        let (index, offset) = (next.index, next.offset);
        next.index += 1;
        next.offset += mapped
            .as_ref()
            .map_or(CHUNK_SIZE, |chunk| chunk.range.len()) as u64;
        Dealt {
            index,
            offset,
            mapped,
        }
    }

    /// Fails if bytes were lost from under `chunk`, and read as zeros.
    pub fn check(&self, chunk: &MappedChunk) -> io::Result<()> {
        check_window(&chunk.window, &self.file.opened)
    }
}

impl Next {
    fn mapped_chunk(&mut self) -> Option<MappedChunk> {
        let MappedChunk { window, range } = self.rest.take().or_else(|| {
            let mut windows = self.windows.take()?;
            let window = Arc::new(windows.next()?);
            self.windows = Some(windows);
            let range = 0..window.len();
            Some(MappedChunk { window, range })
        })?;
        let end = range.end.min(range.start + CHUNK_SIZE);
        self.rest = (end < range.end).then(|| MappedChunk {
            window: Arc::clone(&window),
            range: end..range.end,
        });
        let range = range.start..end;
        Some(MappedChunk { window, range })
    }
}

impl MappedChunk {
    pub fn bytes(&self) -> &[u8] {
        &self.window[self.range.clone()]
    }
}
