//! [`ReadPlan`]: the reader's configuration, built from the flags before any input is seen. The
//! first lines of each input then turn it into a [`Schema`](super::Schema).

use regex::bytes::Regex;

use super::{FieldName, FieldRequest, FieldSyntax, RecordLayout};
use crate::engine::hash::kernel::count::Marker;

/// A regular expression that matches the first line of each multi-line record.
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

/// The format of the input according to the flags. The delimiter and the line ending may still be
/// detected from its first lines.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordFormat {
    pub layout: RecordLayout,
    /// Whether this is CSV with no delimiter specified, so that another may be detected in place of
    /// the comma.
    pub guesses_delimiter: bool,
    /// Whether to accept CR as the terminator, in input that has no LF.
    pub guesses_line_end: bool,
    pub record_start: Option<RecordStart>,
    /// The number of lines at the start of each input that are always preamble.
    pub skip_lines: u64,
    /// After those, leading lines that start with this prefix are preamble too.
    pub comment: Option<Vec<u8>>,
}

impl RecordFormat {
    /// Returns the format of raw lines: nothing is detected, and an empty line is a record.
    pub fn lines(terminator: u8) -> Self {
        Self::of(RecordLayout {
            terminator,
            ..RecordLayout::of(FieldSyntax::Blanks)
        })
    }

    /// Returns a format with this layout, no preamble and no detection.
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

/// What the caller does with the records. This decides how strictly odd input is checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReadPurpose {
    /// The caller selects some of the records, as `sample` does.
    Select,
    /// The caller copies every record and searches all its values, so shifted columns do not
    /// matter.
    Search,
    /// The caller copies every record and replaces the plan's fields. A missed value would leak. So
    /// a name selects every field with that name, ignoring case, and every row must have exactly
    /// the table's width.
    Mask,
}

/// All the settings that determine how input is split into records and fields.
pub struct ReadPlan {
    pub format: RecordFormat,
    /// The fields that the caller needs. The methods of [`Row`](super::Row) take an index into
    /// this.
    pub fields: Vec<FieldRequest>,
    pub purpose: ReadPurpose,
    /// Whether to skip a record that has no usable value for a field, instead of failing.
    pub skip_unusable: bool,
    /// Whether a JSON or logfmt record may lack a field that is to be masked.
    pub allows_absent: bool,
    /// Whether the user has declared that quotes which the format does not allow are plain text.
    pub quotes_are_text: bool,
    /// Whether the user has said that blanks around a delimited value are part of it.
    pub keeps_padding: bool,
    /// The maximum length in bytes of a record that has to be buffered, without its terminator.
    pub max_record: usize,
    /// The kernel that builds bitmaps of terminators and delimiters.
    pub marker: Marker,
}

impl ReadPlan {
    /// Returns a plan with [`ReadPurpose::Select`] that skips no records.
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
    pub(super) fn copies_input(&self) -> bool {
        self.purpose != ReadPurpose::Select
    }

    /// Returns every field of every list, in order, assuming that no name in the input has a comma.
    pub fn field_names(&self) -> impl Iterator<Item = FieldName> {
        self.fields.iter().flat_map(FieldRequest::parts)
    }

    /// Whether the input is a table rather than plain lines. A table's empty rows are not records.
    pub(super) fn is_tabular(&self) -> bool {
        self.format.layout.syntax != FieldSyntax::Blanks || self.splits_fields()
    }

    /// Whether any requested field is a part of the record, rather than the whole record.
    pub(super) fn splits_fields(&self) -> bool {
        (self.fields.iter()).any(|field| !field.name.is_whole_record())
    }

    /// Whether any field is given by name. Finding that name in a row proves that it is the header.
    pub fn names_a_field(&self) -> bool {
        self.field_names().any(|name| name.number().is_none())
    }
}
