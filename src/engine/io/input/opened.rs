//! [`Opened`]: an open input, and the checks that it has not been truncated or changed since.
//!
//! The type and length come from the file descriptor, never from the path, which could by then
//! refer to another file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::Input;
use crate::engine::sys::descriptors::{self, FileClass};
use crate::engine::sys::identity::Revision;
use crate::engine::sys::mapping::{MappedRegion, mapping_fills_holes};
use crate::engine::sys::{stdio, wait};

/// An open file, pipe or device. Clones share the file descriptor. All offsets are relative to the
/// file's position when it was opened, which can be nonzero only for stdin.
#[derive(Clone, Debug)]
pub struct Opened(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    file: File,
    /// `None` for anything but a regular file.
    regular: Option<Regular>,
    /// Whether this is stdin. Its offset is shared with other processes, so the next command in a
    /// script continues from wherever this one leaves it.
    is_stdin: bool,
}

/// The metadata of a regular file at the time it was opened.
#[derive(Debug)]
struct Regular {
    /// From the initial offset to the end of the file.
    extent: Range<u64>,
    revision: Revision,
    is_executable: bool,
    is_sparse: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("file was truncated while it was being read")]
pub(super) struct Truncated;

/// Returns the error for a file that was truncated while it was being read.
pub fn truncated() -> io::Error {
    io::Error::other(Truncated)
}

/// Returns the error for a FIFO or a device where a regular file is required.
pub fn not_regular() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, "not a regular file")
}

impl Input {
    /// Opens the input for reading. Stdin keeps its current offset. Opening a FIFO blocks until it
    /// has a writer.
    pub fn open(&self) -> io::Result<Opened> {
        match self {
            Self::Stdin => Opened::new(stdio::stdin()?, true),
            Self::Path(file) => Opened::new(File::open(file.path())?, false),
        }
    }

    /// Opens the input if it is a regular file, and otherwise returns `None`. A path is checked
    /// with `stat` first, since opening a FIFO unblocks a waiting writer, and opening a device can
    /// have side effects.
    pub fn open_if_regular(&self) -> io::Result<Option<Opened>> {
        match self {
            Self::Stdin => self.open().map(Opened::if_regular),
            Self::Path(file) if FileClass::of_path(file.path())? != FileClass::Regular => Ok(None),
            Self::Path(file) => Opened::without_waiting(file.path()).map(Opened::if_regular),
        }
    }
}

impl Opened {
    /// Opens a regular file. Anything else is an error, and is never read.
    pub fn regular(path: &Path) -> io::Result<Self> {
        require_regular(FileClass::of_path(path)?)?;
        Self::seen_regular(path)
    }

    /// Like [`Self::regular`], but skips the `stat` before `open`. Use it for a path that a
    /// directory walk has just reported as a regular file.
    pub fn seen_regular(path: &Path) -> io::Result<Self> {
        let opened = Self::without_waiting(path)?;
        if opened.len().is_none() {
            require_regular(FileClass::of_open(opened.file())?)?;
        }
        Ok(opened)
    }

    pub fn if_regular(self) -> Option<Self> {
        self.len().is_some().then_some(self)
    }

    /// Appends the whole input to `bytes`. Fails with `too_long_message` if it is longer than
    /// `max_len`.
    pub fn read_bounded(
        self,
        bytes: &mut Vec<u8>,
        max_len: usize,
        too_long_message: &'static str,
    ) -> io::Result<()> {
        if self.take(max_len as u64 + 1).read_to_end(bytes)? > max_len {
            return Err(io::Error::other(too_long_message));
        }
        Ok(())
    }

    /// Opens `path` without blocking. A FIFO that has no writer yet then returns EOF, unless the
    /// caller waits for it to be readable first.
    pub(super) fn without_waiting(path: &Path) -> io::Result<Self> {
        Self::new(descriptors::open_without_waiting(path)?, false)
    }

    /// Wraps a temporary file that hashkit has written, and rewinds it for reading.
    pub fn of_spool(mut file: File) -> io::Result<Self> {
        file.rewind()?;
        Self::new(file, false)
    }

    fn new(file: File, is_stdin: bool) -> io::Result<Self> {
        let (class, metadata) = descriptors::inspect(&file)?;
        if class == FileClass::Pipe {
            descriptors::grow_pipe(&file);
        }
        let regular = metadata.map(|metadata| {
            let start = match is_stdin {
                true => (&file).stream_position().unwrap_or(0),
                false => 0,
            };
            Regular {
                extent: start..metadata.len().max(start),
                revision: Revision::of(&metadata),
                is_executable: descriptors::is_executable(&metadata),
                is_sparse: descriptors::is_sparse(&metadata),
            }
        });
        Ok(Self(Arc::new(Shared {
            file,
            regular,
            is_stdin,
        })))
    }

