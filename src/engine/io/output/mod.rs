//! Writes output files, without harming an existing file sooner than it has to.
//!
//! An output goes through three steps:
//!
//! 1. [`Claims`] looks up its path, refuses it if it is also an input or another output, and
//!    returns a [`Destination`]. Symlinks are followed, so their target is the file written.
//! 2. [`Destination::open`] returns an [`OutputFile`]. Depending on the [`Delivery`], that writes
//!    straight to the file, or is "staged": it writes to a temporary file in the same directory.
//! 3. [`OutputFile::finish`] closes the file, and renames a staged one over its target.
//!
//! `staged` does the fsync and the rename, `temporary` removes unfinished files, and `lock` keeps
//! two runs from renaming in one directory at the same time. `compressor` compresses an output of
//! records whose name asks for that. A [`Journal`] is an output that is appended to.

mod claims;
mod compressor;
mod journal;
mod lock;
mod staged;
mod temporary;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

pub use self::claims::{Claims, Destination, MOST_LINKS, link_chain};
use self::claims::{Occupant, metadata_if_any, open_if_any};
pub use self::compressor::CompressionPool;
use self::compressor::Compressor;
pub use self::journal::Journal;
use self::lock::DirectoryLock;
use self::staged::{Placement, Staged};
use self::temporary::Temporary;
pub use self::temporary::spool;
use crate::engine::io::compression::CompressionFormat;
use crate::engine::io::input::Opened;
use crate::engine::sys::access;
use crate::engine::sys::cleanup::Leftovers;
use crate::engine::sys::descriptors::{self, FileClass};
use crate::engine::sys::stop::Stop;
#[cfg(unix)]
use crate::engine::sys::wait::write_all;
#[cfg(windows)]
use crate::engine::sys::win32::write_all;

/// The extensions of binary formats that records are never written in.
const FOREIGN_EXTENSIONS: &str = "7z arrow feather lz4 lzma lzo parquet rar tar tgz xlsx zip";

/// How bytes reach a regular file. Stdout, FIFOs and devices are always streamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// Written straight to the file, which keeps its earlier contents until [`OutputFile::begin`].
    Streamed,
    /// Written to a temporary file, which is renamed once it is complete. If it replaces a file, it
    /// is fsynced first, so that a power cut leaves either the old file or the new one.
    Atomic,
    /// Like `Atomic`, but fsynced even if it replaces no file.
    Durable,
    /// Like `Durable`, but fails with [`OutputError::Changed`] if the target has changed since it
    /// was claimed, or since the last [`OutputFile::newcomer`].
    DurableIfUnchanged,
}

#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not written, since it is also an input")]
    IsInput,
    #[error("not written, since another output goes to the same file")]
    NamedTwice,
    #[error("not replaced, since it changed while this was running")]
    Changed,
    #[error("not replaced, since it is read-only")]
    ReadOnly,
    #[error(
        "not written, since another process has kept its folder locked for {} seconds",
        lock::LONGEST_WAIT.as_secs()
    )]
    Locked,
    #[error("another run is using it")]
    InUse,
    #[error("not written, though outputs before it have replaced their files: {0}")]
    PartlyReplaced(io::Error),
    #[error("stopped while waiting for something to read this FIFO")]
    NoReader,
    #[error("this build cannot write {0} data; pipe the records into {0} instead")]
    UnsupportedCompression(&'static str),
    #[error(
        "not written, since it would not be in the format that its name says; \
             records can be compressed as .gz, .zst, .xz or .bz2"
    )]
    MisleadingName,
}

/// An open output, which is unbuffered unless it is compressed. Dropping a staged output unfinished
/// leaves its target untouched.
pub struct OutputFile {
    route: Route,
    compressor: Option<Box<Compressor>>,
}

enum Route {
    /// `needs_truncating` is true while `file` is a regular file that still has its old contents.
    Direct {
        file: File,
        needs_truncating: bool,
    },
    Staged(Staged),
}

