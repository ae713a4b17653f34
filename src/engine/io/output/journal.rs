//! A [`Journal`]: a file of lines that one run at a time appends to, and sometimes replaces as a whole.
//!
//! The run holds an advisory lock on the file itself, which the system releases however the process
//! ends. A replacement is locked before it takes the name, so the name is never left unlocked.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, IntoInnerError, Write};
use std::path::PathBuf;

use super::claims::Occupant;
use super::{Claims, Delivery, Destination, OutputError};
use crate::engine::io::input::not_regular;
use crate::engine::sys::identity::FileId;
use crate::engine::sys::stop::Stop;

const BUFFER_LEN: usize = 256 << 10;

pub struct Journal {
    path: PathBuf,
    file: File,
    /// Whether this run created the file and has written nothing to it, so that it is to be removed.
    is_unused: bool,
}

impl Journal {
    /// Opens or creates the file, and locks it. Fails at once if another run has the lock, or if
    /// the file could not be replaced later.
    pub fn open(destination: Destination) -> Result<Self, OutputError> {
        let Occupant::Replaceable { path, earlier } = &destination.found else {
            return Err(not_regular().into());
        };
        let (path, is_unused) = (path.clone(), earlier.is_none());
        drop(destination.open(Delivery::Durable, &Stop::never())?);
        loop {
            let mut options = File::options();
            let file = options.read(true).append(true).create(true).open(&path)?;
            lock(&file)?;
            // The last holder may have replaced the file between our opening and locking it.
            if FileId::of_file(&file).is_none_or(|id| id.is_at(&path)) {
                let is_unused = is_unused && file.metadata()?.len() == 0;
                return Ok(Self {
                    path,
                    file,
                    is_unused,
                });
            }
        }
    }

    /// Returns the file, to be read from its start before anything is written.
    pub fn contents(&self) -> &File {
        &self.file
    }

    pub fn append<'l>(&mut self, lines: impl Iterator<Item = &'l [u8]>) -> io::Result<()> {
        self.is_unused = false;
        write_lines(&self.file, lines).map(drop)
    }

    /// Replaces the whole file with `lines`, in one step.
    pub fn replace<'l>(
        &mut self,
        lines: impl Iterator<Item = &'l [u8]>,
    ) -> Result<(), OutputError> {
        let destination = Claims::new([]).path(&self.path)?;
        let mut output = write_lines(destination.open(Delivery::Durable, &Stop::never())?, lines)?;
        let file = output.begin()?.try_clone()?;
        lock(&file)?;
        self.is_unused = false;
        // Windows may refuse to replace a file that is open, so there the old one is closed first.
        let _locked = Some(std::mem::replace(&mut self.file, file)).filter(|_| cfg!(unix));
        output.finish()
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        if self.is_unused {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn write_lines<'l, W: Write>(output: W, lines: impl Iterator<Item = &'l [u8]>) -> io::Result<W> {
    let mut output = BufWriter::with_capacity(BUFFER_LEN, output);
    for line in lines {
        output.write_all(line)?;
        output.write_all(b"\n")?;
    }
    output.into_inner().map_err(IntoInnerError::into_error)
}

/// Takes the lock. A file system that has no locks is used without.
fn lock(file: &File) -> Result<(), OutputError> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(OutputError::InUse),
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}
