//! What stands above the records, and is written once.

use super::column_names::ColumnNames;
use super::{Excerpt, RecordError, RecordLayout};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    /// Whole lines: a title, comments, or Excel's `sep=` line.
    pub preamble: Vec<u8>,
    pub header: Option<Vec<u8>>,
}

impl Heading {
    /// Takes note of one input's header, and says whether it is the first. Later ones must have
    /// the same names in the same order, however they are quoted.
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
