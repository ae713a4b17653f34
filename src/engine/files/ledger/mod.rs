//! The ledger of `--ledger`: what earlier runs saw of each file, and when.
//!
//! It tells rot from edits, spreads an audit over many runs, and lets an `update` go on after a
//! kill. It never says what is right, so losing it only makes files due.
//!
//! [`store`] holds the records and writes the file, and [`history`] draws conclusions from one
//! record. This file has the ways in which a run changes a record.

mod history;
mod store;

use std::io;
use std::path::Path;

use jiff::Timestamp;

pub use history::Listed;
pub use store::Ledger;

use crate::engine::formats::ledger::{Cause, FileStatus, Record, Sighting, Stamp};
use crate::engine::io::input::NamedPath;
use crate::engine::io::root::is_absence;
use crate::engine::sys::identity::Revision;

/// Returns the stamp of the regular file that `path` leads to.
pub fn stamp_at(path: &Path) -> Option<Stamp> {
    Stamp::of(revision_at(path)?)
}

fn revision_at(path: &Path) -> Option<Revision> {
    let metadata = path.metadata().ok().filter(|it| it.is_file())?;
    Some(Revision::of(&metadata))
}

impl Ledger {
    pub fn note_match(&self, name: &[u8], seen: Sighting) {
        self.put(name, &Record::of_match(seen));
    }

    /// Records that the content that was `seen` is not the `listed` one, and returns the cause.
    pub fn note_mismatch(&self, file: &NamedPath, listed: &Listed, mut seen: Sighting) -> Cause {
        let mut record = self.get(file.name_bytes()).settled(listed);
        // If an edit began during the read, the stamp is too old and the content never existed.
        let newer = stamp_at(file.path()).filter(|&now| now != seen.stamp);
        if let Some(stamp) = newer {
            seen.stamp = stamp;
            seen.digests.clear();
        }
        let cause = record.cause_of(listed, &seen);
        (record.status, record.cause) = (FileStatus::Failed, Some(cause));
        record.failed = Some(seen.time);
        record.latest = newer.is_none().then_some(seen).or(record.latest);
        self.put(file.name_bytes(), &record);
        cause
    }

    /// Records that a listed file is missing or cannot be read, so that it is read when it is back.
    pub fn note_unread(&self, name: &[u8], listed: &Listed, error: &io::Error) {
        let mut record = self.get(name).settled(listed);
        match is_absence(error) {
            true => record.status = FileStatus::Missing,
            false => (record.status, record.failed) = (FileStatus::Error, Some(Timestamp::now())),
        }
        self.put(name, &record);
    }

    /// Stores the result of [`Record::settled`], so that a new read does not displace the one that
    /// the manifest lists.
    pub fn settle(&self, name: &[u8], listed: &Listed) {
        self.put(name, &self.get(name).settled(listed));
    }

    /// Records a read by `update`. It becomes a match once the manifest lists its content.
    pub fn note_pending(&self, name: &[u8], mut seen: Sighting) {
        let mut record = self.get(name);
        if record.shows_damage(&seen) {
            record.cause = Some(Cause::Damaged);
        }
        // A file whose entries lie far apart is read once for each algorithm.
        let is_same_file = |it: &Sighting| (it.stamp, it.changed) == (seen.stamp, seen.changed);
        let earlier = (record.latest.take())
            .filter(|it| record.status == FileStatus::Pending && is_same_file(it));
        for digest in earlier.into_iter().flat_map(|it| it.digests) {
            if seen.digests.iter().all(|own| own.0 != digest.0) {
                seen.digests.push(digest);
            }
        }
        (record.status, record.latest) = (FileStatus::Pending, Some(seen));
        self.put(name, &record);
    }

    /// Returns what an `update` that did not finish read of `file`, if that still holds.
    pub fn pending(&self, file: &NamedPath) -> Option<Sighting> {
        let record = Some(self.get(file.name_bytes())).filter(|it| it.latest.is_some())?;
        record.into_pending(revision_at(file.path())?)
    }

    /// Records that `update` did not accept the content that it has read under `name`. The record
    /// takes its last match from `origin`, which is the file's old name if it has moved.
    pub fn note_refusal(&self, name: &[u8], origin: &[u8], cause: Cause) {
        let record = Record {
            status: FileStatus::Failed,
            cause: Some(cause),
            matched: self.get(origin).matched,
            failed: Some(Timestamp::now()),
            latest: self.get(name).latest,
        };
        self.put(name, &record);
    }
}
