//! Holds a ledger's records during a run, and keeps its file up to date.
//!
//! Each new record is appended, so a run that is killed keeps its results. A run that ends rewrites
//! the file with one line for each name.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use bstr::ByteSlice;

use crate::engine::files::tree::path_bytes;
use crate::engine::formats::ledger::{
    self, Cause, FileStatus, LinesByName, Record, Stamp, UnusableLedger, line,
};
use crate::engine::hash::{Computable, Digest};
use crate::engine::io::output::{Destination, Journal, OutputError};
use crate::engine::io::root::is_absence;
use crate::engine::sys::identity::Revision;
use crate::engine::sys::mutex::lock;

pub struct Ledger {
    /// The real path of the directory that the stored names start from.
    folder: PathBuf,
    /// The part of the run's names that leads to `folder`, as with `--beside`. It is not stored.
    prefix: Vec<u8>,
    lines: RwLock<LinesByName>,
    writer: Mutex<Writer>,
    /// The lines that were passed over, apart from a torn last one.
    pub damaged_lines: u64,
    /// Whether the records may be those of another copy: the header names another folder, or is lost.
    pub is_from_elsewhere: bool,
}

struct Writer {
    /// `None` in a dry run.
    journal: Option<Journal>,
    /// The lines that have not been appended yet.
    unwritten: Vec<u8>,
    /// Whether the file has anything but the right header and the current line of each name.
    needs_rewriting: bool,
    /// The first failure to append. Checking goes on without the file.
    error: Option<io::Error>,
}

