//! Locks a directory while outputs are renamed into it. Every writer follows the same steps: lock
//! each target's directory, check the target, rename.
//!
//! The lock keeps two runs from interleaving their renames, and one from replacing a file that the
//! other has just saved. It is on the directory because a lock on the target would stay with the
//! old file after a rename.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::OutputError;
use crate::engine::sys::folder::try_lock;
use crate::engine::sys::identity::{FileId, Revision};

/// How long to wait for the lock while the target does not change. A run holds the lock only
/// briefly, so such a holder is another program, such as a `flock` command that waits for this run.
pub const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// An exclusive advisory lock on a directory, which is released on drop.
pub struct DirectoryLock {
    /// `None` if the directory cannot be locked at all.
    _held: Option<File>,
}

impl DirectoryLock {
    /// Locks the directory that contains `target`. This gives up after [`LONGEST_WAIT`], but the
    /// timer restarts whenever `target` changes, since other runs are then taking their turns.
    pub fn acquire(target: &Path) -> Result<Self, OutputError> {
        let revision = || target.metadata().ok().as_ref().map(Revision::of);
        let (mut seen, mut since) = (revision(), Instant::now());
        loop {
            match try_lock(&target.with_file_name(".")) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                held => return Ok(Self { _held: held? }),
            }
            let now = revision();
            if now != seen {
                (seen, since) = (now, Instant::now());
            } else if since.elapsed() > LONGEST_WAIT {
                return Err(OutputError::Locked);
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Locks the directory of each target, once each. Every run locks them in order of [`FileId`],
    /// so two runs cannot deadlock. An error comes with the index of its target.
    pub fn acquire_all<'a>(
        targets: impl Iterator<Item = (usize, &'a Path)>,
    ) -> Result<Vec<Self>, (usize, OutputError)> {
        let mut by_directory = BTreeMap::new();
        for (index, target) in targets {
            let directory = FileId::of_parent(target);
            by_directory.entry(directory).or_insert((index, target));
        }
        let acquire = |(index, target)| Self::acquire(target).map_err(|error| (index, error));
        by_directory.into_values().map(acquire).collect()
    }
}
