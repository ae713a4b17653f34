//! What can be wrong with a record, and where in the input it was.

use super::{Excerpt, FieldName};
use crate::engine::input::InputError;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RecordError {
    #[error("a record is longer than the limit of {limit} bytes")]
    RecordTooLong { limit: usize },
    #[error("the lines above the records are longer than the limit of {limit} bytes")]
    PreambleTooLong { limit: usize },
    #[error("out of memory for the record that starts here")]
    OutOfMemory,
    #[error("a quote in the record that starts here is never closed")]
    UnclosedQuote,
    #[error(
        "a quote in the record that starts here is not closed: the next, on a later line, does not end a field"
    )]
    StrayQuote,
    #[error("the input ends in an escape character")]
    DanglingEscape,
    #[error(transparent)]
    Ambiguous(#[from] Ambiguity),
    #[error("the first line has a NUL byte")]
    NulInFirstLine,
    #[error("this line has a NUL byte after each character")]
    UnmarkedUtf16,
    #[error("this record has another kind of line end within it, behind which rows may hide")]
    OtherTerminator,
    #[error("a key here has a NUL or a colour code in it, and may be one that is to be masked")]
    ControlInKey,
    #[error("a quoted name in this header seems to have taken in a row")]
    RowInHeader,
    #[error("a tag could contain this input's delimiter")]
    UnfitDelimiter,
    #[error("the header has more than {limit} columns")]
    TooManyColumns { limit: usize },
    #[error("no line matches the pattern that starts a record")]
    NoRecordStart,
    #[error("the delimiter or the line ends differ from those of an earlier input")]
    MixedInputs,
    #[error("the last record has only {lines} of its {expected} lines")]
    PartialRecord { lines: u64, expected: u64 },
    #[error("some lines end in a carriage return alone, and others in a line feed")]
    MixedLineEnds,
    #[error("lines end in a carriage return alone, and the first is too long to show that in time")]
    LateCarriageReturns,
    #[error("the header {found} differs from the earlier header {expected}")]
    HeadersDiffer { expected: Excerpt, found: Excerpt },
    /// The message does not show it, since it may hold data that is to be masked.
    #[error("this header differs from the first, in its names or their order")]
    HeaderChanged,
    /// The first row may be data that is to be masked, so the message does not show it.
    #[error("no field of the first row is named {name}")]
    UnknownMaskedField { name: FieldName },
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
    #[error("field {name} {why}")]
    InvalidField { name: FieldName, why: String },
    #[error("the weight {0} is negative or too large")]
    WeightOutOfRange(Excerpt),
    #[error("this is not valid JSON ({0})")]
    BrokenJson(String),
}

/// Input that has two readings, which differ in the records or fields that the run uses.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Ambiguity {
    #[error("the quotes of this record leave in doubt where it ends")]
    RecordEnd,
    #[error("the quotes of this record leave in doubt where its fields end")]
    FieldEnds,
    #[error("this row has {found} fields instead of {expected}, so its values may have shifted")]
    Width { found: usize, expected: usize },
    #[error("this row has {found} fields, and the header only {expected}")]
    Title { found: usize, expected: usize },
    #[error("this line would be the header, but the comment above it has as many fields")]
    CommentedHeader,
    #[error("this line could be split at commas or at '{}'", .0.escape_ascii())]
    Delimiter(u8),
    #[error("this line names '{}' as the delimiter, but the flags name another", .0.escape_ascii())]
    OverruledDelimiter(u8),
    #[error("this header has tabs, so the input may be TSV")]
    TabsInHeader,
    #[error("this does not look like JSON with one record on each line")]
    NotJsonLines,
    #[error("this line has a carriage return within it, which may be a line end")]
    InnerReturn,
}

impl Ambiguity {
    /// Whether it is about one row's fields alone, so that the row can be left out.
    pub fn is_skippable(self) -> bool {
        matches!(self, Self::FieldEnds | Self::Width { .. })
    }
}

/// Why a record has no value to offer for a field.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unusable {
    #[error("is missing")]
    Absent,
    #[error("is null")]
    Null,
    #[error("is an object or an array, not a single value")]
    Nested,
    #[error("cannot be read from broken JSON ({0})")]
    BrokenJson(String),
    #[error("cannot be read from a line whose quote is never closed")]
    OpenQuote,
    #[error("cannot be told apart from the text around it, for stray quotes")]
    StrayQuotes,
    /// Such a record has a value either way, so it is never skipped.
    #[error("has blanks around it, which may or may not be part of its value")]
    Padded,
    #[error("is {value}, which is not {expected}")]
    Unreadable {
        value: Excerpt,
        expected: &'static str,
    },
    #[error("cannot be added to a record that is no JSON object")]
    NoObject,
    /// One field of a list is to blame.
    #[error("{why}")]
    Listed { name: FieldName, why: Box<Self> },
}

/// Why an [`Extractor`](super::Extractor) cannot use a row. `field` indexes the plan's fields.
#[derive(Debug, PartialEq)]
pub enum RowError {
    /// The plan may have such rows left out.
    Unusable {
        field: usize,
        why: Unusable,
    },
    /// `why` follows the name of the field in a sentence.
    Invalid {
        field: usize,
        why: String,
    },
    Refused(Box<RecordError>),
}

impl From<Ambiguity> for RowError {
    #[cold]
    fn from(ambiguity: Ambiguity) -> Self {
        RecordError::from(ambiguity).into()
    }
}

impl From<RecordError> for RowError {
    #[cold]
    fn from(error: RecordError) -> Self {
        Self::Refused(Box::new(error))
    }
}

/// What ended the reading of an input, and the line at which the record in question starts.
#[derive(Debug)]
pub struct ReadError<E> {
    pub line: Option<u64>,
    pub cause: ReadCause<E>,
}

#[derive(Debug)]
pub enum ReadCause<E> {
    Input(InputError),
    Record(RecordError),
    Consumer(E),
}

impl RecordError {
    pub fn at<E>(self, line: u64) -> ReadError<E> {
        ReadError {
            line: Some(line),
            cause: ReadCause::Record(self),
        }
    }
}

impl<E> ReadError<E> {
    pub fn of_consumer(error: E, line: Option<u64>) -> Self {
        let cause = ReadCause::Consumer(error);
        Self { line, cause }
    }
}

impl<E> From<InputError> for ReadError<E> {
    fn from(error: InputError) -> Self {
        let cause = ReadCause::Input(error);
        Self { line: None, cause }
    }
}

impl<E> From<RecordError> for ReadError<E> {
    fn from(error: RecordError) -> Self {
        let cause = ReadCause::Record(error);
        Self { line: None, cause }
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
