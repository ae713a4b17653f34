//! What a caller asks of the reader, before any input is seen.

use regex::bytes::Regex;

use super::{FieldName, FieldRequest, FieldSyntax, RecordLayout};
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

/// What the caller does with the records, which decides how much doubt it can bear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReadPurpose {
    /// It chooses some of them.
    Select,
    /// It copies them all and searches every value, so it does not matter which column is which.
    Search,
    /// It copies them all and replaces the plan's fields. A value that it missed would leak, so a
    /// name means every field that has it, in any case, and every row must fit the table exactly.
    Mask,
}

/// All that decides what the records of an input are.
pub struct ReadPlan {
    pub format: RecordFormat,
    /// A [`Row`](super::Row) knows these by their index.
    pub fields: Vec<FieldRequest>,
    pub purpose: ReadPurpose,
    /// Whether a record with no usable value is left out, rather than an error.
    pub skip_unusable: bool,
    /// Whether a JSON or logfmt record may lack a field that is to be masked.
    pub allows_absent: bool,
    /// Whether the user has said that quotes which the format does not provide for are plain text.
    pub quotes_are_text: bool,
    /// Whether the user has said that blanks around a delimited value are part of it.
    pub keeps_padding: bool,
    /// The most bytes in a record that must be held, not counting its terminator.
    pub max_record: usize,
    pub marker: Marker,
}

impl ReadPlan {
    /// A plan for selecting, which leaves no record out.
    pub fn new(
        format: RecordFormat,
        fields: Vec<FieldRequest>,
        max_record: u64,
        marker: Marker,
    ) -> Self {
        Self {
            format,
            fields,
            purpose: ReadPurpose::Select,
            skip_unusable: false,
            allows_absent: false,
            quotes_are_text: false,
            keeps_padding: false,
            max_record: max_record.try_into().unwrap_or(usize::MAX),
            marker,
        }
    }

    pub fn masks(&self) -> bool {
        self.purpose == ReadPurpose::Mask
    }

    /// Whether the whole input is written out again, empty rows included.
    pub(super) fn copies(&self) -> bool {
        self.purpose != ReadPurpose::Select
    }

    /// Every field of every list, in order, if no name of the input has a comma.
    pub fn field_names(&self) -> impl Iterator<Item = FieldName> {
        self.fields.iter().flat_map(FieldRequest::parts)
    }

    /// Whether the input is a table, in which an empty row is no record.
    pub(super) fn is_tabular(&self) -> bool {
        self.format.layout.syntax != FieldSyntax::Blanks || self.splits_fields()
    }

    pub(super) fn splits_fields(&self) -> bool {
        (self.fields.iter()).any(|field| !field.name.is_whole_record())
    }

    /// Whether some field is given by name. Finding that name proves that a row is the header.
    pub fn names_a_field(&self) -> bool {
        self.field_names().any(|name| name.number().is_none())
    }
}
