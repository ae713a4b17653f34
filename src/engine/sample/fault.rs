//! What can go wrong while sampling, and where in the input it did.

use std::{fmt, io};

use bstr::BString;

use crate::engine::input::InputError;
use crate::engine::records::{FieldName, Unusable};

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Read(io::Error),
    /// From the caller's [`Sink`](super::Sink).
    #[error(transparent)]
    Write(io::Error),
    #[error(transparent)]
    Input(InputError),
    #[error("a record is longer than the limit of {limit} bytes")]
    RecordTooLong { limit: usize },
    #[error("a quote in the record that starts here is never closed")]
    UnclosedQuote,
    #[error(
        "a quote in the record that starts here is not closed: the next, on a later line, does not end a field"
    )]
    StrayQuote,
    #[error("the header has no comma, and seems to be split by '{}'", .0.escape_ascii())]
    OtherDelimiter(u8),
    #[error("the last record has only {lines} of its {expected} lines")]
    PartialRecord { lines: u64, expected: u64 },
    #[error("lines end in a carriage return alone, so the whole input is one record")]
    CarriageReturns,
    #[error("the header {found} differs from the earlier header {expected}")]
    HeadersDiffer { expected: Excerpt, found: Excerpt },
    #[error("no field is named {name}; the header has {}", list(names))]
    UnknownField {
        name: FieldName,
        names: Vec<Excerpt>,
    },
    #[error("fields {} and {} are both named {name}", columns[0], columns[1])]
    AmbiguousField {
        name: FieldName,
        columns: [usize; 2],
    },
    #[error(
        "digits mean a column number, and there is no column {name}; the one of that name is column {column}"
    )]
    NumberAsName { name: FieldName, column: usize },
    #[error("field {name} {why}")]
    UnusableField { name: FieldName, why: Unusable },
    #[error("the weight {0} is negative, infinite or NaN")]
    WeightOutOfRange(Excerpt),
    #[error("the weights add up to more than a 64-bit float can hold")]
    WeightOverflow,
    #[error("there are more groups than the limit of {limit}")]
    TooManyGroups { limit: usize },
    #[error("more than 2^32 records would have to be held")]
    TooManyRecords,
    #[error("out of memory for the record that starts here")]
    OutOfMemory,
}

/// A fault, and the line of its input at which the record in question starts.
#[derive(Debug)]
pub struct Failure {
    pub line: Option<u64>,
    pub fault: Fault,
}

impl Fault {
    pub fn at(self, line: u64) -> Failure {
        Failure {
            line: Some(line),
            fault: self,
        }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Fault::Input(error).into()
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { line: None, fault }
    }
}

/// The start of some input, which displays in quotes with control characters escaped.
#[derive(Debug, PartialEq)]
pub struct Excerpt {
    start: BString,
    cut: bool,
}

impl Excerpt {
    pub fn of(bytes: &[u8]) -> Self {
        let shown = bytes.len().min(100);
        Self {
            start: bytes[..shown].into(),
            cut: shown < bytes.len(),
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let ellipsis = if self.cut { "..." } else { "" };
        write!(formatter, "{:?}{ellipsis}", self.start)
    }
}

fn list(names: &[Excerpt]) -> String {
    const MOST_SHOWN: usize = 200;
    let mut shown: Vec<_> = names
        .iter()
        .take(MOST_SHOWN)
        .map(Excerpt::to_string)
        .collect();
    if names.len() > MOST_SHOWN {
        shown.push("and more".into());
    }
    shown.join(", ")
}
