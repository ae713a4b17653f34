//! The checkpoints of one run: those that it follows, and those that it saves.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::format::{self, NamedCheckpoints, UnusableCheckpoints};
use super::index::CheckpointIndex;
use super::saver::{CheckpointSaver, SaveError};
use super::{CheckpointFit, Checkpoints};
use crate::engine::input::{Input, Opened};
use crate::engine::output::Destination;

/// The default follows none and saves none.
#[derive(Default)]
pub struct CheckpointStore {
    pub index: CheckpointIndex,
    /// Whether to find all the ranges in which an input differs from the expected content.
    pub locates_damage: bool,
    /// The checkpoints files of this run, which are no part of what it hashes.
    pub paths: Vec<PathBuf>,
    saver: Option<Mutex<CheckpointSaver>>,
    stale: Mutex<Option<StaleInputs>>,
}

/// Inputs that were accepted, though their checkpoints did not fit.
pub struct StaleInputs {
    pub first_name: Vec<u8>,
    pub count: u64,
}

impl CheckpointStore {
    /// Takes up whatever is usable in the file at `path`, and says whether that was all of it.
    pub fn load(&mut self, path: &Path) -> Result<bool, UnusableCheckpoints> {
        let stored = format::read(Opened::regular(path)?)?;
        self.add(stored.records);
        Ok(!stored.is_damaged)
    }

    pub fn add(&mut self, records: Vec<NamedCheckpoints>) {
        records
            .into_iter()
            .for_each(|record| self.index.add(record));
    }

    /// Has new checkpoints recorded, for [`Self::finish`] to write to `destination`.
    pub fn save_to(&mut self, destination: Destination) -> Result<(), SaveError> {
        self.saver = Some(CheckpointSaver::open(destination)?.into());
        Ok(())
    }

    pub fn is_saving(&self) -> bool {
        self.saver.is_some()
    }

    /// Notes the reading of an input that was hashed to its end and, if checked, has matched.
    pub fn accept(&self, input: &Input, len: u64, fit: &CheckpointFit, recorded: &[Checkpoints]) {
        let name = input.name_bytes();
        if let Some(saver) = &self.saver {
            (saver.lock().unwrap_or_else(PoisonError::into_inner)).accept(input, len, recorded);
        } else if matches!(fit, CheckpointFit::Stale | CheckpointFit::Damaged(_)) {
            let mut stale = self.stale.lock().unwrap_or_else(PoisonError::into_inner);
            let first = || StaleInputs {
                first_name: name.to_vec(),
                count: 0,
            };
            stale.get_or_insert_with(first).count += 1;
        }
    }

    /// Saves the checkpoints if that was asked for, or else tells of those that need it.
    pub fn finish(self) -> Result<Option<StaleInputs>, SaveError> {
        if let Some(saver) = self.saver {
            (saver.into_inner().unwrap_or_else(PoisonError::into_inner)).finish()?;
        }
        Ok((self.stale.into_inner()).unwrap_or_else(PoisonError::into_inner))
    }
}
