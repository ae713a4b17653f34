//! The errors that end a sample. Those of saved states are in [`state`](super::state).

use std::io;

use crate::engine::data::groups::TooManyGroups;
use crate::engine::data::records::{ReadError, RecordError};
use crate::engine::data::writer::RecordWriteError;
use crate::engine::io::input::Input;

/// Why sampling a [`Population`](super::Population) failed.
pub enum JobError<'a> {
    /// The error occurred while this input was being read or its records sampled.
    Read(&'a Input, ReadError<SampleError>),
    /// Seeking was required, and this input is not a plain regular file.
    NotSeekable(&'a Input),
    /// Seeking was required, which holds every input open, and no file descriptor was left for
    /// this one.
    OutOfDescriptors(&'a Input, io::Error),
}

/// An error in choosing records or in writing the chosen ones.
#[derive(Debug, thiserror::Error)]
pub enum SampleError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Write(#[from] RecordWriteError),
    #[error("the weights add up to more than a 64-bit float can hold")]
    WeightOverflow,
    #[error(transparent)]
    TooManyGroups(#[from] TooManyGroups),
    #[error("more than 2^32 records would have to be held")]
    TooManyRecords,
    #[error("with -r, the limit on -n is {limit}, since every draw is held from the start")]
    TooManyDraws { limit: u64 },
    #[error(
        "--add-weight cannot combine with -w unless there is -r: without replacement, \
         the chance that a record is in the sample is not known"
    )]
    UnknownChances,
    #[error(
        "--sort-groups cannot combine with -w unless there is -r: without replacement, \
         the sizes of the groups are not kept"
    )]
    UnknownGroupSizes,
    #[error("record {number} no longer has the weight that it was drawn by")]
    WeightLost { number: u64 },
}
