//! The errors that end a split.

use std::io;

use crate::engine::data::groups::TooManyGroups;
use crate::engine::data::records::{ReadError, RecordError};
use crate::engine::data::writer::RecordWriteError;
use crate::engine::io::input::Input;

/// Why a split failed, with the input that was being read, if there was one.
pub enum SplitError<'a> {
    Unreadable(&'a Input, io::Error),
    /// The input could not be copied to a temporary file for the second pass.
    NotSpooled(&'a Input, io::Error),
    InRecords(&'a Input, ReadError<DealError>),
    /// The input was modified or replaced after the first pass opened it.
    Changed(&'a Input),
    /// The error showed only after the last input, so it belongs to none of them.
    Other(DealError),
}

/// An error in counting records or in dealing them to the parts.
#[derive(Debug, thiserror::Error)]
pub enum DealError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Write(#[from] RecordWriteError),
    #[error(transparent)]
    TooManyGroups(#[from] TooManyGroups),
    #[error("the input changed between the two passes over it")]
    InputChanged,
    /// `from` and `to` are fractions of the range of hashes.
    #[error(
        "the hashes of the keys all lie between {:.3}% and {:.3}% of their range, \
         so the same hash has already chosen among them and the parts would miss their shares",
        from * 100.0,
        to * 100.0
    )]
    PrefilteredKeys { from: f64, to: f64 },
}