impl Destination {
    /// Like [`Self::open`], but what is written is compressed if the name ends in `.gz` or the like.
    pub fn open_for_records(
        self,
        delivery: Delivery,
        stop: &Stop,
        pool: &CompressionPool,
    ) -> Result<OutputFile, OutputError> {
        let extension = self.name.extension().unwrap_or_default();
        if FOREIGN_EXTENSIONS
            .split(' ')
            .any(|it| extension.eq_ignore_ascii_case(it))
        {
            return Err(OutputError::MisleadingName);
        }
        let compressor = CompressionFormat::of_name(&self.name).map(|format| {
            let unsupported = OutputError::UnsupportedCompression(format.name());
            let encoder = format.encoder().ok_or(unsupported)?;
            Ok::<_, OutputError>(Box::new(Compressor::new(encoder, pool.clone())))
        });
        Ok(OutputFile {
            compressor: compressor.transpose()?,
            ..self.open(delivery, stop)?
        })
    }

    /// Opens the output. If it cannot be written, that fails here rather than after hours of
    /// reading input. `stop` limits the wait for a FIFO's reader.
    pub fn open(self, delivery: Delivery, stop: &Stop) -> Result<OutputFile, OutputError> {
        if let Occupant::Replaceable { path, .. } = &self.found
            && metadata_if_any(path)?.is_some_and(|found| access::is_read_only(path, &found))
        {
            return Err(OutputError::ReadOnly);
        }
        let file = match self.found {
            Occupant::Stdout(file) | Occupant::Stderr(file) => return Ok(file.into()),
            Occupant::Special(FileClass::Pipe) => open_fifo(&self.name, stop)?,
            Occupant::Replaceable { path, earlier } if delivery != Delivery::Streamed => {
                if !ends_in_a_name(&path) {
                    return Err(descriptors::is_a_folder().into());
                }
                // A trial, to fail early. The real temporary file is created at the first write.
                drop(Temporary::beside(&path)?);
                return Ok(OutputFile::new(Route::Staged(Staged {
                    target: path,
                    earlier,
                    delivery,
                    temporary: None,
                    lock: None,
                    is_synced: false,
                    dirty_len: 0,
                })));
            }
            Occupant::Special(_) | Occupant::Replaceable { .. } => {
                let mut options = File::options();
                options.write(true).create(true).truncate(false);
                options.open(&self.name)?
            }
        };
        let needs_truncating = FileClass::of_open(&file)? == FileClass::Regular;
        Ok(OutputFile::new(Route::Direct {
            file,
            needs_truncating,
        }))
    }
}

/// Returns false for a path that can only name a directory, such as `out/`, `out/.` or `..`.
fn ends_in_a_name(path: &Path) -> bool {
    let bytes = path.as_os_str().as_encoded_bytes();
    (path.file_name()).is_some_and(|name| bytes.ends_with(name.as_encoded_bytes()))
}

/// Opens a FIFO for writing. This retries until there is a reader, since a blocking open could not
/// be ended by `stop`.
fn open_fifo(path: &Path, stop: &Stop) -> Result<File, OutputError> {
    loop {
        match descriptors::open_fifo_if_read(path)? {
            Some(file) => return Ok(file),
            None if stop.is_due() => return Err(OutputError::NoReader),
            None => std::thread::sleep(stop.patience() / 8),
        }
    }
}

/// Wraps a stream that is already open. It is written at its current offset, and never truncated.
impl From<File> for OutputFile {
    fn from(file: File) -> Self {
        let needs_truncating = false;
        Self::new(Route::Direct {
            file,
            needs_truncating,
        })
    }
}

impl OutputFile {
    fn new(route: Route) -> Self {
        let compressor = None;
        Self { route, compressor }
    }

    /// Whether finishing would replace a file that exists now.
    pub fn would_replace(&self) -> bool {
        matches!(&self.route, Route::Staged(staged) if staged.target.exists())
    }

    /// Returns the open file, or `None` for a staged output.
    pub fn stream(&self) -> Option<&File> {
        match &self.route {
            Route::Direct { file, .. } => Some(file),
            Route::Staged(_) => None,
        }
    }

    /// Opens the file at the target path if another process has created or changed it since it was
    /// claimed, or since the last call. The caller can then merge with that file instead of losing
    /// it.
    ///
    /// [`Delivery::DurableIfUnchanged`] accepts the target as this call finds it. The target's
    /// directory stays locked until this output is finished, so no other run can replace it again.
    pub fn newcomer(&mut self) -> Result<Option<Opened>, OutputError> {
        let Route::Staged(staged) = &mut self.route else {
            return Ok(None);
        };
        if staged.lock.is_none() {
            staged.lock = Some(DirectoryLock::acquire(&staged.target)?);
        }
        let now = open_if_any(&staged.target)?;
        let then = std::mem::replace(&mut staged.earlier, now.as_ref().and_then(Opened::revision));
        Ok(now.filter(|now| now.revision() != then))
    }