#[derive(Debug, thiserror::Error)]
pub enum LedgerError {
    #[error(transparent)]
    Unusable(#[from] UnusableLedger),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Ledger {
    /// Locks and reads the ledger of the files in `folder`. Nothing is written before
    /// [`Self::begin`], and nothing at all in a dry run.
    pub fn open(
        destination: Destination,
        folder: &Path,
        prefix: Vec<u8>,
        is_dry_run: bool,
    ) -> Result<Self, LedgerError> {
        let folder = folder.canonicalize()?;
        let (stored, journal) = if is_dry_run {
            let read = destination.earlier()?.map(|file| ledger::read(file, 0));
            (read.transpose()?.unwrap_or_default(), None)
        } else {
            let journal = Journal::open(destination)?;
            let file = journal.contents();
            (ledger::read(file, file.metadata()?.len())?, Some(journal))
        };
        let is_here = stored.header == Some(line::header(path_bytes(&folder)));
        Ok(Self {
            folder,
            prefix,
            damaged_lines: stored.damaged_lines,
            is_from_elsewhere: !is_here && stored.lines.keys().any(|name| is_relative(name)),
            lines: RwLock::new(stored.lines),
            writer: Mutex::new(Writer {
                journal,
                unwritten: Vec::new(),
                needs_rewriting: !(is_here && stored.is_compact),
                error: None,
            }),
        })
    }

    /// Makes the file ready to be appended to. Call it once the run is known to be in the right
    /// folder, and before any walk, which could otherwise meet a temporary file.
    pub fn begin(&self) -> Result<(), LedgerError> {
        if self.is_from_elsewhere {
            for (name, text) in self
                .write()
                .iter_mut()
                .filter(|(name, _)| is_relative(name))
            {
                let record = self.adopted(name, line::parse(text).unwrap_or_default());
                *text = line::format(name, &record).into();
            }
        }
        self.rewrite()
    }

    /// Returns what is still known of a file whose record was made in another folder. Its checks
    /// were of another copy. If its time differs, that may be the copying, and so shows no edit.
    fn adopted(&self, name: &[u8], record: Record) -> Record {
        let metadata = self.folder.join(name.to_path_lossy()).metadata();
        let stamp = metadata.ok().and_then(|it| Stamp::of(Revision::of(&it)));
        let then = record.matched.as_ref().map(|it| it.stamp);
        let keeps_time = stamp
            .zip(then)
            .is_some_and(|(now, then)| !now.is_edited_since(then));
        Record {
            status: FileStatus::Unchecked,
            cause: (record.cause.filter(|&it| it == Cause::Damaged))
                .or((!keeps_time).then_some(Cause::Unknown)),
            matched: record.matched,
            ..Record::default()
        }
    }

    /// Returns the record of `name`, which is empty if there is none.
    pub fn get(&self, name: &[u8]) -> Record {
        let lines = self.read();
        let record = lines.get(self.key(name)).and_then(|text| line::parse(text));
        record.unwrap_or_default()
    }

    /// Replaces the record of `name`. It reaches the file at the next [`Self::flush`].
    pub(super) fn put(&self, name: &[u8], record: &Record) {
        let name = self.key(name);
        let text = line::format(name, record);
        let (mut lines, mut writer) = (self.write(), lock(&self.writer));
        match lines.get_mut(name) {
            Some(old) if **old == *text => return,
            // A new line is usually as long as the old one, which saves an allocation.
            Some(old) if old.len() == text.len() => old.copy_from_slice(&text),
            Some(old) => *old = text[..].into(),
            None => _ = lines.insert(name.into(), text[..].into()),
        }
        writer.unwritten.extend_from_slice(&text);
        writer.needs_rewriting = true;
    }

    /// Appends the new records to the file. A failure is kept for [`Self::check_written`].
    pub fn flush(&self) {
        let writer = &mut *lock(&self.writer);
        if let (Some(journal), None) = (&mut writer.journal, &writer.error) {
            writer.error = journal.append(&writer.unwritten).err();
        }
        writer.unwritten.clear();
    }

    /// Fails if some record could not be appended.
    pub fn check_written(&self) -> io::Result<()> {
        self.flush();
        lock(&self.writer).error.take().map_or(Ok(()), Err)
    }

    /// Rewrites the file if anything has changed. `listed` yields the digests that the manifest has
    /// now. A name that is neither among them nor on disk is forgotten.
    pub fn close<'n>(
        &self,
        listed: impl Iterator<Item = (&'n [u8], (Computable, Digest))>,
    ) -> Result<(), LedgerError> {
        self.flush();
        let (mut lines, mut has_changed) = (self.write(), false);
        let mut is_listed = vec![false; lines.len()];
        for (name, digest) in listed {
            let Some((index, name, text)) = lines.get_full_mut(self.key(name)) else {
                continue;
            };
            is_listed[index] = true;
            if let Some(record) = line::has_latest(text).then(|| line::parse(text)).flatten() {
                let settled = record.settled(&[digest]);
                if settled.latest.is_none() {
                    (*text, has_changed) = (line::format(name, &settled).into(), true);
                }
            }
        }
        let is_gone = |name: &[u8]| {
            let found = self.folder.join(name.to_path_lossy()).symlink_metadata();
            found.is_err_and(|error| is_absence(&error))
        };
        let (count, mut is_listed) = (lines.len(), is_listed.into_iter());
        lines.retain(|name, _| is_listed.next() == Some(true) || !is_gone(name));
        has_changed |= lines.len() < count;
        drop(lines);
        lock(&self.writer).needs_rewriting |= has_changed;
        self.rewrite()
    }

    fn rewrite(&self) -> Result<(), LedgerError> {
        let (lines, writer) = (self.read(), &mut *lock(&self.writer));
        if let Some(journal) = writer.journal.as_mut().filter(|_| writer.needs_rewriting) {
            let header = line::header(path_bytes(&self.folder));
            journal.replace(
                [&header[..]]
                    .into_iter()
                    .chain(lines.values().map(|it| &**it)),
            )?;
            writer.needs_rewriting = false;
        }
        Ok(())
    }

    /// Returns the name under which the run's `name` is stored.
    fn key<'n>(&self, name: &'n [u8]) -> &'n [u8] {
        let name = name.strip_prefix(&self.prefix[..]).unwrap_or(name);
        (name
            .strip_prefix(b"./")
            .filter(|rest| !rest.starts_with(b"/")))
        .unwrap_or(name)
    }

    fn read(&self) -> RwLockReadGuard<'_, LinesByName> {
        self.lines.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, LinesByName> {
        self.lines.write().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An absolute name means the same file in whichever folder the run is.
fn is_relative(name: &[u8]) -> bool {
    name.to_path_lossy().is_relative()
}
