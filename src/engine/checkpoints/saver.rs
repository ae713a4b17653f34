//! Brings a checkpoints file up to date with what a run has hashed, and keeps the rest of it.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, IntoInnerError};

use super::format::{self, UnusableCheckpoints};
use super::{Checkpoints, record_name};
use crate::engine::output::{Delivery, Destination, OutputError, OutputFile};
use crate::engine::stop::Stop;

pub struct CheckpointSaver {
    file: OutputFile,
    /// By name, one for each algorithm.
    records: BTreeMap<Vec<u8>, Vec<Checkpoints>>,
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
    /// Fails now if the file cannot be written, or holds anything but checkpoints.
    pub fn open(destination: Destination) -> Result<Self, SaveError> {
        if destination.is_stdout() {
            return Err(SaveError::IsStdout);
        }
        let earlier = destination.earlier().map_err(OutputError::Io)?;
        let earlier = match earlier.as_ref().map(format::read) {
            None | Some(Err(UnusableCheckpoints::Empty)) => Vec::new(),
            Some(Ok(stored)) => stored.records,
            Some(Err(why)) => return Err(SaveError::Occupied(why)),
        };
        let mut saver = Self {
            file: destination.open(Delivery::Durable, &Stop::never())?,
            records: BTreeMap::new(),
        };
        for (name, checkpoints) in earlier {
            saver.replace(&name, &[checkpoints]);
        }
        Ok(saver)
    }

    /// `recorded` is empty if the input has become small, and then its earlier records go.
    pub fn replace(&mut self, name: &[u8], recorded: &[Checkpoints]) {
        let name = record_name(name);
        if recorded.is_empty() {
            self.records.remove(name);
        }
        for checkpoints in recorded {
            let records = self.records.entry(name.to_vec()).or_default();
            records.retain(|earlier| earlier.algorithm != checkpoints.algorithm);
            records.push(checkpoints.clone());
        }
    }

    pub fn finish(self) -> Result<(), OutputError> {
        let records = (self.records.iter())
            .flat_map(|(name, records)| records.iter().map(|record| (&name[..], record)));
        let mut output = BufWriter::new(self.file);
        format::write(records, &mut output)?;
        let file: io::Result<_> = output.into_inner().map_err(IntoInnerError::into_error);
        file?.finish()
    }
}
