//! Reads fields from records that were split earlier and stored, such as those of a saved sample.
//! No reader is involved, and the records are not audited.

use super::row::RowScratch;
use super::{ReadPlan, RecordError, Row, Schema};

/// Makes a [`Row`] from each stored record.
pub struct StoredRows {
    schema: Schema,
    scratch: RowScratch,
}

impl StoredRows {
    /// Resolves the plan's fields against `header`. The plan's layout is used with no detection.
    pub fn new(plan: &ReadPlan, header: Option<&[u8]>) -> Result<Self, RecordError> {
        Ok(Self {
            schema: Schema::new(plan, plan.format.layout, header)?,
            scratch: RowScratch::default(),
        })
    }

    /// Returns the row for `record`, which must be whole and include its terminator.
    pub fn row<'a>(&'a mut self, record: &'a [u8]) -> Row<'a> {
        Row::new(
            &self.schema,
            record,
            0..record.len(),
            false,
            &mut self.scratch,
        )
    }
}
