//! The errors of reading records.
//!
//! A [`RecordError`] says what is wrong with the input. An extractor returns a [`RowError`], which
//! the parser either skips or converts to a `RecordError`. A [`ReadError`] is what the reader
//! returns: any cause of failure, with its line number.

use super::{Excerpt, FieldName};
use crate::engine::io::input::InputError;

/// A problem with the input that stops the read.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RecordError {
    #[error("a record is longer than the limit of {limit} bytes")]
    RecordTooLong { limit: usize },
    #[error("the lines above the records are longer than the limit of {limit} bytes")]
    PreambleTooLong { limit: usize },
    #[error("out of memory for the record that starts here")]
    OutOfMemory,
    #[error("the file was changed while this line was being read")]
    ChangedWhileRead,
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
    /// The message does not quote the header, since it may contain data that should be masked.
    #[error("this header differs from the first, in its names or their order")]
    HeaderChanged,
    /// The message does not quote the first row, since it may be data that should be masked.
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

/// Input with two plausible readings, which disagree about the records or fields that the run uses.
/// If the difference would not matter, the reader reports a [`Doubt`](super::Doubt) instead.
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
    #[error("a value here has blanks around it, which may or may not be part of it")]
    PaddedValue,
    #[error("this line equals the header, and could be a repeat of it or a value")]
    RepeatedName,
}

impl Ambiguity {
    /// Whether the ambiguity affects only the fields of one row, so that the row can be skipped.
    pub fn is_skippable(self) -> bool {
        matches!(self, Self::FieldEnds | Self::Width { .. })
    }
}

/// The reason why a record has no usable value for a field.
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
    /// The record has a value with or without the blanks, so it is never skipped for this reason.
    #[error("has blanks around it, which may or may not be part of its value")]
    Padded,
    #[error("is {value}, which is not {expected}")]
    Unreadable {
        value: Excerpt,
        expected: &'static str,
    },
    #[error("cannot be added to a record that is no JSON object")]
    NoObject,
    /// The field `name`, which is one member of a list, is unusable.
    #[error("{why}")]
    Listed { name: FieldName, why: Box<Self> },
}

/// Why an [`Extractor`](super::Extractor) cannot use a row. `field` indexes the plan's fields.
#[derive(Debug, PartialEq)]
pub enum RowError {
    /// The row is skipped if the plan has `skip_unusable`, and is otherwise an error.
    Unusable { field: usize, why: Unusable },
    /// Always an error. `why` completes a sentence that begins "field NAME".
    Invalid { field: usize, why: String },
    /// Any other error. It is boxed to keep the result of each row small.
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

/// The error that stopped the reading of an input.
#[derive(Debug)]
pub struct ReadError<E> {
    /// The line on which the offending record starts, counting from 1, if the error has one.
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
    /// Attaches the number of the line on which the record starts.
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
    const MAX_SHOWN: usize = 200;
    let mut shown: Vec<_> = names
        .iter()
        .take(MAX_SHOWN)
        .map(Excerpt::to_string)
        .collect();
    if names.len() > MAX_SHOWN {
        shown.push("and more".into());
    }
    shown.join(", ")
}
