//! An output that is written to a temporary file, and then renamed over its target.
//!
//! [`super::OutputFile::finish_all`] calls [`Staged::close`], [`Staged::prepare`] and
//! [`Staged::place`] in that order, each for all outputs before the next, so that nearly every
//! failure comes before any file has been replaced.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::lock::DirectoryLock;
use super::temporary::Temporary;
use super::{Delivery, OutputError};
use crate::engine::sys::cleanup::Leftovers;
use crate::engine::sys::identity::Revision;
use crate::engine::sys::{access, descriptors, disk};

/// How many bytes to write between two requests to start writeback.
const WRITEBACK_LEN: usize = 8 << 20;

pub struct Staged {
    pub target: PathBuf,
    /// The target as it was last seen, or `None` if it did not exist.
    pub earlier: Option<Revision>,
    pub delivery: Delivery,
    /// Created only at the first write, so that an earlier walk of the directory does not find it.
    pub temporary: Option<(Temporary, File)>,
    /// Set once [`super::OutputFile::newcomer`] has locked the target's directory.
    pub lock: Option<DirectoryLock>,
    pub is_synced: bool,
    /// Bytes written since writeback was last started.
    pub dirty_len: usize,
}

/// How the temporary file took the target's name, which decides how to undo that.
pub enum Placement {
    /// The two files swapped names, so the old one still exists.
    Exchanged,
    /// There was no file at the target.
    Created,
    /// The old file is gone.
    Replaced,
}

impl Staged {
    /// Takes the temporary file out of `self`, or creates it if there is none yet.
    pub fn take_temporary(&mut self) -> io::Result<(Temporary, File)> {
        (self.temporary.take()).map_or_else(|| Temporary::beside(&self.target), Ok)
    }

    /// Counts bytes written. While a large file is being replaced, this starts writeback at
    /// intervals, so that the final fsync has little left to do.
    pub fn note_written(&mut self, len: usize) {
        self.dirty_len += len;
        if self.dirty_len >= WRITEBACK_LEN && self.earlier.is_some() {
            self.dirty_len = 0;
            self.temporary
                .iter()
                .for_each(|(_, file)| disk::start_writeback(file));
        }
    }

    /// Closes the temporary file, after an fsync if the delivery calls for one.
    pub fn close(&mut self) -> io::Result<Temporary> {
        let (temporary, file) = self.take_temporary()?;
        if self.delivery != Delivery::Atomic || self.target.exists() {
            self.sync(&file)?;
        }
        descriptors::close(file).map(|()| temporary)
    }

    fn sync(&mut self, file: &File) -> io::Result<()> {
        self.is_synced = true;
        access::unless_unsupported(file.sync_all())
    }

    /// Checks the target one last time, with its directory locked. This fails if a directory, a
    /// symlink, a FIFO or a read-only file has appeared there in the meantime.
    pub fn prepare(&mut self, temporary: &Temporary) -> Result<(), OutputError> {
        let now = match self.target.symlink_metadata() {
            Ok(found) if !found.is_file() => return Err(OutputError::Changed),
            Ok(found) if access::is_read_only(&self.target, &found) => {
                return Err(OutputError::ReadOnly);
            }
            Ok(found) => Some(Revision::of(&found)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error.into()),
        };
        if self.delivery == Delivery::DurableIfUnchanged && now != self.earlier {
            return Err(OutputError::Changed);
        }
        // `close` skipped the fsync because there was no target, but one has been created since.
        if now.is_some() && !self.is_synced {
            self.sync(&temporary.reopen()?)?;
        }
        Ok(())
    }

    /// Gives the temporary file the target's name. For [`Delivery::Atomic`] this first tries to
    /// swap the two names, since that can be undone if a later output fails.
    pub fn place(
        &self,
        temporary: &mut Temporary,
        leftovers: &mut Leftovers,
    ) -> io::Result<Placement> {
        if self.delivery == Delivery::Atomic && temporary.exchange(&self.target).is_ok() {
            return Ok(Placement::Exchanged);
        }
        let placement = match self.target.exists() {
            true => Placement::Replaced,
            false => Placement::Created,
        };
        temporary
            .rename(&self.target, leftovers)
            .map(|()| placement)
    }
}

impl Placement {
    /// Puts `target` back as it was, and returns whether that was possible.
    pub fn undo(self, target: &Path, temporary: &Temporary) -> bool {
        match self {
            Self::Exchanged => temporary.exchange(target).is_ok(),
            Self::Created => fs::remove_file(target).is_ok(),
            Self::Replaced => false,
        }
    }
}
