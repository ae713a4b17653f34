//! What can go wrong in choosing records and writing them out.

use std::io;

use crate::engine::records::{FieldName, RecordError};

#[derive(Debug, thiserror::Error)]
pub enum SampleError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Write(#[from] io::Error),
    #[error("the weights add up to more than a 64-bit float can hold")]
    WeightOverflow,
    #[error("there are more groups than the limit of {limit}")]
    TooManyGroups { limit: usize },
    #[error("more than 2^32 records would have to be held")]
    TooManyRecords,
    #[error("with -r, the limit on -n is {limit}, since every draw is held from the start")]
    TooManyDraws { limit: u64 },
    #[error("the input changed between the two passes over it")]
    InputChanged,
    #[error(
        "the hashes of the keys all lie between {:.3}% and {:.3}% of their range, \
         so the same hash has already chosen among them and the parts would miss their shares",
        from * 100.0,
        to * 100.0
    )]
    ThinnedKeys { from: f64, to: f64 },
    #[error("field {0} exists already")]
    NameTaken(FieldName),
    #[error("{0} cannot be written as the name of a field in this format")]
    NameUnfit(FieldName),
    #[error("a weight cannot be written between these delimiters")]
    DelimiterInNumbers,
    #[error("record {number} is no JSON object, so no key can be added to it")]
    NoObject { number: u64 },
    #[error(
        "record {number} has {found} fields and the header only {expected}, \
         so its weight would not be under its name"
    )]
    WiderThanHeader {
        number: u64,
        found: usize,
        expected: usize,
    },
    #[error(
        "--add-weight cannot combine with -w unless there is -r: without replacement, \
         the chance that a record is in the sample is not known"
    )]
    UnknownChances,
    #[error("record {number} no longer has the weight that it was drawn by")]
    WeightLost { number: u64 },
}
