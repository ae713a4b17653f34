//! [`PlainFile`]: a regular file that needs no decompression or decoding, so that any thread can
//! read it at any offset.
//!
//! [`ChunkAssigner`] divides such a file into chunks for the threads that read a
//! [`Content`](super::Content).

use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::magic;
use super::mapped::{ALWAYS_MAPPED_LEN, MappedRegions, Mapping, check_region};
use super::sniff::FileType;
use super::{CHUNK_SIZE, Opened, lock};
use crate::engine::sys::mapping::MappedRegion;
use crate::engine::sys::volatile::VolatileBytes;

impl Opened {
    /// Whether this is a regular file with a nonzero length. Only such a file is safe to peek at.
    /// Some that report zero, such as /proc/kmsg, lose their bytes once they are read.
    pub fn has_length(&self) -> bool {
        self.len() > Some(0)
    }

    /// Whether this is a regular file that starts with the magic bytes of a compression format.
    pub fn is_compressed(&self) -> bool {
        if !self.has_length() {
            return false;
        }
        let mut start = [0; magic::LENGTH];
        let found = PlainFile::raw_with_prefix(self, &mut start).ok().flatten();
        matches!(
            found.and_then(|(_, start)| FileType::of(start)),
            Some(FileType::Compressed(_))
        )
    }
}

/// A regular file that is read with positioned reads.
#[derive(Debug)]
pub struct PlainFile {
    opened: Opened,
    length: u64,
}

impl PlainFile {
    /// Wraps `opened` if it is a seekable regular file that needs no conversion. Otherwise returns
    /// `None`, with the descriptor's offset unmoved, so the caller can still read it as a stream.
    pub fn new(opened: &Opened) -> io::Result<Option<Self>> {
        let mut start = [0; magic::LENGTH];
        let found = Self::raw_with_prefix(opened, &mut start)?;
        Ok(found.and_then(|(file, start)| FileType::of(start).is_none().then_some(file)))
    }

    /// Wraps a regular file whatever its format, and reads its first bytes into `start`. Returns
    /// the file and those bytes. Returns `None` if it is not a seekable regular file, or if it
    /// holds more than its reported length, as files in /proc do.
    pub(super) fn raw_with_prefix<'a>(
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

    /// Returns the file's length at the time it was opened.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Reads from `offset` until `buffer` is full or the file ends, and returns the number of bytes
    /// read. An EOF that is caused by truncation is an error.
    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() {
            let at = offset + filled as u64;
            match self.opened.read_at(&mut buffer[filled..], at)? {
                0 if at < self.length => {
                    return self.opened.check_not_truncated(Some(at)).map(|()| filled);
                }
                0 => break,
                count => filled += count,
            }
        }
        Ok(filled)
    }

    /// Fails if the file has been truncated. If it is stdin, also moves its offset to the end.
    pub fn finish(&self) -> io::Result<()> {
        self.finish_at(self.length)
    }

    /// Like [`Self::finish`], for a reader that stopped at offset `end`.
    pub(super) fn finish_at(&self, end: u64) -> io::Result<()> {
        self.opened.check_not_truncated(None)?;
        self.opened.seek_stdin_to(end)
    }
}

/// Assigns successive chunks of a file to threads, which then read them in parallel.
pub(super) struct ChunkAssigner {
    pub file: PlainFile,
    next: Mutex<AssignerState>,
}

#[derive(Default)]
struct AssignerState {
    index: u64,
    offset: u64,
    regions: Option<MappedRegions>,
    /// The unassigned part of the current region. A region is unmapped when its last chunk is
    /// dropped.
    rest: Option<MappedChunk>,
}

pub(super) struct AssignedChunk {
    pub index: u64,
    pub offset: u64,
    /// The chunk's bytes, or `None` if the thread must read them from `offset`.
    pub mapped: Option<MappedChunk>,
}

/// A chunk within a mapped region, which it keeps mapped.
pub(super) struct MappedChunk {
    region: Arc<MappedRegion>,
    range: Range<usize>,
}

impl ChunkAssigner {
    pub fn new(file: PlainFile) -> Self {
        let next = Mutex::default();
        Self { file, next }
    }

    /// Turns on mapping if the file is very large, and returns whether it did. The last region is
    /// never mapped, so that a read finds the real EOF even if the file has grown or shrunk.
    pub fn map(&mut self) -> bool {
        let mapping = Mapping {
            min_file_len: ALWAYS_MAPPED_LEN,
            ..Mapping::DEFAULT
        };
        let end = self.file.length.saturating_sub(1) / mapping.region_len * mapping.region_len;
        let mut next = lock(&self.next);
        next.regions = MappedRegions::new(&self.file.opened, next.offset..end, mapping);
        next.regions.is_some()
    }

    pub fn assign_next(&self) -> AssignedChunk {
        let mut next = lock(&self.next);
        let mapped = next.mapped_chunk();
        let (index, offset) = (next.index, next.offset);
        next.index += 1;
        next.offset += mapped
            .as_ref()
            .map_or(CHUNK_SIZE, |chunk| chunk.range.len()) as u64;
        AssignedChunk {
            index,
            offset,
            mapped,
        }
    }

    /// Fails if any page of the region that holds `chunk` was lost and read as zeros.
    pub fn check(&self, chunk: &MappedChunk) -> io::Result<()> {
        check_region(&chunk.region, &self.file.opened)
    }
}

impl AssignerState {
    fn mapped_chunk(&mut self) -> Option<MappedChunk> {
        let MappedChunk { region, range } = self.rest.take().or_else(|| {
            let mut regions = self.regions.take()?;
            let region = Arc::new(regions.next()?);
            self.regions = Some(regions);
            let range = 0..region.bytes().len();
            Some(MappedChunk { region, range })
        })?;
        let end = range.end.min(range.start + CHUNK_SIZE);
        self.rest = (end < range.end).then(|| MappedChunk {
            region: Arc::clone(&region),
            range: end..range.end,
        });
        let range = range.start..end;
        Some(MappedChunk { region, range })
    }
}

impl MappedChunk {
    pub fn bytes(&self) -> VolatileBytes<'_> {
        self.region.bytes().slice(self.range.clone())
    }
}
