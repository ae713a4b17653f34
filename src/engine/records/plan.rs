//! What a caller asks of the reader, before any input is seen.

use regex::bytes::Regex;

use super::{FieldRequest, FieldSyntax, RecordLayout};
use crate::engine::kernel::count::Marker;

/// The pattern of the lines that begin a record.
#[derive(Clone, Debug)]
pub struct RecordStart(Regex);

impl RecordStart {
    pub fn new(pattern: &str) -> Result<Self, regex::Error> {
        Regex::new(pattern).map(Self)
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub(super) fn matches(&self, line: &[u8]) -> bool {
        self.0.is_match(line)
    }
}

impl PartialEq for RecordStart {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

/// The shape of an input. Its first lines may still settle a delimiter or a line end.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordFormat {
    pub layout: RecordLayout,
    /// Whether this is CSV whose comma is only the default.
    pub guesses_delimiter: bool,
    /// Whether lines may end in CR alone, in input that has no LF.
    pub guesses_line_end: bool,
    pub record_start: Option<RecordStart>,
    /// The preamble is this many lines, and then those that begin with `comment`.
    pub skip_lines: u64,
    pub comment: Option<Vec<u8>>,
}

impl RecordFormat {
    /// Lines exactly as they come: nothing is guessed, and an empty one is a record.
    pub fn lines(terminator: u8) -> Self {
        Self::of(RecordLayout {
            terminator,
            ..RecordLayout::of(FieldSyntax::Blanks)
        })
    }

    /// Records of this layout, with no preamble and nothing guessed.
    pub fn of(layout: RecordLayout) -> Self {
        Self {
            layout,
            guesses_delimiter: false,
            guesses_line_end: false,
            record_start: None,
            skip_lines: 0,
            comment: None,
        }
    }

    /// Whether a count of lines or a pattern joins several lines into one record.
    pub fn joins_lines(&self) -> bool {
        self.layout.lines_per_record > 1 || self.record_start.is_some()
    }
}

/// All that decides what the records of an input are.
pub struct ReadPlan {
    pub format: RecordFormat,
    /// A [`Row`](super::Row) knows these by their index.
    pub fields: Vec<FieldRequest>,
    /// Whether a record with no usable value is left out, rather than an error.
    pub skip_unusable: bool,
    /// For a caller that replaces values and must miss none. A name means every column that has
    /// it, doubtful quoting is an error, and empty rows above the header join the preamble.
    pub strict: bool,
    /// The most bytes in a record that must be held, not counting its terminator.
    pub max_record: usize,
    pub marker: Marker,
}

impl ReadPlan {
    /// A plan that is not strict, and leaves no record out.
    pub fn new(
        format: RecordFormat,
        fields: Vec<FieldRequest>,
        max_record: u64,
        marker: Marker,
    ) -> Self {
        Self {
            format,
            fields,
            skip_unusable: false,
            strict: false,
            max_record: max_record.try_into().unwrap_or(usize::MAX),
            marker,
        }
    }

    /// Whether the input is a table, in which an empty row is no record.
    pub(super) fn is_tabular(&self) -> bool {
        self.format.layout.syntax != FieldSyntax::Blanks || self.splits_fields()
    }

    pub(super) fn splits_fields(&self) -> bool {
        (self.fields.iter()).any(|field| !field.name.is_whole_record())
    }
}
