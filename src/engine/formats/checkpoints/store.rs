//! The checkpoints of one run: those that were loaded to hash inputs in parallel, and those that
//! are being recorded to be saved. The hashing threads share one [`CheckpointStore`].

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::format::{self, NamedCheckpoints, UnusableCheckpoints};
use super::index::CheckpointIndex;
use super::saver::{CheckpointSaver, SaveError};
use super::{CheckpointFit, Checkpoints};
use crate::engine::io::input::{Input, Opened};
use crate::engine::io::output::Destination;
use crate::engine::sys::mutex::lock;

/// The loaded checkpoints and the saver of one run. The default has neither.
#[derive(Default)]
pub struct CheckpointStore {
    pub index: CheckpointIndex,
    /// Whether to find all the ranges in which an input differs from the expected content.
    pub locates_damage: bool,
    /// The paths of this run's checkpoints files, which are left out of what it hashes.
    paths: Vec<PathBuf>,
    saver: Option<Mutex<CheckpointSaver>>,
    stale: Mutex<Option<StaleInputs>>,
}

/// The inputs that were hashed successfully, but did not match their checkpoints.
pub struct StaleInputs {
    pub first_name: Vec<u8>,
    pub count: u64,
}

impl CheckpointStore {
    /// Loads the intact records of the file at `path`. Returns false if part of the file was
    /// damaged. `was_named` is whether the user named it.
    pub fn load(&mut self, path: &Path, was_named: bool) -> Result<bool, UnusableCheckpoints> {
        let stored = Opened::regular(path)
            .map_err(Into::into)
            .and_then(format::read);
        // A file that merely has the name `MANIFEST.checkpoints` must not be able to hide from a walk.
        if was_named || !stored.as_ref().is_err_and(UnusableCheckpoints::is_foreign) {
            self.paths.push(path.into());
        }
        let stored = stored?;
        self.add(stored.records);
        Ok(!stored.is_damaged)
    }

    pub fn add(&mut self, records: Vec<NamedCheckpoints>) {
        records
            .into_iter()
            .for_each(|record| self.index.add(record));
    }

    /// Turns on the recording of new checkpoints, which [`Self::finish`] writes to `destination`.
    pub fn save_to(&mut self, destination: Destination) -> Result<(), SaveError> {
        self.paths.push(destination.name().into());
        self.saver = Some(CheckpointSaver::open(destination)?.into());
        Ok(())
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.paths.iter().map(PathBuf::as_path)
    }

    pub fn is_saving(&self) -> bool {
        self.saver.is_some()
    }

    /// Records the outcome for an input that was hashed to its end and, if it was being checked,
    /// has matched. Its new checkpoints go to the saver. Without a saver, stale ones are counted.
    pub fn accept(&self, input: &Input, len: u64, fit: &CheckpointFit, recorded: &[Checkpoints]) {
        let name = input.name_bytes();
        if let Some(saver) = &self.saver {
            lock(saver).accept(input, len, recorded);
        } else if matches!(fit, CheckpointFit::Stale | CheckpointFit::Damaged(_)) {
            let mut stale = lock(&self.stale);
            let first = || StaleInputs {
                first_name: name.to_vec(),
                count: 0,
            };
            stale.get_or_insert_with(first).count += 1;
        }
    }

    /// Saves the checkpoints if that was requested. Otherwise, returns the inputs whose checkpoints
    /// are stale.
    pub fn finish(self) -> Result<Option<StaleInputs>, SaveError> {
        if let Some(saver) = self.saver {
            (saver.into_inner().unwrap_or_else(PoisonError::into_inner)).finish()?;
        }
        Ok((self.stale.into_inner()).unwrap_or_else(PoisonError::into_inner))
    }
}
