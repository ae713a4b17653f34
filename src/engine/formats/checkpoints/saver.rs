//! Updates a checkpoints file with the inputs that this run has hashed.
//!
//! The saver loads the existing records, replaces those of each input that is hashed, and writes
//! the whole file at the end. The records of other inputs are kept.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufWriter, IntoInnerError};

use super::format::{self, NamedCheckpoints, UnusableCheckpoints};
use super::{Checkpoints, record_name};
use crate::engine::hash::Resumable;
use crate::engine::io::input::{Input, Opened};
use crate::engine::io::output::{Delivery, Destination, OutputError, OutputFile};
use crate::engine::sys::identity::FileId;
use crate::engine::sys::stop::Stop;

pub struct CheckpointSaver {
    file: OutputFile,
    /// The records for each name, one for each algorithm.
    records: BTreeMap<Vec<u8>, Vec<Checkpoints>>,
    /// The names and algorithms that this run has recorded. `None` in place of an algorithm means
    /// that this run removed all the records of that name.
    renewed: BTreeSet<(Vec<u8>, Option<Resumable>)>,
    /// The existing file, if it is empty. With no header to identify it, it may be one of the
    /// user's inputs.
    empty_file: Option<FileId>,
    /// Whether `empty_file` turned out to be an input, in which case it must not be overwritten.
    is_input: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("not replaced, since {0}")]
    Occupied(UnusableCheckpoints),
    #[error("not written, since it is standard output")]
    IsStdout,
    #[error(transparent)]
    Output(#[from] OutputError),
}

impl CheckpointSaver {
    /// Opens the file and loads its records. Fails at once if the file cannot be written, or
    /// contains anything but checkpoints.
    pub fn open(destination: Destination) -> Result<Self, SaveError> {
        if destination.is_stdout() {
            return Err(SaveError::IsStdout);
        }
        let earlier = destination.earlier().map_err(OutputError::Io)?;
        let empty_file = (earlier.as_ref().filter(|file| file.len() == Some(0)))
            .and_then(|file| FileId::of_file(file.file()));
        let records = earlier.map_or(Ok(Vec::new()), records_in)?;
        let mut saver = Self {
            file: destination.open(Delivery::DurableIfUnchanged, &Stop::never())?,
            records: BTreeMap::new(),
            renewed: BTreeSet::new(),
            empty_file,
            is_input: false,
        };
        (records.into_iter()).for_each(|(name, checkpoints)| saver.insert(&name, checkpoints));
        Ok(saver)
    }

    /// Replaces the records of `input` with `recorded`. That is empty if the input is too small to
    /// have checkpoints, and then its earlier records are removed.
    pub fn accept(&mut self, input: &Input, len: u64, recorded: &[Checkpoints]) {
        self.is_input |= len == 0 && (self.empty_file.as_ref()).is_some_and(|id| input.is(id));
        let name = record_name(input.name_bytes());
        if recorded.is_empty() && self.records.remove(name).is_some() {
            self.renewed.insert((name.to_vec(), None));
        }
        for checkpoints in recorded {
            self.renewed
                .insert((name.to_vec(), Some(checkpoints.algorithm)));
            self.insert(name, checkpoints.clone());
        }
    }

    fn insert(&mut self, name: &[u8], checkpoints: Checkpoints) {
        let records = self.records.entry(record_name(name).to_vec()).or_default();
        records.retain(|earlier| earlier.algorithm != checkpoints.algorithm);
        records.push(checkpoints);
    }

    /// Writes the file. If another process has saved records there in the meantime, they are merged
    /// in, except where this run has replaced or removed them.
    pub fn finish(mut self) -> Result<(), SaveError> {
        if self.is_input {
            return Err(OutputError::IsInput.into());
        }
        let newcomer = self.file.newcomer()?;
        for (name, checkpoints) in newcomer.map_or(Ok(Vec::new()), records_in)? {
            let is_renewed = |algorithm| {
                self.renewed
                    .contains(&(record_name(&name).into(), algorithm))
            };
            if !is_renewed(None) && !is_renewed(Some(checkpoints.algorithm)) {
                self.insert(&name, checkpoints);
            }
        }
        Ok(self.write()?)
    }

    fn write(self) -> Result<(), OutputError> {
        let records = (self.records.iter())
            .flat_map(|(name, records)| records.iter().map(|record| (&name[..], record)));
        let mut output = BufWriter::new(self.file);
        format::write(records, &mut output)?;
        let file: io::Result<_> = output.into_inner().map_err(IntoInnerError::into_error);
        file?.finish()
    }
}

fn records_in(file: Opened) -> Result<Vec<NamedCheckpoints>, SaveError> {
    match format::read(file) {
        Ok(stored) => Ok(stored.records),
        Err(UnusableCheckpoints::Empty) => Ok(Vec::new()),
        Err(why) => Err(SaveError::Occupied(why)),
    }
}
