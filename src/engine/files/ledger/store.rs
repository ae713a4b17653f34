//! Holds a ledger's records during a run, and keeps its file up to date.
//!
//! New records are appended about once a second, so a run that is killed keeps its results. The
//! lines that they replace stay in the file until they are more than a hundredth of it. The file is
//! then rewritten, with one line for each name.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use super::stamp_at;
use crate::engine::files::tree::path_bytes;
use crate::engine::formats::ledger::{self, Place, Record, Table, UnusableLedger, line};
use crate::engine::hash::{Computable, Digest};
use crate::engine::io::output::{Destination, Journal, OutputError};
use crate::engine::io::root::is_absence;

const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// The file is rewritten if it has fewer records than this for each stale line.
const RECORDS_PER_STALE_LINE: usize = 100;

pub struct Ledger {
    /// The real path of the directory that the stored names start from.
    folder: PathBuf,
    /// The part of the run's names that leads to `folder`, as with `--beside`. It is not stored.
    prefix: Option<Vec<u8>>,
    state: RwLock<State>,
    /// The lines that were passed over, apart from a torn last one.
    pub damaged_lines: usize,
    /// Whether the records may be those of another copy: the header names another folder, or is lost.
    pub is_from_elsewhere: bool,
}

struct State {
    table: Table,
    /// `None` in a dry run.
    journal: Option<Journal>,
    /// The lines that have not been appended yet.
    unsaved: Vec<Place>,
    last_save: Instant,
    /// The number of record lines in the file, once `unsaved` has been appended.
    line_count: usize,
    /// Whether the file has the right header and only whole, intact lines.
    is_sound: bool,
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
        let is_from_elsewhere =
            !is_here && stored.table.entries().any(|(name, _)| is_relative(name));
        Ok(Self {
            folder,
            prefix: Some(prefix).filter(|it| !it.is_empty()),
            damaged_lines: stored.damaged_lines,
            is_from_elsewhere,
            state: RwLock::new(State {
                journal,
                unsaved: Vec::new(),
                last_save: Instant::now(),
                line_count: stored.table.len() + stored.stale_lines,
                is_sound: is_here && !stored.is_torn && stored.damaged_lines == 0,
                table: stored.table,
                error: None,
            }),
        })
    }

    /// Makes the file ready to be appended to. Call it once the run is known to be in the right
    /// folder, and before any walk, which could otherwise meet a temporary file.
    pub fn begin(&self) -> Result<(), LedgerError> {
        let mut state = self.write();
        for index in (0..state.table.len()).take_while(|_| self.is_from_elsewhere) {
            let (name, text) = state.table.entry(index);
            if is_relative(name) {
                let record = line::parse(text).unwrap_or_default();
                let (name, record) = (name.to_vec(), record.adopted(stamp_at(&self.path(name))));
                state.put(&name, &record);
            }
        }
        state.tidy(&self.folder)
    }

    /// Returns the record of `name`, which is empty if there is none.
    pub fn get(&self, name: &[u8]) -> Record {
        let state = self.read();
        (state.table.get(self.key(name)).and_then(line::parse)).unwrap_or_default()
    }

    pub(super) fn put(&self, name: &[u8], record: &Record) {
        self.write().put(self.key(name), record);
    }

    /// Appends the new records if that has not been done for a while. Call it after each batch.
    pub fn save_in_time(&self) {
        if self.read().last_save.elapsed() >= SAVE_INTERVAL {
            self.save();
        }
    }

    /// Appends the new records. A failure is kept for [`Self::check_saved`].
    pub fn save(&self) {
        self.write().append();
    }

    /// Appends the new records, and fails if any could not be appended.
    pub fn check_saved(&self) -> io::Result<()> {
        self.write().append_checked()
    }

    /// Saves all that has changed. `listed` yields the digests that the manifest has now. A name that
    /// is neither among them nor on disk is forgotten.
    pub fn close<'n>(
        &self,
        listed: impl Iterator<Item = (&'n [u8], (Computable, Digest))>,
    ) -> Result<(), LedgerError> {
        let mut state = self.write();
        state.table.sort();
        let mut is_listed = vec![false; state.table.len()];
        for (name, digest) in listed {
            let name = self.key(name);
            let Some(index) = state.table.index_of(name) else {
                continue;
            };
            is_listed[index] = true;
            let text = Some(state.table.entry(index).1).filter(|it| line::has_latest(it));
            if let Some(record) = text.and_then(line::parse) {
                state.put(name, &record.settled(&[digest]));
            }
        }
        let is_gone =
            |name: &[u8]| (self.path(name).symlink_metadata()).is_err_and(|it| is_absence(&it));
        state
            .table
            .retain(|index, name| is_listed[index] || !is_gone(name));
        let tidied = state.tidy(&self.folder);
        let appended = state.append_checked();
        tidied.and(Ok(appended?))
    }

    /// Returns the name under which the run's `name` is stored.
    fn key<'n>(&self, name: &'n [u8]) -> &'n [u8] {
        let below = self.prefix.as_deref().and_then(|it| name.strip_prefix(it));
        let name = below.unwrap_or(name);
        (name
            .strip_prefix(b"./")
            .filter(|rest| !rest.starts_with(b"/")))
        .unwrap_or(name)
    }

    fn path(&self, key: &[u8]) -> PathBuf {
        self.folder.join(key.to_path_lossy())
    }

    fn read(&self) -> RwLockReadGuard<'_, State> {
        self.state.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, State> {
        self.state.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn put(&mut self, key: &[u8], record: &Record) {
        if let Some(place) = self.table.set(key, &line::format(key, record)) {
            self.unsaved.push(place);
            self.line_count += 1;
        }
    }

    fn append(&mut self) {
        if let (Some(journal), None) = (&mut self.journal, &self.error) {
            let lines = self.unsaved.iter().map(|it| self.table.at(it.clone()));
            self.error = journal.append(lines).err();
            self.is_sound &= self.error.is_none();
        }
        self.unsaved.clear();
        self.last_save = Instant::now();
    }

    fn append_checked(&mut self) -> io::Result<()> {
        self.append();
        self.error.take().map_or(Ok(()), Err)
    }

    /// Rewrites the file if it is damaged, or has too many stale lines. The table must be sorted.
    fn tidy(&mut self, folder: &Path) -> Result<(), LedgerError> {
        let stale_lines = self.line_count - self.table.len();
        let is_needed = !self.is_sound || stale_lines * RECORDS_PER_STALE_LINE > self.table.len();
        if let Some(journal) = self.journal.as_mut().filter(|_| is_needed) {
            let header = line::header(path_bytes(folder));
            journal.replace(
                [&header[..]]
                    .into_iter()
                    .chain(self.table.entries().map(|(_, line)| line)),
            )?;
            (self.line_count, self.is_sound, self.error) = (self.table.len(), true, None);
            self.unsaved.clear();
        }
        Ok(())
    }
}

/// An absolute name means the same file in whichever folder the run is.
fn is_relative(name: &[u8]) -> bool {
    name.to_path_lossy().is_relative()
}