    /// Returns the file to write to. The first call truncates a streamed file, or creates a staged
    /// output's temporary file. Writing and finishing call this themselves.
    pub fn begin(&mut self) -> io::Result<&File> {
        self.route.begin()
    }

    /// Closes the file, and renames it over its target if it is staged. Some file systems report a
    /// failed write only on close.
    pub fn finish(self) -> Result<(), OutputError> {
        Self::finish_all([self]).map_err(|(_, error)| error)
    }

    /// Finishes several outputs together. None is renamed until all are complete, and neither a
    /// signal nor another run can come between the renames. If one rename fails, the earlier ones
    /// are undone where possible. An error comes with the index of its file.
    pub fn finish_all(files: impl IntoIterator<Item = Self>) -> Result<(), (usize, OutputError)> {
        let mut files = Vec::from_iter(files);
        // Start the last piece of every output before waiting for any.
        for compressor in files.iter_mut().flat_map(|file| &mut file.compressor) {
            compressor.end_text();
        }
        let mut complete = Vec::new();
        for (index, file) in files.into_iter().enumerate() {
            let closed = file.close().map_err(|error| (index, error.into()))?;
            complete.extend(closed.map(|(staged, temporary)| (index, staged, temporary)));
        }
        let unlocked = complete
            .iter()
            .filter(|(_, staged, _)| staged.lock.is_none());
        let _locks =
            DirectoryLock::acquire_all(unlocked.map(|(index, it, _)| (*index, &*it.target)))?;
        for (index, staged, temporary) in &mut complete {
            staged.prepare(temporary).map_err(|error| (*index, error))?;
        }
        let Some(&(first, ..)) = complete.first() else {
            return Ok(());
        };
        // Declared after `complete`, and so dropped first. Dropping a `Temporary` takes this same
        // lock, and would otherwise deadlock.
        let mut leftovers = Leftovers::hold().map_err(|error| (first, error.into()))?;
        let mut placed: Vec<(Placement, &Path, &Temporary)> = Vec::new();
        for (index, staged, temporary) in &mut complete {
            match staged.place(temporary, &mut leftovers) {
                Ok(placement) => placed.push((placement, &staged.target, temporary)),
                Err(error) => {
                    let undo = |(placement, target, temporary)| {
                        Placement::undo(placement, target, temporary)
                    };
                    let stuck = placed
                        .into_iter()
                        .map(undo)
                        .filter(|undone| !undone)
                        .count();
                    return Err((
                        *index,
                        match stuck {
                            0 => error.into(),
                            _ => OutputError::PartlyReplaced(error),
                        },
                    ));
                }
            }
        }
        Ok(())
    }

    /// Closes the file. For a staged output, this returns the temporary file that is to be renamed.
    fn close(mut self) -> io::Result<Option<(Staged, Temporary)>> {
        self.begin()?;
        if let Some(compressor) = self.compressor {
            compressor.finish(&mut self.route)?;
        }
        match self.route {
            Route::Direct { file, .. } => descriptors::close(file).map(|()| None),
            Route::Staged(mut staged) => staged.close().map(|temporary| Some((staged, temporary))),
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.compressor {
            Some(compressor) => compressor.write(bytes, &mut self.route)?,
            None => self.route.write_all(bytes)?,
        }
        Ok(bytes.len())
    }

    /// Does nothing. A compressor keeps its unfinished piece, so that no pause in the input can
    /// change the archive.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Route {
    fn begin(&mut self) -> io::Result<&File> {
        match self {
            Self::Direct {
                file,
                needs_truncating,
            } => {
                if *needs_truncating {
                    file.set_len(0)?;
                    *needs_truncating = false;
                }
                Ok(file)
            }
            Self::Staged(staged) => {
                let temporary = staged.take_temporary()?;
                Ok(&staged.temporary.insert(temporary).1)
            }
        }
    }
}

impl Write for Route {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_all(self.begin()?, bytes)?;
        if let Self::Staged(staged) = self {
            staged.note_written(bytes.len());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