    /// Returns the file, for querying its metadata. Reading it directly would bypass the handling
    /// of non-blocking pipes and the check for truncation.
    pub fn file(&self) -> &File {
        &self.0.file
    }

    /// Returns the number of bytes from the initial offset to the end of the file, as of when it
    /// was opened. Returns `None` if it is not a regular file.
    #[inline]
    pub fn len(&self) -> Option<u64> {
        let extent = &self.0.regular.as_ref()?.extent;
        Some(extent.end - extent.start)
    }

    /// Whether it is a regular file that its owner may execute.
    pub fn is_executable(&self) -> bool {
        (self.0.regular.as_ref()).is_some_and(|regular| regular.is_executable)
    }

    /// Returns the [`Revision`] that a regular file had when it was opened.
    pub fn revision(&self) -> Option<Revision> {
        Some(self.0.regular.as_ref()?.revision)
    }

    /// Whether a regular file's [`Revision`] has changed since it was opened.
    pub fn has_changed(&self) -> io::Result<bool> {
        let now = Revision::of(&self.file().metadata()?);
        Ok(self.revision().is_some_and(|then| then != now))
    }

    /// Like [`Self::has_changed`], but compares only the length and modification time. So a file
    /// that was only renamed or unlinked does not count as changed.
    pub fn was_written_to(&self) -> io::Result<bool> {
        let now = Revision::of(&self.file().metadata()?);
        Ok((self.revision()).is_some_and(|then| now.is_written_since(then)))
    }

    /// Does one read of a regular file at `offset`. The descriptor's own offset does not move,
    /// except on Windows.
    pub(super) fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        descriptors::read_at(self.file(), buffer, self.start() + offset)
    }

    /// Returns the descriptor's offset at the time the file was opened.
    pub(super) fn start(&self) -> u64 {
        (self.0.regular.as_ref()).map_or(0, |regular| regular.extent.start)
    }

    /// Whether this is a regular file that can be mapped without allocating space for its holes.
    pub(super) fn may_be_mapped(&self) -> bool {
        (self.0.regular.as_ref())
            .is_some_and(|regular| !(regular.is_sparse && mapping_fills_holes(self.file())))
    }

    pub(super) fn map(&self, range: Range<u64>) -> io::Result<MappedRegion> {
        let len = (range.end - range.start) as usize;
        MappedRegion::map(self.file(), self.start() + range.start, len)
    }

    /// Fails if a regular file has been truncated since it was opened. `ended_at` is the offset at
    /// which a read returned EOF, if one did.
    ///
    /// A file that is shorter than it was has been truncated. An early EOF alone proves nothing,
    /// since files in /sys report the size of a page and hold less. But an early EOF in a file that
    /// has also changed counts as truncation, even if the file has grown back.
    pub(super) fn check_not_truncated(&self, ended_at: Option<u64>) -> io::Result<()> {
        let (Some(regular), Some(len)) = (&self.0.regular, self.len()) else {
            return Ok(());
        };
        let now = self.file().metadata()?;
        let ended_early = ended_at.is_some_and(|end| end < len);
        match len > 0 && now.len() < regular.extent.end {
            false if !ended_early || Revision::of(&now) == regular.revision => Ok(()),
            _ => Err(truncated()),
        }
    }

    /// Moves the descriptor's offset back to where it was when the file was opened.
    pub fn rewind(&self) -> io::Result<()> {
        self.file().seek(SeekFrom::Start(self.start())).map(drop)
    }

    /// If this is stdin, moves its offset to `offset`. Positioned reads and mapping do not advance
    /// it, and the next process expects it to be where sequential reads would have left it.
    pub(super) fn seek_stdin_to(&self, offset: u64) -> io::Result<()> {
        if self.0.is_stdin {
            self.file().seek(SeekFrom::Start(self.start() + offset))?;
        }
        Ok(())
    }
}

fn require_regular(class: FileClass) -> io::Result<()> {
    match class {
        FileClass::Regular => Ok(()),
        FileClass::Folder => Err(descriptors::is_a_folder()),
        _ => Err(not_regular()),
    }
}

/// Reads without buffering. Blocks even on a pipe that was left non-blocking, and returns an error
/// instead of EOF if the file was truncated.
impl Read for Opened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = wait::read(self.file(), buffer)?;
        if count == 0 && !buffer.is_empty() {
            let end = self.len().and_then(|_| self.file().stream_position().ok());
            self.check_not_truncated(end.map(|end| end.saturating_sub(self.start())))?;
        }
        Ok(count)
    }
}
