//! What stands above the records, and is written once.

use super::{Excerpt, RecordError, RecordLayout};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    /// Whole lines: a title, comments, or Excel's `sep=` line.
    pub preamble: Vec<u8>,
    pub header: Option<Vec<u8>>,
}

impl Heading {
    /// Takes note of one input's header, and says whether it is the first. Later ones may
    /// differ from that in their byte-order mark and line end, and in nothing else.
    pub fn note_header(
        &mut self,
        record: &[u8],
        layout: RecordLayout,
    ) -> Result<bool, RecordError> {
        let found = layout.content(record);
        match self.header.as_deref().map(|first| layout.content(first)) {
            Some(expected) if expected == found => Ok(false),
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
