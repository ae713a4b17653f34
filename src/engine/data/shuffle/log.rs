//! [`SpillLog`]: an append-only sequence of bytes whose start is in memory, and whose rest is in an
//! unlinked temporary file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use crate::engine::io::output::spool;
use crate::engine::sys::memory::reserve_up_to;
use crate::engine::sys::prefault::Prefault;

/// Everything must be appended before anything is read, since both use the file's offset.
pub struct SpillLog<'a> {
    held: Vec<u8>,
    max_held: usize,
    pub prefault: Prefault,
    /// Created when the first byte does not fit in memory.
    file: Option<File>,
    directory: &'a Path,
    len: u64,
}

impl<'a> SpillLog<'a> {
    /// Creates a log that holds up to `max_held` bytes in memory, or fewer if the system will not
    /// grant that many.
    pub fn new(max_held: usize, directory: &'a Path) -> Self {
        let held = reserve_up_to(max_held);
        Self {
            max_held: max_held.min(held.capacity()),
            held,
            prefault: Prefault::default(),
            file: None,
            directory,
            len: 0,
        }
    }

    pub fn directory(&self) -> &'a Path {
        self.directory
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn has_spilled(&self) -> bool {
        self.file.is_some()
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let room = self.max_held - self.held.len();
        let (to_memory, to_file) = bytes.split_at(room.min(bytes.len()));
        self.held.extend_from_slice(to_memory);
        self.prefault.keep_ahead_of(&self.held);
        self.len += bytes.len() as u64;
        if !to_file.is_empty() {
            let file = (self.file.take()).map_or_else(|| spool(self.directory), Ok)?;
            self.file.insert(file).write_all(to_file)?;
        }
        Ok(())
    }

    /// Appends the bytes in `range` to `output`.
    pub fn read(&self, range: Range<u64>, output: &mut Vec<u8>) -> io::Result<()> {
        let held = self.held.len() as u64;
        let in_memory = range.start.min(held) as usize..range.end.min(held) as usize;
        output.extend_from_slice(&self.held[in_memory]);
        let [start, end] = [range.start, range.end].map(|offset| offset.saturating_sub(held));
        if let Some(mut file) = self.file.as_ref().filter(|_| start < end) {
            let filled = output.len();
            output.resize(filled + (end - start) as usize, 0);
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut output[filled..])?;
        }
        Ok(())
    }
}
