//! What can go wrong while choosing records and writing them.

use std::io;

use crate::engine::records::RecordError;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Read(io::Error),
    /// From the caller's [`Sink`](super::Sink).
    #[error(transparent)]
    Write(io::Error),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("the weights add up to more than a 64-bit float can hold")]
    WeightOverflow,
    #[error("there are more groups than the limit of {limit}")]
    TooManyGroups { limit: usize },
    #[error("more than 2^32 records would have to be held")]
    TooManyRecords,
}
