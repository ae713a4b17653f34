//! [`Heading`]: the preamble and header above the records. Each input may have its own, but the
//! output gets only one.

use super::column_names::ColumnNames;
use super::{Excerpt, RecordError, RecordLayout};

/// The lines above the first record, as they appeared in the input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    /// The lines above the header, with their terminators: a title, comments, or Excel's `sep=`
    /// line.
    pub preamble: Vec<u8>,
    /// The header row, with its terminator.
    pub header: Option<Vec<u8>>,
}

impl Heading {
    /// Stores `record` and returns true if it is the first header. A later header must have the
    /// same names in the same order, though its quoting may differ, or this returns an error.
    pub fn note_header(
        &mut self,
        record: &[u8],
        layout: RecordLayout,
    ) -> Result<bool, RecordError> {
        let found = layout.content(record);
        let names = |text| ColumnNames::of(layout, text);
        match self.header.as_deref().map(|first| layout.content(first)) {
            Some(expected) if expected == found || names(expected).is_same_as(&names(found)) => {
                Ok(false)
            }
            Some(expected) => Err(RecordError::HeadersDiffer {
                expected: Excerpt::of(expected),
                found: Excerpt::of(found),
            }),
            None => {
                self.header = Some(record.to_vec());
                Ok(true)
            }
        }
    }
}
